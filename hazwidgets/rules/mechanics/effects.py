"""What hazards and conditions have in common: a registry of kinds, and the ways in which they bend a ship's play.

Queries roll nothing and change nothing. Reactions change things through the verbs of `Battle`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from inspect import get_annotations
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple, TypeVar

from pydantic import Field
from pydantic.fields import FieldInfo

from hazwidgets.rules.base.model import Model, forgiving

if TYPE_CHECKING:
    from hazwidgets.rules.aboard.action import Action
    from hazwidgets.rules.aboard.checks import Attempt
    from hazwidgets.rules.base.hexes import Hex
    from hazwidgets.rules.combat.strikes import Strike
    from hazwidgets.rules.harm.damage import Hit
    from hazwidgets.rules.harm.movement import Move
    from hazwidgets.rules.mechanics.referee import Check
    from hazwidgets.rules.play.battle import Battle
    from hazwidgets.rules.world.ships.ship import Ship
    from hazwidgets.rules.world.ships.systems import System
    from hazwidgets.rules.world.ships.weapons import Weapon

Stat = Literal["speed", "turn", "ac", "tl"]
_Scope = Literal[
    "all checks", "piloting", "gunnery", "computers", "engineering", "AC and TL", "AC", "TL", "speed", "turn distance"
]
Scope = Annotated[_Scope, forgiving(_Scope, "thing to modify")]
Fortune = Literal["lost", "take ten"]
E = TypeVar("E", bound="Kind")
HOMEBREW = "homebrew."
"""Begins the kind of a GM's own class, so that no built-in kind, now or later, can take its place in a file."""
HOMEBREW_OFFERS = "homebrew offers"
"""Among the `hooks` of a GM's own class that offers actions."""


def kind_words(kind: str) -> str:
    """A kind as a GM would write it."""
    return kind.removeprefix(HOMEBREW).replace("_", " ")


class Upcoming(NamedTuple):
    """Something that will happen by itself. `when` is a `When`, or else words, which cannot be put in order."""

    what: str
    when: str


class Stretch(NamedTuple):
    """One step of a move. The rest is how the ship's own move stands after it, and is not given for a forced one."""

    at: Hex
    to: Hex
    spent: int = 0
    flown: int = 0
    pace: float = 1


def running(default: Any) -> Any:
    """Declares a field as running state, such as a timer: saved, but no setting."""
    return Field(default=default, json_schema_extra={"running": True})


def is_running(field: FieldInfo) -> bool:
    """Whether a field was declared with `running`."""
    return isinstance(field.json_schema_extra, dict) and "running" in field.json_schema_extra


@cache
def _settle_annotations(base: type) -> None:
    """Pydantic would evaluate a base's annotations again for each of hundreds of kinds, on every page load."""
    if base.__module__.startswith("hazwidgets."):
        with suppress(NameError):  # it names a type that is imported only for checking
            base.__annotations__ = get_annotations(base, eval_str=True)


def _share_fields(kind: type[Model]) -> None:
    """Pydantic copies each inherited field for each kind, which is a megabyte on every page."""
    own = get_annotations(kind)
    for base in reversed(kind.__bases__):
        if issubclass(base, Model):
            kind.model_fields.update({name: each for name, each in base.model_fields.items() if name not in own})


