"""Fresh copies of one state, several times cheaper than loading its JSON for each fight."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import fields
from functools import partial
from operator import call, setitem
from typing import Any

from pydantic import BaseModel

from hazwidgets.rules.base.dice import Dice
from hazwidgets.rules.mechanics.condition import Condition
from hazwidgets.rules.mechanics.effects import Kind
from hazwidgets.rules.mechanics.feature import Feature
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.world.house_rules import HouseRules
from hazwidgets.rules.world.lean import full, twins
from hazwidgets.rules.world.planets.landing import Landing
from hazwidgets.rules.world.ships.crew import CrewMember
from hazwidgets.rules.world.ships.deck import Deck, Room
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.ships.turn import OnceOnly, Turn
from hazwidgets.rules.world.ships.weapons import Weapon
from hazwidgets.rules.world.state import State

Copier = Callable[[], Any]
_SCALARS = (str, int, float, type(None), Dice, Feature)
_MUCH_READ = (State, Ship, Weapon, CrewMember, HouseRules, Deck, Room, Landing)
_FIXED: dict[type, tuple[str, ...]] = {
    State: ("seating", "own_actions"),
    Ship: ("max_ablative", "abilities", "carries", "import_notes"),
    CrewMember: ("skills",),
    Deck: ("fittings",),
}
"""The fields inside which no built-in rule changes anything during a fight. Lean copies share them."""


def copier(value: object, lean: bool = False) -> Copier:
    """A function that makes deep copies of a value, which must never change. A `lean` copy is quicker to play on."""
    return _copier(value, lean, keeps=lean and not _may_meet_homebrew(value))


def _copier(value: object, lean: bool, keeps: bool) -> Copier:
    part = partial(_copier, lean=lean, keeps=keeps)
    if isinstance(value, list):
        if value and not any(map(_is_immutable, value)):
            makers = list(map(part, value))
            return lambda: list(map(call, makers))
        return _filling(value.copy, enumerate(value), part, setitem)
    if isinstance(value, dict):
        return _filling(value.copy, value.items(), part, setitem)
    if isinstance(value, Turn | OnceOnly):
        kind, values = type(value), copier([getattr(value, each.name) for each in fields(value)])
        return kind if value == kind() else lambda: kind(*values())
    if isinstance(value, BaseModel) and not (value := full(value)).__private_attributes__ and not value.model_extra:
        if lean and (isinstance(value, _MUCH_READ) or (isinstance(value, Hazard) and value.is_built_in())):
            fixed = _FIXED.get(type(value), ()) if keeps else ()
            fresh = {name: part(each) for name, each in _fields(value) if not (_is_immutable(each) or name in fixed)}
            return twins(value, keeps or not isinstance(value, Ship), fresh)
        return _filling(value.__copy__, vars(value).items(), part, object.__setattr__)
    return partial(deepcopy, value)


def _fields(model: BaseModel) -> list[tuple[str, object]]:
    return [(name, getattr(model, name)) for name in type(model).model_fields]


def _may_meet_homebrew(value: object) -> bool:
    """A GM's own code may change a ship's lists and systems in place, which a twin would not notice."""
    return not all(kind.is_built_in() for kind in Condition.registry.values()) or _holds_homebrew(value)


def _holds_homebrew(value: object) -> bool:
    if isinstance(value, Kind) and not value.is_built_in():
        return True
    parts = vars(value).values() if isinstance(value, BaseModel) else value if isinstance(value, list) else ()
    return any(map(_holds_homebrew, parts))


def _is_immutable(value: object) -> bool:
    return isinstance(value, _SCALARS) or (isinstance(value, tuple) and all(map(_is_immutable, value)))


def _filling(
    shallow: Copier, items: Iterable[tuple[Any, object]], part: Callable[[object], Copier], put: Callable[..., None]
) -> Copier:
    parts = [(key, part(each)) for key, each in items if not _is_immutable(each)]

    def copy() -> Any:
        filled = shallow()
        for key, make in parts:
            put(filled, key, make())
        return filled

    return copy if parts else shallow
