import pytest

from hazwidgets.hazards import Comet
from tests.kit import advance, dice, duel, fight_with, refused, shields, ship


def comet(at, hero=None, **settings):
    return fight_with(hero, phase="helm", hazards=[(Comet(**{"heading": "S", **settings}), at)])


def test_it_moves_at_the_end_of_helm_with_four_hexes_of_tail_behind_it():
    fight = comet((5, 6))
    fight.next_phase()
    assert fight.hazard("Comet").hexes == [(5, row) for row in (10, 9, 8, 7, 6)]


def test_its_head_collides_as_a_moving_asteroid():
    fight = comet((10, 9), heading="N", tail=0)
    with dice(17, ("6d6", 20), 1, 1):
        fight.move("Hero", "F")
    assert (fight.ship("Hero").hull, fight.hazards) == (80, [])


def test_a_ship_that_dodges_the_head_is_scoured_by_the_tail_that_follows():
    fight = comet((10, 8), ship(shields=40))
    with dice(18, ("4d4", 10)):
        fight.next_phase()
    assert shields(fight) == (5, 10, 10, 10)


def test_flying_through_its_tail_is_a_micrometeoroid_cloud():
    fight = comet((10, 2), ship(shields=40), heading="N")
    with dice(("6d4", 12)):
        fight.move("Hero", "F" * 6)
    assert shields(fight) == (4, 10, 10, 10)


def test_only_its_head_blocks_fire():
    fight = duel()
    fight.add_hazard(Comet(heading="N"), at=(10, 8))
    with refused(fight, "blocks the line of fire"):
        fight.fire("Hero", "gun", "Foe")
    fight.edit_hazard("Comet", hexes=[(10, 4)])
    with dice(10, 7):
        fight.fire("Hero", "gun", "Foe")
    assert fight.ship("Foe").hull == 93


def test_when_the_head_is_shot_the_tail_stops_and_fades_a_round_later():
    fight = duel(foe_at=(20, 6))
    fight.add_hazard(Comet(heading="S"), at=(10, 7))
    with dice(5, 2):
        fight.fire("Hero", "gun", "Comet")
    advance(fight, "gunnery", 2)
    assert fight.hazard("Comet").hexes == [(10, row) for row in (6, 5, 4, 3)]
    fight.next_phase()
    assert fight.hazards == []


@pytest.mark.parametrize(("round", "left"), [(1, [[(5, 20), (5, 19), (5, 18)]]), (2, [])])
def test_the_tail_follows_the_head_off_the_map(round, left):
    fight = comet((5, 18))
    advance(fight, "gunnery", round)
    assert [each.hexes for each in fight.hazards] == left
