"""The systems that critical damage strikes."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from hazwidgets.rules.base.hexes import Quadrant
from hazwidgets.rules.base.model import forgiving

_System = Literal[
    "life support",
    "sensors",
    "forward weapons",
    "port weapons",
    "starboard weapons",
    "aft weapons",
    "engines",
    "power core",
]
System = Annotated[_System, forgiving(_System, "system")]
SYSTEMS: tuple[System, ...] = get_args(_System)

_Severity = Literal["working", "glitching", "malfunctioning", "wrecked"]
Severity = Annotated[_Severity, forgiving(_Severity, "system condition")]
SEVERITIES: tuple[Severity, ...] = get_args(_Severity)
STEPS = {severity: steps for steps, severity in enumerate(SEVERITIES)}
GLITCHING, MALFUNCTIONING, WRECKED = 1, 2, 3

ARC_SYSTEMS: dict[Quadrant, System] = {
    "forward": "forward weapons",
    "port": "port weapons",
    "starboard": "starboard weapons",
    "aft": "aft weapons",
}

# By severity: the penalty on actions that use the system, and the power core's on everyone else's.
OWN_PENALTY = (0, -2, -4, -4)
CORE_PENALTY = (0, 0, -2, -4)

SENSOR_GRADES = {"cut rate": -2, "budget": 0, "basic": 2, "advanced": 4, "ultra": 6}
"""The bonus of each grade of sensors."""


Damage = Mapping[System, int]
"""How damaged each system acts, from 1 to 3, in the order of `SYSTEMS`. One that is working is left out."""


def patched(damage: Severity, patches: int) -> int:
    """Critical damage less its patches, from 0 to 3."""
    steps = STEPS[damage]
    return steps - patches if steps > patches else 0
