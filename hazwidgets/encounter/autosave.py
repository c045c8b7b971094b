"""Keeps an encounter on disk after every change."""

import warnings
from pathlib import Path
from typing import NamedTuple

from pydantic_core import to_json

from hazwidgets.errors import FileError
from hazwidgets.files import autosaves, saves
from hazwidgets.files.autosaves import Kept
from hazwidgets.journal import Journal, Page


class _Place(NamedTuple):
    key: str
    path: Path | None = None


class Autosave:
    """Each encounter that a journal becomes gets a file of its own, so starting another discards nothing."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._places: dict[object, _Place] = {}
        self._lines: list[tuple[Page, bytes]] = []
        self._line_of: dict[int, int] = {}
        self._maps_json: tuple[object, bytes] = None, b""
        self._written: object = None
        self.problem = ""
        """Why the last save failed, until one succeeds."""
        self.notice = ""
        journal.observe(self.save, last=True)

    @property
    def key(self) -> str:
        """What finds this encounter's autosave again."""
        return self._places.setdefault(self._journal.point.story, _Place(autosaves.new_key())).key

    def start_from(self, origin: str) -> None:
        """Mark the present encounter as played from some file or link. Nothing is written until it changes."""
        self._places[self._journal.point.story] = _Place(autosaves.new_key(origin))

    def go_on_with(self, kept: Kept) -> None:
        """Have the present encounter carry on an autosave."""
        self._places[self._journal.point.story] = _Place(kept.key, kept.path)

    def save(self) -> None:
        """Write the encounter as it stands."""
        journal, shown = self._journal, (self.problem, self.notice, self.key)
        moment = journal.point.packed, journal.point.story, journal.pending
        if moment == self._written:
            return
        key, path = self.key, self._places[journal.point.story].path
        try:
            if path and autosaves.is_gone(path):
                key = autosaves.new_key(key)
                self.notice = "Another tab has also changed this encounter. Each now has its own copy, under Open."
            data = saves.assemble(journal.point.snapshot, journal.saved_pending(), self._log(), self._maps())
            self._places[journal.point.story] = _Place(key, autosaves.write(key, journal.state.title, data, path))
            self._written, self.problem = moment, ""
        except FileError as error:
            self.problem = f"Autosave is failing: {str(error).rpartition(': ')[2]} Download the encounter to keep it."
        if (self.problem, self.notice, self.key) != shown and not journal.tell_observers() and self.problem:
            warnings.warn(self.problem, stacklevel=1)

    def _maps(self) -> bytes:
        """The JSON of the rounds' maps, which change once a round."""
        if self._maps_json[0] is not (maps := self._journal.point.maps):
            self._maps_json = maps, to_json(maps)
        return self._maps_json[1]

    def _log(self) -> list[bytes]:
        """The log's JSON, a piece for each command. Only new pieces are worked out, so a long log costs little."""
        fresh, kept = [], 0
        for page in self._journal.pages():
            if id(page) in self._line_of:
                kept = self._line_of[id(page)] + 1
                break
            fresh.append(page)
        while len(self._lines) > kept:
            del self._line_of[id(self._lines.pop()[0])]
        for page in reversed(fresh):
            self._line_of[id(page)] = len(self._lines)
            self._lines.append((page, saves.log_piece(page.events)))
        return [line for _, line in self._lines if line]
