"""The people at the table: which rolls are theirs, what they are asked, and what they answered.

A command that meets an unanswered question is abandoned. Each answer runs it again from the start.
"""

import re
from collections.abc import Sequence
from typing import Annotated, Literal

from hazwidgets.errors import RuleError
from hazwidgets.rules.dice import Dice
from hazwidgets.rules.model import Model, forgiving
from hazwidgets.rules.names import match

_TableDice = Literal["nobody", "party", "everybody"]
TableDice = Annotated[_TableDice, forgiving(_TableDice, "table dice setting")]
Answer = int | list[int] | str | None
VERDICTS = ("pass", "fail")


class Question(Model):
    """A roll or a choice that play is waiting for."""

    who: str
    why: str
    dice: Dice | None = None
    hint: str = ""
    options: list[str] = []
    lowest_face: int = 1
    takes_verdict: bool = False

    @property
    def text(self) -> str:
        """The question as one sentence."""
        if self.dice is None:
            return f"{self.who} chooses {self.why}: {', '.join(self.options)}."
        return f"{self.who} rolls {self.dice.count}d{self.dice.sides} for {self.why}" + (
            f" ({self.hint})." if self.hint else "."
        )

    def accept(self, answer: object) -> Answer:
        """The answer in its plain form, or a RuleError if the dice could not show it."""
        if answer is None:
            return None
        if self.dice is None:
            return match(answer, self.options, "choice")
        typed = " ".join(map(str, answer)) if isinstance(answer, list | tuple) else str(answer).strip().lower()
        if self.takes_verdict and typed in VERDICTS:
            return typed
        count, sides = self.dice.count, self.dice.sides
        if not re.fullmatch(r"-?\d{1,9}([\s,+]+\d{1,9})*", typed, re.ASCII):
            raise RuleError(f"Type what the {count}d{sides} shows as a whole number, before any modifier.")
        numbers = [int(number) for number in re.split(r"[\s,+]+", typed)]
        if len(numbers) == 1:
            if not count * self.lowest_face <= numbers[0] <= count * sides:
                raise RuleError(
                    f"{count}d{sides} cannot show {numbers[0]}. "
                    f"Type {count * self.lowest_face} to {count * sides}, before any modifier."
                )
            return numbers[0]
        if len(numbers) != count or not all(1 <= face <= sides for face in numbers):
            raise RuleError(f"Type the total, or {count} faces of 1 to {sides} each.")
        return numbers

    def __str__(self) -> str:
        return self.text


class Unanswered(Exception):
    """Stops a command at a question."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Table:
    """Hands out the answers given so far, in order. After those it stops the command, if it is `patient`."""

    def __init__(self, rollers: TableDice = "nobody", answers: Sequence[Answer] = (), patient: bool = True) -> None:
        self._patient = patient
        self._rollers = rollers
        self.is_played = rollers != "nobody"
        """Whether anyone rolls real dice, and so whether a roll needs wording as a question."""
        self._answers = list(reversed(answers))

    def is_asked(self, side: str | None) -> bool:
        """Whether someone on `side`, or the GM for None, rolls real dice."""
        return self._rollers == "everybody" or (self._rollers == "party" and side == "party")

    def answer(self, question: Question) -> Answer:
        """The next answer; None leaves it to the product."""
        if self._answers:
            return question.accept(self._answers.pop())
        if self._patient:
            raise Unanswered(question)
        return None
