"""Drawing a panel for the next phase while the table thinks."""

from collections.abc import Iterator

from hazwidgets.widgets.desk.panel import Panel

_SECONDS_BEFORE = 0.07  # the map goes first
_UNSEEN = ("journal", "actor")
"""What differs between a desk and its copy. The actor matters only to an error or a question."""


class DrawnAhead(Panel):
    """A panel of the app's Play tab. It must draw from its desk and its own attributes alone, and change nothing."""

    _ahead: tuple[object, str] | None = None

    def _situation(self) -> object:
        seen = {name: value for name, value in vars(self.desk).items() if name[0] != "_" and name not in _UNSEEN}
        return self.journal.point, self.subjects(), self.dialog, seen

    def drawn(self) -> str:
        ahead, self._ahead = self._ahead, None
        if self.in_app and self.state.round:
            self._idle.start(self._when_idle())
        return ahead[1] if ahead and ahead[0] == self._situation() else super().drawn()

    def _when_idle(self) -> Iterator[float]:
        yield _SECONDS_BEFORE
        self.draw_ahead()

    def draw_ahead(self) -> None:
        """Keep its HTML for the next redraw, which uses it if the phase has ended and nothing else has changed."""
        with (desk := self.desk).journal.lock:
            if self._shown and not self.dialog and (ahead := desk.ahead()):
                try:
                    self.desk = ahead
                    self._ahead = self._situation(), super().drawn()
                finally:
                    self.desk = desk

    def show(self, shown: bool) -> None:
        self._ahead = None
        super().show(shown)
