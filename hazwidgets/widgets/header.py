"""The app's top bar, and the encounter's own card: files, undo, tabs and settings."""

from typing import Any

from hazwidgets.bundled.examples import example, examples
from hazwidgets.encounter import Encounter, journal_of
from hazwidgets.files import saves
from hazwidgets.files.saves import Saved
from hazwidgets.rules.commands.setting import SETTINGS
from hazwidgets.rules.house_rules import HouseRules
from hazwidgets.rules.state import State
from hazwidgets.widgets import forms
from hazwidgets.widgets.panel import Panel
from hazwidgets.widgets.sheet import Gesture
from hazwidgets.widgets.viewport import Viewport

TABS = ("Prepare", "Play", "Planet")
_PLAIN_SETTINGS = [name for name in SETTINGS if name not in ("house_rules", "crisis_table")]


class Header(Panel):
    """Tabs, undo, files and the encounter's settings. It also puts the table's questions, whichever tab is open."""

    template, css_class = "header.html", "hw-header"

    def asks(self) -> bool:
        return True

    def context(self) -> dict[str, Any]:
        context: dict[str, Any] = {"tabs": TABS, "tab": self.desk.tab, "examples": examples()}
        if self.dialog == "settings":
            context["settings"] = forms.controls(
                State, vars(self.state), _PLAIN_SETTINGS, party_tier="its highest ship's"
            )
            context["house_rules"] = forms.controls(HouseRules, vars(self.state.house_rules), HouseRules.model_fields)
        return context

    def do_save_settings(self, gesture: Gesture) -> None:
        changes = forms.altered(self.state, forms.filled(State, gesture.form, _PLAIN_SETTINGS))
        if rules := forms.altered(
            self.state.house_rules, forms.filled(HouseRules, gesture.form, HouseRules.model_fields)
        ):
            changes["house_rules"] = rules
        if changes:
            self.fight.edit(**changes)
        self.dialog = ""

    def do_download(self, gesture: Gesture) -> None:
        self.download(self.state.title, ".json", saves.dumps(self.journal.saved()))

    def do_open(self, gesture: Gesture) -> None:
        self._become(saves.loads(gesture.uploaded_text()))

    def do_start_from(self, gesture: Gesture) -> None:
        self._become(journal_of(example(gesture.arg) if gesture.arg else Encounter()).saved())

    def _become(self, saved: Saved) -> None:
        self.desk.select_ship(None)
        self.desk.select_hazard(None)
        self.desk.viewport, self.dialog = Viewport(), ""
        self.journal.replace(saved)
        self.desk.open_tab("Prepare" if saved.state.phase == "prep" else "Play")


class Briefing(Panel):
    """The GM's notes, and the way into the fight."""

    template = "briefing.html"

    def do_play(self, gesture: Gesture) -> None:
        if self.state.phase == "prep":
            self.fight.next_phase()
        self.desk.open_tab("Play")
