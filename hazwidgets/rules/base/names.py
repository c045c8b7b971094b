"""Names as people type them: any case, any spacing, and a hint after a near miss."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar

from hazwidgets.errors import RuleError

Named = TypeVar("Named", bound=str)


@lru_cache(maxsize=1024)
def fold(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    return re.sub(r"[\s_,-]+", "", name.casefold()) or name


def match(text: object, names: Collection[Named], what: str) -> Named:
    """The name that `text` spells, or a RuleError that says what was probably meant."""
    for name in names:
        if name == text:
            return name
    typed = str(text)[:100]
    folded = {fold(name): name for name in names}
    if fold(typed) in folded:
        return folded[fold(typed)]
    if close := get_close_matches(fold(typed), folded, n=1):
        hint = f" Did you mean “{folded[close[0]]}”?"
    else:
        hint = f" Choose from: {', '.join(names)}." if 0 < len(names) <= 12 else ""
    raise RuleError(f"There is no {what} called “{typed}”.{hint}", code="unknown name")


@lru_cache(maxsize=256)
def unnumbered(name: str) -> str:
    """A name without the number that `unique` may have given it."""
    return re.sub(r" \d+$", "", name)


def unique(name: str, taken: Iterable[str]) -> str:
    """`name`, numbered if it is already taken."""
    used = {fold(other) for other in taken}
    stem, number = unnumbered(name)[:74], 1
    while fold(name) in used:
        number += 1
        name = f"{stem} {number}"
    return name


def counted(count: object, one: str, many: str = "") -> str:
    """A number, a range or dice with its noun: "1 round", "3 hexes", "1d4 rounds"."""
    return f"{count} {one if str(count) == '1' else many or one + ('es' if one.endswith('x') else 's')}"


def joined(words: Iterable[str]) -> str:
    """One or more things, as "a, b and c"."""
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def signed(number: int) -> str:
    """A modifier as the books print it."""
    return f"+{number}" if number >= 0 else f"−{-number}"


def sentence(text: str) -> str:
    """`text` with a capital first letter and the rest untouched."""
    return text[:1].upper() + text[1:]
