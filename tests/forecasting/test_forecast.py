"""One engine, one answer for one seed, and the figures that it reports."""

import json
import multiprocessing
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from unittest import mock

import icepool
import pytest
from click.testing import CliRunner

import hazwidgets as hw
from hazwidgets import hazards
from hazwidgets.app.cli import main
from hazwidgets.autopilot.navigator import Navigator
from hazwidgets.encounter import journal_of
from hazwidgets.forecasting.forecast import estimates
from hazwidgets.forecasting.request import Request
from hazwidgets.forecasting.run import Run
from hazwidgets.forecasting.tally import Homebrew
from hazwidgets.homebrew import Hazard
from tests.gallery import gallery
from tests.kit import advance, crew, fight_with, gun, ship, snapshot


def brawl():
    """A short fight with dice that matter."""
    armed = {"weapons": [gun(arc="turret")], "max_hull": 12}
    return fight_with(ship(**armed), ship("Foe", **armed), hazards=[(hazards.SolarFlare(), None)])


def survivable_gallery():
    fight = gallery()
    fight.remove_hazard("Quasar")
    fight.edit(house_rules=hw.HouseRules(crisis_table=True))
    fight.add_ship(hw.quick_ship(8), (12, 2), "S", "party")
    fight.add_ship(hw.quick_ship(9), (28, 12), "SW")
    return fight


@pytest.mark.parametrize("tactics", ["engage", "flee"])
@pytest.mark.parametrize("build", [hw.example, survivable_gallery])
def test_a_run_replayed_through_a_live_encounter_ends_in_the_same_state(build, tactics):
    outlook = hw.forecast(build(), 1, seed=3, rounds=5, tactics=tactics)
    run = Run(outlook._terms, 0, Navigator(outlook._terms.start(0))).played()
    live = outlook.replay(0)
    assert json.loads(snapshot(live)) == json.loads(run.state.model_dump_json())
    assert any(event.kind == "move" for event in live.log)


def test_the_worst_fight_is_one_that_the_party_loses():
    assert hw.forecast(brawl(), 20).replay().ship("Hero").status != "active"


@pytest.fixture(scope="module")
def processes():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield pool


def test_a_seed_gives_one_answer_on_any_workers_or_executor(processes):
    fight = brawl()
    alone = hw.forecast(fight, 40, seed=5, workers=1)
    assert hw.forecast(fight, 40, seed=5, workers=2) == alone
    assert hw.forecast(fight, 40, seed=5, executor=processes) == alone
    with ThreadPoolExecutor(3) as threads:
        assert hw.forecast(fight, 40, seed=5, executor=threads) == alone
    assert hw.forecast(fight, 40, seed=6, workers=1) != alone


def test_a_hazard_defined_in_a_function_works_in_workers_without_its_locals(processes):
    with mock.patch.dict(Hazard.registry):

        class Gnawing(Hazard):
            def at_round_end(self, battle):
                for each in battle.ships_in(self):
                    battle.damage(each, 3, past_shields=True)

        fight = fight_with(hazards=[(Gnawing(), None)])
        assert Homebrew.pack(journal_of(fight).state).travels  # though `processes` cannot
        outlook = hw.forecast(fight, 40, rounds=2, executor=processes)
    assert outlook.damage_by_source == {"Gnawing": 6}


def test_a_hazard_that_cannot_be_sent_to_workers_is_played_here(processes):
    lock = threading.Lock()
    with mock.patch.dict(Hazard.registry):

        class Locked(Hazard):
            def at_round_end(self, battle):
                with lock:
                    battle.damage(battle.state.ships[0], 1)

        outlook = hw.forecast(fight_with(hazards=[(Locked(), None)]), 15, rounds=2, executor=processes)
    assert outlook.damage_by_source == {"Locked": 2}


