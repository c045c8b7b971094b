"""Named bonuses and penalties, from crew actions or from the GM."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from hazwidgets.rules.base.events import Phase
from hazwidgets.rules.base.model import Bonus, Name
from hazwidgets.rules.base.names import signed
from hazwidgets.rules.mechanics.condition import Condition
from hazwidgets.rules.mechanics.effects import Scope, Stat, running
from hazwidgets.rules.world.lean import derived, full, twins
from hazwidgets.rules.world.ships.roles import Role
from hazwidgets.rules.world.ships.ship import Ship

if TYPE_CHECKING:
    from hazwidgets.rules.aboard.checks import Attempt
    from hazwidgets.rules.play.battle import Battle

_SCOPES: dict[Stat, tuple[Scope, ...]] = {
    "ac": ("AC and TL", "AC"),
    "tl": ("AC and TL", "TL"),
    "speed": ("speed",),
    "turn": ("turn distance",),
}


class Modifier(Condition):
    """A named bonus or penalty. The running fields narrow it to some checks."""

    by_hand = True
    crew_fields = ("member",)

    name: Name = Field(default="Modifier", title="Name")
    amount: Bonus = Field(default=2, title="Amount")
    applies_to: Scope = Field(default="all checks", title="Applies to")
    member: str | None = running(None)
    role: Role | None = running(None)
    phase: Phase | None = running(None)
    target: int | None = running(None)
    push_amount: int | None = running(None)
    keeps: Literal["", "better", "worse"] = running("")
    once: bool = running(False)
    from_crew: bool = running(False)
    from_science: bool = running(False)

    @property
    def label(self) -> str:
        return self.name

    @property
    def detail(self) -> str:
        if self.keeps:
            return f"{self.keeps} of two rolls"
        return f"{signed(self.amount)} {self.member or self.role or self.applies_to}"

    @derived
    def is_helpful(self) -> bool:
        return self.keeps == "better" or (self.amount < 0 if self.applies_to == "turn distance" else self.amount > 0)

    @derived
    def key(self) -> object:
        return self.kind, self.name, self.amount, self.applies_to, self.member, self.role, self.phase, self.target

    @derived
    def _in_use(self) -> frozenset[str]:  # type: ignore[override]
        if stats := [stat for stat, scopes in _SCOPES.items() if self.applies_to in scopes]:
            return frozenset([self.kind, "stat_bonus", *stats])
        return frozenset([self.kind, "check_bonus", *["advantage"] * bool(self.keeps), *["after_check"] * self.once])

    def stat_bonus(self, battle: Battle, ship: Ship, stat: Stat) -> int:
        return self.amount if self.applies_to in _SCOPES[stat] else 0

    def _covers(self, battle: Battle, attempt: Attempt) -> bool:
        return (
            self.applies_to in ("all checks", attempt.skill)
            and not (attempt.unaided and self.from_crew and self.is_helpful)
            and not (self.from_science and not attempt.science_helps)
            and self.phase in (None, battle.state.phase)
            and self.member in (None, attempt.member and attempt.member.name)
            and self.role in (None, attempt.action and attempt.action.role)
            and self.target in (None, attempt.target and attempt.target.id)
        )

    def check_bonus(self, battle: Battle, attempt: Attempt) -> int:
        if not self._covers(battle, attempt):
            return 0
        pushing = attempt.action is not None and attempt.action.push
        return self.push_amount if pushing and self.push_amount is not None else self.amount

    def advantage(self, battle: Battle, attempt: Attempt) -> int:
        return {"": 0, "better": 1, "worse": -1}[self.keeps] if self.keeps and self._covers(battle, attempt) else 0

    def after_check(self, battle: Battle, attempt: Attempt) -> None:
        if self.once and self._covers(battle, attempt):
            battle.detach(attempt.ship, self)


def modify(
    battle: Battle,
    ship: Ship,
    name: str,
    amount: int,
    applies_to: Scope = "all checks",
    member: str | None = None,
    role: Role | None = None,
) -> None:
    """Give a ship a modifier for the rest of this round: its own, or the crew's aid to a role or once to a member."""
    made = _modifiers(battle.state.round, name, amount, applies_to, member, role)()
    battle.attach(ship, full(made) if battle.keeps_log else made)


@lru_cache(maxsize=1024)
def _modifiers(
    round: int, name: str, amount: int, applies_to: Scope, member: str | None, role: Role | None
) -> Callable[[], Modifier]:
    modifier = Modifier(name=name, amount=amount, applies_to=applies_to, member=member, role=role)
    modifier.ends, modifier.once, modifier.from_crew = (round, "round_close"), bool(member), bool(member or role)
    return twins(modifier)
