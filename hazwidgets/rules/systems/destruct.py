"""Systems that blow up their own ship."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from hazwidgets.rules.aboard.action import Action, Option
from hazwidgets.rules.base.names import counted
from hazwidgets.rules.harm import explosions
from hazwidgets.rules.mechanics.condition import Condition, When, rounds_left
from hazwidgets.rules.mechanics.effects import Upcoming
from hazwidgets.rules.world.ships.equipment import Equipment
from hazwidgets.rules.world.ships.ship import Ship

if TYPE_CHECKING:
    from hazwidgets.rules.aboard.checks import Attempt
    from hazwidgets.rules.play.battle import Battle


class Autodestruct(Equipment):
    """At 0 Hull Points it blows up as the phase ends. Each ship beside it takes half its maximum Hull Points."""

    named = r"auto ?destruct(?: system)?"

    def on_wrecked(self, battle: Battle, ship: Ship) -> None:
        explosions.prime(ship, "autodestruct")


class SelfDestructing(Condition):
    """It blows up when the count runs out. Each ship beside it takes half its maximum Hull Points."""

    title = "Self-destruct"
    round: int

    def clock(self, battle: Battle) -> str:
        return rounds_left(self.round - battle.round)

    def upcoming(self, battle: Battle, ship: Ship) -> Iterable[Upcoming]:
        yield Upcoming(f"{ship.name} self-destructs", When("round_end", self.round))

    def at_round_end(self, battle: Battle, ship: Ship) -> None:
        if battle.round >= self.round:
            explosions.prime(ship, "self-destruct")


_DELAYS = {counted(rounds, "round"): rounds for rounds in range(1, 11)}


def _set(battle: Battle, attempt: Attempt) -> None:
    battle.attach(attempt.ship, SelfDestructing(round=battle.round + _DELAYS[attempt.options["delay"]]))


def _call_off(battle: Battle, attempt: Attempt) -> None:
    if count := battle.condition(attempt.ship, SelfDestructing):
        battle.detach(attempt.ship, count)


_SET = Action(
    "Self-destruct", "captain", None, "Blow up as a later round ends, for half its maximum hull to each neighbour.",
    _set, options=(Option("delay", "Delay", lambda battle, ship: list(_DELAYS)),),
    anyone=True, powered=False, ignores_damage=True, last_resort=True, urgency=0,
)  # fmt: skip
_CALL_OFF = Action(
    "Call off self-destruct", "captain", None, "Stop the count.", _call_off,
    anyone=True, powered=False, ignores_damage=True, urgency=0,
)  # fmt: skip


class SelfDestruct(Equipment):
    """Anyone aboard can set it to blow up in a later round. Each ship beside it takes half its maximum Hull Points."""

    title, named = "Self-destruct system", r"self ?destruct(?: system)?"

    def offers(self, battle: Battle, ship: Ship) -> Iterable[Action]:
        return (_CALL_OFF if battle.condition(ship, SelfDestructing) else _SET,)

    def unforecast(self, ship: Ship) -> Iterable[str]:
        return ("its self-destruct",)
