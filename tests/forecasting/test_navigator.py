import numpy as np
import pytest

from hazwidgets import hazards
from hazwidgets.autopilot.grid import Grid
from hazwidgets.autopilot.navigator import Navigator
from hazwidgets.autopilot.routes import fan
from hazwidgets.encounter import journal_of
from hazwidgets.forecasting.run import Run, Terms
from hazwidgets.rules.base.hexes import FACINGS, ring
from hazwidgets.rules.combat import sight
from hazwidgets.rules.combat.flight import Flight
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.ships.turn import Course
from tests.kit import fight_with
from tests.workloads import workload


@pytest.mark.parametrize(("name", "tactic"), [("duel", "engage"), ("five_ships", "engage"), ("narrows", "cross")])
def test_a_navigator_that_has_seen_other_fights_gives_the_commands_of_a_fresh_one(name, tactic):
    state = journal_of(workload(name)).state
    terms, used = Terms(state.model_dump_json(), tactic, "engage", 6, 1), Navigator(state)

    def commands(terms, index, navigator):
        Run(terms, index, navigator, given := []).played()
        return given

    for index in range(8):
        commands(terms, index, used)
        commands(Terms(terms.snapshot, ("flee", tactic)[index % 2], "engage", 2, 1, "new"), index, used)
    for index in (8, 9):
        assert commands(terms, index, used) == commands(terms, index, Navigator(state))


@pytest.mark.parametrize("facing", FACINGS)
def test_routes_turned_to_a_facing_are_those_found_for_it(facing):
    state = journal_of(workload("duel")).state.model_copy(update={"columns": 40, "rows": 40})
    flight, grid = Flight(Battle(state), state.ships[0], Course(limit=5)), Grid(24, 16)
    turned = fan(flight, (20, 20), "N").turned(FACINGS.index(facing)).on(grid)
    found = fan(flight, (21, 20), facing).on(grid)
    assert len(found.letters) > 50
    assert (turned.letters, turned.ends) == (found.letters, found.ends)
    for name in ("tracks", "stop", "outlook", "aim"):
        assert np.array_equal(getattr(turned, name), getattr(found, name))


WALLS = [kind() for kind in hazards.KINDS.values() if "blocks_fire" in kind.hooks]


@pytest.mark.parametrize("hazard", [*WALLS, hazards.VoidAsteroid(size="large")], ids=lambda each: each.kind)
@pytest.mark.parametrize("hidden", [False, True])
def test_a_pilot_counts_on_a_line_of_fire_unless_what_can_be_seen_blocks_it(hazard, hidden):
    state = journal_of(fight_with(at=(1, 1), hazards=[(hazard.changed(hidden=hidden), (15, 10))])).state
    battle, navigator = Battle(state), Navigator(state)
    walls = navigator._walls(navigator.survey(state, {}))
    assert walls == {at for at in state.hazards[0].hexes if state.hazards[0].blocks_fire(at) and not hidden}
    for origin in () if hidden else ring((15, 10), 4):
        for target in ring((15, 10), 5):
            assert sight.is_walled(origin, target, walls) == bool(sight.sight(battle, origin, target).blocked_by)
