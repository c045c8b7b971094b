"""A beat: when this, then that, and read this out. The kinds themselves are in `hazwidgets.beats`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator, StringConstraints

from hazwidgets.rules.base import limits
from hazwidgets.rules.base.hexes import Hex
from hazwidgets.rules.base.model import Count, Model, Text, Words
from hazwidgets.rules.base.names import joined, sentence
from hazwidgets.rules.mechanics.clause import Clause
from hazwidgets.rules.mechanics.effects import Unknown, kind_words, read_effect, running

if TYPE_CHECKING:
    from hazwidgets.rules.harm.movement import Move
    from hazwidgets.rules.mechanics.condition import When
    from hazwidgets.rules.mechanics.hazard import Hazard
    from hazwidgets.rules.play.battle import Battle
    from hazwidgets.rules.world.ships.ship import Ship
    from hazwidgets.rules.world.state import State

Result = Literal["won", "lost"]


class Progress(NamedTuple):
    """How near a trigger is: in words, and as a share if that can be said."""

    words: str
    share: float | None = None


class Pursuit(NamedTuple):
    """Something for the autopilot to do: any order, or "survive".

    It can "attack" a `target` ship or hazard, "guard" a ship, or "go" to `within` so many hexes of a `target` or of
    the hexes `to`. There it stays, unless `passing` through will do.
    """

    task: Literal["engage", "attack", "guard", "go", "hold", "cross", "flee", "survive"]
    target: str = ""
    to: Sequence[Hex] = ()
    within: int = 0
    passing: bool = False


class Trigger(Clause):
    """When a beat fires. Its `says` reads on from "When"."""

    registry: ClassVar[dict[str, type[Trigger]]] = {}
    by_hand: ClassVar[bool] = False
    """Whether it takes something that only people do, so that no forecast can judge it."""

    def is_met(self, battle: Battle) -> bool:
        """Asked after every step of the fight, until its beat fires. It may keep notes in its `running` fields."""
        raise NotImplementedError

    def progress(self, battle: Battle, for_players: bool) -> Progress | None:
        """How near it is. For the players, hidden things are already gone from the state."""
        return None

    def due(self, battle: Battle) -> When | None:
        """When it will be met, if that is certain."""
        return None

    def needs(self) -> list[list[str]]:
        """The beats that must fire first: for each way in which it can be met, their names."""
        return [[]]

    def passes(self, test: Callable[[Trigger], bool]) -> bool:
        """Whether it passes a test. One that is made of others passes if enough of them do."""
        return test(self)

    def pursue(self, battle: Battle, ship: Ship) -> Iterable[Pursuit | Beat]:
        """What a ship of the party can do to meet it, best first. A beat stands for whatever would fire that one."""
        return ()

    def prevent(self, battle: Battle, ship: Ship) -> Iterable[Pursuit | Beat]:
        """The same, to keep it from being met."""
        return ()

    def after_move(self, battle: Battle, ship: Ship, move: Move) -> None:
        """A ship has flown, stayed put or been moved."""

    def at_round_start(self, battle: Battle) -> None:
        """A round begins. It can have any of a hazard's other `at_` methods too."""


class Latching(Trigger, abstract=True):
    """A trigger that stays met once it has been."""

    met: bool = running(False)

    def is_settled(self) -> bool:
        return self.met


class Consequence(Clause):
    """What a beat does. Its `says` reads on from "then"."""

    registry: ClassVar[dict[str, type[Consequence]]] = {}
    result: ClassVar[Result | None] = None
    """How it decides the fight, if it does."""

    def happen(self, battle: Battle) -> None:
        """Do it, through the battle's verbs. A RuleError is told to the GM, and stops nothing else."""

    def held_back(self, battle: Battle) -> Ship | Hazard | None:
        """What must stay out of the fight until then."""
        return None

    def launches(self, state: State, craft: Ship) -> bool:
        """Whether it sends out a craft that is now aboard."""
        return False

    def follow_up(self, battle: Battle) -> None:
        """A round starts after its beat has fired. It can carry on with what it could not finish."""

    def brings(self) -> list[str]:
        """The names of the hazards that it adds."""
        return []


class _NotLoaded(Unknown):
    def __str__(self) -> str:
        return f"“{kind_words(self.data['kind'])}”"

    def flaw(self, battle: Battle) -> str:
        return f"The kind {self} is not loaded. Its data is kept."


class UnknownTrigger(_NotLoaded, Trigger, abstract=True):
    """A trigger whose kind is not loaded."""

    def is_met(self, battle: Battle) -> bool:
        return False


class UnknownConsequence(_NotLoaded, Consequence, abstract=True):
    """A consequence whose kind is not loaded."""

    def happen(self, battle: Battle) -> None:
        battle.tell("warning", self.flaw(battle), audience="gm")


def read_trigger(value: object) -> Trigger:
    """A validated copy of a trigger, or a trigger from its saved data."""
    return read_effect(value, Trigger, UnknownTrigger, "a trigger, such as beats.Round(3)")


def read_consequence(value: object) -> Consequence:
    """A validated copy of a consequence, or one from its saved data."""
    return read_effect(value, Consequence, UnknownConsequence, "a consequence, such as beats.Win()")


def _several(value: Any) -> Any:
    return [] if value is None else value if isinstance(value, list | tuple) else [value]


_SAVED = PlainSerializer(lambda each: each.saved())
AnyTrigger = Annotated[Trigger, PlainValidator(read_trigger, json_schema_input_type=dict), _SAVED]
AnyConsequence = Annotated[Consequence, PlainValidator(read_consequence, json_schema_input_type=dict), _SAVED]
Aim = Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.OBJECTIVE)]


class Beat(Model):
    """Something that happens once, on a cue. With an `objective`, the players are told of it unless it is `secret`."""

    when: AnyTrigger
    then: Annotated[list[AnyConsequence], Field(max_length=limits.CLAUSES), BeforeValidator(_several)] = []
    text: Text = Field(default="", title="Read aloud")
    objective: Aim = Field(default="", title="Objective")
    secret: bool = Field(default=False, title="Keep the objective from the players")
    name: Words = Field(default="", title="Name")
    fired_in: Count | None = running(None)
    """The round in which it fired."""
    shown: bool = running(False)
    """Whether the GM has shown its text, or skipped it."""

    @classmethod
    def _arguments(cls) -> list[str]:
        return ["when", "then", "text", "objective", "secret", "name"]

    @property
    def fired(self) -> bool:
        """Whether it has happened."""
        return self.fired_in is not None

    @property
    def result(self) -> Result | None:
        """How it decides the fight, if it does."""
        return next((each.result for each in self.then if each.result), None)

    def clauses(self) -> Iterator[Clause]:
        """Every part of its trigger and its consequences."""
        for clause in (self.when, *self.then):
            yield from clause.clauses()

    def __str__(self) -> str:
        then = joined([*map(str, self.then), *["its text is read"] * bool(self.text)] or ["nothing more happens"])
        return sentence(f"when {self.when}, {then}.")

    def __repr__(self) -> str:
        return f"<Beat {self.name!r}{' (fired)' * self.fired}: {self}>"
