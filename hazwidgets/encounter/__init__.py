"""The one handle on an encounter. Its methods are grouped by job: history, preparing and playing."""

from hazwidgets.encounter.encounter import Encounter, autosave_of, autosaving, encounter_of, journal_of

__all__ = ["Encounter", "autosave_of", "autosaving", "encounter_of", "journal_of"]
