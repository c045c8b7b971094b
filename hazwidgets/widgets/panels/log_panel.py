"""The log."""

from itertools import islice
from typing import Any

from hazwidgets.widgets.desk.ahead import DrawnAhead
from hazwidgets.widgets.kit.sheet import Gesture

_LATEST = 30
_IN_FULL = 2000


class LogSheet(DrawnAhead):
    """What has happened, with every roll's arithmetic; notes; and rerolling the last result."""

    template, css_class = "log.html", "hw-panel hw-log"
    _notes = 0

    def context(self) -> dict[str, Any]:
        events = list(islice(self.journal.newest_first(), _IN_FULL if self.dialog else _LATEST))
        fresh = len(self.journal.point.page.events)
        # With a key for each line, the page adds the new ones and need not lay out the rest again.
        return {"events": events, "key": id, "fresh": fresh, "latest": _LATEST, "notes": self._notes}

    def do_note(self, gesture: Gesture) -> None:
        self.fight.note(gesture.form["note"], secret=bool(gesture.arg))
        self._notes += 1
