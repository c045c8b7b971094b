"""Commits commands as snapshots. That one mechanism gives atomic commands, undo, table dice and autosave."""

import logging
import zlib
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from pydantic import ValidationError
from pydantic_core import PydanticSerializationError, to_jsonable_python

from hazwidgets.errors import RuleError, explain
from hazwidgets.files.saves import Saved
from hazwidgets.picture.round_map import RoundMap
from hazwidgets.rules import commands, limits
from hazwidgets.rules.battle import Battle
from hazwidgets.rules.commands import Before, Command, Pending
from hazwidgets.rules.dice import Dice
from hazwidgets.rules.effects import Effect
from hazwidgets.rules.events import Event
from hazwidgets.rules.state import State
from hazwidgets.rules.table import Answer, Question, Table, TableDice, Unanswered

_RESULTS = {"success": True, "hit": True, "locked on": True, "failure": False, "partial success": False, "miss": False}


class Page(NamedTuple):
    """One command's events. Pages link backwards, so every step shares the log before it."""

    events: tuple[Event, ...]
    earlier: "Page | None" = None


class Point(NamedTuple):
    """A committed state, its log and past maps. `story` is shared by all that grew from one opened encounter."""

    packed: bytes
    page: Page
    maps: tuple[RoundMap, ...]
    story: object

    @classmethod
    def of(cls, snapshot: str, page: Page, maps: tuple[RoundMap, ...], story: object) -> "Point":
        """Undo keeps hundreds, so each is compressed."""
        return cls(zlib.compress(snapshot.encode(), 1), page, maps, story)

    @property
    def snapshot(self) -> str:
        """The state's JSON."""
        return zlib.decompress(self.packed).decode()


class Step(NamedTuple):
    """A point, and for one that dice led to, the command and the point that it started from."""

    point: Point
    rolled: tuple[Command, Point] | None = None


@dataclass(frozen=True, slots=True, repr=False)
class Outcome:
    """What a command logged, and the question that it stopped at if it is waiting for the table."""

    events: tuple[Event, ...] = ()
    question: Question | None = None

    @property
    def succeeded(self) -> bool | None:
        """Whether its first check or attack succeeded; None if it made none, or is still waiting for the table."""
        results = (_RESULTS[each.outcome] for each in self.events if each.outcome in _RESULTS)
        return None if self.question else next(results, None)

    def __iter__(self) -> Iterator[Event]:
        return iter(self.events)

    def __repr__(self) -> str:
        return "\n".join(map(str, [*self.events, *([self.question] if self.question else [])]))


