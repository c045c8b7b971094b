"""What lies between a gun and its target."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from hazwidgets.rules import hexes
from hazwidgets.rules.hazard import Hazard
from hazwidgets.rules.hexes import Hex

if TYPE_CHECKING:
    from hazwidgets.rules.battle import Battle


class Sight(NamedTuple):
    """A line of fire: what blocks it, and the best cover on it."""

    blocked_by: Hazard | None = None
    cover: int = 0
    cover_from: str = ""


def sight(battle: Battle, origin: Hex, target: Hex) -> Sight:
    """The clearer of the lines between two hexes. The end hexes give no cover."""
    views = []
    for line in hexes.lines(origin, target):
        between = [(hazard, at) for at in line for hazard in battle.hazards_at(at)]
        blocker = next((hazard for hazard, at in between if hazard.blocks_fire(at)), None)
        cover = max(((hazard.cover(at), hazard.label) for hazard, at in between), default=(0, ""))
        views.append(Sight(blocker, *cover))
    return min(views, key=lambda view: (view.blocked_by is not None, view.cover))


def is_blocked(battle: Battle, origin: Hex, target: Hex) -> bool:
    """Whether direct fire cannot get from one hex to another."""
    return sight(battle, origin, target).blocked_by is not None


def miss_chance(battle: Battle, origin: Hex, target: Hex) -> int:
    """The highest miss chance that any hazard gives."""
    return max((hazard.miss_chance(origin, target) for hazard in battle.hazards_with("miss_chance")), default=0)
