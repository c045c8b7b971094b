"""Starship weapons, and the armoury of the books' ones."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from math import prod
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from hazwidgets.rules.base.dice import Dice
from hazwidgets.rules.base.model import Bonus, Count, Model, Name, Speed, forgiving
from hazwidgets.rules.base.names import match
from hazwidgets.rules.base.signatures import takes
from hazwidgets.rules.mechanics.feature import Feature
from hazwidgets.rules.mechanics.weapon_property import Property, read
from hazwidgets.rules.world.lean import derived

_Arc = Literal["forward", "port", "starboard", "aft", "turret"]
Arc = Annotated[_Arc, forgiving(_Arc, "arc")]
ARCS: tuple[Arc, ...] = get_args(_Arc)
_WeaponType = Literal["direct", "tracking", "melee", "ecm"]
_WeaponClass = Literal["light", "heavy", "capital", "spinal"]
WeaponClass = Annotated[_WeaponClass, forgiving(_WeaponClass, "weapon class")]
WEAPON_CLASSES: tuple[WeaponClass, ...] = get_args(_WeaponClass)
MOST_INCREMENTS = 10
TYPE_WORDS = {"direct": "direct fire", "tracking": "tracking", "melee": "melee", "ecm": "ECM"}


def _tidy(value: object) -> object:
    """Lets properties be typed as the books print them: "Irradiate (Low), Point +8"."""
    listed = re.split(r"[,;]", value) if isinstance(value, str) else value
    if not isinstance(listed, list | tuple):
        return value
    return tuple(filter(None, [_plain(str(each)) for each in listed]))


@lru_cache(maxsize=1024)
def _plain(printed: str) -> str:
    return " ".join(re.sub(r"[()\[\]+_-]", " ", printed).lower().split())


@lru_cache(maxsize=1024)
def _projectile(weapon: str) -> str:
    return re.sub(r"\s+(launcher|battery|pod|unit|silo|bank)s?$", "", weapon)


class Weapon(Model):
    """A mounted weapon. `range` is one increment in hexes, and `bonus` replaces the gunner's if it is given."""

    name: Name
    arc: Arc = "forward"
    damage: Dice | None = None
    range: Annotated[int, Field(ge=0, le=1000)] = 10
    type: Annotated[_WeaponType, forgiving(_WeaponType, "weapon type")] = "direct"
    speed: Speed = 0
    properties: Annotated[tuple[Name, ...], BeforeValidator(_tidy), Field(max_length=20)] = ()
    bonus: Bonus | None = None
    shots_fired: Count = 0
    weapon_class: WeaponClass = Field(default="light", title="Class", description="by its name unless given")

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if "weapon_class" not in self.model_fields_set:
            vars(self)["weapon_class"] = usual_class(self.name)
        return self

    @derived
    def rules(self) -> tuple[Property, ...]:
        """Its registered properties, with those that its class and type stand for."""
        if self.type == "ecm":
            return read((*self.properties, self.weapon_class, *["ecm"] * (self.range > 0)))
        return read(
            self.properties if self.weapon_class in ("light", "heavy") else (*self.properties, self.weapon_class)
        )

    def has(self, name: str) -> bool:
        """Whether it has one of the automated properties."""
        return any(each.name == name and each.automated for each in self.rules)

    def is_a(self, words: str) -> bool:
        """Whether its name or its properties have these words."""
        return words in f"{self.name.lower()}, {', '.join(self.properties)}"

    def rating(self, name: str) -> str:
        """What follows a property's name: "5" of limited fire 5, "low" of irradiate low."""
        return next((each.rating for each in self.rules if each.name == name and each.automated), "")

    @property
    def shots_left(self) -> int | None:
        """What remains of limited fire; None without a limit."""
        for each in self.rules:
            if each.limits_shots and each.number:
                return each.number - self.shots_fired if each.number > self.shots_fired else 0
        return None

    @derived
    def reach(self) -> int:
        """The farthest that it can fire."""
        if self.type == "melee" or any(each.point_blank for each in self.rules):
            return 1
        return self.range * (1 if any(each.one_increment for each in self.rules) else MOST_INCREMENTS)

    @derived
    def is_automated(self) -> bool:
        """False for one whose every attack is left to the GM."""
        usable = self.range > 0 and (self.type != "tracking" or self.speed > 0)
        for each in self.rules if self.properties else ():
            if not each.automated:
                return False
            usable = usable or bool(each.used_by) or each.point_blank
        return usable

    @derived
    def is_always_ready(self) -> bool:
        """Whether a gunner aims it, and none of its properties can keep it from firing."""
        limited = any(each.used_by or type(each).refusal is not Property.refusal for each in self.rules)
        return self.is_automated and not limited

    @property
    def left_to_gm(self) -> list[str]:
        """Its properties that the product does not apply."""
        return [each for each in self.properties if not any(found.automated for found in read((each,)))]

    @derived
    def mean_damage(self) -> float:
        """What its dice come to on average."""
        return self.damage.mean if self.damage else 0

    @derived
    def least_damage(self) -> int:
        """What they come to at the lowest."""
        return self.damage.minimum if self.damage else 0

    @derived
    def against(self) -> Literal["AC", "TL"]:
        """What its attack must meet."""
        return "TL" if self.type in ("tracking", "ecm") else "AC"

    @derived
    def reroll(self) -> str:
        """The name of the property by which its projectile rerolls a failed check, if it has one."""
        return next((each.name for each in self.rules if each.rerolls), "")

    @derived
    def point_defence(self) -> int | None:
        """Its bonus against projectiles, if it shoots at them."""
        return max((each.number for each in self.rules if each.intercepts), default=None)

    @derived
    def punch(self) -> float:
        """The worth of a hit, to an autopilot. One that deals no damage is fired when there is nothing better."""
        return self.damage.mean * prod(each.worth for each in self.rules) if self.damage else 1

    @property
    def tags(self) -> tuple[str, ...]:
        """Its properties, after its class and type where these have rules of their own."""
        return (
            *[self.weapon_class] * (self.weapon_class in ("capital", "spinal")),
            *["ECM"] * (self.type == "ecm"),
            *self.properties,
        )

    @derived
    def projectile(self) -> str:
        """What it launches."""
        return _projectile(self.name)


def fittings(weapons: list[Weapon]) -> list[Feature]:
    """What a ship's weapons do for it without being aimed."""
    return [each.feature(mount=mount) for mount, gun in enumerate(weapons) for each in gun.rules if each.feature]


@cache
def armoury() -> dict[str, dict[str, Any]]:
    """The facts of each weapon in the books, by name."""
    classes = tomllib.loads(files(__package__).joinpath("armoury.toml").read_text(encoding="utf-8"))
    rows = [(name, {**facts, "weapon_class": kind}) for kind, each in classes.items() for name, facts in each.items()]
    return dict(sorted(rows))


def usual_class(name: str) -> WeaponClass:
    """The class of the books' weapon of that name, linked or not. Any other is light."""
    found: WeaponClass = armoury().get(name.lower().removeprefix("linked "), {}).get("weapon_class", "light")
    return found


@takes(Weapon)
def weapon(name: str, arc: str = "forward", **changes: object) -> Weapon:
    """A weapon from the books, with any of its facts changed.

    >>> weapon("coilgun", arc="turret").damage
    Dice.parse('4d4')
    """
    known = match(name, armoury(), "weapon")
    return Weapon.model_validate({"name": known, "arc": arc, **armoury()[known], **changes})
