"""The players' screen, and their map alone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ipywidgets import Widget

from hazwidgets.picture import geometry
from hazwidgets.picture.chart import Chart
from hazwidgets.picture.drawing import SIDE_COLORS, Spread
from hazwidgets.picture.framing import framed
from hazwidgets.picture.player_view import KnownPlanet, PlayerView, Route
from hazwidgets.picture.reports import MOST_REPORTS
from hazwidgets.picture.viewport import Viewport
from hazwidgets.rules.base.hexes import Hex
from hazwidgets.rules.world.planets.world import Planet
from hazwidgets.widgets.desk.broadcast import view_from
from hazwidgets.widgets.desk.desk import Desk
from hazwidgets.widgets.kit.sheet import Gesture, Sheet, callback_complaint, script
from hazwidgets.widgets.map import guides
from hazwidgets.widgets.map.layers import Layers
from hazwidgets.widgets.map.projector import Projector


class Display(Sheet):
    """Draws a player view, which is all that it is ever given."""

    template, css_class = "screen.html", "hw-display"
    _esm = script("painter", "stage", "effects", "names", "motion")
    letters_across, glides = 54, True

    def __init__(self, message: str = "", view: PlayerView | None = None) -> None:
        self.layers, self.message, self.view = Layers(), message, view
        self._viewport: Viewport | None = None
        self._projector = Projector(self.layers, self.send, self.glides)
        super().__init__(_dom_classes=[self.css_class])

    @property
    def stack(self) -> list[Widget]:
        """It, over its canvases."""
        return [*self.layers.canvases, self]

    def present(self, view: PlayerView) -> None:
        """Show a view. Until the first, it shows its message."""
        if view != self.view:
            self.view = view
            self.redraw()

    def context(self) -> dict[str, Any]:
        view, box = self.view, geometry.Box(0, 0, 1, 1)
        if view:
            self._viewport = viewport = self._look_at(view)
            box = self.layers.view(view.chart.columns, view.chart.rows, viewport)
            self.layers.text = max(9, self.layers.size[0] / self.letters_across)
            with self._projector.showing(view.chart, viewport, view.happening):
                self.layers.paint(view.chart, viewport, _route_guides(view.route, view.chart) if view.route else ())
        return {"view": view, "message": self.message, "box": box, "most_reports": MOST_REPORTS, "portrait": _portrait}

    def _look_at(self, view: PlayerView) -> Viewport:
        """Where the GM points it; or else at the whole map until the fight starts, and then at the action."""
        if view.viewport or not view.round:
            return view.viewport or Viewport()
        width, height = self.layers.size
        flown = [at for each in view.happening.events if each.route and each.start for at in (each.start, *each.route)]
        return framed(view.chart, width / height, self._viewport, [*flown, *(view.route.hexes if view.route else ())])

    def do_resize(self, gesture: Gesture) -> None:
        self.layers.resize(gesture.form)
        self._viewport = None
        self._projector.forget()
        self.redraw()


def _route_guides(route: Route, chart: Chart) -> list[Spread]:
    token = next(each for each in chart.tokens if each.name == route.ship)
    reach = guides.tinted(route.reach, SIDE_COLORS[token.side], 0.16)
    return [reach, *guides.route(token, route.hexes, route.facing, route.risky_hexes, firm=True)]


def _portrait(planet: KnownPlanet) -> str:
    """A trait that is not known is drawn as the mildest."""
    from hazwidgets.picture.portrait import portrait  # slow to import, and seldom needed

    return portrait(Planet.model_validate({**planet.traits, "terrain": planet.terrain}), 640)


class PlayersSheet(Display):
    """A display that follows an encounter in this kernel."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._shown = desk, True
        super().__init__(view=self._seen())
        desk.watch(self._follow)

    def show(self, shown: bool) -> None:
        """Start or stop following the encounter."""
        if shown != self._shown:
            self._projector.forget()
        self._shown = shown
        self._follow()

    def _follow(self) -> None:
        if self._shown:
            self.present(self._seen())

    def _seen(self) -> PlayerView:
        return view_from(self._desk)

    def close(self) -> None:
        if hasattr(self, "_desk"):
            self._desk.unwatch(self._follow)
        super().close()


class PlayersMap(PlayersSheet):
    """Only the map, which reports the hexes that are clicked."""

    template, css_class = "players_map.html", "hw-surface"
    _esm = script("painter", "stage", "hexes", "clicks", "effects", "names", "motion")
    letters_across, glides = 70, False

    def __init__(self, desk: Desk, clicked: Callable[[Hex], None]) -> None:
        self._clicked = clicked
        super().__init__(desk)

    def _seen(self) -> PlayerView:
        return super()._seen().model_copy(update={"viewport": self._desk.viewport})

    def do_click(self, gesture: Gesture) -> None:
        column, row = gesture.form["at"]
        if self._desk.journal.state.contains(at := (column, row)):
            self._desk.hex, self.message = at, ""
            with self.calling_back():
                self._desk.changed()
                self._clicked(at)

    @contextmanager
    def calling_back(self) -> Iterator[None]:
        """Show what a user's own callback raises."""
        try:
            yield
        except Exception as error:
            self.message = callback_complaint(error)
        self.redraw()

    def do_dismiss(self, gesture: Gesture) -> None:
        self.message = ""
        self.redraw()
