"""Encounters that are ready to play."""

from collections.abc import Callable

from hazwidgets import hazards
from hazwidgets.bundled.fleet import ready_ship
from hazwidgets.encounter import Encounter, encounter_of, journal_of
from hazwidgets.files.saves import Saved
from hazwidgets.rules.house_rules import HouseRules
from hazwidgets.rules.layout import run
from hazwidgets.rules.names import match


def _shatter(fight: Encounter) -> None:
    fight.edit(
        briefing="Two raiders wait behind a broken moon. The proton lines guard the short way to them, and the planet "
        "below drags everyone south. Neither side knows of the wormhole.",
        house_rules=HouseRules(crisis_table=True),
    )
    fight.add_ship(ready_ship("Long Odds"), (6, 9), "NE", "party")
    fight.add_ship(ready_ship("Carrion Kite"), (17, 4), "SW")
    fight.add_ship(ready_ship("Gnat"), (21, 5), "SW")
    rocks = [(5, 4), (6, 3), (6, 4), (4, 7), (11, 3), (13, 2), (12, 5), (12, 10), (13, 11), (9, 12), (22, 8), (23, 11)]
    fight.add_hazard(hazards.Asteroid(), rocks)
    fight.add_hazard(hazards.MicrometeoroidCloud(), [(8, 7), (9, 7), (9, 8), (10, 7), (10, 8)])
    fight.add_hazard(hazards.ProtonStorm(), run((15, 7), "S", 6) + run((19, 7), "S", 6))
    fight.add_hazard(hazards.Wormhole(), [(3, 2), (22, 13)], hidden=True)
    fight.add_hazard(hazards.GravityField(edge="south"))


_EXAMPLES: dict[str, Callable[[Encounter], None]] = {"Ambush in the Shatter": _shatter}


def examples() -> list[str]:
    """The names of the bundled encounters."""
    return list(_EXAMPLES)


def example(name: str = "Ambush in the Shatter", *, seed: int | None = None) -> Encounter:
    """A fresh copy of a bundled encounter."""
    title = match(name, _EXAMPLES, "example")
    fight = Encounter(title, seed=seed)
    _EXAMPLES[title](fight)
    return encounter_of(Saved(state=journal_of(fight).state))
