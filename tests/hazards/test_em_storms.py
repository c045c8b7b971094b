import pytest

from hazwidgets.hazards import ElectromagneticStorm, GravitationalRiptide
from tests.kit import advance, conditions, crew, dice, fight_with, shields, ship

N, S = 1, 4


def storm(at, hero=None, phase="helm", **settings):
    return fight_with(hero, phase=phase, hazards=[(ElectromagneticStorm(**settings), at)])


@pytest.mark.parametrize(("severity", "dc"), [("minor", 15), ("moderate", 20), ("severe", 30)])
@pytest.mark.parametrize(("short", "points"), [(0, 10), (1, 0)])
def test_a_failed_engineering_check_empties_every_shield_once_a_round(severity, dc, short, points):
    fight = storm([(10, 9), (10, 8)], ship(shields=40, crew=crew(10)), severity=severity)
    with dice(dc - 10 - short, dc - 10):
        fight.move("Hero", "FFF")
    assert (shields(fight), fight.ship("Hero").hull, conditions(fight)) == ((points,) * 4, 100, [])


def test_a_failed_computers_check_knocks_a_system_out_for_1d4_rounds():
    fight = storm((10, 9), drift_chance=0)
    with dice(19, ("1d100", 20), ("1d4", 2)):
        fight.move("Hero", "FF")
    advance(fight, "helm", 3)
    assert (conditions(fight), fight.ship("Hero").severity("sensors")) == (["Sensors knocked out"], 3)
    fight.next_phase()
    assert (conditions(fight), fight.ship("Hero").systems) == ([], {})


@pytest.mark.parametrize(("rolled", "hull"), [(10, 100), (11, 89)])
def test_a_ship_without_shields_that_starts_its_turn_inside_takes_5d6(rolled, hull):
    fight = storm((10, 10), ship(damage_threshold=10))
    with dice(("5d6", rolled), 20):
        fight.move("Hero", "F")
    assert fight.ship("Hero").hull == hull


def test_one_shielded_quadrant_is_enough_and_is_judged_before_the_check():
    fight = storm((10, 10), ship(shields=1))
    with dice(1, 20):
        fight.next_phase()
    assert (shields(fight), fight.ship("Hero").hull) == ((0, 0, 0, 0), 100)


@pytest.mark.parametrize(("at", "script", "hull"), [((10, 10), (("5d6", 9), 20, 2), 91), ((10, 8), (2, 20), 100)])
def test_the_5d6_goes_by_where_the_turn_began_and_not_by_where_a_riptide_leaves_the_ship(at, script, hull):
    fight = storm(at)
    fight.add_hazard(GravitationalRiptide(heading="N"), at=(10, 10))
    with dice(*script):
        fight.begin_turn("Hero")
    assert (fight.ship("Hero").position, fight.ship("Hero").hull) == ((10, 8), hull)


def drift(fight, *script):
    advance(fight, "gunnery")
    with dice(*script):
        fight.next_phase()
    return [at for each in fight.hazards for at in each.hexes]


def test_each_hex_drifts_on_1_to_50_and_hexes_that_meet_merge():
    fight = storm([(3, 5), (3, 7)])
    assert drift(fight, 50, 51, S) == [(3, 6), (3, 7)]
    assert drift(fight, 51, 50, N) == [(3, 6)]


def test_a_lone_hex_dissipates_3_hexes_from_where_it_began():
    fight = storm((3, 5))
    assert [drift(fight, 1, S) for _ in range(3)] == [[(3, 6)], [(3, 7)], []]


def test_a_hex_that_touches_another_lasts():
    fight = storm([(3, 5), (3, 9)])
    assert [drift(fight, 1, 100, S) for _ in range(3)][-1] == [(3, 8), (3, 9)]


def test_a_storm_over_the_whole_map_stays():
    fight = storm(None)
    drift(fight)
    assert fight.hazards[0].everywhere
