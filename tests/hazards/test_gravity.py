import pytest

from hazwidgets.hazards import Asteroid, GravityField
from tests.kit import advance, dice, duel, fight_with, lines, refused, ship, torpedo


def field(at=(10, 9), phase="engineering", hero=None, facing="N", **settings):
    """On 30 by 20 hexes, after round 1's pull."""
    fight = fight_with(hero, at=at, hazards=[(GravityField(**settings), None)])
    fight.edit_ship("Hero", facing=facing)
    advance(fight, phase)
    return fight


def at(fight, name="Hero"):
    return fight.ship(name).position


@pytest.mark.parametrize(("row", "after"), [(5, 6), (14, 15), (15, 17)])
def test_each_round_starts_with_a_pull_of_1_or_instead_2_within_6_of_the_edge(row, after):
    fight = field((10, row), facing="NE")
    assert (at(fight), fight.ship("Hero").facing) == ((10, after), "NE")


@pytest.mark.parametrize(
    ("edge", "start", "path"),
    [("north", (9, 8), [(9, 7), (9, 6), (9, 4)]), ("east", (23, 9), [(24, 9), (25, 9), (27, 9)]),
     ("west", (8, 1), [(7, 1), (6, 1), (4, 1)])],
)  # fmt: skip
def test_a_pull_keeps_to_its_row_or_column(edge, start, path):
    fight = field(start, edge=edge)
    for round, expected in enumerate(path, 1):
        advance(fight, "engineering", round)
        assert at(fight) == expected


def test_each_step_towards_it_goes_a_hex_further():
    fight = field((10, 1), "helm", facing="S")
    fight.move("Hero", "F" * 8)
    assert at(fight) == (10, 18)


def test_the_free_hex_does_not_count_for_turning():
    fight = field(phase="helm", hero=ship(maneuverability="average"), facing="S")
    with refused(fight, "2 hexes before each turn"):
        fight.move("Hero", "FR")


def test_each_step_away_costs_2_and_a_leftover_point_is_lost():
    fight = field(phase="helm", hero=ship(speed=7))
    with refused(fight, "less what the hazards cost"):
        fight.move("Hero", "FFFF")
    fight.move("Hero", "FFF")
    assert at(fight) == (10, 7)


def test_a_step_that_keeps_its_distance_costs_1():
    fight = field(phase="helm", edge="east")
    fight.move("Hero", "F" * 8)
    assert at(fight) == (11, 1)


@pytest.mark.parametrize(("edge", "row"), [("south", 15), ("north", 6)])
def test_missiles_pay_the_same_prices(edge, row):
    fight = duel(torpedo(), at=(10, 18), foe_at=(10, 1))
    fight.add_hazard(GravityField(edge=edge))
    with dice(10):
        fight.fire("Hero", "torpedo", "Foe")
    assert fight.missiles[0].position == (10, row)


def test_missiles_and_markers_are_pulled_and_terrain_is_not():
    fight = duel(torpedo(), at=(10, 18), hazards=[(Asteroid(), (3, 3))])
    fight.add_hazard(GravityField())
    fight.place_marker("Mine", (5, 5))
    fight.place_marker("Crate", (5, 20))
    with dice(10):
        fight.fire("Hero", "torpedo", "Foe")
        fight.next_phase()
    assert [each.position for each in fight.missiles + fight.markers] == [(10, 17), (5, 6)]
    assert fight.hazard("Asteroid").hexes == [(3, 3)]


def test_a_ship_pulled_into_a_rock_makes_its_check():
    fight = field(phase="prep")
    fight.add_hazard(Asteroid(), at=(10, 10))
    with dice(13):
        fight.next_phase()
    assert at(fight) == (10, 10)


def test_ships_in_a_column_fall_together():
    fight = field(phase="prep")
    fight.add_ship(ship("Foe"), at=(10, 10))
    fight.next_phase()
    assert (at(fight), at(fight, "Foe")) == ((10, 10), (10, 11))


def test_a_ship_pulled_over_that_edge_is_lost():
    fight = field((10, 19))
    assert (at(fight), fight.ship("Hero").status) == (None, "lost")


@pytest.mark.parametrize(("start", "facing", "status"), [((10, 17), "S", "lost"), ((1, 5), "NW", "active")])
def test_a_ship_that_flies_off_is_lost_only_over_that_edge(start, facing, status):
    fight = field(start, "helm", facing=facing)
    fight.move("Hero", "F")
    assert (at(fight), fight.ship("Hero").status) == (None, status)


def test_the_pulls_are_settings_and_3_is_a_warning():
    assert not lines(field(), "warning")
    fight = field((10, 15), pull=2, near_pull=3)
    assert (at(fight), len(lines(fight, "warning"))) == ((10, 18), 1)


def test_the_log_tells_hexes_flown_from_hexes_carried():
    fight = fight_with(at=(10, 15), phase="helm", hazards=[(GravityField(edge="north"), None)])
    assert "Hero flies 2 hexes, and is carried 2 more, to 10,10" in str(fight.move("Hero", "FF"))
