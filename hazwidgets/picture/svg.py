"""A chart as SVG."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from hazwidgets.errors import RuleError
from hazwidgets.picture import drawing, geometry, lettering, paper
from hazwidgets.picture.chart import Chart
from hazwidgets.picture.markup import environment
from hazwidgets.shapes import SPACE

HEX_SIZE = 40
SMALLEST_HEX, LARGEST_HEX = 8, 1000
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Style:
    """How a map is drawn. `hex_size` is a hex's width in pixels, from its left corner to its right."""

    hex_size: float = HEX_SIZE
    grid: bool = True
    ships: bool = True
    crop: bool = False
    paper: bool = False

    def __post_init__(self) -> None:
        if not (isinstance(self.hex_size, int | float) and SMALLEST_HEX <= self.hex_size <= LARGEST_HEX):
            raise RuleError(f"A hex is from {SMALLEST_HEX} to {LARGEST_HEX:,} pixels wide.")

    def bounds(self, chart: Chart) -> geometry.Box:
        """The part of the drawing that is shown."""
        return (geometry.hex_bounds if self.crop else geometry.map_bounds)(chart.columns, chart.rows)

    def pixels(self, chart: Chart) -> tuple[int, int]:
        """The picture's width and height."""
        box, scale = self.bounds(chart), self.hex_size / 2
        return math.ceil(box.width * scale - 1e-6), math.ceil(box.height * scale - 1e-6)


def to_svg(chart: Chart, title: str, style: Style, pictures: Mapping[str, str] | None = None) -> str:
    """The whole map. `pictures` has the GM's as URLs, by key. Paper gets none, to spare its ink."""
    urls = {} if style.paper else pictures or {}
    chart = (chart if style.ships else replace(chart, tokens=(), darts=(), trails=())).showing(urls)
    (width, height), box, scale = style.pixels(chart), style.bounds(chart), style.hex_size / 2
    # The view grows to whole pixels, since stretching it to them would put the far hexes off another tool's grid.
    view = box._replace(right=box.left + width / scale, bottom=box.top + height / scale)
    size = max(0.6 if style.paper else 0.55, max(view.width, view.height) / 85 if style.paper else view.width / 90)
    backdrop = drawing.backdrop(chart, view, style.grid, stars=not style.paper)
    # On paper the grid, which is the backdrop's last layer, goes over the hazards so that their hexes can be counted.
    over = [backdrop.pop()] if style.paper and style.grid else []
    names = lettering.names(chart, view, size)
    spreads = [*backdrop, *drawing.terrain_layer(chart), *over, *lettering.leaders(names), *drawing.pieces(chart)]
    text = (
        environment()
        .get_template("map.svg")
        .render(
            title=title,
            pictures={key: urls[key] for key in chart.pictures},
            width=width,
            height=height,
            view=view,
            size=size,
            ground=paper.WHITE if style.paper else SPACE,
            ink=paper.BLACK if style.paper else None,
            spreads=paper.on_paper(spreads) if style.paper else spreads,
            numbers=[] if style.crop else lettering.numbers(chart, view, lettering.NUMERALS * size),
            names=names,
        )
    )
    return _NOT_XML.sub("", text)
