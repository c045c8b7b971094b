"""Tier 15: an escape from a dead star, with a load in tow."""

from hazwidgets import hazards
from hazwidgets.bundled.encounters.chart import read_chart
from hazwidgets.bundled.fleet import ready_ship
from hazwidgets.bundled.quick import quick_ship
from hazwidgets.encounter import Encounter

TITLE = "Out of the well"
_BRIEFING = """\
Last Word has stolen a vault from its orbit round a neutron star, and the weight costs it 3 speed. The vault's \
keepers are coming down to take it back. The party's goal is to leave by any edge but the south. \
They can cut the tow at any time, and lose the prize.
The star burns every round and its beam sweeps the map, and the science officer can answer only one of them. To the \
west a black hole drinks a river of hot gas. To the east lie the pieces of the last planet, and beyond them an \
uncharted wormhole that leads straight back down."""
_CHART = """
. . . . . . . . . a a . . . . . . . . . . . . . . . . . . . .
. . . . . . . a a a . . . . . . . . . . . . . . . . . . . . .
. . . . . a a a a . . . . . . . . . . . . . . . . . . . . . .
. . . . a a a a . . . . . . . . . . . . . . . . # # . . . . .
. . . a a a a a . . . . . . . . . . . . . . . # # # # . . . .
. . a a a a a . . . . . . . . . . . . . . . . . # # . . o . .
. . a a a a a . . . . . . . . . . . . . . . o . . . . . . . .
. . a a a a a . . . . . . . . . . . . . . . . . . m m . . W .
. . a a a a a . . . . . . . . . . . . . . . . . m m m m . . .
. . a a . . . . . . . . . . . . . . . . . o . . m m m . . o .
. . . . . . . . . . . . . . . . . . . . . . . . . m m . . . .
. . . . . . . . . . . . . . . . . . . . . . . . . . # # . . .
. . . . . H . . . . . . . . . . . . . . . . . o . # # # # . .
. . . . . . . . . . . . . . . . . . . . . . . . . . # # . . .
. . . . . . . . . . . . . . . . . . . . . . . . m m . . . . .
. . . . . . . . . . . . . . . . . . . . . . . m m m m . o . .
. . . . . . . . . . . . . . . . . . . . . . . . m m m . . . .
. . . . . . . . . . . W . . . . . . . . . . o . . . . . . . .
"""


def build(fight: Encounter) -> None:
    """Set it up in an empty encounter."""
    at = read_chart(_CHART)
    fight.edit(briefing=_BRIEFING, party_tactic="flee", columns=31, rows=20)
    fight.add_ship(ready_ship("Last Word"), (14, 13), "N", "party")
    fight.add_modifier("Last Word", "Vault in tow", -3, "speed")
    fight.add_ship(quick_ship(14, "cruiser", "Final Notice"), (16, 2), "S")
    fight.add_hazard(hazards.Pulsar(direction="S", radiation="medium"))
    fight.add_hazard(hazards.NeutronStar(edge="south", near=3, radiation="low"))
    fight.add_hazard(hazards.BlackHole(), at["H"])
    fight.add_hazard(hazards.DamagingZone(name="Infalling gas", color="#ff9a5c"), at["a"])
    fight.add_hazard(hazards.MassiveAsteroid(name="Broken planet"), at["#"])
    fight.add_hazard(hazards.Asteroid(), at["o"])
    fight.add_hazard(hazards.MicrometeoroidCloud(), at["m"])
    fight.add_hazard(hazards.Wormhole(), at["W"], hidden=True)