class Journal:
    """An encounter's history. `state` is the committed state, to be read and never changed."""

    def __init__(self, saved: Saved) -> None:
        self._undone: list[Step] = []
        self._done: deque[Step] = deque(maxlen=limits.UNDO_STEPS)
        self._observers: list[Callable[[], None]] = []
        self._last_observers: list[Callable[[], None]] = []
        self._batches, self._changed = 0, False
        self._step = _opened(saved)
        self.pending = saved.pending
        self._show(saved.state)

    def _show(self, state: State) -> None:
        self.state = state
        self.battle = Battle(state)

    # Reading

    @property
    def point(self) -> Point:
        """Where play stands."""
        return self._step.point

    def pages(self) -> Iterator[Page]:
        """The log's pages, newest first."""
        page: Page | None = self.point.page
        while page is not None:
            yield page
            page = page.earlier

    def newest_first(self) -> Iterator[Event]:
        """The log backwards, which costs only as much as is read."""
        return (event for page in self.pages() for event in reversed(page.events))

    def log(self) -> list[Event]:
        """Every event, oldest first."""
        return [event for page in reversed(list(self.pages())) for event in page.events]

    def saved(self) -> Saved:
        """What a file would hold now."""
        maps = list(self.point.maps)
        return Saved.model_construct(state=self.state, pending=self.saved_pending(), log=self.log(), maps=maps)

    def saved_pending(self) -> Pending | None:
        """The open question as a file holds it."""
        if not (self.pending and self.pending.redoes and self._step.rolled):
            return self.pending
        base = self._step.rolled[1]
        before = Before(state=State.model_validate_json(base.snapshot), log_length=_length(base.page))
        return self.pending.model_copy(update={"before": before})

    @property
    def can_undo(self) -> bool:
        """Whether there is a step, or a question, to take back."""
        return bool(self._done or self.pending)

    @property
    def can_redo(self) -> bool:
        """Whether a step has been undone."""
        return bool(self._undone) and not self.pending

    @property
    def can_reroll(self) -> bool:
        """Whether the last command rolled dice."""
        return self._step.rolled is not None and not self.pending

    # Commands

    def run(self, name: str, /, **arguments: object) -> Outcome:
        """Run a command on a working copy, and commit it if it ends well."""
        self._require_no_question()
        try:
            command = Command(name=name, arguments=to_jsonable_python(_plain(arguments)))
        except RuleError:
            raise
        except (PydanticSerializationError, ValueError) as error:
            raise RuleError("That cannot be used here. Give a name, a number, a hex, a ship or a hazard.") from error
        return self._attempt(command, self.state.table_dice, [], redoes=False)

    def answer(self, answer: object) -> Outcome:
        """Answer the open question, and run its command again."""
        pending = self._open_question()
        answers = [*pending.answers, pending.question.accept(answer)]
        return self._attempt(pending.command, pending.rollers, answers, pending.redoes)

    def answer_rest(self) -> Outcome:
        """Let the product roll everything that the open command still needs."""
        pending = self._open_question()
        return self._attempt(pending.command, pending.rollers, pending.answers, pending.redoes, patient=False)

    def cancel(self) -> None:
        """Drop the open question and its command."""
        self._open_question()
        self.pending = None
        self._notify()

    def reroll(self, by_hand: bool) -> Outcome:
        """Replace the last command's result with a fresh one."""
        self._require_no_question()
        if self._step.rolled is None:
            raise RuleError("The last step rolled no dice.")
        return self._attempt(self._step.rolled[0], "everybody" if by_hand else self.state.table_dice, [], redoes=True)

    def _attempt(
        self, command: Command, rollers: TableDice, answers: list[Answer], redoes: bool, patient: bool = True
    ) -> Outcome:
        base = self._step.rolled[1] if redoes and self._step.rolled else self.point
        working = State.model_validate_json(base.snapshot)
        began_in, working.step, working.table_dice = working.round, self.state.step, self.state.table_dice
        battle = Battle(working, Table(rollers, answers, patient))
        if redoes:
            battle.tell("note", "The GM rerolls", audience="gm")
        try:
            commands.run(battle, command)
        except Unanswered as stop:
            self.pending = Pending(
                command=command,
                rollers=rollers,
                answers=answers,
                question=stop.question,
                so_far=battle.events,
                redoes=redoes,
            )
            self._notify()
            return Outcome(tuple(battle.events), stop.question)
        events, snapshot = tuple(battle.finish()), working.model_dump_json()
        try:
            state = State.model_validate_json(snapshot)
        except ValidationError as error:
            raise RuleError(explain(error)) from error
        maps = base.maps
        if state.round > began_in:
            ended = State.model_validate_json(base.snapshot) if redoes else self.state
            maps = (*maps, RoundMap.of(ended))[-limits.RECAP_ROUNDS :]
        point = Point.of(snapshot, Page(events, base.page), maps, base.story)
        # A GM who reaches for real dice may want to replace the roll that has just been made.
        standing = self._step.rolled if command.arguments == {"changes": {"table_dice": state.table_dice}} else None
        self._commit(Step(point, (command, base) if battle.has_rolled else standing), state)
        return Outcome(events)

    def replace(self, saved: Saved) -> None:
        """Become another encounter, as one undoable step."""
        self._commit(_opened(saved), saved.state, saved.pending)

    def _commit(self, step: Step, state: State, pending: Pending | None = None) -> None:
        self._done.append(self._step)
        self._undone.clear()
        self._step, self.pending = step, pending
        self._show(state)
        self._notify()

    def undo(self) -> None:
        """Take back the open question, or else the last step."""
        if self.pending:
            self.cancel()
            return
        if not self._done:
            raise RuleError("There is nothing to undo.")
        self._undone.append(self._step)
        self._go_to(self._done.pop())

    def redo(self) -> None:
        """Bring back the step last undone."""
        self._require_no_question()
        if not self._undone:
            raise RuleError("There is nothing to redo.")
        self._done.append(self._step)
        self._go_to(self._undone.pop())

    def _go_to(self, step: Step) -> None:
        self._step = step
        self._show(State.model_validate_json(step.point.snapshot))
        self._notify()

    def _open_question(self) -> Pending:
        if self.pending is None:
            raise RuleError("No roll is being waited for.")
        return self.pending

    def _require_no_question(self) -> None:
        if self.pending:
            raise RuleError(f"Answer or cancel the open roll first: {self.pending.question}")

    # Observers

    def observe(self, observer: Callable[[], None], last: bool = False) -> Callable[[], None]:
        """Call `observer` after every change; a `last` one, after each batch. Returns the function that stops it."""
        observers = self._last_observers if last else self._observers
        observers.append(observer)

        def stop() -> None:
            observers[:] = [each for each in observers if each is not observer]

        return stop

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Keep the last observers waiting until the block ends, so that the page is painted before the disk is."""
        self._batches += 1
        try:
            yield
        finally:
            self._batches -= 1
            if self._changed and not self._batches:
                self._changed = False
                _call(self._last_observers)

    def tell_observers(self) -> bool:
        """Have them look again. Returns whether there are any."""
        _call(self._observers)
        return bool(self._observers)

    def _notify(self) -> None:
        with self.batch():
            self._changed = True
            self.tell_observers()


def _call(observers: list[Callable[[], None]]) -> None:
    for observer in list(observers):
        try:
            observer()
        except Exception:
            logging.getLogger("hazwidgets").exception("An observer of the encounter failed")


def _opened(saved: Saved) -> Step:
    """A file's one step. If it was saved in the middle of a reroll, that can go on."""
    point = Point.of(saved.state.model_dump_json(), Page(tuple(saved.log)), tuple(saved.maps), object())
    if (pending := saved.pending) is None or (before := pending.before) is None:
        return Step(point)
    maps = tuple(each for each in saved.maps if each.round < before.state.round)
    base = Point.of(before.state.model_dump_json(), Page(tuple(saved.log[: before.log_length])), maps, point.story)
    return Step(point, (pending.command, base))


def _length(page: Page | None) -> int:
    """How many events a log holds, up to and with this page."""
    length = 0
    while page is not None:
        length, page = length + len(page.events), page.earlier
    return length


def _plain(value: Any) -> Any:
    """Arguments in the forms that a file holds."""
    if isinstance(value, type):
        raise RuleError(f"{value.__name__} needs its brackets: write {value.__name__}().")
    if isinstance(value, Effect):
        return value.saved()
    if isinstance(value, Dice):
        return str(value)
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else value
