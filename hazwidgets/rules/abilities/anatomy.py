"""Abilities that change critical damage, such as a living ship's own table."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from hazwidgets.rules.abilities.settings import is_named
from hazwidgets.rules.aboard import checks
from hazwidgets.rules.aboard.checks import Attempt
from hazwidgets.rules.actions import taking
from hazwidgets.rules.base.model import Count, Name, Positive, Words, forgiving
from hazwidgets.rules.base.names import counted, fold
from hazwidgets.rules.harm import criticals, damage
from hazwidgets.rules.world.lean import touch
from hazwidgets.rules.world.ships.abilities import AbilityRule, Row
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.ships.systems import MALFUNCTIONING, OWN_PENALTY, WRECKED, System
from hazwidgets.rules.world.ships.turn import first

if TYPE_CHECKING:
    from hazwidgets.rules.play.battle import Battle

_Hampered = Literal[
    "weapons in one arc", "gunner", "pilot", "engineer", "science officer", "all actions", "next round's actions"
]
_KEPT_IN: dict[_Hampered, System | Literal["weapons"] | None] = {
    "weapons in one arc": "weapons",
    "gunner": "forward weapons",
    "pilot": "engines",
    "engineer": "power core",
    "science officer": "sensors",
    "all actions": "life support",
    "next round's actions": None,
}
_DAZE = 25
_Change = Literal["loses hull instead", "ignores the first", "may take a second", "clears a part once"]
_Role = Literal["gunner", "pilot", "engineer", "science officer", "nobody"]


class Hampering(AbilityRule, abstract=True):
    """Lets damage to a system hamper actions that it usually would not."""

    def _system(self, attempt: Attempt) -> System | None:
        """That system, if the attempt is one of them."""
        raise NotImplementedError

    def _besides(self, attempt: Attempt) -> System | None:
        system = self._system(attempt) if attempt.action and not attempt.action.ignores_damage else None
        return None if system == checks.system_used(attempt, attempt.ship.severities) else system

    def check_bonus(self, battle: Battle, attempt: Attempt) -> int:
        system = self._besides(attempt)
        return OWN_PENALTY[attempt.ship.severity(system)] if system else 0

    def forbids(self, battle: Battle, attempt: Attempt) -> str | None:
        system = self._besides(attempt)
        return taking.too_damaged(attempt, system, attempt.ship.severities) if system else None


class CriticalRow(Hampering):
    """One row of a living ship's own critical table."""

    title = "Critical table row"
    highest: Annotated[int, Field(ge=1, le=100)] = Field(default=100, title="Up to d%")
    part: Name = "Heart"
    hampers: Annotated[_Hampered, forgiving(_Hampered, "thing to hamper")] = "engineer"
    weapon: Words = Field(default="", title="And this weapon")
    chance: Annotated[int, Field(ge=1, le=100)] | None = Field(default=None, title="% to fail next round")
    never_wrecked: bool = False

    @property
    def label(self) -> str:
        return self.part.lower()

    @property
    def detail(self) -> str:
        does = f"hampers {'the ' * (not self.hampers.startswith(('all', 'weapons')))}{self.hampers}"
        if self.hampers == "next round's actions":
            does = f"makes each action next round fail on {self.chance or _DAZE}%"
        more = f" and the {self.weapon}" * bool(self.weapon) + ", and is never wrecked" * self.never_wrecked
        return f"Critical up to {self.highest}: {self.label}, which {does}{more}."

    def left_to_gm(self, ship: Ship) -> Iterable[str]:
        if (last := criticals.table(ship)[-1].highest) < 100:
            yield f"its critical table above {last}, where the last row is used"

    def critical_row(self) -> Row:
        worst = MALFUNCTIONING if self.never_wrecked else WRECKED
        return Row(self.label, self.highest, _KEPT_IN[self.hampers], worst, self.chance or _DAZE)

    def _system(self, attempt: Attempt) -> System | None:
        system, role = _KEPT_IN[self.hampers], attempt.action and attempt.action.role
        fires = (
            self.weapon and attempt.weapon is not None and is_named(attempt.ship.weapons[attempt.weapon], self.weapon)
        )
        return system if system != "weapons" and (fires or self.hampers in (role, "all actions")) else None


