"""Text cut into cells: CSV with any usual separator, and Markdown."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from hazwidgets.errors import FileError
from hazwidgets.files.roll_tables import spans

ROLL = re.compile(r"(?:\d?d(?:\d+|%)(?: ?[+-] ?\d+)?[ _]?)?(?:rolls?|range|dic?e|die roll|dice roll)?(?: ?\(.*\))?|%")
FROM = re.compile(r"(?:roll|range)?[ _]?(?:from|min|minimum|low|start)(?:[ _]?roll)?")
TO = re.compile(r"(?:roll|range)?[ _]?(?:to|max|maximum|high|end)(?:[ _]?roll)?")
WEIGHT = re.compile(r"weights?|chance|odds|probability")
RESULT = re.compile(r"results?|effects?|text|entry|entries|outcomes?|descriptions?|name|events?|crisis")


class Record(NamedTuple):
    """The cells that start on one line."""

    where: str
    cells: list[str]


def column(cells: list[str], label: re.Pattern[str]) -> int | None:
    """The first cell that is such a column heading."""
    words = (cell.strip().strip("*_:").lower() for cell in cells)
    return next((place for place, word in enumerate(words) if 0 < len(word) < 40 and label.fullmatch(word)), None)


def is_header(cells: list[str]) -> bool:
    """Whether any cell is a known column heading."""
    return any(column(cells, label) is not None for label in (ROLL, FROM, WEIGHT, RESULT))


def separator(lines: list[str]) -> str | None:
    """What divides the cells, or None for plain lines."""
    lines = [line.strip(" ") for line in lines[:200] if re.search(r"\w", line)]
    numbered = sum(bool(spans.leading(line.strip())) for line in lines)
    scores = {}
    for mark in "\t|;,":
        rows = [[cell.strip(' "') for cell in line.split(mark, 50)] for line in lines if mark in line]
        ends = [[cell for cell in row if cell] or [""] for row in rows]
        rolls = sum(any(spans.parse(cell) or spans.is_date(cell) for cell in (row[0], row[-1])) for row in ends)
        first = sum(bool(spans.parse(row[0]) or spans.is_date(row[0])) for row in ends)
        headed = any(is_header(row) for row in rows[:5]) and len(rows) > len(lines) // 2
        padded = mark in "\t|" and len(rows) > len(lines) // 2 and not numbered
        if first > numbered // 2 or rolls > len(lines) // 2 >= numbered or headed or padded:
            scores[mark] = (first, rolls, len(rows))
    return max(scores, key=scores.__getitem__, default=None)


def records(lines: list[str], mark: str) -> Iterator[Record]:
    """The rows that hold anything."""
    rows: Iterator[Record]
    if mark == "|" and any(line.lstrip().startswith("|") for line in lines):
        rows = (
            Record(f"Line {number}", [_unmarked(cell) for cell in re.split(r"(?<!\\)\|", line.strip().lstrip("|"))])
            for number, line in enumerate(lines, 1)
        )
    else:
        rows = _csv(lines, mark)
    return (row for row in rows if any(cell.strip(" \t\n\xa0-:=") for cell in row.cells))


def _unmarked(cell: str) -> str:
    return re.sub(r"<br ?/?>", " ", cell).replace("\\|", "|").replace("**", "")


def _csv(lines: list[str], mark: str) -> Iterator[Record]:
    start = 0
    while start < len(lines):
        where = f"Line {start + 1}"
        rest = (lines[place].rstrip(" ") + "\n" for place in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=mark, strict=True, skipinitialspace=True)
        try:
            cells = next(reader)
        except csv.Error as error:
            if reader.line_num > 1 or "end of data" in str(error):
                raise FileError(f"{where} opens a quotation mark that is not closed.") from error
            # Quotation marks that close inside a cell are part of its words.
            cells = [re.sub(r'^\s*"([^"]*)"\s*$', r"\1", cell) for cell in lines[start].split(mark)]
        yield Record(where, cells)
        start += reader.line_num
