"""Lasting faults, and the one way of repairing them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar

from pydantic import Field

from hazwidgets.rules.aboard.action import Action, Option, built_once, by_offerer
from hazwidgets.rules.aboard.checks import TECH_ASTRO, Attempt
from hazwidgets.rules.base.model import Words
from hazwidgets.rules.base.names import fold
from hazwidgets.rules.base.tiers import tier_dc
from hazwidgets.rules.mechanics.condition import Condition
from hazwidgets.rules.mechanics.effects import Stat
from hazwidgets.rules.world.ships.ship import Ship

if TYPE_CHECKING:
    from hazwidgets.rules.aboard.action import Difficulty, Step
    from hazwidgets.rules.play.battle import Battle


def _repair_skill(attempt: Attempt) -> str:
    return TECH_ASTRO if attempt.member and TECH_ASTRO in attempt.member.skills else "engineering"


def _repair_dc(battle: Battle, attempt: Attempt) -> int:
    return 10 if attempt.skill == TECH_ASTRO else tier_dc(10, attempt.ship.check_tier)


@built_once
def _repair(
    name: str,
    summary: str,
    perform: Step,
    dc: int | Difficulty | None,
    skill: Callable[[Attempt], str],
    urgency: int,
    **more: Any,
) -> Action:
    return Action(
        name, "engineer", None, summary, perform, dc=dc, skill=skill, urgency=urgency,
        ignores_damage=True, powered=False, anyone=True, **more,
    )  # fmt: skip


def _mend(fault: Fault, battle: Battle, attempt: Attempt) -> None:
    fault.mended(battle, attempt)


_MEND = by_offerer(_mend)


class Fault(Condition, abstract=True):
    """What a crisis leaves behind. One action and one check mends it: Tech/Astro 10 on 2d6, or else Engineering."""

    from_damage = True
    remedy: ClassVar[str] = ""
    """The name of the action that mends it, if one does."""
    urgency: ClassVar[int] = 1

    def repair(
        self,
        name: str,
        summary: str = "",
        perform: Step | None = None,
        *,
        dc: int | Difficulty | None = _repair_dc,
        skill: Callable[[Attempt], str] = _repair_skill,
        urgency: int | None = None,
        **more: Any,
    ) -> Action:
        """The action that mends it."""
        urgency = self.urgency if urgency is None else urgency
        return _repair(name, summary or f"{self.label}: {self.detail}", perform or _MEND, dc, skill, urgency, **more)

    def offers(self, battle: Battle, ship: Ship) -> Iterable[Action]:
        if self.remedy:
            yield self.repair(self.remedy)

    def mended(self, battle: Battle, attempt: Attempt) -> None:
        """The repair has succeeded."""
        battle.detach(attempt.ship, self)
        battle.report("repair", f"{attempt.ship.name}: {self.label} is dealt with", "", "", attempt.ship)


class RoomFault(Fault, abstract=True):
    """A fault in one room."""

    from_damage = False
    room: Words = Field(default="", title="Room")

    @property
    def key(self) -> object:
        return self.kind, fold(self.room)

    def endangers(self, ship: Ship) -> list[str]:
        """The rooms that it makes unfit to shelter in."""
        return [self.room]


class ArmourBreach(Fault):
    """Armour adds only half of its bonus to AC."""

    remedy, by_hand = "Repair the armour", True

    def stat_bonus(self, battle: Battle, ship: Ship, stat: Stat) -> int:
        return ship.armor // 2 - ship.armor if stat == "ac" else 0


class DataWiped(Fault):
    """Charts and research are gone, and the crew does not know where it is."""


class DamagedThrusters(Fault):
    """Speed is 1 lower."""

    remedy, by_hand = "Repair the thrusters", True

    @property
    def key(self) -> object:
        return None

    def stat_bonus(self, battle: Battle, ship: Ship, stat: Stat) -> int:
        return -(stat == "speed")


class WeaponDisabled(Fault):
    """It cannot fire."""

    mount: int
    weapon: str

    @property
    def label(self) -> str:
        return f"{self.weapon.capitalize()} disabled"

    @property
    def key(self) -> object:
        return self.kind, self.mount

    def lapsed(self, battle: Battle, ship: Ship) -> bool:
        return [each.name for each in ship.weapons[self.mount : self.mount + 1]] != [self.weapon]

    def forbids(self, battle: Battle, attempt: Attempt) -> str | None:
        return f"The {self.weapon} is disabled until it is repaired." if attempt.weapon == self.mount else None

    def offers(self, battle: Battle, ship: Ship) -> Iterable[Action]:
        yield self.repair(f"Repair the {self.weapon}", urgency=2)


class SystemOverload(Fault):
    """The computer and the jump drive are down, and gunnery takes −2."""

    remedy, by_hand = "Clear the overload", True

    def forbids(self, battle: Battle, attempt: Attempt) -> str | None:
        return "The computer is overloaded." if attempt.computer else None

    def check_bonus(self, battle: Battle, attempt: Attempt) -> int:
        return -2 if attempt.skill == "gunnery" else 0


class NoGravity(Fault):
    """Everyone and everything aboard floats."""

    remedy, by_hand, urgency = "Restore gravity", True, 0


class NavigationDown(Fault):
    """The ship cannot turn."""

    traits = frozenset({"no turns"})
    remedy, by_hand, urgency = "Repair navigation", True, 3


class BridgeLost(Fault):
    """No pilot or captain action can be taken until another room takes over."""

    def lapsed(self, battle: Battle, ship: Ship) -> bool:
        return any(room.use == "bridge" for room in ship.deck.standing)

    def forbids(self, battle: Battle, attempt: Attempt) -> str | None:
        commanding = attempt.action and attempt.action.role in ("pilot", "captain")
        return f"{attempt.ship.name} has no bridge. Name another station." if commanding else None

    def offers(self, battle: Battle, ship: Ship) -> Iterable[Action]:
        rooms = Option("room", "Room", lambda battle, ship: [room.name for room in ship.deck.standing])
        yield self.repair("Name another station", dc=None, cost="free", options=(rooms,), urgency=5)

    def mended(self, battle: Battle, attempt: Attempt) -> None:
        attempt.ship.deck.room(attempt.options["room"]).use = "bridge"
        super().mended(battle, attempt)
