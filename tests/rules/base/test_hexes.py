import pytest

from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.hexes import FACINGS


def test_even_columns_sit_half_a_hex_lower():
    assert hexes.neighbours((5, 5)) == [(5, 4), (6, 4), (6, 5), (5, 6), (4, 5), (4, 4)]
    assert hexes.neighbours((6, 5)) == [(6, 4), (7, 5), (7, 6), (6, 6), (5, 6), (5, 5)]


@pytest.mark.parametrize("at", [(5, 5), (6, 5), (1, 1)])
def test_a_ring_holds_six_hexes_for_each_hex_of_range(at):
    assert [hexes.distance(at, near) for near in hexes.neighbours(at)] == [1] * 6
    assert [hexes.distance(at, near) for near in set(hexes.ring(at, 4))] == [4] * 24


def rotated(centre, at, sixths):
    q, r = hexes.offset(centre, at)
    for _ in range(sixths):
        q, r = -r, q + r
    return hexes.shifted(centre, (q, r))


@pytest.mark.parametrize("sixths", range(6))
def test_arcs_turn_with_the_ship(sixths):
    wanted = {(5, 3): ("forward",), (6, 3): ("forward", "starboard"), (6, 4): ("starboard",), (5, 6): ("aft",)}
    wanted |= {(4, 5): ("port",), (4, 6): ("aft", "port")}
    assert {at: hexes.arcs((5, 5), FACINGS[sixths], rotated((5, 5), at, sixths)) for at in wanted} == wanted


@pytest.mark.parametrize(("radius", "own", "shared"), [(1, 1, 0), (2, 1, 2), (3, 3, 0), (4, 3, 2)])
def test_arcs_share_hexes_only_at_even_ranges(radius, own, shared):
    found = [hexes.arcs((10, 10), "N", at) for at in hexes.ring((10, 10), radius)]
    assert found.count(("forward",)) == own
    assert sum("forward" in arcs and len(arcs) == 2 for arcs in found) == shared


@pytest.mark.parametrize("origin", [(9, 9), (10, 9)])
def test_a_line_is_the_same_from_both_ends(origin):
    for target in hexes.within(origin, 9):
        there, back = hexes.lines(origin, target), hexes.lines(target, origin)
        assert sorted(there) == sorted(line[::-1] for line in back)


def test_a_line_along_a_hex_edge_has_two_sides_and_no_end_hexes():
    assert sorted(hexes.lines((5, 5), (7, 5))) == [[(6, 4)], [(6, 5)]]
    assert hexes.lines((5, 5), (5, 2)) == [[(5, 4), (5, 3)]]


@pytest.mark.parametrize("origin", [(5, 5), (6, 5), (-3, 0)])
def test_a_range_is_the_length_of_the_vector_between_two_hexes(origin):
    for at in hexes.within(origin, 7):
        assert hexes.distance(origin, at) == hexes.distance(at, origin) == hexes.length(*hexes.offset(origin, at))
