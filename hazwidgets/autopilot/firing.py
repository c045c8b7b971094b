"""What a ship's guns can expect to do from each place round a target."""

from collections.abc import Iterable
from functools import cache
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hazwidgets.autopilot.grid import LONGEST_ROUTE, Cells, Costs
from hazwidgets.autopilot.range_cards import flight_rounds
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.hexes import FACINGS, QUADRANTS, Facing, Hex, Quadrant
from hazwidgets.rules.combat import aiming
from hazwidgets.rules.combat.attacks import Attack
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.ships.systems import ARC_SYSTEMS, WRECKED

_FARTHEST = 16
"""A target farther off is steered for as if it were this near."""
_RADIUS = _FARTHEST + LONGEST_ROUTE
_SIDE = 2 * _RADIUS + 1
_MIDDLE = _RADIUS * _SIDE + _RADIUS
_ARCS = {system: arc for arc, system in ARC_SYSTEMS.items()}
_CAUTION = 0.45
_CLOSING = 0.03
_OPENING = 0.6
"""How much more a hit is worth on a worn shield."""


def start_place(at: Hex, target: Hex) -> int:
    """Where, among the facings and places round a target, those begin that a ship can fly to from a hex."""
    q, r = hexes.offset(target, at)
    if (distance := hexes.length(q, r)) >= _FARTHEST:
        q, r = hexes.nearest_axial(q * (_FARTHEST - 1) / distance, r * (_FARTHEST - 1) / distance)
    return 6 * ((q + _FARTHEST) * _SIDE + r + _FARTHEST)


def end_places(vectors: Cells, facings: Cells) -> Cells:
    """How far on from there are the ends of some routes, which are given as axial vectors and numbered facings."""
    return np.asarray(facings + 6 * (vectors + LONGEST_ROUTE) @ np.array([_SIDE, 1]))


class _Geometry(NamedTuple):
    """A stance is a facing and all the places round a target that have the same range and arcs.

    A table has a row for each facing, and a column for each such group of places.
    """

    stance: NDArray[np.int16]
    """For each place and facing, its entry in a flattened table."""
    distance: Costs
    arcs: dict[str, Costs]
    """For each arc, a table of whether it has the target."""
    opposite: Cells
    """For each column, that of the target as seen from the ship."""


