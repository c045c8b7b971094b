"""Starship tiers and the numbers that scale with them."""

from contextlib import suppress
from fractions import Fraction
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from hazwidgets.errors import RuleError

TIERS: tuple[float, ...] = (1 / 4, 1 / 3, 1 / 2, *range(1, 21))
_FRACTIONS = str.maketrans({"¼": "1/4", "⅓": "1/3", "½": "1/2", "⁄": "/", " ": None})


def read_tier(value: object) -> float:
    """A tier from `3`, `0.5`, `0.333` or `"1/3"`."""
    with suppress(ValueError, ZeroDivisionError, OverflowError):
        above, _, below = str(value).translate(_FRACTIONS).partition("/")
        number = float(above) / float(below or 1)
        for tier in TIERS:
            if abs(tier - number) < 0.01:
                return tier
    raise RuleError(f"A tier is 1/4, 1/3, 1/2 or a whole number from 1 to 20, not “{str(value)[:20]}”.")


def tier_label(tier: float) -> str:
    """A tier as the books print it."""
    return str(Fraction(tier).limit_denominator(4))


def tier_bonus(tier: float) -> int:
    """1½ × tier, rounded down."""
    return int(1.5 * tier)


def tier_dc(base: int, tier: float) -> int:
    """The usual DC: `base` + 1½ × tier."""
    return base + tier_bonus(tier)


Tier = Annotated[
    float,
    PlainValidator(read_tier, json_schema_input_type=float | str),
    PlainSerializer(lambda tier: tier if tier >= 1 else tier_label(tier), when_used="json"),
]