def test_a_hazard_defined_in_a_script_works_in_workers(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("""
import hazwidgets as hw
from hazwidgets.encounter import journal_of
from hazwidgets.forecasting.tally import Homebrew
from hazwidgets.homebrew import Hazard

class Gnawing(Hazard):
    def at_round_end(self, battle):
        for each in battle.ships_in(self):
            battle.damage(each, 3, past_shields=True)

fight = hw.Encounter()
fight.add_ship(hw.ready_ship("Gnat"), (5, 5), side="party")
fight.add_hazard(Gnawing())
print(hw.forecast(fight, 40, rounds=2, workers=2).ships["Gnat"].mean_hull_lost)
""")
    assert subprocess.run([sys.executable, script], capture_output=True, text=True, check=True).stdout == "6.0\n"


def test_a_forecast_changes_neither_the_encounter_nor_its_dice():
    fight, untouched = brawl(), brawl()
    for each in (fight, untouched):
        advance(each, "helm")
    hw.forecast(fight, 10).replay()
    assert (snapshot(fight), fight.log) == (snapshot(untouched), untouched.log)
    for each in (fight, untouched):
        each.damage("Hero", "10d6")
    assert fight.log == untouched.log


def test_the_hull_lost_holding_in_a_proton_storm_agrees_with_the_exact_odds():
    runs, hull = 400, 24
    fight = fight_with(ship(max_hull=hull, shields=40), hazards=[(hazards.ProtonStorm(), (10, 10))])
    outlook = hw.forecast(fight, runs, tactics="hold", rounds=3, workers=1)
    exact = (3 @ (2 @ icepool.d6)).clip(None, hull)
    assert outlook.ships["Hero"].mean_hull_lost == pytest.approx(float(exact.mean()), abs=3 * exact.sd() / runs**0.5)
    assert outlook.party_wins == pytest.approx(float(exact.probability("<", hull)), abs=1.5 * outlook.margin)
    for most in exact.outcomes():
        share = sum(share for lost, share in outlook.hull_lost.items() if lost <= most)
        assert share == pytest.approx(float(exact.probability("<=", most)), abs=1.63 / runs**0.5)  # Kolmogorov, 99%
    assert (outlook.hazard_share, list(outlook.danger), outlook.without_hazards.party_wins) == (1, [(10, 10)], 1)


def test_radiation_shows_as_harm_to_the_crew():
    outlook = hw.forecast(fight_with(hazards=[(hazards.SolarStorm(level="severe"), None)]), 10, rounds=8)
    hero = outlook.ships["Hero"]
    assert hero.mean_hull_lost == 0
    assert hero.mean_crew_irradiated == 5
    assert hero.mean_crew_down > 1
    assert "sick from radiation" in outlook._repr_html_()


def test_fights_in_which_both_sides_fall_are_reported():
    outlook = hw.forecast(fight_with(ship(), ship("Foe"), hazards=[(hazards.Quasar(damage="20d10 x 10"), None)]), 3)
    assert (outlook.party_wins, outlook.party_loses, outlook.both_fall, outlook.unfinished) == (0, 0, 1, 0)
    assert "Both sides fall in 100%." in repr(outlook)
    assert "Both sides fall in 100%." in outlook._repr_html_()


def test_a_ship_that_is_disabled_and_then_falls_off_the_map_counts_as_both():
    fight = fight_with(ship(), ship("Foe"), at=(10, 3), foe_at=(20, 18), hazards=[(hazards.GravityField(), None)])
    fight.damage("Foe", 100)
    foe = hw.forecast(fight, 3, rounds=3).ships["Foe"]
    assert (foe.disabled, foe.destroyed, foe.lost) == (1, 0, 1)


def test_the_command_line_prints_the_same_forecast_as_text_or_json(tmp_path):
    fight, path = brawl(), tmp_path / "brawl.json"
    fight.save(path)
    outlook, command = hw.forecast(fight, 15, seed=2), ["forecast", str(path), "--runs", "15", "--seed", "2"]
    assert CliRunner().invoke(main, command).output == f"{outlook!r}\n"
    figures = json.loads(CliRunner().invoke(main, [*command, "--json"]).output)
    assert (figures["runs"], figures["party_wins"]) == (15, outlook.party_wins)
    assert figures["ships"]["Hero"]["mean_hull_lost"] == outlook.ships["Hero"].mean_hull_lost
    assert figures["without_hazards"]["hazard_share"] == 0


@pytest.mark.parametrize("arguments", [["--runs", "0"], ["--tactics", "dance"], []])
def test_the_command_line_refuses_in_a_sentence(tmp_path, arguments):
    path = tmp_path / "brawl.json"
    if arguments:
        brawl().save(path)
    result = CliRunner().invoke(main, ["forecast", str(path), *arguments])
    assert (result.exit_code, result.output[:7], result.output.count("\n")) == (1, "Error: ", 1)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"runs": 0}, "(?i)runs|fights"),
        ({"runs": 10**9}, "(?i)runs|fights"),
        ({"runs": 2.5}, "(?i)runs|fights"),
        ({"rounds": 0}, "(?i)rounds"),
        ({"workers": 0}, "(?i)workers"),
        ({"seed": "lucky"}, "(?i)seed"),
        ({"tactics": "engaeg"}, "Did you mean “engage”"),
        ({"enemy_tactics": "fleee"}, "Did you mean “flee”"),
        ({"executor": 4}, "Executor"),
    ],
)
def test_a_bad_argument_is_refused(given, words):
    with pytest.raises(hw.RuleError, match=words):
        hw.forecast(brawl(), **given)


def test_it_needs_an_encounter_with_a_party_and_replays_only_its_own_fights():
    with pytest.raises(hw.RuleError, match="needs an Encounter"):
        hw.forecast("ambush.json")
    with pytest.raises(hw.RuleError, match="Put a ship of the party on the map"):
        hw.forecast(hw.Encounter())
    with pytest.raises(hw.RuleError, match="numbered 0 to 1"):
        hw.forecast(brawl(), 2).replay(2)


def test_a_ship_that_radiation_leaves_with_no_crew_is_counted_as_unmanned():
    fight = fight_with(ship(crew=crew(hit_points=5)), hazards=[(hw.hazards.SolarStorm(level="high"), None)])
    outlook = hw.forecast(fight, 10, workers=1)
    assert (outlook.party_wins, outlook.ships["Hero"].disabled, outlook.ships["Hero"].unmanned) == (0, 0, 1)
    assert "whole crew is down in 100%" in outlook._repr_html_()


def test_an_early_estimate_keeps_to_the_fights_that_it_had_seen():
    first, *_, last = estimates(journal_of(brawl()).state, Request(runs=60, workers=1, seed=1))
    assert len(first.records()) == first.runs < last.runs
    assert first.records() == last.records()[: first.runs]
