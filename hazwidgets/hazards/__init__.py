"""The kinds of hazard. Every class works with no arguments, by the book."""

from collections.abc import Mapping
from types import MappingProxyType

from hazwidgets.hazards.asteroids import Asteroid
from hazwidgets.hazards.bacteria import HullEatingBacteria
from hazwidgets.hazards.clouds import MicrometeoroidCloud
from hazwidgets.hazards.gravity import GravityField
from hazwidgets.hazards.protons import ProtonStorm
from hazwidgets.hazards.wormholes import Wormhole
from hazwidgets.rules.hazard import Hazard

KINDS: Mapping[str, type[Hazard]] = MappingProxyType(Hazard.registry)
"""Each saved `kind` string and its class, homebrew kinds included."""

__all__ = ["KINDS", "Asteroid", "GravityField", "HullEatingBacteria", "MicrometeoroidCloud", "ProtonStorm", "Wormhole"]
