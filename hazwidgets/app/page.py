"""What a served page shows."""

import os
from urllib.parse import parse_qsl

from ipywidgets import Widget

from hazwidgets.bundled.examples import example
from hazwidgets.encounter import Encounter, autosaving, encounter_of
from hazwidgets.errors import HazwidgetsError
from hazwidgets.files import autosaves, disk, saves
from hazwidgets.rules import limits
from hazwidgets.widgets.encounter_app import EncounterApp

FILE_VARIABLE = "HAZWIDGETS_FILE"


def page() -> Widget:
    """The app, filling the window and saving every step."""
    query = dict(parse_qsl(os.environ.get("QUERY_STRING", "")))
    try:
        fight = _encounter(query)
    except HazwidgetsError as error:
        fight = _encounter({}, use_file=False)
        autosaving(fight).notice = str(error)
    return EncounterApp(fight).add_class("hw-page")


def _encounter(query: dict[str, str], use_file: bool = True) -> Encounter:
    """What this tab was showing; or else the server's file as last played, the latest autosave, or an example."""
    if query.get("resume") and (kept := next(autosaves.recent(query["resume"]), None)):
        return encounter_of(kept)
    file = os.environ.get(FILE_VARIABLE) if use_file else None
    text = disk.read(file, limits.SAVE_BYTES) if file else ""
    origin = autosaves.origin_of(text) if file else ""
    if kept := next(autosaves.recent(origin), None):
        fight = encounter_of(kept)
        autosaving(fight).notice = "This is the file as you last played it. To start it again, use Open." * bool(file)
        return fight
    fight = encounter_of(saves.loads(text)) if file else example()
    autosaving(fight).start_from(origin)
    return fight
