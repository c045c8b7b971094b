import pytest

from tests.kit import advance, dice, fight_with, refused, ship


def helm(foe=None, **changes):
    return fight_with(ship(**changes), foe, phase="helm")


def where(fight):
    return fight.ship("Hero").position, fight.ship("Hero").facing


def test_a_route_is_hexes_ahead_and_turns():
    fight = helm(maneuverability="average")
    fight.move("Hero", "ff r ff")
    assert where(fight) == ((12, 7), "NE")


@pytest.mark.parametrize("route", ["FRFF", "RFF", "FFRR", "FFRFL"])
def test_every_turn_needs_the_turn_distance_before_it(route):
    fight = helm(maneuverability="average")
    with refused(fight, "2 hexes before each turn"):
        fight.move("Hero", route)


@pytest.mark.parametrize(("maneuverability", "hexes"), [("good", 1), ("average", 2), ("poor", 3), ("clumsy", 4)])
def test_turn_distance_follows_maneuverability(maneuverability, hexes):
    fight = helm(maneuverability=maneuverability)
    with refused(fight, "before each turn"):
        fight.move("Hero", "F" * (hexes - 1) + "L")
    fight.move("Hero", "F" * hexes + "L")
    assert where(fight) == ((10, 10 - hexes), "NW")


def test_a_perfect_ship_turns_twice_for_each_hex():
    fight = helm(maneuverability="perfect")
    for route in ("R", "FRRR", "RRFRR"):
        with refused(fight, "twice for each hex"):
            fight.move("Hero", route)
    fight.move("Hero", "RRFRRF")
    assert where(fight) == ((10, 11), "SW")


def test_a_ship_flies_up_to_its_speed_and_turns_cost_nothing():
    fight = helm(speed=4)
    with refused(fight, "only 4 hexes"):
        fight.move("Hero", "FFFFF")
    fight.move("Hero", "FRFRFRFR")
    assert where(fight) == ((12, 10), "SW")


def test_a_ship_moves_once_and_only_in_the_helm_phase():
    fight = fight_with(phase="engineering")
    with refused(fight, "helm phase"):
        fight.move("Hero", "F")
    fight.next_phase()
    fight.move("Hero", "F")
    with refused(fight, "already moved"):
        fight.move("Hero", "F")


def test_a_ship_may_cross_another_but_not_stop_on_it():
    fight = helm(ship("Foe"))
    with refused(fight, "cannot stop in Foe's hex"):
        fight.move("Hero", "FFFF")
    fight.move("Hero", "FFFFF")
    assert where(fight) == ((10, 5), "N")


def test_a_ship_that_crosses_the_edge_is_off_the_map():
    fight = fight_with(at=(10, 2), phase="helm")
    fight.move("Hero", "FFF")
    assert (fight.ship("Hero").position, fight.ship("Hero").status) == (None, "active")


def test_an_unmoved_ship_stays_where_it_is():
    fight = helm()
    with dice():
        fight.next_phase()
    assert where(fight) == ((10, 10), "N")


def test_a_disabled_ship_drifts_straight_on_at_half_speed():
    fight = helm(speed=7, hull=0)
    with refused(fight, "adrift"):
        fight.move("Hero", "FR")
    fight.next_phase()
    assert where(fight) == ((10, 7), "N")


def test_a_drifting_ship_comes_to_rest_clear_of_another():
    fight = helm(ship("Foe"), hull=0)
    fight.next_phase()
    assert where(fight) == ((10, 7), "N")


def test_a_wreck_stays_put_and_fills_no_hex():
    fight = helm(ship("Foe", hull=-101))
    fight.move("Hero", "FFFF")
    fight.next_phase()
    assert fight.ship("Foe").position == fight.ship("Hero").position == (10, 6)


@pytest.mark.parametrize("phase", ["prep", "engineering", "helm", "gunnery"])
def test_a_route_can_be_previewed_in_any_phase(phase):
    fight = fight_with()
    advance(fight, phase)
    with dice():
        preview = fight.preview("Hero", "FFRF")
    assert (preview.hexes, preview.facing, preview.speed) == (((10, 9), (10, 8), (11, 8)), "NE", 8)
