"""What a served page shows."""

import os

from ipywidgets import Widget

from hazwidgets.encounter import Encounter
from hazwidgets.widgets.encounter_app import EncounterApp

FILE_VARIABLE = "HAZWIDGETS_FILE"


def page() -> Widget:
    """The app, filling the window, on the file that the server was started with or else an example."""
    file = os.environ.get(FILE_VARIABLE)
    return EncounterApp(Encounter.load(file) if file else None).add_class("hw-page")
