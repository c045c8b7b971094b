"""When a ship must roll on the crisis table."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from hazwidgets.rules.harm.crisis_results import RESULTS
from hazwidgets.rules.world import crisis_table
from hazwidgets.rules.world.crisis_table import Crisis
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.ships.turn import first

if TYPE_CHECKING:
    from hazwidgets.rules.harm.damage import Hit
    from hazwidgets.rules.play.battle import Battle


class Trigger(NamedTuple):
    """A crisis that happens once in an encounter, when the hull falls to `hull`."""

    name: str
    hull: int
    fired: bool


_TRIGGERS = ("first hull damage", *(f"{25 * quarters}% of the hull lost" for quarters in (1, 2, 3)))


def _marks(ship: Ship) -> tuple[int, ...]:
    return ship.hull - 1, ship.max_hull * 3 // 4, ship.max_hull // 2, ship.max_hull // 4


def triggers(ship: Ship) -> list[Trigger]:
    """First damage, and each quarter of the hull lost."""
    return [Trigger(_TRIGGERS[k], hull, k in ship.once_only.quarters_lost) for k, hull in enumerate(_marks(ship))]


def after_hit(battle: Battle, ship: Ship, hit: Hit) -> None:
    """Roll each crisis that a hit has earned."""
    rules, reasons = battle.state.house_rules, []
    if not hit.damaged_hull:
        return
    for k, hull in enumerate(_marks(ship)):
        if (not k or 0 <= hull - ship.hull < hit.hull_lost) and first(ship.once_only.quarters_lost, k):
            reasons.append(_TRIGGERS[k])
    if not rules.crisis_table:
        return
    if hit.attack and battle.natural(hit.attack, 20):
        reasons.append("a natural 20")
    elif hit.attack and hit.attack.total >= rules.crisis_attack_roll:
        reasons.append(f"an attack roll of {hit.attack.total}")
    for reason in reasons[:1] if rules.one_crisis_per_hit else reasons:
        roll(battle, ship, reason)


def roll(battle: Battle, ship: Ship, reason: str, typed: object = None) -> None:
    """One crisis. The results of a GM's own table are only text."""
    if ship.status == "destroyed":
        return
    crisis = crisis_table.draw(battle, battle.state.crisis_table, ship, typed)
    place, given = len(battle.state.crises), len(battle.attached)
    battle.state.crises.append(Crisis(crisis.roll, crisis.title, crisis.effect, ship=ship.name, reason=reason))
    battle.record("crisis", None, ship, f"{reason} · row {crisis.roll:02}", what=crisis.title)
    if battle.state.crisis_table is None:
        RESULTS[crisis.title](battle, ship)
        leaves = tuple(dict.fromkeys(each.kind for each in battle.attached[given:]))
        battle.state.crises[place] = replace(battle.state.crises[place], leaves=leaves)


def is_over(crisis: Crisis, ship: Ship) -> bool:
    """Whether a crisis left conditions on a ship, and they have all been dealt with or run out."""
    return bool(crisis.leaves) and all(each.kind not in crisis.leaves for each in ship.conditions)
