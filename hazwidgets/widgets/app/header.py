"""The app's top bar, and the encounter's own card: files, undo, tabs and settings."""

from typing import Any

from hazwidgets.files import pictures
from hazwidgets.picture.objectives import objectives
from hazwidgets.rules.commands.setting import SETTINGS
from hazwidgets.rules.world.house_rules import HouseRules
from hazwidgets.rules.world.state import State
from hazwidgets.widgets.app.campaign_menu import CampaignMenu
from hazwidgets.widgets.app.file_menu import FileMenu
from hazwidgets.widgets.app.lifeline import ON_BINDER
from hazwidgets.widgets.app.open_menu import OpenMenu
from hazwidgets.widgets.app.surprise_menu import SurpriseMenu
from hazwidgets.widgets.desk.panel import Panel
from hazwidgets.widgets.kit import forms
from hazwidgets.widgets.kit.sheet import Gesture
from hazwidgets.widgets.panels.pages_part import PagesPart

TABS = ("Prepare", "Story", "Play", "Planet", "Share")
_SET_ELSEWHERE = ("house_rules", "crisis_table", "read_aloud", "background", "outlines")
_PLAIN_SETTINGS = [name for name in SETTINGS if name not in _SET_ELSEWHERE]


class Header(Panel):
    """Tabs, undo, files and the encounter's settings. It also puts the table's questions, whichever tab is open."""

    template, css_class = "header.html", "hw-header"
    parts = (FileMenu, OpenMenu, SurpriseMenu, CampaignMenu, PagesPart)
    _background = ""
    """The one in the settings' form, until that is saved."""

    def close(self) -> None:
        if hasattr(self, "_parts") and getattr(self.desk.on_forecast, "__self__", None) in self._parts:
            self.desk.on_forecast = None
        super().close()

    def asks(self) -> bool:
        return True

    def context(self) -> dict[str, Any]:
        context = {**super().context(), "tabs": TABS, "tab": self.desk.tab, "on_binder": ON_BINDER}
        context["objectives"] = objectives(self.state.beats, self.journal.battle, for_players=False)
        if self.dialog == "settings":
            context["settings"] = forms.controls(
                State, vars(self.state), _PLAIN_SETTINGS, party_tier="its highest ship's"
            )
            context["background"] = forms.Chosen(self._background)
            context["house_rules"] = forms.controls(HouseRules, vars(self.state.house_rules), HouseRules.model_fields)
        return context

    def do_open_screen(self, gesture: Gesture) -> None:
        if self.desk.broadcast:
            self.desk.broadcast.start()

    def do_dialog(self, gesture: Gesture) -> None:
        super().do_dialog(gesture)
        self._background = self.state.background

    def do_choose_background(self, gesture: Gesture) -> None:
        self._background = pictures.key_for(gesture.upload, pictures.BACKGROUND)

    def do_drop_background(self, gesture: Gesture) -> None:
        self._background = ""

    def do_save_settings(self, gesture: Gesture) -> None:
        changes = forms.altered(self.state, forms.filled(State, gesture.form, _PLAIN_SETTINGS))
        if rules := forms.altered(
            self.state.house_rules, forms.filled(HouseRules, gesture.form, HouseRules.model_fields)
        ):
            changes["house_rules"] = rules
        if self._background != self.state.background:
            changes["background"] = self._background
        if changes:
            self.fight.edit(**changes)
        self.dialog = ""


class Briefing(Panel):
    """The GM's notes, and the way into the fight."""

    template, css_class = "briefing.html", "hw-panel hw-briefing"

    def do_play(self, gesture: Gesture) -> None:
        if self.state.phase == "prep":
            self.fight.next_phase()
        self.desk.open_tab("Play")
