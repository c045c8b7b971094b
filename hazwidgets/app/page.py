"""What a served page shows: the GM's app, or with `?screen=` the players' screen."""

import gc
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import parse_qsl

from ipywidgets import Box, Widget

from hazwidgets.bundled.examples import blank_map, example, examples
from hazwidgets.encounter import Encounter, autosaving, encounter_of, journal_of
from hazwidgets.errors import FileError, HazwidgetsError
from hazwidgets.files import autosaves, catalogue, disk, links, saves
from hazwidgets.files.screens import ScreenFile
from hazwidgets.rules.base import limits
from hazwidgets.rules.base.names import match
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.state import State
from hazwidgets.widgets import EncounterApp
from hazwidgets.widgets.app.lifeline import ON_BINDER, Lifeline
from hazwidgets.widgets.desk.broadcast import Broadcast
from hazwidgets.widgets.desk.desk import desk_of
from hazwidgets.widgets.kit.idle import Idle

FILE_VARIABLE = "HAZWIDGETS_FILE"
_NAMED = Path("encounters")  # beside the notebook, where its kernel starts


def page() -> Widget:
    """The page for this request, filling the window."""
    query = dict(parse_qsl(os.environ.get("QUERY_STRING", ""), keep_blank_values=True))
    sys.setswitchinterval(0.0002)  # or the thread that sends messages waits 5 ms for each part of one
    gc.freeze()  # or a full collection, over every module loaded, now and then adds 60 ms to the page or to a click
    shown = _players_page(query["screen"]) if "screen" in query else _gm_page(query)
    gc.collect(1)
    gc.freeze()
    return shown.add_class("hw-page")


def _players_page(key: str) -> Widget:
    from hazwidgets.app.follower import Follower

    return Box([*Follower(key).stack, *([Lifeline()] if ON_BINDER else [])], _dom_classes=["hw-screen"])


def _gm_page(query: dict[str, str]) -> Widget:
    for model in (Ship, State):  # the inner first, so that the outer ones' validators share its own
        model.model_rebuild()
    troubles: list[str] = []
    screen, has_seated = _screen_file(query.get("table")), (disk.home() / "seats").exists()
    if has_seated:
        from hazwidgets.app import seating

        seating.hold_taps(screen.key)
    try:
        fight = _encounter(query, troubles)
    except HazwidgetsError as error:
        troubles.append(f"{error} This is another encounter.")
        fight = _latest(troubles)
    autosave = autosaving(fight)
    autosave.notice = " ".join(dict.fromkeys([*troubles, autosave.notice])).strip()
    desk = desk_of(fight)
    desk.broadcast = Broadcast(desk, screen)
    if has_seated:
        seating.take_up(fight, screen.key)
    app = EncounterApp(fight)
    if ON_BINDER:
        app.children = (Lifeline(fight), *app.children)
    desk.broadcast.resume()
    idle = Idle()
    desk.watch(lambda: idle.start(_tidy()))
    return app


def _tidy() -> Iterator[float]:
    """A redraw leaves cycles that hold the last state. They are collected between clicks, and so not during one."""
    yield 0.1
    gc.collect()


def _screen_file(key: str | None) -> ScreenFile:
    try:
        return ScreenFile(key)
    except FileError:
        return ScreenFile()


def _encounter(query: dict[str, str], troubles: list[str]) -> Encounter:
    """What this tab was showing; or else what its link names, the server's file, the latest autosave or an example."""
    if key := query.get("resume"):
        if kept := next(autosaves.recent(key, troubles), None):
            return encounter_of(kept)
        if autosaves.listed(key, deleted=True):
            raise FileError("The encounter that this tab was showing has been deleted, and Open can restore it.")
        for name in ("", *examples()):
            if key.startswith(autosaves.origin_of(name)):
                return _fresh(name)
    if "packed" in query:
        return _played_from(links.unpack(query["packed"]), "link", troubles)
    if "encounter" in query:
        files = links.kept_in(_NAMED)
        name = match(query["encounter"][: limits.NAME], [*files, *examples()], "encounter to link to")
        if name in files:
            return _played_from(disk.read(files[name], limits.SAVE_BYTES), "link", troubles)
        return _fresh(name)
    if file := os.environ.get(FILE_VARIABLE):
        return _played_from(disk.read(file, limits.SAVE_BYTES), "file", troubles)
    if key and not troubles:
        troubles.append("The autosave that this tab was showing is gone. This is another encounter.")
    return _latest(troubles)


def _played_from(text: str, source: str, troubles: list[str]) -> Encounter:
    origin, original = autosaves.origin_of(text), saves.loads(text)
    if kept := next(autosaves.recent(origin, troubles), None):
        autosave = autosaving(fight := encounter_of(kept))
        autosave.notice, autosave.original = f"This is the {source} as you last played it.", original
        return fight
    fight = encounter_of(original)
    autosaving(fight).start_from(origin)
    return fight


def _latest(troubles: list[str]) -> Encounter:
    kept = next(autosaves.recent(troubles=troubles), None)
    return encounter_of(kept) if kept else _fresh(examples()[0])


def _fresh(name: str) -> Encounter:
    """An example, or with no name a blank map."""
    fight = encounter_of(catalogue.as_new(journal_of(example(name) if name else blank_map()).saved()))
    autosaving(fight).start_from(autosaves.origin_of(name))
    return fight
