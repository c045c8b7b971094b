"""Starting, opening and downloading encounters."""

from itertools import islice
from typing import Any

from hazwidgets.bundled.examples import example, examples
from hazwidgets.encounter import Encounter, autosave_of, journal_of
from hazwidgets.errors import FileError
from hazwidgets.files import autosaves, saves
from hazwidgets.widgets.panel import Panel
from hazwidgets.widgets.sheet import Gesture

_LISTED = 12


class FileMenu(Panel):
    """New, Open and Download, the recent encounters, and how autosave is faring."""

    def context(self) -> dict[str, Any]:
        return {
            **super().context(),
            "autosave": autosave_of(self.fight),
            "examples": examples(),
            "recent": list(islice(autosaves.recent(), _LISTED)) if self.dialog == "open" else [],
        }

    def do_download(self, gesture: Gesture) -> None:
        self.download(self.state.title, ".json", saves.dumps(self.journal.saved()))

    def do_open(self, gesture: Gesture) -> None:
        self.become(saves.loads(gesture.uploaded_text()))

    def do_open_recent(self, gesture: Gesture) -> None:
        kept, autosave = next(autosaves.recent(gesture.arg), None), autosave_of(self.fight)
        if kept is None:
            raise FileError("That autosave is no longer there.")
        self.become(kept.saved)
        if autosave:
            autosave.go_on_with(kept)

    def do_start_from(self, gesture: Gesture) -> None:
        self.become(journal_of(example(gesture.arg) if gesture.arg else Encounter()).saved())

    def do_dismiss_notice(self, gesture: Gesture) -> None:
        if autosave := autosave_of(self.fight):
            autosave.notice = ""
