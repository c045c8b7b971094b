"""Tuning real fights: what it may change, what it reports, and applying it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import hazwidgets as hw
from hazwidgets import beats, hazards
from hazwidgets.encounter import journal_of
from hazwidgets.forecasting import variants
from hazwidgets.forecasting.tally import play
from hazwidgets.forecasting.tuning.changes import open_to
from tests.forecasting.quick import gunboat, shootout
from tests.kit import advance, refused, snapshot


def too_hard():
    return shootout(gunboat("Fighter"), gunboat("Fighter 2"), hull=20)


class Watching(ThreadPoolExecutor):
    def __init__(self):
        super().__init__(1)
        self.runs = []

    def submit(self, work, terms, homebrew, indices):
        assert work is play
        self.runs += indices
        return super().submit(work, terms, homebrew, indices)


@pytest.fixture(scope="module")
def tuned():
    fight = too_hard()
    with Watching() as executor:
        return fight, hw.tune(fight, 0.7, (2, 6), seed=1, executor=executor), executor.runs


def test_it_gets_there_in_few_changes_and_leaves_the_encounter_alone(tuned):
    fight, proposal, _ = tuned
    assert snapshot(fight) == snapshot(too_hard())
    assert 1 <= len(proposal.changes) <= 2 and proposal.reached
    assert hw.forecast(proposal.encounter, 300, seed=77, workers=1).party_wins == pytest.approx(0.7, abs=0.1)
    assert proposal.encounter.ship("Hero") == fight.ship("Hero")
    assert all(words in repr(proposal) and words in proposal._repr_html_() for words in proposal.changes)


def test_its_odds_come_from_dice_that_the_search_never_met(tuned):
    _, proposal, runs = tuned
    assert len(set(runs)) == len(runs) == proposal.fights < 1000
    assert runs[-300:] == [row["run"] for row in proposal.outlook.records()]
    assert hw.forecast(proposal.encounter, 20, seed=1).records() == proposal.outlook.records()[:20]


def test_it_is_applied_as_one_step_and_only_to_the_encounter_as_it_was(tuned):
    fight, proposal = too_hard(), tuned[1]
    before = snapshot(fight)
    fight.edit_ship("Hero", ac=11)
    with refused(fight, "has changed since"):
        proposal.apply(fight)
    fight.undo()
    proposal.apply(fight)
    assert snapshot(fight) == snapshot(proposal.encounter)
    assert proposal.changes[0] in fight.log[-1].text
    with refused(fight, "has changed since"):
        proposal.apply(fight)
    fight.undo()
    assert snapshot(fight) == before


def test_it_says_so_when_it_cannot_get_there():
    fight = shootout(gunboat("Brute", 500, "20d6", gunnery=20))
    fight.edit_ship("Brute", locked=True)
    proposal = hw.tune(fight, 0.7, (4, 7), workers=1)
    assert (proposal.changes, proposal.reached) == ((), False)
    assert proposal.shortfall == (
        "It could not get there: the party wins in 0% of fights, not 70%, and a fight takes about 1 round, not 4 to 7. "
        "There is no enemy or hazard that it may change."
    )
    assert proposal.shortfall in repr(proposal) and proposal.shortfall in proposal._repr_html_()
    with refused(fight, "nothing to change"):
        proposal.apply(fight)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"party_wins": 70}, "from 0 to 1"),
        ({"rounds": 5}, r"such as \(4, 7\)"),
        ({"rounds": (7, 4)}, "least rounds first"),
        ({"executor": 2}, "Executor"),
    ],
)
def test_a_bad_target_is_refused(given, words):
    with pytest.raises(hw.RuleError, match=words):
        hw.tune(shootout(), **given)


def menu(fight):
    return open_to(journal_of(fight).state, hw.forecast(fight, 3, rounds=3))


def test_no_change_touches_the_party_a_lock_or_a_beat(tmp_path):
    fight = shootout(*map(gunboat, ("Boss", "Late", "Ward", "Fighter", "Fighter 2")), hull=60)
    fight.add_ship(gunboat("Friend"), (6, 6), side="ally")
    fight.add_hazard(hazards.ProtonStorm(damage="6d6"))
    for at in ((1, 1), (10, 1), (10, 8)):
        fight.add_hazard(hazards.Asteroid(), at)
    fight.add_beat(beats.Out("Boss"), beats.Win())
    fight.add_beat(beats.Destroyed("Asteroid"), beats.Arrive("Late"))
    fight.order("Fighter", "guard", target="Ward")
    fight.edit_ship("Fighter 2", locked=True)
    fight.edit_hazard("Asteroid 2", locked=True)
    fight.save(tmp_path / "locks.json")
    fight = hw.Encounter.load(tmp_path / "locks.json")
    state, changes = journal_of(fight).state, menu(fight)
    assert {each.words for each in changes if each.removes} == {
        "Drop Fighter.",
        "Remove Proton storm.",
        "Remove Asteroid 3.",
    }
    assert {
        "Ward arrives in round 3.",
        "Add a copy of Fighter.",
        "Lower the Hull Points of Boss from 12 to 6.",
        "Raise the gunnery bonus of every unlocked enemy from +0 to +2.",
        "Lower the damage of Proton storm from 6d6 to 3d6.",
    } <= {each.words for each in changes}
    for change in {(each.sort, each.subject, each.removes): each for each in changes}.values():
        after = variants.revised(state, change.steps)
        assert all(after.ship(name) == state.ship(name) for name in ("Hero", "Friend", "Fighter 2"))
        assert after.hazard("Asteroid 2") == state.hazard("Asteroid 2")
        assert after.beats == state.beats and after.ship("Late").on_hold
        assert (after.ships, after.hazards) != (state.ships, state.hazards)


def test_a_change_does_what_it_says():
    fight = too_hard()
    fight.order("Fighter 2", "hold")
    state, changes = journal_of(fight).state, {each.words: each.steps for each in menu(fight)}
    assert variants.revised(state, changes["Add a copy of Fighter 2."]).orders[-1].ship == "Fighter 3"
    assert variants.revised(state, changes["Fighter 2 arrives in round 3."]).ship("Fighter 2").arrives == 3
    after = variants.revised(state, changes["Raise the damage dice of each Fighter from 2d6 to 3d6."])
    assert [str(each.weapons[0].damage) for each in after.ships] == ["2d6", "3d6", "3d6"]


def test_a_ship_that_is_already_fighting_is_not_sent_away_to_arrive_later():
    fight = too_hard()
    advance(fight, "helm")
    assert "arrival" not in {each.sort for each in menu(fight)}


def test_a_lone_hazard_that_does_no_harm_can_be_made_to_hit_harder_and_more_often():
    fight = shootout()
    fight.remove_ship("Foe")
    fight.add_hazard(hazards.SolarFlare(attack=-20, interval="1d2"))
    state, changes = journal_of(fight).state, {each.words: each.steps for each in menu(fight)}
    steps = [
        *changes["Raise the attack bonus of Solar flare from −20 to −16."],
        *changes["Have Solar flare strike every round, not every 1d2 rounds."],
        *changes["Raise the damage of Solar flare from 1d12 to 8d12."],
    ]
    flare = variants.revised(state, steps).hazard("Solar flare")
    assert (flare.attack, str(flare.interval), str(flare.damage)) == (-16, "1", "8d12")
