from random import Random

import pytest

from hazwidgets import hazards
from hazwidgets.encounter import journal_of
from hazwidgets.errors import RuleError
from hazwidgets.rules.actions.pilot import NORMAL
from hazwidgets.rules.combat.flight import Flight
from hazwidgets.rules.play.battle import Battle
from tests.workloads import workload


@pytest.mark.parametrize("route", ["FFF", "FFRFFLF", "FFLFFLFF"])
def test_a_route_that_is_laid_from_its_track_is_the_one_flown_step_by_step(route):
    rng, battle = Random(1), Battle(journal_of(workload("duel")).point.state())
    state, ship, refused = battle.state, battle.state.ships[0], 0
    battle.spawn(hazards.MassiveAsteroid(), [(6, 5), (6, 6), (7, 6)])
    for _ in range(300):
        ship.position = rng.randint(1, state.columns), rng.randint(1, state.rows)
        ship.facing = rng.choice(("N", "SE", "SW"))
        flight = Flight(battle, ship, NORMAL)
        stepped, reason = flight.advance(flight.start(), route)
        if reason:
            refused += 1
            with pytest.raises(RuleError, match=reason):
                flight.plot(route)
        else:
            assert flight.plot(route) == stepped
    assert 0 < refused < 150
