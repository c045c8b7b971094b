"""The rolls of a row, as people write them."""

import re
import unicodedata

from hazwidgets.errors import FileError

Span = tuple[str | None, str | None]
"""Both ends as written, since `00` and `0` differ. An open end is None."""

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−~", "-"))
_DASH = "[-‐‑‒–—―−~]"
_NUMBER = r"-?\d{1,4}"
_SPAN = re.compile(rf"({_NUMBER})(?:\.0+)?(?: ?(?:--?|to|\.\.\.?) ?({_NUMBER}))?[.:)]?")
_UP = r"(?:\+|(?:or|and) (?:more|higher|above|up))"
_DOWN = r"(?:or|and) (?:less|lower|below|under)"
_MONTH = r"(?:jan|feb|fév|m[aä]r|mrz|a[pv]r|ma[iy]|ju[nli]|aug|aoû|sep|o[ck]t|nov|d[eé][cz])[a-zé]{0,6}\.?"
_DATE = re.compile(
    rf"\d\d?[-./ ] ?{_MONTH}(?:[-./ ]\d{{2,4}})?|{_MONTH}[-./ ]\d\d?(?:,? \d{{4}})?"
    r"|\d{1,4}([-./])\d\d?\1\d{1,4}(?:[ t][\d:]+)?|\d\d?/\d{1,4}|\d\d\.\d\d\.|[345]\d{4}"
)
_LEADING = re.compile(
    rf"[(\[]?(?P<span>-?\d{{1,4}}"
    rf"(?:(?:{_DASH}{{1,2}}| {_DASH} | to |\.\.)\d{{1,4}}(?!\d|[dD]\d)| ?{_UP}(?!\d)| {_DOWN})?)"
    r"(?P<mark>[.:)\],;|](?!\d)|(?= |$|[^\W\d_]|[\"“(])|[-–—](?!\d))(?P<text>.*)"
)


def _plain(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell[:60]).translate(_DASHES).lower().strip("*_`='\"’() ").split())


def is_date(cell: str) -> bool:
    """Whether a cell is what a spreadsheet makes of a range such as 1-2."""
    return bool(_DATE.fullmatch(_plain(cell)))


def parse(cell: str) -> Span | None:
    """The rolls in a cell that holds nothing else."""
    text = _plain(cell)
    if found := _SPAN.fullmatch(text):
        return found[1], found[2] or found[1]
    if found := re.fullmatch(rf"({_NUMBER}) ?(?:({_UP})|{_DOWN})", text):
        return (found[1], None) if found[2] else (None, found[1])
    return None


def require(where: str, cell: str) -> Span:
    """The rolls in a cell, or the reason that it has none."""
    if span := parse(cell):
        return span
    if is_date(cell):
        raise FileError(
            f"{where}: “{cell}” looks like a range that a spreadsheet turned into a date. "
            "Format that column as text and type the range again."
        )
    if not cell:
        raise FileError(f"{where} has no roll. Give it one, such as 7 or 7-9, or remove the line.")
    raise FileError(f"{where}: “{cell[:30]}” is not a roll. Write one like 7 or 7-9, or remove the line.")


def leading(line: str) -> tuple[str, str, str] | None:
    """A line's rolls, the punctuation after them, and its result."""
    found = _LEADING.match(re.sub(r"^\*\*([^*]{1,20})\*\*", r"\1", line))
    if not found or not parse(found["span"]):
        return None
    span, mark, text = found["span"], found["mark"], found["text"]
    # A number glued to a small letter is a word (3rd), and to a "d" is dice.
    if not mark and (re.match(r"[dD][\d%]", text) or (span.isdigit() and text[:1].islower())):
        return None
    if spaced := re.match(rf" (?:{_DASH}|[:|=])(?: |$)", text):
        mark, text = spaced[0].strip(), text[spaced.end() :]
    return span, mark, text.strip()


def numbers(spans: list[Span]) -> list[tuple[int | None, int | None]]:
    """The ends as numbers. A zero that closes a range or a table is the die's highest face."""
    most = max((int(end) for span in spans for end in span if end), default=0)
    ends = []
    for place, (first, last) in enumerate(spans):
        low, high = (None if end is None else int(end) for end in (first, last))
        top = 1000 if last == "000" or most > 100 else 100 if last == "00" or most > 9 else 10
        if high == 0 and low is not None:
            before = spans[place - 1][1] if place else None
            if low > 0 and (last != "0" or most == top - 1 or low > top // 2):
                high = top
            elif low == 0 and before and (int(before) == top - 1 or (last != "0" and int(before) == most > 0)):
                low = high = top
        ends.append((low, high))
    return ends
