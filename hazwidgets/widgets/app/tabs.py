"""Every widget laid out as one page."""

from collections.abc import Callable

from ipywidgets import Box, Widget

from hazwidgets.encounter import Encounter
from hazwidgets.rules.base.hexes import Hex
from hazwidgets.widgets.app.header import Briefing, Header
from hazwidgets.widgets.desk.desk import desk_of
from hazwidgets.widgets.desk.panel import Panel
from hazwidgets.widgets.kit.closing import close_whole
from hazwidgets.widgets.kit.sheet import BORROWING
from hazwidgets.widgets.map.display import PlayersSheet
from hazwidgets.widgets.map.surface import Surface

_Part = Panel | PlayersSheet


def _layout(tab: str) -> dict[str, tuple[type[_Part], ...]]:
    """A tab's panels by the place that they take, imported when it is first opened. With a "whole" it has no map."""
    if tab == "Play":
        from hazwidgets.widgets.panels import crisis_roller, log_panel, ship_panel, turn_panel

        right = ship_panel.ShipSheet, crisis_roller.CrisisSheet
        # The log is first, as the one that every step changes.
        return {"below": (log_panel.LogSheet,), "left": (turn_panel.TurnSheet,), "right": right}
    if tab == "Planet":
        from hazwidgets.widgets.panels import planet_generator

        return {"whole": (planet_generator.PlanetSheet,)}
    if tab == "Share":
        from hazwidgets.widgets.panels import secrets_panel, share_panel

        return {"whole": (secrets_panel.SecretsSheet, PlayersSheet, share_panel.ShareSheet)}
    from hazwidgets.widgets.panels import forecast_panel, hazard_palette

    below, foot = (hazard_palette.PlacedHazards,), (forecast_panel.ForecastSheet, Briefing)
    if tab == "Story":
        from hazwidgets.widgets.panels import orders_panel, story_panel

        return {"left": (story_panel.StorySheet,), "below": below, "right": (orders_panel.OrdersSheet, *foot)}
    from hazwidgets.widgets.panels import ship_list

    return {"left": (hazard_palette.PaletteSheet,), "below": below, "right": (ship_list.ShipList, *foot)}


class Tabs(Box):
    """The header, the map, and the boxes that hold the open tab's panels."""

    def __init__(self, fight: Encounter, clicked: Callable[[Hex], None]) -> None:
        self._fight, self._desk, self._tab = fight, desk_of(fight), ""
        self._desk.open_tab("Prepare" if fight.phase == "prep" else "Play")
        canvas = Box(Surface(fight, clicked, in_app=True, _css="").stack, _dom_classes=["hw-map"])
        self._built: dict[type[_Part], tuple[_Part, Widget]] = {}
        self._boxes = {place: Box(_dom_classes=[f"hw-{place}"]) for place in ("left", "below", "right", "whole")}
        self.header = Header(fight, in_app=True)
        self._lay_out()
        self._desk.watch(self._lay_out, first=True)
        left, *others = self._boxes.values()
        super().__init__([self.header, left, canvas, *others], _dom_classes=["hw-app"])

    def _widget(self, kind: type[_Part]) -> Widget:
        """A tab's panels are built when it is first opened."""
        if kind not in self._built:
            if issubclass(kind, Panel):
                self._built[kind] = (panel := kind(self._fight, in_app=True, **BORROWING)), panel
            else:
                self._built[kind] = (screen := kind(self._desk)), Box(screen.stack, _dom_classes=["hw-screen"])
        return self._built[kind][1]

    def _lay_out(self) -> None:
        if self._tab == self._desk.tab:
            return
        self._tab, layout = self._desk.tab, _layout(self._desk.tab)
        placed = {place: [self._widget(kind) for kind in kinds] for place, kinds in layout.items()}
        for place, box in self._boxes.items():
            box.children = placed.get(place, [])
        for kind, (panel, _) in self._built.items():
            panel.show(any(kind in kinds for kinds in layout.values()))

    def close(self) -> None:
        """Close every tab's panels."""
        self._desk.unwatch(self._lay_out)
        for _, widget in self._built.values():
            close_whole(widget)
        super().close()
