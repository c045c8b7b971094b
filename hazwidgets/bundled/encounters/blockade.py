"""Tier 6: a blockade run, with three ways through."""

from hazwidgets import hazards
from hazwidgets.bundled.encounters.chart import read_chart
from hazwidgets.bundled.fleet import ready_ship
from hazwidgets.encounter import Encounter

TITLE = "Running the Narrows"
_BRIEFING = """\
Second Wind is so full of vaccine that it has lost 3 speed, and the colony that needs it lies behind a blockade \
that it cannot outfight. The party's goal is to reach the east edge.
There are three ways through the reef. The north is a thunderhead, the middle is a gate of proton lines, and the \
south runs against a riptide. Old mines that neither side has charted lie behind all three, a fighter lurks in \
the veil, and a destroyer answers the alarm in round 4."""
_CHART = """
. . . . . . . . . . . t t t t t t t t t t t t . . . x . . . . . . . . . . .
. . . . . . . . . . t t t t t t t t t t t t t t . x . . . . . . . . . . . .
. . . . . . . . . . . t t t t t t t t t t t t . x . . . . . . . v v . . . .
. . . . . . o . . . . . t t t # # # # # t t x x . . . . . . v v v v v . . .
. . . . . . . . . . . . . . # # # # # # # . x . . . . . . . v v v v v . . .
. . . . . . . . . o . . . . . . # # # . . . . . . . . . . . . v v . . . . .
. . . . . . . . . . . . . . . . | . | . . . x . . . . . . . . . . . . . . .
. . . . . . . . . . . . . . . . | . | . . x . . . . . . . . . . . . . . . .
. . . . . . . . . . . . . . . . | . | . . . x . . . . . . . . . . . . . . .
. . . . . . . . . . o . . . . . # # # . . . . . . . . . . . . e e e . . . .
. . . . . . . . . . . . . . # # # # # # # . x . . . . . . . e e e e e . . .
. . . . o . . . . . . . r r r # # # # # r r x x . . . . . . e e e e e . . .
. . . . . . . . . . . r r r r r r r r r r r r . x . . . . . . e e e . . . .
. . . . . . . . . . r r r r r r r r r r r r r r . x . . . . . . . . . . . .
. . . . . . . . . . . r r r r r r r r r r r r . . . x . . . . . . . . . . .
"""


def build(fight: Encounter) -> None:
    """Set it up in an empty encounter."""
    at = read_chart(_CHART)
    fight.edit(briefing=_BRIEFING, party_tactic="cross", columns=38, rows=15)
    fight.add_ship(ready_ship("Second Wind"), (2, 8), "SE", "party")
    fight.add_modifier("Second Wind", "Overloaded", -3, "speed")
    fight.add_ship(ready_ship("Toll Collector"), (27, 8), "NW")
    fight.add_ship(ready_ship("Tin Wasp"), (33, 4), "SW", hidden=True)
    fight.add_ship(ready_ship("Writ of Seizure"), (36, 8), "NW", arrives=4)
    fight.add_hazard(hazards.MassiveAsteroid(name="The reef"), at["#"])
    fight.add_hazard(hazards.Asteroid(), at["o"])
    fight.add_hazard(hazards.Nebula(name="Thunderhead", electric=True, radiation="low", color="#7f8cff"), at["t"])
    fight.add_hazard(hazards.ProtonStorm(name="The gate"), at["|"])
    fight.add_hazard(hazards.GravitationalRiptide(heading="NW"), at["r"])
    fight.add_hazard(hazards.Nebula(name="The veil"), at["v"])
    fight.add_hazard(hazards.ElectromagneticStorm(), at["e"])
    fight.add_hazard(hazards.MagmaAsteroid(name="Mines", dc=30), at["x"], hidden=True)
