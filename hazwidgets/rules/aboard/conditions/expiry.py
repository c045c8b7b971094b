"""Conditions running out."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from typing import TYPE_CHECKING

from hazwidgets.rules.mechanics.condition import MOMENTS, Condition, Moment
from hazwidgets.rules.world.ships.ship import Ship

if TYPE_CHECKING:
    from hazwidgets.rules.play.battle import Battle

_REACHED = {moment: frozenset(MOMENTS[: place + 1]) for place, moment in enumerate(MOMENTS)}


def concerned(battle: Battle, moment: Moment, hook: str) -> Iterator[Ship]:
    """Each ship in turn that has an effect which overrides a method, or a condition that could end now."""
    now, reached = inf if moment == "round_close" else battle.state.round, _REACHED[moment]
    for ship in battle.state.ships:
        if hooks := ship.effect_hooks:
            if hook in hooks or ("lapsed" in hooks and has_lapsed(battle, ship)):
                yield ship
                continue
            for each in ship.conditions:
                if (ends := each.ends) is not None and ends[0] < now + (ends[1] in reached):
                    yield ship
                    break


def has_lapsed(battle: Battle, ship: Ship) -> bool:
    """Whether any of a ship's conditions has lost its cause."""
    for each in ship.conditions:  # noqa: SIM110 (this is much asked)
        if "lapsed" in each.hooks and each.lapsed(battle, ship):
            return True
    return False


def expire(battle: Battle, ship: Ship) -> None:
    """Drop the conditions whose moment has come or whose cause has gone. In stasis, clocks stand still."""
    moment, now = battle.moment, battle.state.round
    for condition in ship.conditions:  # detaching one makes a new list
        due = False
        if moment and (ends := condition.ends):
            due = ends[0] < now + (ends[1] in _REACHED[moment])
            if (due or moment == "round_close") and ship.has_trait("frozen") and "frozen" not in condition.traits:
                due = False
                if moment == "round_close":
                    condition.ends = (ends[0] + 1, ends[1])
                    continue
        if due or ("lapsed" in condition.hooks and condition.lapsed(battle, ship)):
            _end(battle, ship, condition)


def drop_moot(battle: Battle) -> None:
    """Drop the conditions that have nothing left to do."""
    for ship in battle.state.ships:
        for condition in ship.conditions:
            if condition._is_moot(battle, ship):
                _end(battle, ship, condition)


def _end(battle: Battle, ship: Ship, condition: Condition) -> None:
    battle.detach(ship, condition)
    if battle.keeps_log and (not condition.ends or condition.ends[1] != "round_close"):
        battle.report("condition", f"{ship.name}: {condition.end_words(ship)}", "", "", ship)
