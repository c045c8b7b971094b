"""The register of commands, and running one."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import ConfigDict, ValidationError, validate_call

from hazwidgets.errors import BadValue, explain
from hazwidgets.rules.aboard.conditions.expiry import drop_moot
from hazwidgets.rules.base.events import Event, Log
from hazwidgets.rules.base.hexes import Hex
from hazwidgets.rules.base.model import Count, Model, Text, expecting
from hazwidgets.rules.base.names import match
from hazwidgets.rules.mechanics.table import Answered, Question, TableDice
from hazwidgets.rules.play import timetable
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.state import State

At = Annotated[Hex, expecting("a hex on the map, as (column, row)")]
NameOrPlace = Annotated[int | str, expecting("a name, or a place in the list")]

_Function = Callable[..., "list[Part] | None"]
F = TypeVar("F", bound=_Function)
_COMMANDS: dict[str, _Function] = {}


class Command(Model):
    """A command's name and its arguments, as JSON could hold them."""

    name: str
    arguments: dict[str, Any] = {}


class Part(Model):
    """What one ship did in a command that played several, and where its rolls start and end among the command's."""

    ship: str
    steps: list[Command]
    rolls: tuple[int, int]


class Before(Model):
    """Where play stood before the command that is being rerolled, how its dice fell, and the notes made since."""

    state: State
    log_length: Count
    step: int = 0
    rolls: list[Answered] = []
    since: list[Event] = []


class Pending(Model):
    """A command that is waiting at a question, with the answers and the log so far."""

    command: Command
    rollers: TableDice
    answers: list[Answered]
    question: Question
    so_far: Log
    redoes: bool = False
    corrects: bool = False
    by_hand: bool = False
    """Every roll is asked for, whatever is set for a ship or a person."""
    stands: str = ""
    """In a correction, the answer that the question had."""
    before: Before | None = None
    """Filled in only in a file, which has no history for a reroll to go back to."""


def command(function: F) -> F:
    """Register a function of a Battle as a command."""
    _COMMANDS[function.__name__] = function
    return function


unchecked = _COMMANDS.__getitem__
"""A command's own function, for callers whose arguments are known to be sound."""


@cache
def _checked(name: str) -> _Function:
    return validate_call(config=ConfigDict(arbitrary_types_allowed=True))(_COMMANDS[name])


def perform(battle: Battle, command: Command) -> list[Part]:
    """Check a command's arguments and call it. Returns its parts, if it played several ships."""
    return _checked(match(command.name, _COMMANDS, "command"))(battle, **command.arguments) or []


def run(battle: Battle, command: Command) -> list[Part]:
    """The same as a whole step. After an error the state is fit only to be thrown away."""
    try:
        parts = perform(battle, command)
    except ValidationError as error:
        raise BadValue(explain(error)) from error
    drop_moot(battle)
    conclude(battle)
    return parts


@command
def together(battle: Battle, steps: list[Command]) -> None:
    """Several commands as one step, such as a ship's part in a phase."""
    for step in steps:
        battle.begin_action()
        perform(battle, step)


@command
def revise(battle: Battle, steps: list[Command], words: Text) -> None:
    """Several of the GM's edits as one step."""
    for step in steps:
        perform(battle, step)
    battle.tell("edit", "The encounter is tuned", words, audience="gm")


def conclude(battle: Battle) -> None:
    """What follows every command: the state catches up with it, and the dice move on."""
    timetable.catch_up(battle)
    battle.state.step += 1