@cache
def _geometry() -> _Geometry:
    q, r = (axis.ravel() for axis in np.mgrid[-_RADIUS : _RADIUS + 1, -_RADIUS : _RADIUS + 1])
    ahead = [
        hexes.arcs((1, 1), "N", hexes.shifted((1, 1), (-across, -down)))
        for across, down in zip(q.tolist(), r.tolist(), strict=True)
    ]
    distance, turned = np.minimum((abs(q) + abs(r) + abs(q + r)) // 2, _RADIUS), []
    for _ in FACINGS:
        turned.append(_MIDDLE + q.clip(-_RADIUS, _RADIUS) * _SIDE + r.clip(-_RADIUS, _RADIUS))
        q, r = q + r, -q
    bears = np.array([[arc in each for each in ahead] for arc in QUADRANTS])[:, np.array(turned)]
    marks = 2 ** np.arange(24) @ bears.reshape(24, -1) + 2**24 * distance
    _, samples, column = np.unique(marks, return_index=True, return_inverse=True)
    arcs: dict[str, Costs] = dict(zip(QUADRANTS, bears[..., samples].astype(np.float32), strict=True))
    return _Geometry(
        stance=(np.c_[:6] * len(samples) + column).T.ravel().astype(np.int16),
        distance=distance[samples].astype(np.float32),
        arcs={**arcs, "turret": np.ones_like(arcs["aft"])},
        opposite=column[::-1][samples],
    )


class Positions:
    """The worth of each facing and place round a target. It equals only itself."""

    def __init__(self, table: Costs) -> None:
        self._table, self._stance = np.asarray(table, np.float32).ravel(), _geometry().stance

    def at(self, start: int, ends: Cells) -> Costs:
        """That of the `end_places` of some routes, from a `start_place`."""
        return self._table.take(self._stance[start:].take(ends))


def _by_range(battle: Battle, ship: Ship, mount: int, target: Ship) -> Costs:
    """A weapon's chance at each range, across open space. The least is kept above 0, so that it is still aimed."""
    weapon, mark = ship.weapons[mount], aiming.Mark((1, 1), target)
    attack = Attack(battle, aiming.unaided(ship, mount, mark), weapon, mark)
    chances, known = np.zeros(_RADIUS + 1, np.float32), {}
    for distance in range(min(weapon.reach, _RADIUS) + 1) if not aiming.spared(weapon, mark) else ():
        attack.attempt.situation = aiming.situation(attack.attempt, weapon, mark, distance)
        rounds = flight_rounds(weapon, distance)
        if (terms := (rounds, *attack.attempt.situation)) not in known:
            known[terms] = max(0.02, attack.chance(rounds))
        chances[distance] = known[terms]
    return chances


def _expected(battle: Battle, ship: Ship, mounts: Iterable[int], target: Ship) -> Costs:
    """Damage a round by facing and place: for each gunner the best weapon that bears, and a third of the rest."""
    _, distance, arcs, _ = _geometry()
    shots, ranges = [np.zeros_like(arcs["turret"])], distance.astype(int)
    for mount in mounts:
        weapon, chance = ship.weapons[mount], _by_range(battle, ship, mount, target)[ranges]
        shots.append(arcs[weapon.arc] * (weapon.punch * chance))
    manned = [shots[0]] * min(len(shots), max(1, len(ship.in_role("gunner"))))
    for shot in shots[1:]:  # many times quicker than a sort along the first axis
        for rank, held in enumerate(manned):
            manned[rank], shot = np.maximum(held, shot), np.minimum(held, shot)
    return np.asarray(sum(manned[::-1]) * (2 / 3) + sum(shots) / 3, np.float32)


def usable(ship: Ship) -> tuple[int, ...]:
    """The mounts that can fire and are not wrecked. A turret shares the worst arc's damage."""
    wrecked: list[str] = []
    if ship.severities and WRECKED in ship.severities.values():
        for system, severity in ship.severities.items():
            if severity == WRECKED and system in _ARCS and system in ship.systems:
                wrecked += _ARCS[system], "turret"
    mounts = []
    for mount, each in enumerate(ship.weapons):
        if each.arc not in wrecked and (each.is_always_ready or not aiming.cannot_fire(ship, mount)):
            mounts.append(mount)
    return tuple(mounts)


def can_harm(ship: Ship, target: Ship) -> bool:
    """Whether any of a ship's weapons may be aimed at another."""
    for each in ship.weapons:
        if not each.rules:
            return True
    mark = aiming.Mark(target.at, target)
    return not all(aiming.spared(each, mark) for each in ship.weapons)


def firepower(ship: Ship) -> float:
    """Roughly what a ship deals in a round if every gunner hits."""
    punches = sorted(ship.weapons[mount].punch for mount in usable(ship))
    return sum(punches[-max(1, len(ship.in_role("gunner"))) :])


def at_hazard(ship: Ship, mounts: Iterable[int]) -> Positions:
    """Those round something that is easy to hit and does not shoot back."""
    _, distance, arcs, _ = _geometry()
    worth = np.zeros_like(arcs["turret"])
    for weapon in (ship.weapons[mount] for mount in mounts):
        worth += arcs[weapon.arc] * weapon.punch * 0.8 ** np.ceil(distance / max(1, weapon.range))
    return Positions(worth - _CLOSING * (1 + worth.max()) * abs(distance - 3))


def weak_side(target: Ship) -> Quadrant | None:
    """The quadrant that hits have worn well below the others."""
    weakest, least, total, ablative = None, inf, 0, target.ablative
    for quadrant, held in target.shielding.items():
        total += (points := held + ablative[quadrant])
        if points < least:
            weakest, least = quadrant, points
    return weakest if 6 * least < total else None


class Duel(dict[tuple[Facing | None, Quadrant | None], Positions]):
    """One ship's positions round another: by its facing and weak side, neither of which counts until it has moved."""

    def __init__(self, battle: Battle, ship: Ship, mounts: Iterable[int], target: Ship) -> None:
        self._dealt = _expected(battle, ship, mounts, target)
        self._taken = _expected(battle, target, usable(target), ship)[:, _geometry().opposite]
        self._most = self._dealt.max()
        self._closing: Costs = self._dealt - _CLOSING * (1 + self._most) * abs(_geometry().distance - 3)

    def __missing__(self, key: tuple[Facing | None, Quadrant | None]) -> Positions:
        return self.setdefault(key, Positions(self._work_out(*key)))

    def _work_out(self, facing: Facing | None, weak: Quadrant | None) -> Costs:
        (_, _, arcs, opposite), worth = _geometry(), self._closing
        if facing is None:
            # It will have moved before the guns fire, so an arc next to the right one is worth nearly as much.
            return np.asarray(0.6 * worth + 0.2 * (np.roll(worth, 1, 0) + np.roll(worth, -1, 0)), np.float32)
        index = FACINGS.index(facing)
        worth = worth.copy()
        worth -= _CAUTION * np.minimum(self._taken[index], self._most)
        if weak:
            worth += _OPENING * self._dealt * arcs[weak][index, opposite]
        return worth
