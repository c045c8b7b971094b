import pytest

from hazwidgets.hazards import VoidAsteroid
from tests.kit import advance, conditions, crew, dice, fight_with, gun, offer, refused, ship

LAND = "Land on the asteroid"


def beside(at=(10, 8), foe=None, **settings):
    rock = VoidAsteroid(**{"size": "large", "heading": "N", **settings})
    return fight_with(ship(max_hull=1000, crew=crew(10)), foe, foe_at=(20, 2), phase="helm", hazards=[(rock, at)])


def landed(**setting):
    fight = beside(**setting)
    with dice(20):
        fight.act("Hero", LAND)
    return fight


@pytest.mark.parametrize("setting", [{"at": (10, 7)}, {"at": (10, 9), "size": "standard"}])
def test_landing_is_offered_only_next_to_a_large_one(setting):
    assert offer(beside(), LAND).dc == 30
    assert LAND not in [each.name for each in beside(**setting).actions("Hero")]


@pytest.mark.parametrize(
    ("script", "hull", "after"),
    [((20,), 1000, ["Landed"]), ((19,), 1000, []), ((10,), 1000, []), ((9, ("10d10x10", 40)), 600, [])],
)
def test_30_lands_20_only_avoids_and_less_is_a_crash(script, hull, after):
    fight = beside()
    with dice(*script):
        fight.act("Hero", LAND)
    assert (fight.ship("Hero").hull, conditions(fight)) == (hull, after)


@pytest.mark.parametrize(("heading", "at"), [("N", (10, 7)), ("S", (10, 13))])
def test_a_landed_ship_rides_along_with_no_collision(heading, at):
    fight = landed(heading=heading)
    with dice():
        fight.next_phase()
    assert (fight.ship("Hero").position, conditions(fight)) == (at, ["Landed"])


def test_a_landed_ship_has_total_cover_except_from_its_own_side():
    fight = landed(foe=ship("Foe", weapons=[gun(arc="turret")]), speed=0)
    fight.next_phase()
    fight.edit_ship("Foe", position=(16, 9))
    with refused(fight, "total cover"):
        fight.fire("Foe", "gun", "Hero")
    fight.edit_ship("Foe", position=(10, 14))
    with dice(10, 7):
        fight.fire("Foe", "gun", "Hero")
    assert fight.ship("Hero").hull == 993


def test_taking_off_is_that_rounds_move():
    fight = landed(speed=0)
    advance(fight, "helm", 2)
    with refused(fight, "only 0 hexes"):
        fight.move("Hero", "F")
    fight.act("Hero", "Take off")
    assert conditions(fight) == []
    with refused(fight, "only 0 hexes"):
        fight.move("Hero", "F")


def test_the_landing_ends_with_the_asteroid():
    fight = landed()
    fight.remove_hazard(fight.hazards[0].label)
    fight.next_phase()
    assert conditions(fight) == []
