"""A ship's special abilities: the printed text, and the general rules that run it. The kinds are in `abilities`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, PlainSerializer, PlainValidator, model_validator

from hazwidgets.rules.base.model import Model, Name, Text, Words
from hazwidgets.rules.base.names import match
from hazwidgets.rules.mechanics.effects import running
from hazwidgets.rules.mechanics.feature import Feature
from hazwidgets.rules.world.ships.systems import WRECKED, System

if TYPE_CHECKING:
    from hazwidgets.rules.aboard.checks import Attempt
    from hazwidgets.rules.base.dice import Dice
    from hazwidgets.rules.harm.damage import Hit
    from hazwidgets.rules.play.battle import Battle
    from hazwidgets.rules.world.ships.ship import Ship
    from hazwidgets.rules.world.ships.weapons import Weapon

MOST_ABILITIES, MOST_RULES = 40, 20
_LONGEST_QUOTE = 160
Affliction = Literal["crew effects", "radiation", "EMP", "captain actions"]


@dataclass(frozen=True, slots=True)
class Row:
    """A row of a critical table. `system` is where its damage is kept; with none, it dazes by that percentage."""

    name: str
    highest: int
    system: System | Literal["weapons"] | None
    worst: int = WRECKED
    daze: int = 0


class AbilityRule(Feature):
    """One thing that an ability does. Its fields are its form, and its label is its ability's name."""

    registry: ClassVar[dict[str, Any]] = {}
    ability: str = running("")

    @property
    def label(self) -> str:
        return self.ability or self.title

    def saved(self) -> dict[str, Any]:
        return {"kind": self.kind, **self.model_dump(mode="json", include=set(self.settings()))}

    def __repr__(self) -> str:
        return repr(self.saved())

    def actions_left(self, ship: Ship) -> int | None:
        """How many more crew actions the ship can take this round, if there is a limit."""

    def check_tier(self) -> float | None:
        """The tier that sets the DCs of its crew's checks."""

    def dc_change(self, attempt: Attempt) -> int:
        """What it adds to the DC of a crew action."""
        return 0

    def own_dc(self, attempt: Attempt) -> int | None:
        """The DC that a crew action has in place of its usual one."""

    def pools(self, weapon: Weapon) -> bool:
        """Whether a weapon's hits count as one with those of its side, against a damage threshold."""
        return False

    def duplicates(self, ship: Ship) -> int:
        """How many things a hit is as likely to strike as the ship."""
        return 0

    def foils(self, battle: Battle, ship: Ship, attacker: Ship | None) -> bool:
        """Let something else take a hit, and say whether it did."""
        return False

    def extra_dice(self, ship: Ship, weapon: Weapon) -> Dice | None:
        """What it adds to the damage of one of the ship's weapons."""

    def on_defences_scanned(self, battle: Battle, ship: Ship, by: Ship) -> None:
        """A scan has learnt the ship's defences."""

    def extra_hull_damage(self, ship: Ship) -> int:
        """What it adds to a weapon's damage that reaches a hull."""
        return 0

    def defence(self, weapon: Weapon, against: str) -> int:
        """What it adds to the ship's "AC" or "TL" against one weapon."""
        return 0

    def threshold(self, weapon: Weapon) -> int:
        """The least that the ship's damage threshold is against one weapon."""
        return 0

    def share_of_damage(self, weapon: Weapon) -> float:
        """How much the ship takes of a weapon's damage."""
        return 1

    def share_of(self, affliction: Affliction) -> float:
        """How much the ship suffers of something other than damage."""
        return 1

    def critical_row(self) -> Row:
        """Its row in the ship's own critical table."""
        raise NotImplementedError

    def replaces_critical(self, battle: Battle, ship: Ship, reason: str) -> bool:
        """Do something else in place of a critical, and say whether it did."""
        return False

    def after_critical(self, battle: Battle, ship: Ship, system: System | None, again: bool) -> None:
        """The ship has taken a critical. `again` is whether an ability caused it."""

    def refuses_shot(self, ship: Ship, weapon: Weapon, target: Ship | None, distance: int) -> str | None:
        """Why the ship cannot use a weapon on another ship, or on a hazard."""

    def strikes_in_passing(self, ship: Ship, weapon: Weapon, target: Ship) -> bool:
        """Whether a weapon attacks as in a flyby."""
        return False

    def after_strike(self, battle: Battle, ship: Ship, weapon: Weapon, target: Ship, hit: Hit) -> None:
        """One of the ship's weapons has hit."""

    def share_helm(self, battle: Battle, ship: Ship, totals: dict[int, int]) -> None:
        """Change the totals of the checks for helm order, which are by ship's id."""


def read_rule(value: object) -> AbilityRule:
    """A rule from a dict of its kind and its settings."""
    data = value.saved() if isinstance(value, AbilityRule) else value
    if not isinstance(data, dict) or not isinstance(data.get("kind"), str):
        raise ValueError('it should be a dict with a "kind", such as {"kind": "regeneration", "amount": 5}')
    kind: type[AbilityRule] = AbilityRule.registry[match(data["kind"], AbilityRule.registry, "kind of rule")]
    settings = {
        match(name, kind.settings(), f"setting of {kind.title.lower()}"): data[name] for name in data if name != "kind"
    }
    return kind.model_validate(settings)


_AnyRule = Annotated[
    AbilityRule, PlainValidator(read_rule, json_schema_input_type=dict), PlainSerializer(lambda each: each.saved())
]


class Ability(Model):
    """A special ability. `rules` run by themselves, and `left_to_gm` is whatever else it does in a fight.

    >>> Ability(name="Knit", rules=[{"kind": "regeneration", "amount": 5}]).summary
    'It regains 5 Hull Points as each round starts.'
    """

    name: Name
    text: Text = ""
    rules: Annotated[list[_AnyRule], Field(max_length=MOST_RULES)] = []
    left_to_gm: Text = Field(default="", title="Left to the GM", description="all of it, if it has no rules")
    one_of: Words = Field(default="", description="what it is one choice of, such as a graft")
    in_use: bool = Field(default=True, description="false for a choice that is not taken")

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not self.one_of and not self.in_use:
            self.in_use = True
        if not self.rules and "left_to_gm" not in self.model_fields_set:
            self.left_to_gm = self.text or self.name
        return self

    @property
    def summary(self) -> str:
        """What its rules do."""
        return " ".join(rule.detail for rule in self.rules)


def rules_of(abilities: list[Ability]) -> Iterator[AbilityRule]:
    """Every rule, under its ability's name."""
    used = (each for each in abilities if each.in_use)
    return (rule.model_copy(update={"ability": each.name}) for each in used for rule in each.rules)


def choosing(abilities: list[Ability], place: int) -> list[Ability]:
    """The same, with one in use in place of the others that it is a choice among."""
    group = abilities[place].one_of
    return [each.changed(in_use=at == place) if each.one_of == group else each for at, each in enumerate(abilities)]


def not_run(abilities: list[Ability]) -> Iterator[str]:
    """The name of each ability that does not run, and the part that does not of each that does."""
    for each in abilities:
        if each.one_of and not any(other.in_use for other in abilities if other.one_of == each.one_of):
            yield f"its {each.one_of}, as none is chosen"
        if each.in_use and (left := " ".join(each.left_to_gm.split())):
            cut = left[:_LONGEST_QUOTE] + "…" * (len(left) > _LONGEST_QUOTE)
            yield f"part of {each.name}: “{cut}”" if each.rules else each.name
