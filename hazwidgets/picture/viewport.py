"""Which part of the map is in view."""

from dataclasses import dataclass

from hazwidgets.picture import geometry
from hazwidgets.picture.geometry import Box
from hazwidgets.shapes import Point

_CLOSEST = 10


@dataclass(frozen=True, slots=True)
class Viewport:
    """A zoom, where 1 fits the whole map, and the point in the middle."""

    zoom: float = 1
    middle: Point = (0, 0)

    def box(self, columns: int, rows: int, aspect: float) -> Box:
        """The part of the drawing that fills a window of that shape. It never strays from the map."""
        whole = geometry.map_bounds(columns, rows)
        width = max(whole.width, whole.height * aspect) / self.zoom
        left = _kept_within(self.middle[0], width, whole.left, whole.right)
        top = _kept_within(self.middle[1], width / aspect, whole.top, whole.bottom)
        return Box(left, top, left + width, top + width / aspect)

    def zoomed(self, view: Box, factor: float, about: Point) -> "Viewport":
        """Closer or further, keeping still the point at those fractions of the window."""
        zoom = max(1, min(self.zoom * factor, self.zoom * view.width / _CLOSEST))
        shrink = 1 - self.zoom / zoom
        x = view.left + view.width * (0.5 + shrink * (about[0] - 0.5))
        return Viewport(zoom, (x, view.top + view.height * (0.5 + shrink * (about[1] - 0.5))))

    def panned(self, view: Box, by: Point) -> "Viewport":
        """Dragged by those fractions of the window."""
        return Viewport(self.zoom, (view.left + view.width * (0.5 - by[0]), view.top + view.height * (0.5 - by[1])))


def _kept_within(middle: float, span: float, low: float, high: float) -> float:
    if span >= high - low:
        return (low + high - span) / 2
    return min(max(middle - span / 2, low), high - span)
