"""What lies between a gun and its target."""

from __future__ import annotations

from collections.abc import Container
from typing import TYPE_CHECKING

from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.fleeting import Fleeting
from hazwidgets.rules.base.hexes import Hex
from hazwidgets.rules.mechanics.hazard import Hazard

if TYPE_CHECKING:
    from hazwidgets.rules.play.battle import Battle
    from hazwidgets.rules.world.ships.ship import Ship


class Sight(Fleeting):
    """A line of fire: what blocks it, and the best cover on it."""

    blocked_by: Hazard | None = None
    cover: int = 0


CLEAR = Sight()
IN_THE_WAY = frozenset(("blocks_fire", "cover"))


def sight(battle: Battle, origin: Hex, target: Hex) -> Sight:
    """The clearer of the lines between two hexes. The end hexes give no cover."""
    clearest: Sight | None = None
    for line in battle.hazards_between(origin, target, IN_THE_WAY) if battle.state.hazards else ():
        blocker, cover = None, 0
        for at, hazard in line:
            if blocker is None and hazard.blocks_fire(at):
                blocker = hazard
            if "cover" in hazard.hooks:
                cover = max(cover, hazard.cover(at))
        if blocker is None and not cover:
            return CLEAR
        if clearest is None or (blocker is not None, cover) < (clearest.blocked_by is not None, clearest.cover):
            clearest = Sight(blocker, cover)
    return clearest or CLEAR


def is_walled(origin: Hex, target: Hex, walls: Container[Hex]) -> bool:
    """Whether each line between two hexes crosses one of some that block fire."""
    column, row = origin
    for steps in hexes.line_steps(origin, target):
        for across, down in steps:
            if (column + across, row + down) in walls:
                break
        else:
            return False
    return True


def is_sheltered(battle: Battle, ship: Ship, origin: Hex) -> bool:
    """Whether a condition gives a ship total cover from a hex."""
    for each in ship.conditions:  # noqa: SIM110 (this is much asked)
        if "shelters" in each.hooks and each.shelters(battle, ship, origin):
            return True
    return False


def miss_chance(battle: Battle, origin: Hex, target: Hex) -> int:
    """The highest miss chance that any hazard gives."""
    highest = 0
    for hazard in battle.hazards_with("miss_chance"):
        highest = max(highest, hazard.miss_chance(origin, target))
    return highest