class LifeSupport(Hampering):
    """On the usual critical table, life support stands for some other part."""

    title = "Life support's critical"
    hampers: Annotated[_Role, forgiving(_Role, "role")] = "pilot"

    @property
    def detail(self) -> str:
        if self.hampers == "nobody":
            return "It ignores critical damage to life support."
        return f"Critical damage to life support hampers the {self.hampers} too."

    def system_shift(self, system: System) -> int:
        return -WRECKED if system == "life support" and self.hampers == "nobody" else 0

    def _system(self, attempt: Attempt) -> System | None:
        return "life support" if attempt.action and attempt.action.role == self.hampers else None


class Hardened(AbilityRule):
    """Each penalty from critical damage is {self.amount} less."""

    title = "Smaller critical penalties"
    amount: Positive = 1

    def check_bonus(self, battle: Battle, attempt: Attempt) -> int:
        hampering = (each for each in attempt.ship.features if isinstance(each, Hampering))
        penalties = [amount for amount, _ in checks.damage_penalties(attempt, attempt.ship.severities)]
        penalties += [each.check_bonus(battle, attempt) for each in hampering]
        return sum(min(self.amount, -each) for each in penalties)


class CriticalRule(AbilityRule):
    """Something that happens in place of a critical, or after one."""

    does: Annotated[_Change, forgiving(_Change, "critical rule")] = Field(default="loses hull instead", title="It")
    amount: Count = Field(default=5, title="Hull Points, or %")
    part: Words = ""

    @property
    def detail(self) -> str:
        return {
            "loses hull instead": f"It loses {counted(self.amount, 'Hull Point')} in place of each critical.",
            "ignores the first": "It ignores its first critical in a fight.",
            "may take a second": f"Each critical brings a second on {self.amount}%.",
            "clears a part once": f"Its {self.part.lower() or 'part'} is made whole the first time that it is wrecked.",
        }[self.does]

    def _row(self, ship: Ship) -> Row | None:
        return next((row for row in criticals.table(ship) if fold(row.name) == fold(self.part)), None)

    def left_to_gm(self, ship: Ship) -> Iterable[str]:
        if self.does == "clears a part once" and not self._row(ship):
            yield f"{self.label}, as its critical table has no {self.part.lower() or 'such part'}"

    def replaces_critical(self, battle: Battle, ship: Ship, reason: str) -> bool:
        if self.does == "ignores the first" and first(ship.once_only.used, self.label):
            battle.report(
                "critical", f"{ship.name} ignores its first critical", f"{reason}; {self.label}", "", ship, inward=True
            )
            return True
        if self.does != "loses hull instead":
            return False
        before, ship.hull = ship.hull, ship.hull - self.amount
        headline = f"{ship.name} loses {self.amount} hull in place of a critical"
        battle.report(
            "critical", headline, f"{reason}; hull {before} → {ship.hull}", "", ship, inward=True, hull_lost=self.amount
        )
        if not battle.mid_gunnery:
            damage.settle(battle, ship)
        return True

    def after_critical(self, battle: Battle, ship: Ship, system: System | None, again: bool) -> None:
        if self.does == "may take a second" and not again and battle.chance(self.amount, "a second critical"):
            criticals.inflict(battle, ship, self.label, again=True)
        if self.does != "clears a part once" or not system or ship.systems.get(system) != "wrecked":
            return
        row = self._row(ship)
        if row and system in criticals.systems_of(ship, row) and first(ship.once_only.used, self.label):
            del ship.systems[system]
            ship.turn.fresh_criticals.pop(system, None)
            touch(ship, "systems")
            battle.report("critical", f"{ship.name}'s {row.name} works again", self.label, "", ship, inward=True)
