from random import Random

import pytest

from hazwidgets import hazards
from hazwidgets.rules.combat.ways import way_round
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.state import State

SPOTS = [(column, row) for column in range(1, 5) for row in range(1, 5)]


@pytest.mark.parametrize("seed", range(10))
def test_the_look_ups_agree_with_the_state_however_hazards_come_move_and_go(seed):
    rng, battle = Random(seed), Battle(State(columns=4, rows=4))
    for _ in range(60):
        there, spots = battle.state.hazards, rng.sample(SPOTS, 4)
        if len(there) < 2 or rng.random() < 0.2:
            battle.spawn(rng.choice((hazards.Asteroid, hazards.Nebula))(), spots)
        elif rng.random() < 0.2:
            battle.remove(rng.choice(there))
        else:
            battle.reshape(rng.choice(there), spots)
        if rng.random() < 0.4:
            there = battle.state.hazards
            for at in SPOTS:
                assert battle.hazards_at(at) == [each for each in there if at in each.hexes]
            crossed = [(at, each) for at in ((1, 2), (1, 3)) for each in there if at in each.hexes]
            blocking = [(at, each) for at, each in crossed if "blocks_fire" in each.hooks]
            assert battle.hazards_between((1, 1), (1, 4), frozenset(["blocks_fire"])) == [blocking]
            assert battle.hazards_with("blocks_fire") == [each for each in there if "blocks_fire" in each.hooks]
            assert [*filter(battle.has_hazard, range(100))] == [each.id for each in there]


def test_a_way_round_follows_the_obstacles_of_the_moment():
    battle, straight = Battle(State()), ("S",) * 4
    assert way_round(battle, (5, 5), (5, 9)) == straight
    rock = battle.spawn(hazards.Asteroid(), [(5, 7), (4, 6), (4, 7)])
    assert way_round(battle, (5, 5), (5, 9)) == ("S", "SE", "S", "SW", "S")
    battle.reshape(rock, [(5, 7), (6, 6), (6, 7)])
    assert way_round(battle, (5, 5), (5, 9)) == ("S", "SW", "S", "SE", "S")
    battle.remove(rock)
    assert way_round(battle, (5, 5), (5, 9)) == straight
