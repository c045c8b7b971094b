"""A run of maps for a small screen, each framed on its ships. What two of them draw alike is written once."""

from dataclasses import replace
from typing import NamedTuple

from hazwidgets.files import pictures
from hazwidgets.picture import drawing, geometry, lettering
from hazwidgets.picture.chart import Chart, Stamp
from hazwidgets.picture.drawing import Spread
from hazwidgets.picture.geometry import Box, centre
from hazwidgets.picture.trails import Trail
from hazwidgets.shapes import Label, Point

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


def _jumps(chart: Chart, before: Chart | None) -> list[Trail]:
    """A straight trail for each ship that has moved by no route in the log."""
    flown = {each.ship for each in chart.trails}
    was = {token.name: token.at for token in before.tokens if token.name not in flown} if before else {}
    return [
        Trail(each.name, each.side, (was[each.name], each.at))
        for each in chart.tokens
        if was.get(each.name, each.at) != each.at
    ]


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
        self.pictures: dict[str, str] = {}
        self._last: Chart | None = None

    def add(self, chart: Chart) -> Plate:
        """The next map, with each ship's move since the last. The first is shown whole."""
        hexes = geometry.hex_bounds(chart.columns, chart.rows)
        margin = max(1, 2.2 * _LETTER_SHARE * hexes.width)
        whole = Box(hexes.left - margin, hexes.top - 0.8 * margin, hexes.right + 0.4, hexes.bottom + 0.4)
        self.pictures |= pictures.urls(key for key in chart.pictures if key not in self.pictures)
        chart = replace(chart.showing(self.pictures), trails=(*chart.trails, *_jumps(chart, self._last)))
        points = [centre(each.at) for each in chart.tokens] + [centre(at) for each in chart.trails for at in each.hexes]
        view, self._last = _frame(whole, points) if self._last else whole, chart
        size = view.width * _LETTER_SHARE
        names = lettering.names(chart, view, size)
        if len(names) > _MOST_NAMES:
            names = lettering.names(replace(chart, terrain=()), view, size)
        spreads = [*drawing.backdrop(chart, whole), *drawing.terrain_layer(chart), *lettering.leaders(names)]
        layers = [
            self._number(spread)
            for spread in (*spreads, *drawing.pieces(chart))
            if spread.at and (spread.figures or spread.sprite)
        ]
        return Plate(view, size, layers, lettering.numbers(chart, view, lettering.NUMERALS * size), names)

    def _number(self, spread: Spread) -> int:
        if len(spread.figures) > 1:
            self.stamps.setdefault(spread.figures, len(self.stamps))
        return self.layers.setdefault(spread, len(self.layers))
