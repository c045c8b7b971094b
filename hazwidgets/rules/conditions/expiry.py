"""Conditions running out."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hazwidgets.rules.condition import is_later
from hazwidgets.rules.ships.ship import Ship

if TYPE_CHECKING:
    from hazwidgets.rules.battle import Battle


def expire(battle: Battle, ship: Ship) -> None:
    """Drop the conditions whose moment has come or whose cause has gone. In stasis, clocks stand still."""
    frozen, now = ship.has_trait("frozen"), battle.moment and (battle.state.round, battle.moment)
    for condition in list(ship.conditions):
        running = not frozen or "frozen" in condition.traits
        if condition.ends and not running and battle.moment == "round_close":
            condition.ends = (condition.ends[0] + 1, condition.ends[1])
        elif (now and condition.ends and running and not is_later(condition.ends, now)) or condition.lapsed(
            battle, ship
        ):
            battle.detach(ship, condition)
            if not condition.ends or condition.ends[1] != "round_close":
                battle.report("condition", f"{ship.name}: {condition.label} ends", "", "", ship)
