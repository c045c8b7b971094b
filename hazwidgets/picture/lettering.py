"""The words on a map: column and row numbers, and names placed so that they do not collide."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from hazwidgets.picture import geometry
from hazwidgets.picture.chart import Chart, Terrain
from hazwidgets.picture.drawing import SIDE_COLORS, seat
from hazwidgets.picture.geometry import ROW, Box, centre
from hazwidgets.rules import hexes
from hazwidgets.rules.hexes import Hex
from hazwidgets.shapes import Label, Point, blend

_NUMBER = "#7f8db3"
_LONGEST = 26
_MOST_HAZARD_NAMES = 40


def numbers(chart: Chart, view: Box, size: float) -> list[Label]:
    """Column and row numbers, which stay at the edge of the view. Close up, each hex has its own too."""
    across, down = geometry.visible_hexes(view, chart.columns, chart.rows)
    every = next((step for step in (1, 2, 5, 10) if 1.5 * step > 2 * size), 20)
    top, left = max(view.top + 0.9 * size, -ROW / 2 - 0.85 * size), max(view.left + size, -1 - size)
    labels = [Label((centre((column, 1))[0], top), str(column), _NUMBER) for column in across if column % every == 0]
    labels += [Label((left, centre((1, row))[1]), str(row), _NUMBER) for row in down if row % every == 0]
    labels = [each for each in labels if each.centre[0] > left + size or each.centre[1] > top + size]
    if size < 0.26:
        spots = [(column, row) for column in across for row in down]
        labels += [Label((centre(at)[0], centre(at)[1] - 0.66), hexes.label(at), "#46547d") for at in spots]
    return labels


def names(chart: Chart, view: Box, size: float) -> list[Label]:
    """The names of ships, markers and hazards, for text `size` high. A hazard's is left out if it has no room."""
    taken = [Box(x - 0.8, y - 0.8, x + 0.8, y + 0.8) for x, y in (centre(token.at) for token in chart.tokens)]
    taken.append(Box(view.left, view.top, view.right, max(view.top + 1.5 * size, -ROW / 2)))  # the column numbers
    labels: list[Label] = []

    def place(text: str, color: str, spots: list[Point], needed: bool) -> None:
        half = 0.29 * size * len(text)
        spots = [
            (min(max(x, view.left + half + 2 * size), view.right - half - size / 2), y)
            for x, y in spots
            if view.left < x < view.right
        ]
        boxes = [Box(x - half, y - 0.6 * size, x + half, y + 0.6 * size) for x, y in spots]
        inside = [box for box in boxes if view.top < box.top and box.bottom < view.bottom]
        clear = list(islice((box for box in inside if not any(map(box.overlaps, taken))), 1))
        for box in (clear or (inside if needed else []))[:1]:
            taken.append(box)
            labels.append(Label(((box.left + box.right) / 2, (box.top + box.bottom) / 2), text, color))

    for token in chart.tokens:
        place(_titled(token.name, token.remark), SIDE_COLORS[token.side], _round(centre(token.at), 1, size), True)
    for pin in chart.pins:
        place(_titled(pin.name, "hidden" * pin.hidden), "#ffc857", _round(centre(pin.at), 0.55, size), True)
    for terrain in [each for each in chart.terrain if each.labelled][:_MOST_HAZARD_NAMES]:
        for spots in _name_spots(terrain, chart, size):
            place(_titled(terrain.name, "hidden" * terrain.hidden), blend(terrain.color, "#ffffff", 0.3), spots, False)
    return labels


def _titled(name: str, remark: str) -> str:
    name = name if len(name) <= _LONGEST else name[: _LONGEST - 1] + "…"
    return f"{name} · {remark}" if remark else name


def _round(point: Point, radius: float, size: float) -> list[Point]:
    """Below a thing, above it, and a line further out."""
    return [(point[0], point[1] + way * (radius + lines * size)) for lines in (0.7, 2) for way in (1, -1)]


def _name_spots(terrain: Terrain, chart: Chart, size: float) -> Iterator[list[Point]]:
    """For each time that a hazard is named, the places where the name could go."""
    if terrain.side and not terrain.patches:
        x, y = seat(terrain, chart)
        yield _round((x, y), 1.3, size)
    elif terrain.everywhere:
        box = geometry.hex_bounds(chart.columns, chart.rows)
        yield [(box.right - 1, box.top + size * (1 + 1.4 * line)) for line in range(8)]
    else:
        yield from _round_clusters(tuple(terrain.hexes[:200]), size)


@lru_cache(maxsize=256)
def _round_clusters(spots: tuple[Hex, ...], size: float) -> list[list[Point]]:
    """The places round the largest group of hexes, or round each of a pair."""
    places = []
    for group in sorted(hexes.clusters(list(spots)), key=len, reverse=True)[: 2 if len(spots) == 2 else 1]:
        points = [centre(at) for at in group]
        middle, top, bottom = sum(x for x, _ in points) / len(points), *(f(y for _, y in points) for f in (min, max))
        places.append(_round((middle, (top + bottom) / 2), (bottom - top) / 2 + 0.9, size))
    return places
