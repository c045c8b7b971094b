"""Dice in the books' own spellings, their rolls and their exact odds."""

import re
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any

from pydantic_core import CoreSchema, core_schema

from hazwidgets.errors import BadValue
from hazwidgets.rules.base import limits

_SPELLINGS = str.maketrans({"×": "x", "*": "x", "–": "-", "—": "-", "−": "-"})
_DICE = re.compile(
    r"(?P<open>\()?(?:(?P<count>\d*)d(?P<sides>\d+|%)(?P<bonus>[+-]\d+)?|(?P<flat>\d+))(?(open)\))(?P<times>(?:x\d+)*)",
    re.ASCII,
)


@dataclass(frozen=True, slots=True)
class Dice:
    """`(count d sides + bonus) × multiplier`.

    >>> Dice.parse("2d10 x 10").maximum
    200
    """

    count: int
    sides: int
    bonus: int = 0
    multiplier: int = 1

    @staticmethod
    def parse(text: str) -> "Dice":
        """Read dice such as `4D6`, `d%`, `1d20–2` or `1d10 x 1,000`."""
        if not isinstance(text, str) or len(text) > limits.NAME:
            raise BadValue("Dice are short text, such as 2d6 + 3.")
        return _parse(text)

    @property
    def minimum(self) -> int:
        """The lowest total."""
        return self.total(self.count)

    @property
    def maximum(self) -> int:
        """The highest total."""
        return self.total(self.count * self.sides)

    @property
    def mean(self) -> float:
        """The average total."""
        return (self.count * (self.sides + 1) / 2 + self.bonus) * self.multiplier

    def total(self, pips: int) -> int:
        """The result when the faces add up to `pips`."""
        return (pips + self.bonus) * self.multiplier

    def with_count(self, count: int) -> "Dice":
        """The same dice, but so many of them."""
        return Dice(count, self.sides, self.bonus, self.multiplier)

    def throw(self, rng: Random) -> list[int]:
        """One face for each die."""
        return [int(rng.random() * self.sides) + 1 for _ in range(self.count)]

    def __str__(self) -> str:
        text = f"{self.count}d{self.sides}" if self.count else str(self.bonus)
        if self.bonus and self.count:
            text += f" + {self.bonus}" if self.bonus > 0 else f" − {-self.bonus}"
            text = f"({text})" if self.multiplier != 1 else text
        return text if self.multiplier == 1 else f"{text} × {self.multiplier:,}"

    def __repr__(self) -> str:
        return f"Dice.parse({str(self)!r})"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(
            lambda value: cls.parse(str(value)),
            json_schema_input_schema=core_schema.str_schema(),
            serialization=core_schema.to_string_ser_schema(),
        )


@lru_cache(maxsize=1024)
def _parse(text: str) -> Dice:
    spelled = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text.lower().translate(_SPELLINGS))
    if not spelled.strip():
        raise BadValue("No dice were given. Write them like 2d6 + 3.")
    found = None if re.search(r"\d\s+\d", spelled) else _DICE.fullmatch("".join(spelled.split()))
    if not found:
        raise BadValue(f"“{text.strip()}” is not a dice roll. Write it like 2d6, 1d20 + 3 or 2d10 x 10.")
    if found["bonus"] and found["times"] and not found["open"]:
        raise BadValue(f"“{text.strip()}” can be read two ways. Use brackets, as in (2d6 + 3) x 10.")
    multiplier = 1
    for factor in found["times"].split("x")[1:]:
        multiplier *= int(factor)
    if found["flat"]:
        dice = Dice(0, 1, int(found["flat"]), multiplier)
    else:
        sides = 100 if found["sides"] == "%" else int(found["sides"])
        dice = Dice(int(found["count"] or 1), sides, int(found["bonus"] or 0), multiplier)
        if not (1 <= dice.count <= limits.DICE and 1 <= dice.sides <= limits.SIDES):
            raise BadValue(f"A roll has 1 to {limits.DICE:,} dice of 1 to {limits.SIDES:,} sides, not “{text}”.")
    if not 1 <= multiplier <= limits.NUMBER or max(dice.maximum, -dice.minimum) > limits.NUMBER:
        raise BadValue(f"A roll's multiplier is at least 1 and its total at most {limits.NUMBER:,}, unlike “{text}”.")
    return dice


@dataclass(slots=True)
class Roll:
    """Dice as they fell. `faces` is empty when only their sum was typed in."""

    dice: Dice
    pips: int
    faces: list[int]
    typed: bool = False
    verdict: bool | None = None
    given: int | None = None
    """The total that the table gave in place of the dice. `pips` are then only what that implies."""

    @property
    def total(self) -> int:
        """The result, with the bonus and multiplier."""
        return self.dice.total(self.pips)

    @property
    def as_fallen(self) -> str:
        """The dice with their faces, and no total."""
        dice = self.dice
        if self.given is not None:
            return f"total {self.given}, as given".replace("-", "−")
        shown = ", ".join(map(str, self.faces)) if 0 < len(self.faces) <= 20 else str(self.pips)
        fell = f"{dice.count if dice.count > 1 else ''}d{dice.sides} ({shown}{', typed' if self.typed else ''})"
        return str(dice).replace(f"{dice.count}d{dice.sides}", fell)

    def __str__(self) -> str:
        if self.given is not None:
            return f"{self.dice} ({self.as_fallen})"
        return (
            self.as_fallen if self.dice.count <= 1 and self.total == self.pips else f"{self.as_fallen} = {self.total}"
        )


D2, D4, D6, D10, D20, D100 = (Dice(1, sides) for sides in (2, 4, 6, 10, 20, 100))
