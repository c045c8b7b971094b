"""The one handle on an encounter. Its methods are grouped by job: history, preparing and playing."""

from hazwidgets.encounter.encounter import Encounter, journal_of

__all__ = ["Encounter", "journal_of"]
