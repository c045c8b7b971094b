"""Conditions that change how a ship's systems behave for a while."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from pydantic import Field

from hazwidgets.rules.mechanics.condition import Condition
from hazwidgets.rules.mechanics.effects import Stat
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.ships.systems import WRECKED, System

if TYPE_CHECKING:
    from hazwidgets.rules.play.battle import Battle


class Vortex(Condition):
    """Half speed, and one step less maneuverable."""

    traits = frozenset({"half speed"})
    by_hand = from_damage = True

    def stat_bonus(self, battle: Battle, ship: Ship, stat: Stat) -> int:
        return int(stat == "turn" and ship.maneuverability != "clumsy")


class RolledOver(Condition):
    """Port and starboard weapons and shields have changed sides."""

    title = "Barrel roll"
    traits = frozenset({"rolled over"})

    @property
    def is_helpful(self) -> bool:
        return True


class SystemCondition(Condition, abstract=True):
    """Makes one system act some steps better or worse than it is."""

    steps: ClassVar[int]
    system: System = Field(default="sensors", title="System")

    @property
    def label(self) -> str:
        return f"{self.system.capitalize()} {self.title.lower()}"

    @property
    def is_helpful(self) -> bool:
        return self.steps < 0

    @property
    def key(self) -> object:
        return self.kind, self.system

    def system_shift(self, system: System) -> int:
        return self.steps if system == self.system else 0


class Scrambled(SystemCondition):
    """An EMP makes the system act one step worse."""

    steps = 1
    by_hand = from_damage = True


class KnockedOut(SystemCondition):
    """The system acts as wrecked, with no lasting damage."""

    steps = WRECKED
    by_hand = True


class HeldTogether(SystemCondition):
    """The system acts two steps better this round."""

    steps = -2


class Targeting(Condition):
    """The next hit on that ship is a critical on 19 or 20, and its critical strikes the named system."""

    threatens_from: ClassVar[int] = 19
    target: int
    system: str
    shared: bool = False
    """Others of its side hold it too, and the first to hit spends it for all."""

    @property
    def label(self) -> str:
        return f"Targeting {self.system}"

    @property
    def is_helpful(self) -> bool:
        return True

    @property
    def key(self) -> object:
        return self.kind, self.target

    def renew(self, newer: Targeting) -> None:
        self.system, self.shared = newer.system, newer.shared

    @classmethod
    def spend(cls, battle: Battle, attacker: Ship, target: Ship) -> Targeting | None:
        """Use up the attacker's targeting of that ship, if it has any."""
        for condition in attacker.conditions:
            if isinstance(condition, cls) and condition.target == target.id:
                battle.detach(attacker, condition)
                for ally in battle.state.ships if condition.shared else ():
                    if ally.is_friend_of(attacker):
                        ally.conditions = [each for each in ally.conditions if each != condition]
                return condition
        return None
