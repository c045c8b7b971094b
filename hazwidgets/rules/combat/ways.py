"""The way that a projectile takes round obstacles."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from heapq import heappop, heappush
from typing import TYPE_CHECKING

from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.hexes import FACINGS, Facing, Hex
from hazwidgets.rules.combat.sight import IN_THE_WAY
from hazwidgets.rules.mechanics.hazard import Hazard

if TYPE_CHECKING:
    from hazwidgets.rules.play.battle import Battle

Way = tuple[Facing, ...]
_Search = tuple[Way | None, list[Hex], set[Hex]]
"""What a search found, the hexes that it looked at, and the obstacles there. While those stand, so does the way."""
_WORTH_KEEPING = 40
_STEPS = [(facing, *hexes.offset((1, 1), hexes.neighbour((1, 1), facing))) for facing in FACINGS]


def _steers_round(hazard: Hazard, at: Hex) -> bool:
    return hazard.blocks_fire(at) or hazard.cover(at) != 0


def is_obstacle(battle: Battle, at: Hex) -> bool:
    """Whether a projectile steers round a hex."""
    for each in battle.hazards_at(at):  # noqa: SIM110 (this is much asked)
        if _steers_round(each, at):
            return True
    return False


def way_round(battle: Battle, origin: Hex, goal: Hex) -> Way | None:
    """The shortest way to a hex that crosses no obstacle, keeping closest to the straight line."""
    state = battle.state
    searches = _searches(origin, goal, state.columns, state.rows)
    for way, looked_at, obstacles in searches:
        if obstacles == (_obstacles(battle, looked_at) if state.hazards else set()):
            return way
    looked_at, obstacles = [], set()

    def is_barred(by: Hex) -> bool:
        if not state.contains(at := hexes.shifted(origin, by)):
            return True
        looked_at.append(at)
        if barred := is_obstacle(battle, at):
            obstacles.add(at)
        return barred

    way = _search(hexes.offset(origin, goal), is_barred)
    searches[:] = [(way, looked_at, obstacles)] if len(looked_at) <= _WORTH_KEEPING else []
    return way


def _obstacles(battle: Battle, spots: list[Hex]) -> set[Hex]:
    met = battle.hazards_along(spots, IN_THE_WAY)
    return {at for at, hazard in met if _steers_round(hazard, at)} if met else set()


@lru_cache(maxsize=1024)
def _searches(origin: Hex, goal: Hex, columns: int, rows: int) -> list[_Search]:
    """The last search between two hexes, if it is kept. At first it is the one through empty space."""
    crossed = hexes.walk(origin, (way := _straightest(hexes.offset(origin, goal)))[:-1])
    return [(way, crossed, set())] if all(0 < column <= columns and 0 < row <= rows for column, row in crossed) else []


@lru_cache(maxsize=4096)
def _straightest(aim: Hex) -> Way:
    return _search(aim, lambda by: False) or ()


def _search(aim: Hex, is_barred: Callable[[Hex], bool]) -> Way | None:
    """In axial vectors from where it starts."""
    ways: dict[Hex, Way] = {(0, 0): ()}
    (aim_q, aim_r), queue = aim, [(0, 0, 0, (0, 0))]
    while queue:
        way = ways[at := heappop(queue)[-1]]
        if at == aim:
            return way
        if way and is_barred(at):
            continue
        steps = len(way) + 1
        for facing, q, r in _STEPS:
            if (ahead := (q := q + at[0], r := r + at[1])) not in ways or len(ways[ahead]) > steps:
                ways[ahead] = (*way, facing)
                left, astray = hexes.length(aim_q - q, aim_r - r), abs(q * aim_r - r * aim_q)
                heappush(queue, (steps + left, left, astray, ahead))
    return None
