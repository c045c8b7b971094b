"""The gunner's actions. Each opens a volley, whose shots are then fired one by one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hazwidgets.rules import limits
from hazwidgets.rules.actions.action import Action, Option
from hazwidgets.rules.hexes import QUADRANTS
from hazwidgets.rules.ships.turn import Volley

if TYPE_CHECKING:
    from hazwidgets.rules.battle import Battle
    from hazwidgets.rules.combat.checks import Attempt
    from hazwidgets.rules.ships.ship import Ship

DIVERTED = "power to weapons"
_VOLLEYS: dict[str, dict[str, Any]] = {
    "Shoot": {},
    "Snap shot": {"penalty": -2},
    "Fire at will": {"shots": 2, "penalty": -4},
    "Broadside": {"shots": limits.WEAPONS, "penalty": -2},
    "Precise targeting": {"precise": True},
}


def volley(attempt: Attempt) -> Volley:
    """The shots that a gunner's action allows."""
    assert attempt.action and attempt.member
    name, arc = attempt.action.name, attempt.options.get("arc")
    return Volley(gunner=attempt.member.name, action=name, arc=arc, take_ten=attempt.take_ten, **_VOLLEYS[name])


def _open(battle: Battle, attempt: Attempt) -> None:
    attempt.ship.turn.volleys.append(volley(attempt))


def _arcs(battle: Battle, ship: Ship) -> list[str]:
    return sorted(QUADRANTS, key=lambda arc: -sum(weapon.arc == arc for weapon in ship.weapons))


SHOOT = Action("Shoot", "gunner", "gunnery", "Fire one weapon.", _open, implied=True)
SNAP_SHOT = Action(
    "Snap shot", "gunner", "gunnery", "Anyone fires one weapon at −2, if no gunner acts.", _open, cost="minor"
)
ACTIONS = (
    SHOOT,
    Action("Fire at will", "gunner", "gunnery", "Fire any two weapons, at −4 each.", _open, push=True),
    Action(
        "Broadside", "gunner", "gunnery", "Fire every weapon of one arc, and the turrets, at −2 each.",
        _open, options=(Option("arc", "Arc", _arcs),), push=True, level=6,
    ),
    Action(
        "Precise targeting", "gunner", "gunnery", "Fire one weapon. A hit on an unshielded quadrant adds a critical.",
        _open, level=12,
    ),
    SNAP_SHOT,
)  # fmt: skip
BY_NAME = {action.name: action for action in ACTIONS}
