"""A chart as layers of shapes, the same for the canvas and for SVG."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise, takewhile
from random import Random
from typing import NamedTuple

from hazwidgets.picture import geometry, regions, tokens
from hazwidgets.picture.chart import Chart, Dart, Errand, Pin, Terrain, Token
from hazwidgets.picture.geometry import ROW, Box, bearing, centre
from hazwidgets.picture.tokens import SIDE_COLORS as SIDE_COLORS
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.hexes import FACINGS, Edge, Facing, Hex
from hazwidgets.shapes import (
    SPACE,
    Circle,
    Figure,
    Ink,
    Line,
    Point,
    Polygon,
    Sprite,
    chevron,
    faded,
    hexagon,
    placed,
    polar,
)

AREA_COLORS = {True: "#3ddc97", False: "#b79cff"}
GLOW = 0.042  # a figure that is fainter is one band of a glow, or a tint over the whole map
_MOST_GLOWING = 1_500  # hexes of one hazard
GRID = "#243052"
_EDGE_BEARINGS = {"north": 0, "east": 90, "south": 180, "west": 270}


class Spread(NamedTuple):
    """Figures repeated at some points. With `culled`, each copy is about a hex in size. A `sprite` goes over them."""

    figures: tuple[Figure, ...]
    at: tuple[Point, ...] = ((0, 0),)
    culled: bool = True
    sprite: Sprite | None = None


def on_hexes(figures: Iterable[Figure], spots: Iterable[Hex]) -> Spread:
    """The same figures in each hex."""
    return Spread(tuple(figures), tuple(map(centre, spots)))


def loose(figures: Iterable[Figure]) -> Spread:
    """Figures that are already where they belong."""
    return Spread(tuple(figures), culled=False)


@lru_cache(maxsize=8)
def _stars(view: Box) -> tuple[Spread, ...]:
    rng, size = Random(1), view.width / 800
    spots = [(rng.uniform(view.left, view.right), rng.uniform(view.top, view.bottom)) for _ in range(150)]
    grades = ((0.7, 0.3, spots[:100]), (1.0, 0.5, spots[100:138]), (1.4, 0.7, spots[138:]))
    return tuple(
        Spread((Circle((0, 0), size * radius, Ink("#cdd9ff", opacity=light)),), tuple(at))
        for radius, light, at in grades
    )


def _background(chart: Chart) -> Spread:
    """It is dimmed, so that ships stand out on any picture."""
    box = geometry.hex_bounds(chart.columns, chart.rows)
    middle = (box.left + box.right) / 2, (box.top + box.bottom) / 2
    return Spread((), (middle,), False, Sprite(chart.background, box.width, box.height, opacity=0.5))


def backdrop(chart: Chart, view: Box, grid: bool = True, stars: bool = True) -> list[Spread]:
    """Stars or the background, the glow of whatever lies beyond the map, and the grid."""
    spreads = [_background(chart)] if chart.background else list(_stars(view)) if stars else []
    for place, each in enumerate(each for each in chart.terrain if not each.patches):
        spreads += _beyond(each, each.side, chart, view) if each.side else _all_over(each, chart, view, place)
    if grid:
        across, down = geometry.visible_hexes(view, chart.columns, chart.rows)
        line = Ink(stroke=GRID, width=max(0.036, view.width / 1400))
        line = replace(line, stroke="#c3cff2", opacity=0.14) if chart.background else line
        spreads.append(on_hexes([hexagon(line)], ((column, row) for column in across for row in down)))
    return spreads


def side_bearing(side: Facing | Edge) -> int:
    """An edge or a direction in degrees clockwise from up."""
    return next((bearing(facing) for facing in FACINGS if facing == side), _EDGE_BEARINGS.get(side, 0))


def rim(chart: Chart, degrees: int, inset: float) -> Point:
    """Where a line from the map's middle meets its edge."""
    box, (x, y) = geometry.hex_bounds(chart.columns, chart.rows), polar(1, degrees)
    reach = min((box.width / 2 - inset) / max(abs(x), 1e-9), (box.height / 2 - inset) / max(abs(y), 1e-9))
    return polar(reach, degrees, ((box.left + box.right) / 2, (box.top + box.bottom) / 2))


