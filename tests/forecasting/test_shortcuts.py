"""What a forecast does to save time changes nothing in how its fights go."""

from random import Random
from typing import get_args

import pytest

import hazwidgets as hw
from hazwidgets import hazards
from hazwidgets.autopilot import stations
from hazwidgets.autopilot.navigator import Navigator
from hazwidgets.encounter import journal_of
from hazwidgets.forecasting.run import Run, Terms, play_abreast
from hazwidgets.rules.actions import menu
from hazwidgets.rules.base.events import Phase
from hazwidgets.rules.base.hexes import FACINGS
from hazwidgets.rules.combat.flight import Flight, Plot
from hazwidgets.rules.mechanics.condition import Condition
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.ships.roles import ROLES
from hazwidgets.rules.world.ships.turn import Course
from tests.workloads import SPEED, workload


def set_up(name):
    state = journal_of(workload(name)).state
    return Terms(state.model_dump_json(), "engage", "engage", 20, 1), Navigator(state)


def ends(runs):
    return [(run.ending, run.state.model_dump_json()) for run in runs]


@pytest.mark.parametrize("name", SPEED)
def test_fights_played_abreast_end_as_each_does_alone(name):
    terms, navigator = set_up(name)
    play_abreast(runs := [Run(terms, index, navigator) for index in range(5)])
    assert len({run.rounds for run in runs}) > 1
    assert ends(runs) == ends(Run(terms, index, navigator).played() for index in range(5))


@pytest.mark.parametrize("name", SPEED)
def test_controls_that_go_straight_to_the_rules_do_what_the_named_commands_do(name):
    terms, navigator = set_up(name)
    named = [Run(terms, index, navigator, []).played() for index in range(4)]
    assert ends(named) == ends(Run(terms, index, navigator).played() for index in range(4))


def test_a_replay_is_undone_one_ships_part_at_a_time():
    live = hw.forecast(workload("duel"), 1, rounds=1, workers=1).replay(0)
    live.undo()  # the end of the round
    assert [bool(ship.turn.fired) for ship in journal_of(live).state.ships] == [True, True]
    live.undo()
    assert sorted(bool(ship.turn.fired) for ship in journal_of(live).state.ships) == [False, True]


def test_nothing_pressing_is_left_out_by_a_kind_that_says_whom_it_concerns(monkeypatch):
    def every_asking(battle):
        askers = [(ship, role) for ship in battle.state.ships if ship.position for role in (None, *ROLES)]
        return [stations.pressing(battle, *each) for each in askers]

    class Compared(Run):
        def _end_step(self, given):
            super()._end_step(given)
            narrowed = every_asking(self.battle)
            with monkeypatch.context() as patch:
                patch.setattr(menu, "offered", lambda battle, ship, _, whole=menu.offered: whole(battle, ship))
                assert every_asking(self.battle) == narrowed
            met.update(name.split()[0] for ranked in narrowed for _, name in ranked)

    met = set()
    for name in ("five_ships", "hazards"):
        terms, navigator = set_up(name)
        play_abreast(Compared(terms, index, navigator) for index in range(4))
    assert met >= {"Escape", "Patch", "Analyse"}
    for kind in (*Hazard.registry.values(), *Condition.registry.values()):
        assert set(kind.pressing_for or ()) <= {*ROLES, *get_args(Phase)}


def test_a_kind_that_overrides_what_is_offered_is_asked_for_every_role():
    class Quiet(hazards.DamagingZone, abstract=True):
        pass

    class Busy(hazards.DamagingZone, abstract=True):
        def offers(self, battle, ship):
            return ()

    assert (Quiet.pressing_for, Busy.pressing_for) == (("science officer", "helm"), None)


def test_a_remembered_track_lies_as_the_route_does_step_by_step():
    rng, battle = Random(1), Battle(journal_of(workload("five_ships")).state)
    flight = Flight(battle, battle.state.ships[0], Course())
    routes = ["".join(rng.choices("FFFFLR", k=rng.randint(1, 12))) for _ in range(40)]
    for _ in range(2000):
        start = Plot((rng.randint(1, 24), rng.randint(1, 16)), rng.choice(FACINGS))
        route, halts = rng.choice(routes), [(start.at[0], start.at[1] - 2)] * rng.randint(0, 1)
        assert flight.advance(start, route, halts) == flight._step_by_step(start, route, halts)


def test_homebrew_plays_one_fight_at_a_time():
    rounds = []

    class Clock(Hazard):
        def at_round_start(self, battle):
            rounds.append(battle.round)

    fight = workload("duel")
    fight.add_hazard(Clock(), at=(1, 1))
    try:
        hw.forecast(fight, 2, rounds=2, workers=1)
    finally:
        del Hazard.registry[Clock.kind]
    assert rounds[:6] == [1, 2, 3, 1, 2, 3]
