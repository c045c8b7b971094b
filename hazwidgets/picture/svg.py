"""A chart as SVG."""

from hazwidgets.picture import drawing, geometry, lettering
from hazwidgets.picture.chart import Chart
from hazwidgets.picture.markup import environment
from hazwidgets.shapes import SPACE

HEX_SIZE = 40


def to_svg(chart: Chart, title: str, hex_size: int = HEX_SIZE) -> str:
    """The whole map, with hexes `hex_size` pixels from corner to corner."""
    view = geometry.map_bounds(chart.columns, chart.rows)
    size = max(0.55, view.width / 90)
    return (
        environment()
        .get_template("map.svg")
        .render(
            title=title,
            view=view,
            scale=hex_size / 2,
            size=size,
            paper=SPACE,
            spreads=[*drawing.backdrop(chart, view), *drawing.terrain_layer(chart), *drawing.pieces(chart)],
            numbers=lettering.numbers(chart, view, size),
            names=lettering.names(chart, view, size),
        )
    )
