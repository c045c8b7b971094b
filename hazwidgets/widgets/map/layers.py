"""A chart on four stacked canvases, so that a change repaints only the layer that it touches."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from hazwidgets.files import pictures
from hazwidgets.picture import drawing, lettering
from hazwidgets.picture.chart import Chart
from hazwidgets.picture.drawing import Spread
from hazwidgets.picture.geometry import Box
from hazwidgets.picture.viewport import Viewport
from hazwidgets.shapes import Label
from hazwidgets.widgets.kit.layer import Frame, Layer, one_message


def _at_hand(chart: Chart) -> Chart:
    return chart.showing([key for key in chart.pictures if pictures.fetch(key)])


class Layers:
    """The grid, the hazards, the guides and the pieces. `text` is the height of names in CSS pixels."""

    def __init__(self, text: float = 11.5) -> None:
        self.text = text
        self.size, self._ratio = (790.0, 620.0), 1.0
        self.canvases = self._grid, self._terrain, self._guides, self._pieces = [Layer(self._pixels) for _ in range(4)]
        self.names: list[Label] = []
        self.shown: tuple[Chart, Sequence[Spread]] = Chart(0, 0), ()
        """The chart last painted, and the shapes under its pieces."""
        self._numbers: list[Label] = []
        self._painted: dict[Layer, object] = {}

    @property
    def _pixels(self) -> tuple[int, int]:
        return round(self.size[0] * self._ratio), round(self.size[1] * self._ratio)

    def resize(self, window: Mapping[str, Any]) -> None:
        """Match the window's size and pixel density. A window that has just appeared is painted afresh."""
        before = self._pixels
        self.size, self._ratio = (max(50, window["width"]), max(50, window["height"])), min(2, window["ratio"])
        if self._pixels == before:
            for layer in self.canvases:
                layer.repaint()

    def view(self, columns: int, rows: int, viewport: Viewport) -> Box:
        """The part of the drawing that shows."""
        return viewport.box(columns, rows, self.size[0] / self.size[1])

    @one_message()
    def paint(
        self, chart: Chart, viewport: Viewport, under: Sequence[Spread] = (), over: Sequence[Spread] = ()
    ) -> None:
        """Show a chart, with more shapes under and over its pieces."""
        chart = _at_hand(chart)
        view, pixels = self.view(chart.columns, chart.rows, viewport), self._pixels
        size = self.text * view.width / self.size[0]
        sky = Chart(
            chart.columns,
            chart.rows,
            tuple(each for each in chart.terrain if not each.patches),
            background=chart.background,
        )
        unturned = [(each.name, each.at, each.side, each.size, each.remark, each.number) for each in chart.tokens]
        if self._differs(self._pieces, (view, size, unturned, replace(chart, tokens=(), trails=(), errands=()))):
            self.names = lettering.names(chart, view, size)
            self._numbers = lettering.numbers(chart, view, lettering.NUMERALS * size)
        if self._differs(self._grid, (view, pixels, sky, self._numbers)):
            backdrop = drawing.backdrop(sky, view)
            self._grid.paint(Frame(view, pixels, backdrop, self._numbers, lettering.NUMERALS * size, bold=False))
        if self._differs(self._terrain, (view, pixels, replace(sky, terrain=chart.terrain))):
            self._terrain.paint(Frame(view, pixels, drawing.terrain_layer(chart)))
        self._guides.paint(Frame(view, pixels, under))
        pieces = [*lettering.leaders(self.names), *drawing.pieces(chart), *over]
        self.shown = chart, under
        self._pieces.paint(Frame(view, pixels, pieces, self.names, size))

    def _differs(self, layer: Layer, subject: object) -> bool:
        differs, self._painted[layer] = self._painted.get(layer) != subject, subject
        return differs
