"""The one handle on an encounter. Its methods are grouped by job: history, preparing and playing."""

from hazwidgets.encounter.encounter import Encounter, encounter_of, journal_of

__all__ = ["Encounter", "encounter_of", "journal_of"]
