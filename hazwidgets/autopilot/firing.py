"""What a ship's guns can expect to do from each place round a target."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from hazwidgets.autopilot.grid import LONGEST_ROUTE, Costs
from hazwidgets.rules import hexes
from hazwidgets.rules.combat.aiming import reach
from hazwidgets.rules.hexes import FACINGS, QUADRANTS, Facing, Hex
from hazwidgets.rules.ships.ship import Ship
from hazwidgets.rules.ships.weapons import Weapon

FARTHEST = 16
"""A target farther off is steered for as if it were this near."""
_RADIUS = FARTHEST + LONGEST_ROUTE
_SIDE = 2 * _RADIUS + 1
MIDDLE = _RADIUS * _SIDE + _RADIUS
_CAUTION = 0.45
_CLOSING = 0.03


def place(vector: Hex, facing: Facing = "N") -> int:
    """An axial vector and a facing, as an offset in a table."""
    return FACINGS.index(facing) * _SIDE**2 + vector[0] * _SIDE + vector[1]


@cache
def _geometry() -> tuple[Costs, dict[str, Costs]]:
    """For a ship at each place round a target: its range, and for each facing whether each arc has the target."""
    q, r = (axis.ravel() for axis in np.mgrid[-_RADIUS : _RADIUS + 1, -_RADIUS : _RADIUS + 1])
    ahead = [
        hexes.arcs((1, 1), "N", hexes.shifted((1, 1), (-across, -down)))
        for across, down in zip(q.tolist(), r.tolist(), strict=True)
    ]
    distance, turned = ((abs(q) + abs(r) + abs(q + r)) // 2).astype(np.float32), []
    for _ in FACINGS:
        turned.append(MIDDLE + q.clip(-_RADIUS, _RADIUS) * _SIDE + r.clip(-_RADIUS, _RADIUS))
        q, r = q + r, -q
    arcs: dict[str, Costs] = {
        arc: np.array([arc in each for each in ahead], np.float32)[np.array(turned)] for arc in QUADRANTS
    }
    return distance, {**arcs, "turret": np.ones_like(arcs["aft"])}


def punch(weapon: Weapon) -> float:
    """The worth of a hit. A weapon that deals no damage is fired when there is nothing better."""
    return (weapon.damage.mean * (0.75 if weapon.has("ripper") else 1)) if weapon.damage else 1


def gunnery(ship: Ship) -> int:
    """Its best gunner's bonus."""
    return max((member.skills.get("gunnery", 0) for member in ship.crew), default=0)


def _expected(ship: Ship, mounts: Iterable[int], target: Ship) -> Costs:
    """Damage a round by facing and place: the best weapon that bears, and a third of the rest."""
    distance, arcs = _geometry()
    shots = [np.zeros_like(arcs["turret"])]
    for weapon in map(ship.weapons.__getitem__, mounts):
        needed = (target.tl if weapon.type == "tracking" else target.ac) - (weapon.bonus or gunnery(ship))
        chance = np.clip((21 - needed - 2 * ((distance - 1) // weapon.range).clip(0)) / 20, 0.02, 1)
        if weapon.type == "tracking":
            chance **= np.ceil(distance / weapon.speed).clip(1)
        shots.append(arcs[weapon.arc] * (punch(weapon) * chance * (distance <= reach(weapon))))
    return np.asarray(np.max(shots, 0) * (2 / 3) + np.sum(shots, 0) / 3, np.float32)


def tables(ship: Ship, mounts: Iterable[int], target: Ship) -> dict[Facing | None, Costs]:
    """The worth of each facing and place, for each facing of the target; under None, before it has moved."""
    distance, _ = _geometry()
    dealt = _expected(ship, mounts, target)
    dealt -= _CLOSING * (1 + dealt.max()) * abs(distance - 3)
    # Seen from the target every vector is reversed, and so is the table.
    taken = _expected(target, (at for at, each in enumerate(target.weapons) if each.is_automated), ship)[:, ::-1]
    # It will have moved before the guns fire, so an arc next to the right one is worth nearly as much.
    loose = 0.6 * dealt + 0.2 * (np.roll(dealt, 1, 0) + np.roll(dealt, -1, 0))
    known: dict[Facing | None, Costs] = {
        facing: (dealt - _CAUTION * np.minimum(taken[index], dealt.max())).ravel()
        for index, facing in enumerate(FACINGS)
    }
    return {**known, None: loose.ravel()}
