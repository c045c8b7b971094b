"""A run of maps for a small screen, each framed on its ships. What two of them draw alike is written once."""

from dataclasses import replace
from typing import NamedTuple

from hazwidgets.picture import drawing, geometry, lettering
from hazwidgets.picture.chart import Chart, Stamp
from hazwidgets.picture.drawing import SIDE_COLORS, Spread
from hazwidgets.picture.geometry import Box, centre
from hazwidgets.shapes import Circle, Figure, Ink, Label, Line, Point

_NARROWEST = 25
_ROOM_ROUND_SHIPS = 4
_MOST_NAMES = 14  # past this, the names of hazards would hide the map
_LETTER_SHARE = 11.5 / 344  # letters of 11.5 pixels on a phone that is 360 wide


class Plate(NamedTuple):
    """One map: the part of it that is shown, and the numbers of its layers in the atlas."""

    view: Box
    size: float
    layers: list[int]
    numbers: list[Label]
    names: list[Label]


def _moves(chart: Chart, before: Chart | None) -> list[tuple[Point, Point, str]]:
    """Where each ship that has moved was, where it is, and its colour."""
    was = {token.name: token.at for token in before.tokens} if before else {}
    moved = [token for token in chart.tokens if was.get(token.name, token.at) != token.at]
    return [(centre(was[token.name]), centre(token.at), SIDE_COLORS[token.side]) for token in moved]


def _trail(start: Point, end: Point, color: str) -> list[Figure]:
    return [Line((start, end), Ink(stroke=color, width=0.1, dashed=True)), Circle(start, 0.22, Ink(color))]


def _span(low: float, high: float, length: float, least: float, most: float) -> tuple[float, float]:
    """A stretch of that length, as nearly centred on `low` to `high` as the limits allow."""
    length = min(length, most - least)
    start = min(max((low + high - length) / 2, least), most - length)
    return start, start + length


def _frame(whole: Box, points: list[Point]) -> Box:
    if not points:
        return whole
    xs, ys = zip(*points, strict=True)
    across, down = max(xs) - min(xs) + 2 * _ROOM_ROUND_SHIPS, max(ys) - min(ys) + 2 * _ROOM_ROUND_SHIPS
    width = max(_NARROWEST, across, down)
    left, right = _span(min(xs), max(xs), width, whole.left, whole.right)
    top, bottom = _span(min(ys), max(ys), max(down, 0.7 * width), whole.top, whole.bottom)
    return Box(left, top, right, bottom)


class Atlas:
    """`stamps` and `layers` number each distinct drawing."""

    def __init__(self) -> None:
        self.stamps: dict[Stamp, int] = {}
        self.layers: dict[Spread, int] = {}
        self._last: Chart | None = None

    def add(self, chart: Chart) -> Plate:
        """The next map, with each ship's move since the last. The first is shown whole."""
        hexes = geometry.hex_bounds(chart.columns, chart.rows)
        margin = max(1, 2.2 * _LETTER_SHARE * hexes.width)
        whole = Box(hexes.left - margin, hexes.top - 0.8 * margin, hexes.right + 0.4, hexes.bottom + 0.4)
        moves = _moves(chart, self._last)
        points = [centre(each.at) for each in chart.tokens] + [start for start, _, _ in moves]
        view, self._last = _frame(whole, points) if self._last else whole, chart
        trails = drawing.loose(figure for move in moves for figure in _trail(*move))
        spreads = [*drawing.backdrop(chart, whole), *drawing.terrain_layer(chart), trails, *drawing.pieces(chart)]
        size = view.width * _LETTER_SHARE
        layers = [self._number(spread) for spread in spreads if spread.at and spread.figures]
        names = lettering.names(chart, view, size)
        if len(names) > _MOST_NAMES:
            names = lettering.names(replace(chart, terrain=()), view, size)
        return Plate(view, size, layers, lettering.numbers(chart, view, size), names)

    def _number(self, spread: Spread) -> int:
        if len(spread.figures) > 1:
            self.stamps.setdefault(spread.figures, len(self.stamps))
        return self.layers.setdefault(spread, len(self.layers))