def seat(terrain: Terrain, chart: Chart) -> Point:
    """Where something beyond the map is drawn: on the rim, along from any others on that side."""
    degrees = side_bearing(terrain.side or "N")
    before = sum(
        each.side is not None and side_bearing(each.side) == degrees
        for each in takewhile(lambda each: each != terrain, chart.terrain)
    )
    return rim(chart, degrees + 22 * ((before + 1) // 2) * (-1) ** before, 1.2)


def _beyond(terrain: Terrain, side: Facing | Edge, chart: Chart, view: Box) -> Iterator[Spread]:
    """A pull glows along its edge, with arrows; a star glows round a point."""
    degrees, ink = side_bearing(side), Ink(fill=terrain.color, opacity=0.006 if terrain.hidden else 0.012)
    body = loose(placed(faded(terrain.icon) if terrain.hidden else terrain.icon, seat(terrain, chart), scale=1.3))
    if side not in _EDGE_BEARINGS:
        at, size = seat(terrain, chart), min(chart.columns, chart.rows)
        yield loose(Circle(at, size * 0.7 * (step / 24) ** 1.5, ink) for step in range(1, 25))
        yield body
        return
    at, far = rim(chart, degrees, 0), 2 * (view.width + view.height)
    depth = min(6 * ROW, ROW * min(chart.columns, chart.rows) / 2)
    bands = [
        Polygon(((-far, -far), (far, -far), (far, y), (-far, y)), ink)
        for y in (depth * (n / 22) ** 1.4 for n in range(22))
    ]
    yield loose(placed(bands, at, degrees))
    span = chart.columns * 1.5 if degrees % 180 == 0 else chart.rows * ROW
    count, arrow = max(1, int(span / 4.5)), chevron(Ink(stroke=terrain.color, width=0.09, opacity=0.75), y=0.55)
    row = [part for n in range(count) for part in placed([arrow], (span * ((n + 0.5) / count - 0.5), 0))]
    yield loose(placed(row, at, degrees))
    yield body


def _all_over(terrain: Terrain, chart: Chart, view: Box, place: int) -> Iterator[Spread]:
    """A hazard over the whole map is a tint, with its icon repeated faintly."""
    if not terrain.everywhere:
        return
    left, top, right, bottom = geometry.hex_bounds(chart.columns, chart.rows)
    yield loose(
        [Polygon(((left, top), (right, top), (right, bottom), (left, bottom)), Ink(terrain.color, opacity=0.04))]
    )
    across, down = geometry.visible_hexes(view, chart.columns, chart.rows)
    spots = [(c, r) for c in across for r in down if (c + 2 * place) % 6 == 3 and (r + 2 * (c // 6) + place) % 5 == 2]
    yield on_hexes(faded(placed(terrain.icon, scale=0.8), 0.22), spots)


def terrain_layer(chart: Chart) -> list[Spread]:
    """Every hazard that has hexes; the widest first, so that small ones stay in sight."""
    spreads: list[Spread] = []
    for terrain in sorted(chart.terrain, key=lambda each: (not each.labelled, -len(each.hexes))):
        spreads += _remembered(terrain, Chart(chart.columns, chart.rows))
    return spreads


@lru_cache(maxsize=32)
def _remembered(terrain: Terrain, chart: Chart) -> tuple[Spread, ...]:
    """A canvas leaves alone the very shapes that it has already painted."""
    return tuple(terrain_spreads(terrain, chart))


def terrain_spreads(terrain: Terrain, chart: Chart) -> Iterator[Spread]:
    """One hazard. A moving one shows its heading and where it will be."""
    for patch in terrain.patches:
        faintest = GLOW if len(patch.hexes) > _MOST_GLOWING else 0
        tint = next((each.ink for each in patch.stamps[0] if regions.is_tint(each) and each.ink.fill), None)
        if tint:
            region = regions.region(patch.hexes, replace(tint, stroke=None), terrain.color)
            yield loose(faded(region) if terrain.hidden else region)
        for variant, whole in enumerate(patch.stamps):
            stamp = [each for each in whole if not (tint and regions.is_tint(each)) and each.ink.opacity >= faintest]
            if spots := [
                at for at in patch.hexes if (3 * at[0] + at[1] + at[0] * at[1] // 3) % len(patch.stamps) == variant
            ]:
                yield on_hexes(faded(stamp) if terrain.hidden else stamp, spots)
    if terrain.hidden and terrain.patches:
        dashes = Ink(stroke="#9fb0d4", width=0.06, dashed=True)
        yield loose(Polygon(loop, dashes) for loop in regions.borders(tuple(terrain.hexes)))
    if terrain.course and terrain.patches:
        heading, speed = terrain.course
        body, trail = set(terrain.patches[0].hexes), Ink(stroke=terrain.color, width=0.05, opacity=0.6, dashed=True)
        leading = [at for at in body if hexes.neighbour(at, heading) not in body]
        tip = chevron(Ink(stroke=terrain.color, width=0.11), 0.26, -1.05)
        yield on_hexes(placed([tip], degrees=bearing(heading)), sorted(leading))
        ahead = [hexes.neighbour(at, heading, speed) for at in sorted(body)]
        ahead = [at for at in ahead if 0 < at[0] <= chart.columns and 0 < at[1] <= chart.rows]
        yield on_hexes([Circle((0, 0), 0.55, trail)], ahead)
        if len(body) == len(hexes.clusters(sorted(body))):
            path = Line(((0, -1.3), (0, -max(1.3, speed * ROW - 0.6))), replace(trail, opacity=0.3))
            yield on_hexes(placed([path], degrees=bearing(heading)), sorted(body))._replace(culled=False)


def ship_figures(token: Token) -> tuple[Figure, ...]:
    """A ship round the origin, as it faces. It has its silhouette, and never its picture."""
    return tuple(figure for spread in _ship_spreads(replace(token, picture="")) for figure in spread.figures)


@lru_cache(maxsize=256)
def _ship_spreads(token: Token) -> tuple[Spread, Spread]:
    """A ship, and its number."""
    at, sprite = (centre(token.at),), tokens.sprite(token)
    turned = placed(tokens.surround(token) if sprite else tokens.body(token), degrees=bearing(token.facing))
    return Spread(tokens.seen(token, turned), at, sprite=sprite), Spread(tokens.seen(token, tokens.badge(token)), at)


@lru_cache(maxsize=256)
def _trail_spread(spots: tuple[Hex, ...], side: str) -> Spread:
    """Dots that grow towards where the ship is, from a ring where it began."""
    color, points = SIDE_COLORS[side], list(map(centre, spots))
    dots: list[Point] = []
    for (x, y), (to_x, to_y) in pairwise(points):
        count = min(100, round(4 * math.hypot(to_x - x, to_y - y) / ROW))
        dots += [(x + (to_x - x) * n / count, y + (to_y - y) * n / count) for n in range(count)]
    ink = Ink(color, opacity=0.6)
    grown = [Circle(at, 0.05 + 0.05 * place / len(dots), ink) for place, at in enumerate(dots) if place]
    return loose([Circle(points[0], 0.17, Ink(stroke=color, width=0.06, opacity=0.6)), *grown])


def _dart_figures(dart: Dart) -> list[Figure]:
    color = SIDE_COLORS[dart.side]
    flame = Polygon(((-0.09, 0.3), (0, 0.85), (0.09, 0.3)), Ink("#ffc857"))
    hull = ((0, -0.55), (0.13, -0.3), (0.13, 0.12), (0.27, 0.34), (-0.27, 0.34), (-0.13, 0.12), (-0.13, -0.3))
    return placed([flame, Polygon(hull, Ink("#f2f5fb", color, 0.07))], degrees=bearing(dart.facing))


def _pin_figures(pin: Pin) -> list[Figure]:
    ink = Ink(SPACE, "#ffc857", 0.08, dashed=pin.hidden)
    return [Polygon(((0, -0.5), (0.5, 0), (0, 0.5), (-0.5, 0)), ink), Circle((0, 0), 0.13, Ink("#ffc857"))]


def area_spread(spots: Iterable[Hex], color: str) -> Spread:
    """Hexes that something is about."""
    wash, edge = Ink(fill=color, opacity=0.14), Ink(stroke=color, width=0.06, dashed=True)
    return on_hexes([hexagon(wash), hexagon(edge, 0.97)], spots)


def _errand_spread(errand: Errand) -> Spread:
    (x, y), (to_x, to_y) = centre(errand.start), centre(errand.end)
    length, degrees = math.hypot(to_x - x, to_y - y) - 1, math.degrees(math.atan2(to_x - x, y - to_y))
    ink = Ink(stroke=SIDE_COLORS[errand.side], width=0.07, opacity=0.7)
    shaft = Line(((0, -1), (0, -max(1, length))), replace(ink, dashed=True))
    return loose(
        placed([shaft, Line(((-0.25, 0.4 - length), (0, -length), (0.25, 0.4 - length)), ink)], (x, y), degrees)
    )


def pieces(chart: Chart) -> list[Spread]:
    """Areas, orders, trails, markers, ships and missiles."""
    ships = [_ship_spreads(token) for token in sorted(chart.tokens, key=lambda each: each.status != "destroyed")]
    return [
        *(area_spread(area.hexes, AREA_COLORS[area.known]) for area in chart.areas),
        *map(_errand_spread, chart.errands),
        *(_trail_spread(trail.hexes, trail.side) for trail in chart.trails),
        *(on_hexes(_pin_figures(pin), [pin.at]) for pin in chart.pins),
        *(ship for ship, _ in ships),
        *(badge for _, badge in ships if badge.figures),
        *(on_hexes(_dart_figures(dart), [dart.at]) for dart in chart.darts),
    ]
