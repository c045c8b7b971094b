"""The bundled encounters."""

import pytest

import hazwidgets as hw
from hazwidgets import beats, hazards
from hazwidgets.encounter import journal_of
from hazwidgets.forecasting.forecast import estimates
from hazwidgets.forecasting.request import Request
from hazwidgets.rules.play import script
from tests.kit import advance, snapshot
from tests.workloads import FIRST_EXAMPLES, workload

every_example = pytest.mark.parametrize("name", hw.examples())


def tactic_of(fight):
    return journal_of(fight).state.party_tactic


def party(fight):
    return next(each for each in fight.ships if each.side == "party")


def test_between_them_they_cover_the_tiers_tactics_and_hazard_families():
    fights = [hw.example(name, seed=1) for name in hw.examples()]
    assert [party(fight).tier for fight in fights] == [3, 1, 6, 8, 10, 15, 5, 12]
    assert {tactic_of(fight) for fight in fights} == {"engage", "hold", "cross", "flee"}
    families = {kind.family for kind in hazards.KINDS.values() if kind.is_built_in()}
    assert {hazard.family for fight in fights for hazard in fight.hazards} == families
    assert any(fight.house_rules.crisis_table for fight in fights)


@pytest.mark.parametrize("name", FIRST_EXAMPLES)
def test_each_of_release_1_keeps_its_place_its_names_and_its_map(name):
    old = workload(name)
    new = hw.example(hw.examples()[FIRST_EXAMPLES.index(name)], seed=1)
    assert new.title == old.title
    assert {(each.name, each.side) for each in new.ships} >= {(each.name, each.side) for each in old.ships}
    assert {each.label for each in new.hazards} >= {each.label for each in old.hazards}
    now, then = journal_of(new).state, journal_of(old).state
    assert {each.name for each in now.markers} >= {each.name for each in then.markers}
    assert min(now.columns - then.columns, now.rows - then.rows) >= 0


@every_example
def test_each_is_a_set_piece_with_nothing_flagged(name):
    fight = hw.example(name, seed=1)
    assert fight.read_aloud
    assert fight.orders
    assert any(each.notes for each in fight.ships)
    assert any(beat.objective for beat in fight.beats)
    assert all(beat.text for beat in fight.beats)
    assert {beat.result for beat in fight.beats} == {"won", "lost", None}
    assert script.flaws(journal_of(fight).battle) == {}


@every_example
def test_each_is_ready_to_start_with_a_goal_a_named_crew_and_a_secret(name):
    fight = hw.example(name, seed=1)
    assert (fight.title, fight.phase, fight.log) == (name, "prep", [])
    assert "The party's goal is" in fight.briefing
    assert not any(member.unnamed for member in party(fight).crew)
    secrets = [hazard.label for hazard in fight.hazards if hazard.hidden]
    assert secrets
    assert not any(label in fight.to_svg(audience="players") for label in secrets)


@every_example
def test_each_saves_and_loads_and_is_the_same_for_a_seed(name, tmp_path):
    hw.example(name, seed=1).save(tmp_path / "example.json")
    assert snapshot(hw.Encounter.load(tmp_path / "example.json")) == snapshot(hw.example(name, seed=1))


@every_example
def test_each_is_a_short_fight_that_the_party_usually_wins_and_that_ends_in_several_ways(name):
    """Loosely: `tests/benchmarks/examples.py` has the figures, and those without hazards."""
    fight = hw.example(name, seed=1)
    request = Request(runs=40, workers=1)
    *_, outlook = estimates(journal_of(fight).state, request, compare=False)
    assert 0.45 <= outlook.party_wins <= 0.95
    assert 3.5 <= outlook.mean_rounds <= 8.5
    assert len(outlook.endings) > 1
    assert outlook.unfinished <= 0.05


def test_the_lifeboat_has_five_rounds():
    fight = hw.example(seed=1)
    fight.remove_beat("Long Odds is out")
    advance(fight, "gunnery", 5)
    assert fight.ship("Lifeboat").status == "active"
    fight.next_phase()
    assert (fight.round, fight.ship("Lifeboat").status, fight.result) == (6, "lost", "lost")


def test_the_default_has_room_for_an_escort_of_ones_own():
    fight, gate = hw.example(seed=1), [(22, 3), (22, 4)]
    taken = {at for each in fight.hazards for at in each.hexes} | {each.position for each in fight.ships}
    assert not taken & {(3, 12), (20, 9), *gate}
    fight.add_ship(hw.quick_ship(tier=2, name="Mule"), at=(3, 12), facing="NE", side="ally")
    fight.order("Mule", "go", to=gate)
    fight.add_beat(beats.Reaches("Mule", gate), beats.Win(), objective="Get the Mule to the gate")
    fight.add_beat(beats.Out("Mule"), beats.Lose())
    assert hw.forecast(fight, 40, seed=1, workers=1).endings["Get the Mule to the gate"] > 0.4  # about 0.65 in truth


def test_the_stranded_team_can_land_and_its_planet_keeps_a_secret():
    fight = hw.example("Last lift from Cinder", seed=1)
    assert "atmosphere" not in fight.planet.revealed
    assert fight.landing.packing_list()
    fight.landing.next_scene()
    fight.landing.pass_time(2)
    assert fight.landing.hours == 2


def test_a_near_miss_of_a_name_is_answered():
    with pytest.raises(hw.RuleError, match="Did you mean “Out of the well”"):
        hw.example("out of the wel")
