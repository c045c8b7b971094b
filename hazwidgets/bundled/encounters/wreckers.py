"""Tier 10: a hunt in the Drift, in the quarry's own lair."""

from hazwidgets import hazards
from hazwidgets.bundled.crews import gun_crew
from hazwidgets.bundled.encounters.chart import read_chart
from hazwidgets.bundled.fleet import ready_ship
from hazwidgets.bundled.quick import quick_ship
from hazwidgets.encounter import Encounter

TITLE = "The wreckers' lantern"
_BRIEFING = """\
Nine ships have followed a false beacon into this pocket of the Drift, and their hulks now ring it. The party's \
goal is to disable the wrecker that tends the light.
The lantern hangs in a rift where time stutters. Paraforans will come for any Drift engine, and a ganglion grazes \
outside the ring. Two things do not show on sensors: a torn-off piece of some burning plane across the way in, and \
the rot from the hulks, which takes hold wherever a shield is down."""
_CHART = """
. . . . . . . . . . . . . . . . . . . . . . . .
. . . . . . . . . . . . n n n n n n . . . . . .
. . . S . . . . . . n n n n . . . n n n . . . .
. . . . . . . . . n n . . . w . w . . n n . . .
. . . . . . . . n n . . w b b b . . w . n . . .
. . . . . . . f f f . b b b . . . . . . . . . .
. . . . . . . f f f f w . . t t t . . . w . . .
. . . . . . f f f f f f . t t t t t . . . . . .
. . . . . . f f f f f f . . t t t . . . . . . .
. . . . . . . f f f f w b . . . . . . . w . . .
. . . . . . . f f f . b b b b . . . . . . . . .
. . . . . . . . n n . . b w b . . w . . n . . .
. . . . . . . . . n n . . . . . . . . n n . . .
. . . . . G . . . . n n n n . . . n n n . . . .
. . . . . . . . . . . . n n n n n n . . . . . .
"""


def build(fight: Encounter) -> None:
    """Set it up in an empty encounter."""
    at = read_chart(_CHART)
    fight.edit(briefing=_BRIEFING)
    fight.add_ship(ready_ship("Borrowed Thunder"), (2, 8), "SE", "party")
    fight.add_ship(quick_ship(9, "heavy freighter", "Lantern Fish"), (22, 8), "NW")
    fight.edit_ship("Lantern Fish", crew=gun_crew(9, 3, 19))
    fight.add_hazard(hazards.PlanarEnergyNebula(), at["n"])
    fight.add_hazard(hazards.PRESETS["derelict"], at["w"])
    fight.add_hazard(hazards.TemporalRift(), at["t"])
    fight.add_hazard(hazards.ParaforanSchool(), at["S"])
    fight.add_hazard(hazards.TimeEaterGanglion(), at["G"])
    fight.add_hazard(hazards.HullEatingBacteria(name="Hulk rot"), at["b"], hidden=True)
    fight.add_hazard(hazards.DamagingZone(name="Burning plane"), at["f"], hidden=True)
    fight.place_marker("Beacon", (16, 8))