class Kind(Model):
    """A class that defining registers, and that is saved under its name."""

    kind: ClassVar[str]
    title: ClassVar[str]
    hooks: ClassVar[frozenset[str]] = frozenset()
    registry: ClassVar[dict[str, Any]]
    follows_missiles: ClassVar[bool] = False
    """Its bonus on a launch stays with the projectile."""

    def __init_subclass__(cls, abstract: bool = False, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        for base in cls.__bases__:
            _settle_annotations(base)

    @classmethod
    def __pydantic_init_subclass__(cls, abstract: bool = False, **kwargs: Any) -> None:
        if "registry" in vars(cls) or not hasattr(cls, "registry"):
            return
        cls.kind = HOMEBREW * (not cls.is_built_in()) + re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()
        if "title" not in vars(cls):
            cls.title = kind_words(cls.kind).capitalize()
        cls._require_sound()
        if cls.is_built_in():
            _share_fields(cls)
        # Only overridden methods are ever called, which keeps a crowded map fast.
        inherited = (base.hooks for base in cls.__bases__ if issubclass(base, Kind))
        cls.hooks = frozenset(name for name, value in vars(cls).items() if callable(value)).union(*inherited)
        cls.hooks = cls.hooks.union(cls._marks())
        if not abstract:
            cls.registry[cls.kind] = cls

    @classmethod
    def _marks(cls) -> list[str]:
        """What else it can be looked up by, as if that were a hook."""
        return [HOMEBREW_OFFERS] * ("offers" in cls.hooks and not cls.is_built_in())

    @classmethod
    def _require_sound(cls) -> None:
        """Refuse a class attribute that would otherwise fail far from where it was written."""

    @classmethod
    def is_built_in(cls) -> bool:
        """Whether it comes with the product."""
        return cls.__module__.startswith("hazwidgets.")

    @classmethod
    def settings(cls) -> list[str]:
        """The fields that a GM may set."""
        return [name for name, field in cls.model_fields.items() if not is_running(field)]

    @classmethod
    def _arguments(cls) -> list[str]:
        return cls.settings()

    @property
    def label(self) -> str:
        """What the log and the page call it."""
        return self.title

    def saved(self) -> dict[str, Any]:
        """Its data with its kind, as a file holds it."""
        return {"kind": self.kind, **self.model_dump(mode="json")}


class Effect(Kind):
    """A hazard on the map or a condition on a ship."""

    pressing_for: ClassVar[tuple[str, ...] | None] = None
    """The only roles and phases for which an autopilot need ask what it offers. It goes with one class's `offers`."""

    @classmethod
    def __pydantic_init_subclass__(cls, abstract: bool = False, **kwargs: Any) -> None:
        super().__pydantic_init_subclass__(abstract, **kwargs)
        if "offers" in vars(cls):
            cls.pressing_for = vars(cls).get("pressing_for")

    # Queries

    def stat_bonus(self, battle: Battle, ship: Ship, stat: Stat) -> int:
        """What it adds to the ship's speed, turn distance, AC or TL."""
        return 0

    def check_bonus(self, battle: Battle, attempt: Attempt) -> int:
        """What it adds to a check."""
        return 0

    def advantage(self, battle: Battle, attempt: Attempt) -> int:
        """1 to keep the better of two rolls, -1 the worse."""
        return 0

    def fortunes(self, battle: Battle, attempt: Attempt) -> dict[Fortune, float]:
        """The chance of each answer that `before_action` may give."""
        return {}

    def forbids(self, battle: Battle, attempt: Attempt) -> str | None:
        """Why a crew action cannot be taken."""
        return None

    def offers(self, battle: Battle, ship: Ship) -> Iterable[Action]:
        """The crew actions that it adds."""
        return ()

    def protects(self, battle: Battle, ship: Ship, hit: Hit) -> bool:
        """Whether shielded quadrants take nothing from this hit."""
        return False

    def bars(self, battle: Battle, ship: Ship, step: Stretch) -> str | None:
        """Why the ship cannot go from one hex to the next, in words that follow its name."""
        return None

    def screens(self, launcher: Weapon) -> bool:
        """Whether it destroys that weapon's projectile as it arrives."""
        return False

    # Reactions

    def diverts(self, battle: Battle, ship: Ship, strike: Strike, check: Check) -> Ship | None:
        """A weapon has hit the ship. The answer is another ship, to take the hit instead."""
        return None

    def before_move(self, battle: Battle, ship: Ship) -> None:
        """The ship's turn in the helm phase begins."""

    def after_move(self, battle: Battle, ship: Ship, move: Move) -> None:
        """The ship has flown, stayed put or been moved."""

    def before_action(self, battle: Battle, attempt: Attempt) -> Fortune | None:
        """A crew member is about to act."""
        return None

    def after_check(self, battle: Battle, attempt: Attempt) -> None:
        """A check has been rolled."""

    def on_damaged(self, battle: Battle, ship: Ship, hit: Hit) -> None:
        """The ship has been hit."""

    def on_close_hit(self, battle: Battle, ship: Ship, attacker: Ship) -> None:
        """The ship has been rammed, or hit by a weapon whose range is 1 hex."""

    def on_critical(self, battle: Battle, ship: Ship, system: System) -> None:
        """A system of the ship has taken a critical."""

    def on_disturbed(self, battle: Battle, ship: Ship) -> None:
        """Something from outside has hit, moved, drained or afflicted the ship."""


class Unknown(Kind):
    """Stands in for a kind that is not loaded. It does nothing, and keeps its data for when it is."""

    data: dict[str, Any] = running({})

    def saved(self) -> dict[str, Any]:
        return {**self.data, **self.model_dump(mode="json", exclude={"data"})}


def read_effect(value: object, base: type[E], unknown: type[E], expected: str) -> E:
    """A validated copy of one of `base`'s kinds, or one from its saved data; an `unknown` if the kind is not loaded."""
    if isinstance(value, base):
        value = value.saved()
    if not isinstance(value, dict) or not isinstance(value.get("kind"), str):
        raise ValueError(f"it should be {expected}")
    kind: type[E] | None = base.registry.get(value["kind"])
    if kind:
        # A GM's own class may have lost a field since the encounter was made, by a cell being run again.
        kept = value.keys() - {"kind"} if kind.is_built_in() else kind.model_fields
        return kind.model_validate({name: field for name, field in value.items() if name in kept})
    shared = {name: field for name, field in value.items() if name in base.model_fields}
    return unknown.model_validate({**shared, "data": value})
