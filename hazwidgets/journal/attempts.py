"""Working out what comes of a command, on a copy. Nothing here changes a journal."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import ValidationError

from hazwidgets.errors import BadValue, explain
from hazwidgets.journal.steps import Page, Point, Rolled, Step
from hazwidgets.picture.round_map import RoundMap
from hazwidgets.rules import commands
from hazwidgets.rules.base import limits
from hazwidgets.rules.base.events import Event
from hazwidgets.rules.commands import Command, Pending
from hazwidgets.rules.mechanics.table import Answered, Rolls, Table, TableDice, Unanswered
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.state import BESIDE_PLAY, State


class Try(NamedTuple):
    """A command, and how it is to be run. One that `redoes` takes the place of the last roll."""

    command: Command
    rollers: TableDice
    answers: Sequence[Answered] = ()
    redoes: bool = False
    corrects: bool = False
    by_hand: bool = False

    @classmethod
    def of(cls, pending: Pending) -> "Try":
        return cls(*(getattr(pending, name) for name in cls._fields))


class Alone(NamedTuple):
    """Has a try go through without waiting: with a ship's `carried` rolls, or with those earlier ones that `stand`."""

    carried: tuple[str, Rolls] | None = None
    stand: Sequence[Answered] | None = None


class Result(NamedTuple):
    """A step that is ready to commit, its state, and what it logged."""

    step: Step
    state: State
    events: tuple[Event, ...]


def set_up(last: Step, now: State, how: Try, alone: Alone | None = None) -> tuple[Point, Battle]:
    """The point that a try starts from, and a battle on a working copy of it."""
    replaced = last.rolled if how.redoes else None
    corrected = replaced if how.corrects else None
    base = replaced.base if replaced else last.point
    working = base.state()
    working.step, working.table_dice = (corrected or now).step, now.table_dice
    working.seating = now.seating.model_copy(deep=True)
    carried, stand = alone or Alone()
    earlier = stand if stand is not None else corrected.rolls if corrected else ()
    exceptions = {} if how.by_hand else working.dice_exceptions()
    battle = Battle(working, Table(how.rollers, how.answers, alone is None, earlier, exceptions, carried))
    if how.redoes and stand is None:
        battle.tell("note", "The GM corrects a roll" if how.corrects else "The GM rerolls", audience="gm")
    return base, battle


def work_out(last: Step, now: State, how: Try, alone: Alone | None = None) -> Result | Pending:
    """What comes of a try after the `last` step, whose state is `now`; or the question at which it stops."""
    base, battle = set_up(last, now, how, alone)
    working = battle.state
    began_in, step = working.round, working.step
    try:
        parts = commands.run(battle, how.command)
    except Unanswered as stop:
        return Pending(**how._asdict(), question=stop.question, stands=stop.stands, so_far=battle.events)
    if battle.table.unspent.keys() & {"die", "total"}:
        battle.tell("note", "The roll that was given was not needed", audience="gm")
    working.step = now.step + 1
    events, snapshot = tuple(battle.finish()), working.model_dump_json()
    try:
        state = State.model_validate_json(snapshot)
    except ValidationError as error:
        raise BadValue(explain(error)) from error
    maps, rolled = base.maps, last.rolled
    if state.round > began_in:
        ended = base.state() if how.redoes else now
        maps = (*maps, RoundMap.of(ended, maps[-1] if maps else None))[-limits.RECAP_ROUNDS :]
    since = rolled.since if rolled and how.redoes else ()
    if battle.has_rolled or parts:
        rolled = Rolled(how.command, base, step, tuple(battle.table.rolls), since, tuple(parts))
    elif rolled and not how.redoes and _play_in(state) == _play_in(now):
        rolled = rolled._replace(since=rolled.since + events)
    else:
        rolled = None
    return Result(Step(Point.of(snapshot, Page(events + since, base.page), maps, base.story), rolled), state, events)


def _play_in(state: State) -> str:
    """All that a roll's result could depend on."""
    return state.model_dump_json(exclude=BESIDE_PLAY)
