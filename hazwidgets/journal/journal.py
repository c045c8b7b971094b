"""An encounter's history: running commands, answering their questions, and going back and forth."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from typing import TYPE_CHECKING, Any

import numpy as np
from pydantic import ValidationError
from pydantic_core import PydanticSerializationError, to_jsonable_python

from hazwidgets.autopilot.fleet import replay_ships
from hazwidgets.errors import BadValue, RuleError, explain
from hazwidgets.files.saves import Saved
from hazwidgets.journal.attempts import Alone, Result, Try, set_up, work_out
from hazwidgets.journal.observers import Observed, locked
from hazwidgets.journal.outcome import Outcome
from hazwidgets.journal.steps import Point, Rolled, Step, opened
from hazwidgets.rules import commands
from hazwidgets.rules.base import limits
from hazwidgets.rules.base.dice import Dice
from hazwidgets.rules.base.events import Event
from hazwidgets.rules.commands import Command, Pending
from hazwidgets.rules.mechanics.effects import HOMEBREW, Kind
from hazwidgets.rules.mechanics.table import Answered, Rolls, Unanswered
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.state import State

if TYPE_CHECKING:
    from hazwidgets.seats import Seats


class Journal(Observed):
    """An encounter's history. `state` is the committed state, to be read and never changed."""

    def __init__(self, saved: Saved) -> None:
        super().__init__()
        self._undone: list[Step] = []
        self._done: deque[Step] = deque(maxlen=limits.UNDO_STEPS)
        self._step = opened(saved)
        self.pending = saved.pending
        self.seats: Seats | None = None
        """The crew's stations, while they are open."""
        self.seats_opening = Observed()
        """Told when they open, which is no change to the encounter."""
        self.by_seat = False
        """Whether the change that is under way came from one of them."""
        self._show(saved.state)

    def _show(self, state: State) -> None:
        self.state = state
        self.battle = Battle(state)
        self._foreseen: tuple[Try | None, Result | None] = None, None

    # Reading

    @property
    def point(self) -> Point:
        """Where play stands."""
        return self._step.point

    def newest_first(self) -> Iterator[Event]:
        """The log backwards, which costs only as much as is read."""
        return (event for page in self.point.page.back() for event in reversed(page.events))

    def log(self) -> list[Event]:
        """Every event, oldest first."""
        return list(self.newest_first())[::-1]

    @locked
    def saved(self) -> Saved:
        """What a file would hold now."""
        maps = list(self.point.maps)
        return Saved.model_construct(state=self.state, pending=self.saved_pending(), log=self.log(), maps=maps)

    def saved_pending(self) -> Pending | None:
        """The open question as a file holds it."""
        if self.pending and self.pending.redoes and self._step.rolled:
            return self.pending.model_copy(update={"before": self._step.rolled.before()})
        return self.pending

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
        """Whether the last command to change anything rolled dice."""
        rolled = self._step.rolled
        return rolled is not None and not self.pending and bool(rolled.rolls or not rolled.parts)

    @property
    def can_overrule(self) -> list[str]:
        """The ships that the last command to change anything played together."""
        rolled = self._step.rolled
        return [part.ship for part in rolled.parts] if rolled and not self.pending else []

    # Commands

    def run(self, name: str, /, **arguments: object) -> Outcome:
        """Run a command on a working copy, and commit it if it ends well."""
        return self.run_with(None, name, **arguments)

    @locked
    def run_with(self, rolls: Rolls | None, name: str, /, **arguments: object) -> Outcome:
        """The same for a command of one `ship`, which never waits if it brings its `rolls`."""
        self._require_no_question()
        try:
            command = Command(name=name, arguments=to_jsonable_python(_plain(arguments)))
        except RuleError:
            raise
        except (PydanticSerializationError, ValueError) as error:
            raise BadValue("That cannot be used here. Give a name, a number, a hex, a ship or a hazard.") from error
        how = Try(command, self.state.table_dice)
        if rolls is None:
            return self._attempt(how)
        if not isinstance(rolls, Rolls):
            raise BadValue("Give the rolls as Rolls(die=17), or Rolls(total=24, damage=9).")
        return self._attempt(how, Alone((self.state.ship(str(arguments["ship"])).name, rolls)))

    @locked
    def answer(self, answer: object) -> Outcome:
        """Answer the open question, and run its command again."""
        pending = self._open_question()
        given = Answered(question=pending.question, answer=pending.question.accept(answer))
        return self._attempt(Try.of(pending)._replace(answers=[*self._vouched(pending), given]))

    @locked
    def answer_rest(self) -> Outcome:
        """Let the product roll, or keep, everything that the open command still needs."""
        pending = self._open_question()
        return self._attempt(Try.of(pending)._replace(answers=self._vouched(pending)), Alone())

    def _vouched(self, pending: Pending) -> list[Answered]:
        """Its answers. Those stored without their questions count only if they still lead to the open one."""
        if all(each.question for each in pending.answers):
            return pending.answers
        _, battle = set_up(self._step, self.state, Try.of(pending))
        try:
            commands.run(battle, pending.command)
        except Unanswered as stop:
            if stop.question.is_like(pending.question) and len(battle.table.used) == len(pending.answers):
                return battle.table.used
        except RuleError:
            pass
        return []

    @locked
    def cancel(self) -> None:
        """Drop the open question and its command."""
        self._open_question()
        self.pending = None
        self._notify()

    @locked
    def reroll(self, by_hand: bool) -> Outcome:
        """Replace the last command's result with a fresh one."""
        rollers = "everybody" if by_hand else self.state.table_dice
        return self._attempt(Try(self._open_roll().command, rollers, redoes=True, by_hand=by_hand))

    @locked
    def correct(self) -> Outcome:
        """Go through the last command's rolls again: the table's if it made any, or else all. The rest stand."""
        rolled, state = self._open_roll(), self.state
        none_are_real = state.table_dice == "nobody" and not any(state.dice_exceptions().values())
        by_hand = none_are_real or not any(each.asked for each in rolled.rolls)
        rollers = "everybody" if by_hand else state.table_dice
        return self._attempt(Try(rolled.command, rollers, redoes=True, corrects=True, by_hand=by_hand))

    @locked
    def overrule(self, ship: str) -> Outcome:
        """Take one ship's part out of the last command. The others do as they did, with the same dice."""
        self._require_no_question()
        rolled, name = self._step.rolled, self.state.ship(ship).name
        if rolled is None or name not in self.can_overrule:
            raise RuleError(f"{name} was not played in the last step. Undo goes further back.", code="nothing to do")
        kept = [part for part in rolled.parts if part.ship != name]
        arguments = {"parts": kept, "overruled": [*rolled.command.arguments.get("overruled", ()), name]}
        command = Command(name=replay_ships.__name__, arguments=to_jsonable_python(arguments))
        stand = [each for part in kept for each in rolled.rolls[slice(*part.rolls)]]
        return self._attempt(Try(command, self.state.table_dice, redoes=True, corrects=True), Alone(stand=stand))

    def _attempt(self, how: Try, alone: Alone | None = None) -> Outcome:
        tried, foreseen = self._foreseen
        result = foreseen if foreseen and how == tried and not alone else work_out(self._step, self.state, how, alone)
        if isinstance(result, Pending):
            self.pending = result
            self._notify()
            return Outcome(tuple(result.so_far), result.question)
        self._commit(result.step, result.state)
        return Outcome(result.events)

    @locked
    def foresee(self, name: str) -> "Journal | None":
        """Work out ahead a command with no arguments, so that it costs nothing if it comes next.

        Gives a journal that stands after it, only to be read. Its dice follow from the step, so they are those that it
        would roll. A GM's own code is never run ahead.
        """
        if self.pending:
            return None
        if (how := Try(Command(name=name), self.state.table_dice)) != self._foreseen[0]:
            self._foreseen = how, self._without_asking(how)
        if (result := self._foreseen[1]) is None:
            return None
        ahead = copy(self)
        ahead._done, ahead._step, ahead._undone = deque([self._step]), result.step, []
        ahead._show(result.state)
        return ahead

    def _without_asking(self, how: Try) -> Result | None:
        if HOMEBREW not in self.point.snapshot:
            with suppress(RuleError):
                if isinstance(result := work_out(self._step, self.state, how), Result):
                    return result
        return None

    def _open_question(self) -> Pending:
        if self.pending is None:
            raise RuleError("No roll is being waited for.", code="nothing to do")
        return self.pending

    def _open_roll(self) -> Rolled:
        self._require_no_question()
        if self._step.rolled is None or not self.can_reroll:
            raise RuleError("The last step rolled no dice.", code="nothing to do")
        return self._step.rolled

    def _require_no_question(self) -> None:
        if self.pending:
            raise RuleError(f"Answer or cancel the open roll first: {self.pending.question}", code="waiting")

    # Back and forth

    @locked
    def replace(self, saved: Saved) -> None:
        """Become another encounter, as one undoable step."""
        self._commit(opened(saved), saved.state, saved.pending)

    @locked
    def forget(self) -> None:
        """Drop every step but the present one."""
        self._done.clear()
        self._undone.clear()

    def _commit(self, step: Step, state: State, pending: Pending | None = None) -> None:
        self._done.append(self._step)
        self._undone.clear()
        self._step, self.pending = step, pending
        self._show(state)
        self._notify()

    @locked
    def undo(self) -> None:
        """Take back the open question, or else the last step."""
        if self.pending:
            self.cancel()
        else:
            self._go(self._done, self._undone, "undo")

    @locked
    def redo(self) -> None:
        """Bring back the step last undone."""
        self._require_no_question()
        self._go(self._undone, self._done, "redo")

    def _go(self, ahead: list[Step] | deque[Step], behind: list[Step] | deque[Step], verb: str) -> None:
        if not ahead:
            raise RuleError(f"There is nothing to {verb}.", code="nothing to do")
        try:
            state = ahead[-1].point.state()
        except ValidationError as error:  # a homebrew class has changed since
            raise RuleError(f"The step to {verb} no longer opens. {explain(error)}") from error
        behind.append(self._step)
        self._step = ahead.pop()
        self._show(state)
        self._notify()

    def story(self) -> tuple[list[Step], int]:
        """The steps of the present encounter, done and undone, oldest first; and which of them play stands at."""
        done = [step for step in self._done if step.point.story is self.point.story]
        undone = [step for step in reversed(self._undone) if step.point.story is self.point.story]
        return [*done, self._step, *undone], len(done)

    def remember(self, steps: Sequence[Step], present: int) -> None:
        """Take on a story that was kept, whose `present` step is where play stands."""
        self._done.extend(steps[:present])
        self._foreseen = None, None
        self._step, self._undone = steps[present], list(reversed(steps[present + 1 :]))


def _plain(value: Any) -> Any:
    """Arguments in the forms that a file holds."""
    if isinstance(value, type):
        raise BadValue(f"{value.__name__} needs its brackets: write {value.__name__}().")
    if isinstance(value, Kind):
        return value.saved()
    if isinstance(value, Dice):
        return str(value)
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else value
