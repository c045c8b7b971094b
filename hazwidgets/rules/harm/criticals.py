"""Critical damage: when it happens and which system it strikes."""

from __future__ import annotations

from itertools import filterfalse
from operator import attrgetter
from typing import TYPE_CHECKING, cast

from hazwidgets.rules.aboard.conditions.dazed import Dazed
from hazwidgets.rules.aboard.interior import people, ruptures
from hazwidgets.rules.base.dice import D100
from hazwidgets.rules.world.lean import touch
from hazwidgets.rules.world.ships.abilities import Row
from hazwidgets.rules.world.ships.plating import BULKHEAD_PERCENT
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.ships.systems import ARC_SYSTEMS, SEVERITIES, STEPS, System

if TYPE_CHECKING:
    from hazwidgets.rules.harm.damage import Hit
    from hazwidgets.rules.play.battle import Battle

TABLE = {"life support": 10, "sensors": 30, "weapons": 60, "engines": 80, "power core": 100}
_USUAL = [Row(name, highest, cast(System, name)) for name, highest in TABLE.items()]
_ARCS_BY_NAME: dict[str | None, System] = {system: system for system in ARC_SYSTEMS.values()}
_arc = attrgetter("arc")
CREW_SAVE_DC = 20


def thresholds_passed(battle: Battle, ship: Ship, hull: int) -> int:
    """How many multiples of its critical threshold a ship's damage has gone past at that hull."""
    lost = ship.max_hull - hull - (0 if battle.state.house_rules.critical_on_reaching else 1)
    return lost // ship.critical_threshold if lost > 0 else 0


def after_hit(battle: Battle, ship: Ship, hit: Hit) -> list[System | None]:
    """Roll each critical that a hit has earned, and return the systems struck."""
    before, reasons = thresholds_passed(battle, ship, ship.hull + hit.hull_lost), []
    for multiple in range(before + 1, thresholds_passed(battle, ship, ship.hull) + 1):
        reasons.append(f"{ship.max_hull - ship.hull} damage passes threshold {multiple * ship.critical_threshold}")
    if hit.damaged_hull and (face := hit.threat(battle)):
        reasons.append(f"natural {face}")
    reasons += ["precise targeting"] * hit.extra_criticals
    if not reasons:
        return []
    named, struck = hit.system, []
    if named and (craft := exposed(battle, ship).get(named)):
        inflict(battle, craft, f"{reasons.pop(0)}, aimed at it on {ship.name}", hit)
        named = None
    for reason in reasons:
        struck.append(inflict(battle, ship, reason, hit, named))
        named = None
    return struck


def exposed(battle: Battle, ship: Ship) -> dict[str, Ship]:
    """The craft that can be targeted in place of one of a ship's systems, by name."""
    return {craft.name: craft for each in ship.features for craft in each.exposes(battle, ship)}


def table(ship: Ship) -> list[Row]:
    """A ship's critical table: its own if it is alive, or else the usual."""
    if not ship.is_living:
        return _USUAL
    return sorted((each.critical_row() for each in ship.ruled("critical_row")), key=lambda row: row.highest)


def row_named(ship: Ship, name: str) -> Row | None:
    """The row of that name, or the one that stands for that usual row."""
    rows = table(ship)
    return next((row for row in rows if row.name == name), None) or next(
        (row for row in rows if (row.system or "").endswith(name)), None
    )


def part_name(ship: Ship, system: System) -> str:
    """What a system is called on a ship, which for a living one is the part that it stands for."""
    if not ship.is_living:
        return system
    part = next((row.name for row in table(ship) if row.system == system), system)
    return part if part == system else f"{part} ({system})"


def systems_of(ship: Ship, row: Row) -> list[System]:
    """The systems that a row can strike."""
    if row.system != "weapons":
        return [row.system] if row.system else []
    arcs = set(map(_arc, ship.weapons))
    return [system for arc, system in ARC_SYSTEMS.items() if arc in arcs or "turret" in arcs]


