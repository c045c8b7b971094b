"""The worth of routine shots across open space, which come up again in fight after fight.

The rules weigh each on stand-ins for the two ships, so it follows from what it is kept under and from nothing else.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from math import ceil
from typing import Self

from hazwidgets.autopilot import shots
from hazwidgets.autopilot.shots import Weighed
from hazwidgets.rules.aboard import checks
from hazwidgets.rules.aboard.checks import Attempt
from hazwidgets.rules.actions import gunner, taking
from hazwidgets.rules.base.hexes import Quadrant
from hazwidgets.rules.combat import aiming
from hazwidgets.rules.combat.attacks import Attack
from hazwidgets.rules.combat.prospects import Prospects
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.ships.systems import ARC_SYSTEMS, SEVERITIES, System
from hazwidgets.rules.world.ships.turn import Turn
from hazwidgets.rules.world.ships.weapons import Weapon
from hazwidgets.rules.world.state import State

_SWAYS_A_CHECK = frozenset(("check_bonus", "forbids"))
_GUN_SYSTEMS: tuple[System, ...] = (*ARC_SYSTEMS.values(), "power core")


def flight_rounds(weapon: Weapon, distance: int) -> int:
    """How many gunnery phases a shot takes across open space."""
    return ceil(distance / weapon.speed) if weapon.type == "tracking" else 1


class Guns(dict[int, tuple[int, bool] | None]):
    """The bonus on each mount's check, in the best gunner's hands, and whether it may be pushed. Found on first need.

    None if damage or a condition leaves it unfit to fire.
    """

    __slots__ = ("_battle", "_ship", "gunner")

    def __init__(self, battle: Battle, ship: Ship) -> None:
        self._battle, self._ship = battle, ship
        self.gunner = max(ship.in_role("gunner"), key=lambda each: each.skills.get("gunnery", 0), default=None)

    def __missing__(self, mount: int) -> tuple[int, bool] | None:
        battle, attempt = self._battle, Attempt(self._ship, self.gunner, "gunnery", gunner.SHOOT, None, mount)
        is_fit = (pushes := shots.may_push(battle, attempt)) or not taking.hindrance(battle, attempt)
        return self.setdefault(mount, (checks.total(battle, attempt), pushes) if is_fit else None)

    def to_keep(self) -> Self:
        """Itself, with every mount found and the ship let go."""
        for mount in range(len(self._ship.weapons)):
            self.__missing__(mount)
        del self._battle, self._ship
        return self


class RangeCard(dict[tuple[int, bool], Weighed]):
    """One weapon's shots at one target and range: by the AC or TL less the gun's bonus, and whether it is pushed."""

    __slots__ = ("_battle", "_distance", "_off_arc", "_ship", "_target", "mount", "tracks")

    def __init__(self, battle: Battle, ship: Ship, mount: int, target: Ship, distance: int, off_arc: int) -> None:
        self._battle, self._ship, self._target, self._distance, self._off_arc = battle, ship, target, distance, off_arc
        self.mount, self.tracks = mount, ship.weapons[mount].type == "tracking"

    def __missing__(self, key: tuple[int, bool]) -> Weighed:
        (needed, pushes), battle, distance = key, self._battle, self._distance
        weapon, mark = self._ship.weapons[self.mount], aiming.Mark((1, 1), self._target)
        attack = Attack(battle, attempt := aiming.best_hand(self._ship, self.mount), weapon, mark)
        attack.dc = needed + checks.total(battle, attempt)
        attempt.situation = [(self._off_arc, "arc"), *aiming.situation(attempt, weapon, mark, distance)]
        odds = Prospects(attack, flight_rounds(weapon, distance))
        return self.setdefault(key, shots.weigh(self.mount, odds, distance, pushes))


class RangeCards:
    """Those of one encounter. `first` gives a ship as it was at the start."""

    def __init__(self, start: State, first: Callable[[Ship], Ship]) -> None:
        self._open_space, self._first = Battle(start.model_copy(update={"hazards": [], "phase": "gunnery"})), first
        self._stand_ins: dict[str, Ship] = {}
        self._guns = lru_cache(maxsize=1024)(self._damaged_guns)
        self._card = cache(self._new_card)
        self._bearing = lru_cache(maxsize=2048)(self._those_that_bear)
        self.choose = lru_cache(maxsize=2048)(shots.choose)

    def _meet(self, ship: Ship) -> None:
        clean = {"conditions": [], "systems": {}, "patches": {}, "turn": Turn(), "hidden": False}
        self._stand_ins.setdefault(ship.name, self._first(ship).model_copy(update=clean))

    def guns(self, battle: Battle, ship: Ship) -> Guns:
        """A ship's, as it now is."""
        if ship.name not in self._stand_ins:
            self._meet(ship)
        if _SWAYS_A_CHECK.isdisjoint(ship.effect_hooks) and _SWAYS_A_CHECK.isdisjoint(battle.hazard_hooks):
            damage = ship.severities
            return self._guns(ship.name, *map(damage.get, _GUN_SYSTEMS)) if damage else self._guns(ship.name)
        return Guns(battle, ship)

    def _damaged_guns(self, name: str, *severities: int | None) -> Guns:
        systems = {system: SEVERITIES[steps] for system, steps in zip(_GUN_SYSTEMS, severities, strict=False) if steps}
        return Guns(self._open_space, self._stand_ins[name].model_copy(update={"systems": systems})).to_keep()

    def bearing(self, ship: Ship, target: Ship, arcs: tuple[Quadrant, ...], distance: int) -> list[RangeCard]:
        """The cards of those of a ship's `guns` that can be aimed at a target that lies there."""
        if target.name not in self._stand_ins:
            self._meet(target)
        return self._bearing(ship.name, target.name, arcs, distance)

    def _those_that_bear(self, name: str, target: str, arcs: tuple[Quadrant, ...], distance: int) -> list[RangeCard]:
        ship, mark, found = self._stand_ins[name], aiming.Mark((1, 1), self._stand_ins[target]), []
        for mount, weapon in enumerate(ship.weapons):
            bears = weapon.is_automated and weapon.type != "ecm" and aiming.bearing_into(ship, weapon, arcs)
            if bears and distance <= weapon.reach and not aiming.spared(weapon, mark):
                # One card serves each range increment, and each round of a flight.
                least = max([1, *(1 + (distance - 1) // span * span for span in (weapon.range, weapon.speed) if span)])
                found.append(self._card(name, mount, target, least, sum(amount for amount, _ in bears[1])))
        return found

    def _new_card(self, name: str, mount: int, target: str, distance: int, off_arc: int) -> RangeCard:
        return RangeCard(self._open_space, self._stand_ins[name], mount, self._stand_ins[target], distance, off_arc)
