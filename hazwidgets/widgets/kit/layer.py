"""One layer of the map on an ipycanvas, with every workaround that ipycanvas needs."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import NamedTuple

import numpy as np
from ipycanvas import Canvas
from ipycanvas.canvas import _CANVAS_MANAGER, COMMANDS
from ipycanvas.utils import commands_to_buffer
from ipywidgets import Image
from numpy.typing import NDArray

from hazwidgets.files import pictures
from hazwidgets.picture.drawing import Spread
from hazwidgets.picture.geometry import Box
from hazwidgets.picture.lettering import box_of, width_of
from hazwidgets.shapes import SPACE, Circle, Figure, Ink, Label, Polygon, Sprite, pixels_of
from hazwidgets.widgets.kit.answer import post
from hazwidgets.widgets.kit.closing import close_whole

_FONT = "-apple-system, 'Segoe UI', Helvetica, Arial, sans-serif"
_OVERHANG = 3
_MOST_PATCHES = 12


class Frame(NamedTuple):
    """Everything that a layer shows. `text_size` is in the drawing's units."""

    view: Box
    pixels: tuple[int, int]
    spreads: Sequence[Spread]
    labels: Sequence[Label] = ()
    text_size: float = 1
    bold: bool = True


def _finite(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """One NaN, like one negative radius, would freeze every canvas."""
    return np.where(np.isfinite(values), values, 0)


class _Run(NamedTuple):
    """Figures of one type and ink, as arrays. `sizes` has each circle's radius, or each path's number of points."""

    kind: type[Figure]
    ink: Ink
    points: NDArray[np.float64]
    sizes: tuple[float, ...]


class _Prepared(NamedTuple):
    """A spread, ready to send, and the part of the drawing that it can touch."""

    spread: Spread
    runs: list[_Run]
    spots: NDArray[np.float64]
    box: Box


def _prepare(spread: Spread) -> _Prepared:
    runs, corners = [], []
    for (kind, ink), run in groupby(spread.figures, lambda figure: (type(figure), figure.ink)):
        figures = list(run)
        circles = [each for each in figures if isinstance(each, Circle)]
        paths = [each.points for each in figures if not isinstance(each, Circle) and len(each.points) > 1]
        if points := [each.centre for each in circles] or [point for path in paths for point in path]:
            radii = tuple(_finite(np.array([each.radius for each in circles], dtype=float)).clip(0).tolist())
            runs.append(_Run(kind, ink, at := _finite(np.array(points, dtype=float)), radii or tuple(map(len, paths))))
            margin = ink.width / 2 + max(radii, default=0)
            corners += [at - margin, at + margin]
    if spread.sprite:
        corners.append(np.array([[-0.5, -0.5], [0.5, 0.5]]) * math.hypot(spread.sprite.width, spread.sprite.height))
    spots = np.array(spread.at, dtype=float).reshape(-1, 2)
    if not (len(spots) and corners):
        return _Prepared(spread, runs, spots, Box(0, 0, 0, 0))
    every = np.concatenate(corners)
    low, high = every.min(0) + spots.min(0), every.max(0) + spots.max(0)
    return _Prepared(spread, runs, spots, Box(*low.tolist(), *high.tolist()))


def _grown(box: Box, by: float) -> Box:
    return Box(box.left - by, box.top - by, box.right + by, box.bottom + by)


def _label_box(label: Label, frame: Frame) -> Box:
    return _grown(box_of(label, frame.text_size), frame.text_size / 4)


@contextmanager
def one_message() -> Iterator[None]:
    """Send all that is drawn in the block, on any canvas, when the outermost such block ends."""
    manager = _CANVAS_MANAGER
    if manager._caching:
        yield
        return
    try:  # hold_canvas would send it by itself, and after an exception keep half a frame in its cache
        manager._caching = True
        yield
        if manager._commands_cache:
            metadata, commands = commands_to_buffer(manager._commands_cache)
            post(manager, metadata, [commands, *manager._buffers_cache])
    finally:
        manager._caching, manager._commands_cache, manager._buffers_cache = False, [], []


class Layer(Canvas):
    """Paints a frame with numpy batch calls. Where little has changed since the last, it repaints only that."""

    def __init__(self, pixels: tuple[int, int]) -> None:
        super().__init__(width=pixels[0], height=pixels[1], _dom_classes=["hw-layer"])
        self._frame: Frame | None = None
        self._ready = False
        self._images: dict[str, Image] = {}
        self._parts: list[_Prepared] = []
        self._pen: dict[str, object] = {}
        self.on_client_ready(self._on_ready)

    def _on_ready(self) -> None:
        # Whatever was drawn before the page was ready, or before it was reloaded, is lost.
        self._ready = True
        self.repaint()

    def paint(self, frame: Frame) -> None:
        """Show a frame."""
        if frame == (before := self._frame):
            return
        old = {part.spread.at: part for part in self._parts if part.spread.culled}
        by_figures = {id(part.spread.figures): part for part in self._parts}
        parts = []
        for spread in frame.spreads:
            known = (by_figures.get(id(spread.figures)), old.get(spread.at))
            parts.append(next((part for part in known if part and part.spread == spread), None) or _prepare(spread))
        patches = self._patches(before, frame, parts) if before else None
        self._frame, self._parts = frame, parts
        self.repaint(patches)

    def _patches(self, before: Frame, frame: Frame, parts: list[_Prepared]) -> list[Box] | None:
        """Where two frames differ, or None if the whole must be painted."""
        if before._replace(spreads=(), labels=()) != frame._replace(spreads=(), labels=()):
            return None
        was, now = [id(part) for part in self._parts], [id(part) for part in parts]
        kept = set(was) & set(now)
        if [each for each in was if each in kept] != [each for each in now if each in kept]:
            return None
        boxes = [part.box for part in (*self._parts, *parts) if id(part) not in kept and part.box.width]
        boxes += [_label_box(label, frame) for label in set(before.labels) ^ set(frame.labels)]
        return boxes if kept and len(boxes) <= _MOST_PATCHES else None

    def repaint(self, patches: list[Box] | None = None) -> None:
        """Send the frame again, or only some patches of it."""
        frame = self._frame
        if frame is None or not self._ready or patches == []:
            return
        with self.hold_sync():
            self.width, self.height = frame.pixels
        pixel = frame.view.width / frame.pixels[0]
        with one_message():
            # A reloaded page has forgotten which canvas is selected, while the kernel's one manager has not.
            _CANVAS_MANAGER._current_canvas = None
            self._pen.clear()
            self.save()
            if patches:
                self._clip(frame, [_grown(box, 2 * pixel) for box in patches])
            self.clear()
            self._set("line_join", "round")
            self._set("line_cap", "round")
            touched = [_grown(box, 5 * pixel) for box in patches or [frame.view]]
            for part in self._parts:
                if any(map(part.box.overlaps, touched)):
                    self._part(frame, part)
            self._labels(frame, [each for each in frame.labels if any(map(_label_box(each, frame).overlaps, touched))])
            self.restore()

    def _clip(self, frame: Frame, boxes: list[Box]) -> None:
        """To whole pixels, since a pixel that is half cleared would leave a seam."""
        view, scale = frame.view, frame.pixels[0] / frame.view.width
        self.begin_path()
        for box in boxes:
            left, top = math.floor((box.left - view.left) * scale), math.floor((box.top - view.top) * scale)
            self.rect(left, top, math.ceil(box.width * scale) + 1, math.ceil(box.height * scale) + 1)
        self.clip()

    def _part(self, frame: Frame, part: _Prepared) -> None:
        view, scale = frame.view, frame.pixels[0] / frame.view.width
        spots = part.spots - (view.left, view.top)
        if part.spread.culled and len(spots) > 1:
            spots = spots[((spots > -_OVERHANG) & (spots < (view.width + _OVERHANG, view.height + _OVERHANG))).all(1)]
        for run in part.runs if len(spots) else ():
            self._batch(run, spots, scale)
        if sprite := part.spread.sprite:
            for x, y in (spots * scale).tolist():
                self._sprite(sprite, x, y, scale)

    def _sprite(self, sprite: Sprite, x: float, y: float, scale: float) -> None:
        """A picture goes to the page once, as a widget that later frames refer to."""
        if sprite.picture not in self._images:
            self._images[sprite.picture] = Image(value=pictures.fetch(sprite.picture) or b"", format="webp")
        (across, down), width, height = pixels_of(sprite.picture), sprite.width * scale, sprite.height * scale
        grow = max(width / across, height / down)
        self._set("global_alpha", float(sprite.opacity))
        self.save()
        self.translate(x, y)
        self.rotate(math.radians(sprite.degrees))
        self.begin_path()
        self.rect(-width / 2, -height / 2, width, height)
        self.clip()
        self.draw_image(self._images[sprite.picture], -across * grow / 2, -down * grow / 2, across * grow, down * grow)
        self.restore()

    def close(self) -> None:
        for image in getattr(self, "_images", {}).values():
            close_whole(image)
        self._images = {}
        super().close()

    def _batch(self, run: _Run, spots: NDArray[np.float64], scale: float) -> None:
        """Each array is a part of the message, and costs far more than a number."""
        ink, points = run.ink, ((spots[:, None] + run.points).reshape(-1, 2) * scale).astype(np.float32)
        self._take_up(ink, scale)
        arguments: tuple[object, ...]
        if run.kind is Circle and len(points) == 1:
            # Given three numbers, the batch call would draw for ever.
            arguments = *points[0].tolist(), run.sizes[0] * scale
            fill, stroke = self.fill_circle, self.stroke_circle
        elif run.kind is Circle:
            radii = np.array(run.sizes, dtype=np.float32) * np.float32(scale)
            arguments = *points.T, np.tile(radii, len(spots)) if len(set(run.sizes)) > 1 else float(radii[0])
            fill, stroke = self.fill_circles, self.stroke_circles
        else:
            if min(run.sizes) == max(run.sizes) > 2:
                arguments = (points.reshape(-1, int(run.sizes[0]), 2),)
            else:
                arguments = points, np.array(run.sizes * len(spots), dtype=np.int32)
            fill, stroke = (
                self.fill_polygons,
                self.stroke_polygons if run.kind is Polygon else self.stroke_line_segments,
            )
        if ink.fill:
            fill(*arguments)
        if ink.stroke:
            stroke(*arguments)

    def _take_up(self, ink: Ink, scale: float) -> None:
        # A numpy scalar would break this frame and the next, hence the casts.
        self._set("global_alpha", float(ink.opacity))
        if ink.fill:
            self._set("fill_style", ink.fill)
        if ink.stroke:
            self._set("stroke_style", ink.stroke)
            self._set("line_width", float(max(0.6, ink.width * scale)))
            self._set("dash", [float(0.2 * scale), float(0.16 * scale)] if ink.dashed else [])

    def _set(self, name: str, value: object) -> None:
        """Change the pen, unless this frame has already set it so."""
        if self._pen.get(name) != value:
            self._pen[name] = value
            if name == "dash":
                self.set_line_dash(value)
            else:  # as its trait would, without the validation and the observers
                _CANVAS_MANAGER.send_command(self, [COMMANDS["set"], [self.ATTRS[name], value]])

    def _labels(self, frame: Frame, shown: list[Label]) -> None:
        if not shown:
            return
        view, scale = frame.view, frame.pixels[0] / frame.view.width
        self._take_up(Ink(stroke=SPACE, width=frame.text_size / 3.5), scale)
        self._set("font", f"{600 if frame.bold else 400} {frame.text_size * scale:.1f}px {_FONT}")
        self._set("text_align", "center")
        self._set("text_baseline", "middle")
        for color, labels in groupby(shown, lambda label: label.color):
            self._set("fill_style", color)
            for label in labels:
                x, y = float((label.centre[0] - view.left) * scale), float((label.centre[1] - view.top) * scale)
                widest = float(width_of(label.text, frame.text_size) * scale)  # whatever font the browser has
                if frame.bold:
                    self.stroke_text(label.text, x, y, widest)
                self.fill_text(label.text, x, y, widest)
