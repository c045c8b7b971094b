"""The figures of a ship or a hazard that tuning may change, and the values that it tries."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from hazwidgets.hazards.settings import every
from hazwidgets.rules.base import limits
from hazwidgets.rules.base.dice import Dice
from hazwidgets.rules.base.names import joined, signed
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.world.ships.ship import Ship

_HAZARD_FACTORS = (0.25, 0.35, 0.5, 0.65, 0.8, 0.9, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 5, 6, 7, 8, 10)
_TIMERS = tuple(map(Dice.parse, ("1", "1d2", "1d3", "1d4", "1d6", "1d8")))
Figure = Dice | int


def _scaled(number: int, factor: float) -> int:
    """A figure that a GM might have chosen: a large one is a multiple of 5."""
    grain = 5 if number >= 60 else 1
    return number and max(1, grain * round(number * factor / grain))


def gunnery(ship: Ship) -> list[int]:
    """Each gunner's bonus."""
    return [member.skills.get("gunnery", 0) for member in ship.in_role("gunner")]


def _with_gunnery(ship: Ship, by: float) -> dict[str, Any]:
    crew = [member.model_dump(mode="json") for member in ship.crew]
    for member in (each for each in crew if each["role"] == "gunner" or "gunnery" in each["skills"]):
        was = member["skills"].get("gunnery", 0)
        member["skills"]["gunnery"] = max(min(0, was), was + int(by))
    return {"crew": crew}


def _with_hull(ship: Ship, factor: float) -> dict[str, Any]:
    most = _scaled(ship.max_hull, factor)
    return {"max_hull": most, "hull": max(1, round(most * ship.hull / ship.max_hull))}


def _with_shields(ship: Ship, factor: float) -> dict[str, Any]:
    shields = {quadrant: round(points * factor) for quadrant, points in ship.shields.items()}
    return {"shields": shields, "max_shields": sum(shields.values()) + ship.max_shields - sum(ship.shields.values())}


def _more_dice(dice: Dice, factor: float) -> Dice:
    return dice.with_count(dice.count and max(1, min(limits.DICE, round(dice.count * factor))))


def _with_damage(ship: Ship, factor: float) -> dict[str, Any]:
    weapons = [each.model_dump(mode="json") for each in ship.weapons]
    for data, weapon in zip(weapons, ship.weapons, strict=True):
        data["damage"] = str(_more_dice(weapon.damage, factor)) if weapon.damage else data["damage"]
    return {"weapons": weapons}


def listed(words: Sequence[object]) -> str:
    """As "a, b and c", without repeats."""
    return joined(dict.fromkeys(map(str, words or ["nothing"])))


class ShipDial(NamedTuple):
    """A statistic of a ship. A setting is a factor, or an amount if the dial `adds`."""

    name: str
    settings: Sequence[float]
    edit: Callable[[Ship, float], dict[str, Any]]
    figure: Callable[[Ship], str]
    cost: float
    adds: bool = False


SHIP_DIALS = (
    ShipDial(
        "gunnery bonus",
        [by for by in range(-8, 11) if by],
        _with_gunnery,
        lambda ship: listed([signed(each) for each in gunnery(ship)]),
        1.1,
        adds=True,
    ),
    ShipDial(
        "Hull Points",
        [each / 100 for each in (*range(25, 100, 5), *range(110, 200, 10), 200, 225, 250, 300)],
        _with_hull,
        lambda ship: str(ship.max_hull),
        1.1,
    ),
    ShipDial("shields", (0, 0.25, 0.5, 0.75, 1.25, 1.5, 2), _with_shields, lambda ship: str(ship.max_shields), 1.15),
    ShipDial(
        "damage dice",
        (0.35, 0.5, 0.65, 0.75, 1.25, 1.5, 1.75, 2, 2.5, 3),
        _with_damage,
        lambda ship: listed([each.damage for each in ship.weapons if each.damage and each.damage.count]),
        1.25,
    ),
)


def _damages(was: Figure) -> dict[Figure, float]:
    if isinstance(was, int) or not was.count or was.mean <= 0:
        return {}
    return {(dice := _more_dice(was, factor)): dice.mean / was.mean for factor in _HAZARD_FACTORS}


def _numbers(was: Figure) -> dict[Figure, float]:
    """A DC or a bonus, which is not lowered to 0."""
    steps = range(-8, 11, 2)
    return {was + by: math.exp(by / 10) for by in steps if by > 0 or was + by > 0} if isinstance(was, int) else {}


def _intervals(was: Figure) -> dict[Figure, float]:
    if isinstance(was, Dice):
        return {timer: max(1, was.mean) / timer.mean for timer in _TIMERS}
    return {(rounds := _scaled(was, factor)): was / rounds for factor in (0.25, 0.5, 0.75, 1.5, 2)} if was > 0 else {}


class HazardDial(NamedTuple):
    """A hazard's setting. `values` gives others for it, each with a guess at how it multiplies the harm."""

    setting: str
    values: Callable[[Figure], dict[Figure, float]]
    words: str
    figure: Callable[[Any], str] = str

    def of(self, hazard: Hazard, tier: float) -> Figure | None:
        """Its value, if the hazard has it. One that is left blank follows the book."""
        if self.setting not in hazard.settings():
            return None
        value, by_book = getattr(hazard, self.setting), getattr(hazard, f"{self.setting}_at", None)
        value = by_book(tier) if value is None and by_book else value
        return value if isinstance(value, Dice | int) else None


HAZARD_DIALS = (
    HazardDial("damage", _damages, "{verb} the damage of {whose} from {was} to {now}."),
    HazardDial("dc", _numbers, "{verb} the DC of {whose} from {was} to {now}."),
    HazardDial("attack", _numbers, "{verb} the attack bonus of {whose} from {was} to {now}.", signed),
    HazardDial("interval", _intervals, "Have {whose} strike {now}, not {was}.", every),
)
