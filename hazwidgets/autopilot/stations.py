"""What the engineer and the science officer would do."""

from collections.abc import Iterator
from operator import attrgetter, itemgetter
from typing import Any

from hazwidgets.rules.actions import menu
from hazwidgets.rules.harm import shields
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.ships.roles import Role
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.ships.systems import ARC_SYSTEMS, WRECKED, System

Wish = tuple[str, dict[str, Any]]
"""An action's name and options. It is taken if the rules allow it."""
_CRIPPLING, _CRIPPLING_ON_THE_RUN = 9, 6
"""The `_harm` that is mended before low shields. In a stand-up fight, that is a wrecked core or gun arc."""
_urgency, _arc = itemgetter(0), attrgetter("arc")
_ARCS = {system: arc for arc, system in ARC_SYSTEMS.items()}


def pressing(battle: Battle, ship: Ship, role: Role | None = None) -> list[tuple[int, str]]:
    """The urgency and name of each action worth taking that hazards and crises offer now, the most urgent first."""
    ranked: list[tuple[int, str]] = []
    if battle.has_reactions(ship, "offers"):
        for name, (action, effect) in menu.offered(battle, ship, role or battle.state.phase).items():
            timely = action.urgency and role in (None, action.role) and action.phase in (None, battle.state.phase)
            if timely and not menu.is_secret(effect):
                urgency = action.urgency(battle, ship) if callable(action.urgency) else action.urgency
                ranked += [(urgency, name)] if urgency else []
        ranked.sort(key=_urgency, reverse=True)
    return ranked


def can_spare(battle: Battle, ship: Ship, name: str) -> bool:
    """Whether a ship with a pool of actions can afford one. It keeps back one to fly, and up to two to fire."""
    left, action = ship.actions_left, menu.known(battle, ship).get(name)
    if left is None or action is None or action.cost != "action":
        return True
    if action.role in ("pilot", "gunner") and not action.anyone:
        return True
    flying = battle.state.phase != "gunnery" and not ship.turn.moved
    return left > flying + min(2, len(ship.in_role("gunner")), len(ship.weapons))


def _harm(ship: Ship, system: System) -> int:
    """How much a system's damage matters in a fight. An arc's matters if a gun fires from it."""
    arms = system in _ARCS and not {_ARCS[system], "turret"}.isdisjoint(map(_arc, ship.weapons))
    return ship.lasting_severity(system) * (4 if arms or system == "power core" else 2 if system == "engines" else 1)


def engineering(battle: Battle, ship: Ship, has_enemy: bool, running: bool) -> Iterator[Wish]:
    """Emergencies first; then crippled systems, low shields, other criticals, small repairs, and spare power."""
    offered = pressing(battle, ship)
    for urgency, name in offered:
        if urgency > 1:
            yield name, {}
    worst, harm = None, 0
    for system in ship.systems:
        if (matters := _harm(ship, system)) > harm:
            worst, harm = system, matters
    if worst and harm >= (_CRIPPLING_ON_THE_RUN if running else _CRIPPLING):
        # Patching a wreck takes three rounds, which a ship under fire seldom has.
        if has_enemy and ship.severity(worst) == WRECKED:
            yield "Hold it together", {"system": worst}
        yield "Patch", {"system": worst}
    restores = shields.divertible(ship)
    if 2 * restores > shields.full_divert(ship):
        yield "Divert", {"to": "shields"}
    if harm:
        yield "Patch", {"system": worst}
    for urgency, name in offered:
        if urgency == 1:
            yield name, {}
    if running:
        yield "Divert", {"to": "engines"}
    elif restores or has_enemy:
        # Power to the weapons adds less than a point a gunner.
        by_weapons = len(ship.posts.get("gunner", ())) if has_enemy else 0
        yield "Divert", {"to": "shields" if restores > by_weapons else "weapons"}


def needs_balance(ship: Ship) -> bool:
    """Whether the shields have worn thin on one side."""
    total = sum(ship.shielding.values())
    for points in ship.shielding.values():
        if 8 * points < total:
            return total >= 8
    return False
