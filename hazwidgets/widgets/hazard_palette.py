"""The hazard palette, and the list of what is on the map."""

from functools import cache
from typing import Any

from hazwidgets.encounter import Encounter
from hazwidgets.hazards import KINDS
from hazwidgets.hazards.settings import FAMILIES
from hazwidgets.picture.chart import icon_of
from hazwidgets.rules.hazard import Hazard, read_hazard
from hazwidgets.rules.names import fold
from hazwidgets.widgets import forms
from hazwidgets.widgets.forms import Control
from hazwidgets.widgets.panel import Panel
from hazwidgets.widgets.sheet import Gesture

_OPEN_AT_FIRST = 9
_MAIN_SETTINGS = 3


def settings_form(hazard: Hazard, tier: float) -> list[Control]:
    """A kind's own settings and then those that every kind has. A blank one shows what the book gives."""
    names = sorted(hazard.settings(), key=lambda name: name in Hazard.model_fields)
    blank = [name for name in names if getattr(hazard, name) is None and hasattr(hazard, f"{name}_at")]
    by_tier = {name: f"by tier: {getattr(hazard, f'{name}_at')(tier)}" for name in blank}
    return forms.controls(type(hazard), {**vars(hazard), "color": hazard.ink}, names, name=hazard.title, **by_tier)


class PlacedHazards(Panel):
    """What is on the map, with its numbers for the party."""

    template = "placed.html"

    def context(self) -> dict[str, Any]:
        return {"icon_of": icon_of, "battle": self.journal.battle}

    def do_select_hazard(self, gesture: Gesture) -> None:
        self.desk.select_hazard(int(gesture.arg))

    def do_marker(self, gesture: Gesture) -> None:
        marker = self.state.marker(gesture.arg)
        self.fight.place_marker(marker.name, marker.position, hidden=not marker.hidden)

    def do_remove_marker(self, gesture: Gesture) -> None:
        self.fight.remove_marker(gesture.arg)


class HazardPalette(PlacedHazards):
    """Every kind of hazard, with its source, its settings, and its DC and dice for the party's tier."""

    template = "palette.html"

    def __init__(self, fight: Encounter) -> None:
        self._search = ""
        self._family = ""
        super().__init__(fight)

    def _choices(self) -> dict[str, Hazard]:
        """Each tile's hazard, by the key that its button sends."""
        return {kind: _example(cls) for kind, cls in KINDS.items()}

    def _families(self) -> dict[str, dict[str, Hazard]]:
        wanted = fold(self._search) if self._search.strip() else ""
        families: dict[str, dict[str, Hazard]] = {family: {} for family in FAMILIES}
        for key, hazard in self._choices().items():
            if wanted in fold(f"{hazard.label} {hazard.family} {type(hazard).__doc__} {hazard.kind}"):
                families.setdefault(hazard.family, {})[key] = hazard
        return {family: tiles for family, tiles in families.items() if tiles}

    def context(self) -> dict[str, Any]:
        families, hazard = self._families(), self.desk.hazard or self.desk.brush
        few = sum(map(len, families.values())) <= _OPEN_AT_FIRST
        form = settings_form(hazard, self.state.tier) if hazard else []
        main = [each for each in form if each.name not in Hazard.model_fields][:_MAIN_SETTINGS]
        main += [each for each in form if each.name == "hidden"]
        return {
            **super().context(),
            "count": len(KINDS),
            "search": self._search,
            "families": families,
            "opened": list(families) if few or self._search else [self._family or next(iter(families))],
            "hazard": hazard,
            "placed": self.desk.hazard is not None,
            "main": main,
            "more": [each for each in form if each not in main],
        }

    def do_search(self, gesture: Gesture) -> None:
        self._search = gesture.form["search"]

    def do_family(self, gesture: Gesture) -> None:
        self._family = gesture.arg

    def do_pick(self, gesture: Gesture) -> None:
        self.desk.select_hazard(None)
        self.desk.brush = read_hazard(self._choices()[gesture.arg])
        self.desk.tool = "select" if self.desk.brush.placement == "map" else "paint"

    def _settings(self, hazard: Hazard, gesture: Gesture) -> dict[str, Any]:
        values = forms.filled(type(hazard), gesture.form, hazard.settings())
        if values.get("color") == hazard.ink:
            del values["color"]
        return forms.altered(hazard, values)

    def do_set(self, gesture: Gesture) -> None:
        if placed := self.desk.hazard:
            if changes := self._settings(placed, gesture):
                self.fight.edit_hazard(placed.label, **changes)
        elif brush := self.desk.brush:
            self.desk.brush = brush.changed(self._settings(brush, gesture))

    def do_paint(self, gesture: Gesture) -> None:
        """Take up the brush, or for a hazard on the map go on painting more of it."""
        self.do_set(gesture)
        if placed := self.desk.hazard:
            self.desk.select_hazard(None)
            self.desk.brush = type(placed).model_validate(placed.model_dump(include=set(placed.settings())))
        self.desk.tool = "paint"

    def do_scatter(self, gesture: Gesture) -> None:
        self.do_set(gesture)
        if self.desk.brush:
            self.fight.scatter(self.desk.brush)

    def do_fill_map(self, gesture: Gesture) -> None:
        self.do_set(gesture)
        if self.desk.brush:
            self.fight.add_hazard(self.desk.brush)
            self.desk.select_hazard(self.state.hazards[-1].id)

    def do_remove(self, gesture: Gesture) -> None:
        if self.desk.hazard:
            self.fight.remove_hazard(self.desk.hazard.label)

    def do_put_away(self, gesture: Gesture) -> None:
        self.desk.select_hazard(None)


@cache
def _example(kind: type[Hazard]) -> Hazard:
    return kind()
