"""Flat-topped hexes named (column, row) from (1, 1); even columns sit half a hex lower."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Annotated, Literal, get_args

from pydantic import Field

from hazwidgets.rules.base import limits
from hazwidgets.rules.base.model import forgiving

_Ordinate = Annotated[int, Field(ge=-limits.MAP_SIDE, le=2 * limits.MAP_SIDE)]
Hex = tuple[_Ordinate, _Ordinate]

_Facing = Literal["N", "NE", "SE", "S", "SW", "NW"]
Facing = Annotated[_Facing, forgiving(_Facing, "facing")]
FACINGS: tuple[Facing, ...] = get_args(_Facing)

_Quadrant = Literal["forward", "port", "starboard", "aft"]
Quadrant = Annotated[_Quadrant, forgiving(_Quadrant, "quadrant")]
QUADRANTS: tuple[Quadrant, ...] = get_args(_Quadrant)
BESIDE: dict[Quadrant, tuple[Quadrant, ...]] = {
    "forward": ("port", "starboard"),
    "aft": ("port", "starboard"),
    "port": ("forward", "aft"),
    "starboard": ("forward", "aft"),
}

_Edge = Literal["north", "east", "south", "west"]
Edge = Annotated[_Edge, forgiving(_Edge, "edge")]

_INDEX = {facing: index for index, facing in enumerate(FACINGS)}
_AXIAL: dict[Facing, Hex] = {"N": (0, -1), "NE": (1, -1), "SE": (1, 0), "S": (0, 1), "SW": (-1, 1), "NW": (-1, 0)}
_BESIDE = {facing: ((q, r + (q > 0)), (q, r - (q < 0))) for facing, (q, r) in _AXIAL.items()}
"""The change in column and row of one step, from an even column and from an odd."""
_AXES = {facing: (3 * q, q + 2 * r, -3 * (q + 2 * r), 3 * q) for facing, (q, r) in _AXIAL.items()}
"""How far a column and half a row lead ahead and to starboard, on scales that are equal along the border of an arc."""


def label(at: Hex) -> str:
    """A hex as the log and the map name it."""
    return f"{at[0]},{at[1]}"


def turned(facing: Facing, sixths: int) -> Facing:
    """The facing after so many turns to the right."""
    return FACINGS[(_INDEX[facing] + sixths) % 6]


def offset(origin: Hex, target: Hex) -> Hex:
    """The axial vector between two hexes, which unlike (column, row) is the same anywhere on the map."""
    (column, row), (to_column, to_row) = origin, target
    return to_column - column, to_row - row - (to_column - 1) // 2 + (column - 1) // 2


def shifted(at: Hex, by: Hex) -> Hex:
    """A hex moved by an axial vector."""
    column = at[0] + by[0]
    return column, at[1] + by[1] + (column - 1) // 2 - (at[0] - 1) // 2


def neighbour(at: Hex, direction: Facing, steps: int = 1) -> Hex:
    """The hex so many steps away in one direction."""
    column, row = at
    if steps == 1:
        across, down = _BESIDE[direction][column % 2]
        return column + across, row + down
    q, r = _AXIAL[direction]
    ahead = column + q * steps
    return ahead, row + r * steps + (ahead - 1) // 2 - (column - 1) // 2


def neighbours(at: Hex) -> list[Hex]:
    """The six adjacent hexes, clockwise from north."""
    column, row = at
    upper = row - column % 2
    left, right = column - 1, column + 1
    return [(column, row - 1), (right, upper), (right, upper + 1), (column, row + 1), (left, upper + 1), (left, upper)]


def distance(origin: Hex, target: Hex) -> int:
    """The range in hexes."""
    (column, row), (to_column, to_row) = origin, target
    across = abs(to_column - column)
    down = abs(2 * (to_row - row) + column % 2 - to_column % 2)  # in half hexes
    return (across + down) // 2 if down > across else across


def length(q: int, r: int) -> int:
    """That of an axial vector."""
    return (abs(q) + abs(r) + abs(q + r)) // 2


def ring(centre: Hex, radius: int) -> list[Hex]:
    """The hexes at exactly `radius`."""
    corners = [(neighbour(centre, facing, radius), turned(facing, 2)) for facing in FACINGS]
    return [neighbour(corner, along, step) for corner, along in corners for step in range(radius)] or [centre]


def within(centre: Hex, radius: int) -> list[Hex]:
    """The hexes up to `radius` away, nearest first."""
    return [at for reach in range(radius + 1) for at in ring(centre, reach)]


def alignment(vector: Hex, other: Hex) -> int:
    """In proportion to the dot product of two axial vectors: negative when they point apart."""
    return 3 * vector[0] * other[0] + (2 * vector[1] + vector[0]) * (2 * other[1] + other[0])


def directions(origin: Hex, target: Hex) -> tuple[Facing, ...]:
    """The direction that points most nearly at `target`: two on a tie, all six within one hex."""
    vector = offset(origin, target)
    along = {facing: alignment(vector, step) for facing, step in _AXIAL.items()}
    best = max(along.values())
    return tuple(facing for facing in FACINGS if along[facing] == best)


def arcs(origin: Hex, facing: Facing, target: Hex) -> tuple[Quadrant, ...]:
    """The arc in which `target` lies: two on a border, all four within one hex."""
    (column, row), (to_column, to_row) = origin, target
    across, down = to_column - column, 2 * (to_row - row) + column % 2 - to_column % 2
    ahead_across, ahead_down, aside_across, aside_down = _AXES[facing]
    ahead, aside = ahead_across * across + ahead_down * down, aside_across * across + aside_down * down
    if (lean := abs(ahead) - abs(aside)) > 0:
        return ("forward",) if ahead > 0 else ("aft",)
    if lean:
        return ("starboard",) if aside > 0 else ("port",)
    return ("forward" if ahead > 0 else "aft", "starboard" if aside > 0 else "port") if ahead else QUADRANTS


def lines(origin: Hex, target: Hex) -> list[list[Hex]]:
    """The hexes between two others: one line, or one for each side where it runs along hex edges."""
    column, row = origin
    return [[(column + across, row + down) for across, down in steps] for steps in line_steps(origin, target)]


def line_steps(origin: Hex, target: Hex) -> tuple[tuple[Hex, ...], ...]:
    """The same as differences of column and row from the origin."""
    return _line_steps(origin[0] % 2, target[0] - origin[0], target[1] - origin[1])


@lru_cache(maxsize=4096)
def _line_steps(parity: int, across: int, down: int) -> tuple[tuple[Hex, ...], ...]:
    """They are the same from any column of one parity."""
    origin = parity, 0
    q, r = offset(origin, (parity + across, down))
    steps = length(q, r)
    sides = (
        tuple(nearest_axial(q * step / steps + nudge, r * step / steps + 2 * nudge) for step in range(1, steps))
        for nudge in (1e-6, -1e-6)
    )
    placed = ([shifted(origin, step) for step in side] for side in dict.fromkeys(sides))
    return tuple(tuple(shared(column - parity, row) for column, row in side) for side in placed)


@cache
def shared(across: int, down: int) -> Hex:
    """One object for each step, however many lines have it."""
    return across, down


def nearest_axial(q: float, r: float) -> Hex:
    """The whole axial vector nearest to a fractional one."""
    whole_q, whole_r, whole_s = round(q), round(r), round(-q - r)
    off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s + q + r)
    if off_q > off_r and off_q > off_s:
        return -whole_r - whole_s, whole_r
    return (whole_q, -whole_q - whole_s) if off_r > off_s else (whole_q, whole_r)


def clusters(hexes: list[Hex]) -> list[list[Hex]]:
    """The hexes in groups that touch."""
    left, groups = dict.fromkeys(hexes), []
    while left:
        group = [left.popitem()[0]]
        for at in group:
            touching = [other for other in neighbours(at) if other in left]
            for other in touching:
                del left[other]
            group += touching
        groups.append(sorted(group))
    return sorted(groups)


def walk(start: Hex, ways: Iterable[Facing]) -> list[Hex]:
    """The hexes entered by a step in each of some directions."""
    (column, row), entered = start, []
    for way in ways:
        across, down = _BESIDE[way][column % 2]
        entered.append((column := column + across, row := row + down))
    return entered