def _roll(
    battle: Battle, ship: Ship, by: Ship | None, named: str | None, besides: System | None = None
) -> tuple[Row | None, System | None]:
    rows, arc = table(ship), _ARCS_BY_NAME.get(named)
    spent = {besides}
    for system, severity in ship.systems.items():
        if severity == "wrecked":
            spent.add(system)
    row = row_named(ship, "weapons" if arc else named) if named else None
    if row and row.system == "weapons" and arc and arc not in spent:
        return row, arc
    if row is None:
        rolled = battle.roll(D100, "system", by, hint=f"which of {ship.name}'s, 1 to 100; 00 is 100")
        first = 0
        while rolled > rows[first].highest and first + 1 < len(rows):
            first += 1
    else:
        first = rows.index(row)
    for each in rows[first:]:
        if each.system is None:
            return each, None
        if whole := list(filterfalse(spent.__contains__, systems_of(ship, each))):
            return each, battle.pick(whole, "arc", by)
    return None, None


def roll_system(
    battle: Battle, ship: Ship, by: Ship | None = None, row: str | None = None, besides: System | None = None
) -> System | None:
    """A system by the critical table. Wrecked ones and `besides` pass it down the table; None is past the last."""
    return _roll(battle, ship, by, row, besides)[1]


def inflict(
    battle: Battle, ship: Ship, reason: str, hit: Hit | None = None, row: str | None = None, again: bool = False
) -> System | None:
    """One critical, on a rolled row unless one is given: a system gets a step worse and loses its patches."""
    if ship.has_trait("no criticals"):
        return None
    if ship.bulkheads and battle.chance(ship.bulkheads * BULKHEAD_PERCENT, "the bulkheads, which hold", ship):
        battle.report(
            "critical", f"{ship.name}'s reinforced bulkheads cancel a critical", reason, "", ship, inward=True
        )
        return None
    for rule in ship.ruled("replaces_critical") if ship.abilities else ():
        if rule.replaces_critical(battle, ship, reason):
            return None
    system = _strike(battle, ship, reason, hit, *_roll(battle, ship, hit.attacker if hit else None, row))
    for each in ship.ruled("after_critical") if ship.abilities else ():
        each.after_critical(battle, ship, system, again)
    return system


def _strike(
    battle: Battle, ship: Ship, reason: str, hit: Hit | None, row: Row | None, system: System | None
) -> System | None:
    if row and system is None:
        battle.attach(ship, Dazed(round=battle.round + 1, chance=row.daze, ends=(battle.round + 1, "round_close")))
        headline = f"{ship.name}'s {row.name} is struck: each action next round fails on {row.daze}%"
        battle.report("critical", headline, reason, "", ship)
        return None
    if row is None or system is None:
        _hurt_crew(battle, ship, reason, hit.hull_lost + hit.ablative_lost if hit else 0)
        return None
    before = ship.lasting_severity(system)
    ship.systems[system] = SEVERITIES[min(row.worst, STEPS[ship.systems.get(system, "working")] + 1)]
    ship.patches.pop(system, None)
    ship.patch_work.pop(system, None)
    if battle.mid_gunnery:
        fresh = ship.turn.fresh_criticals
        fresh[system] = fresh.get(system, 0) + ship.lasting_severity(system) - before
    else:  # a fresh one changes nothing yet
        touch(ship, "systems")
    if battle.keeps_log:
        battle.record("critical", None, ship, reason, what=part_name(ship, system), detail=ship.systems[system])
    # A hit's one rupture is the damage pipeline's to make.
    if hit is None and system == "life support" and not ship.is_living and battle.state.house_rules.hull_ruptures:
        ruptures.rupture(battle, ship, None)
    if watching := battle.effects(ship, "on_critical"):
        for effect in battle.reacting(watching):
            effect.on_critical(battle, ship, system)
    return system


def _hurt_crew(battle: Battle, ship: Ship, reason: str, amount: int) -> None:
    aboard = [member.name for member in people.aboard(ship) if member.wounds < member.hit_points]
    if not (aboard and amount and ship.share_of("crew effects")):
        battle.report("critical", f"{ship.name} has nothing left to wreck", reason, "", ship)
        return
    member = ship.member(battle.pick(aboard, "crew member"))
    battle.report("critical", f"{ship.name}: the blast catches {member.name}", reason, "", ship)
    saved = people.save(battle, ship, member, "reflex", CREW_SAVE_DC, "for half damage")
    people.hurt(battle, ship, member, amount // 2 if saved else amount, "the blast")
