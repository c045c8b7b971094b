"""What the chief mate, the magic officer and any spare crew would do."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from hazwidgets.autopilot import firing, stations
from hazwidgets.autopilot.stations import Wish
from hazwidgets.rules.aboard.action import Action, mounts_by_label
from hazwidgets.rules.aboard.conditions.teamwork import MysticHaze, PanelsOpen
from hazwidgets.rules.actions import chief_mate, magic_officer, menu, taking
from hazwidgets.rules.actions import open_actions as open_to_all
from hazwidgets.rules.base import hexes
from hazwidgets.rules.harm import shields
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.ships.crew import CrewMember
from hazwidgets.rules.world.ships.roles import Role
from hazwidgets.rules.world.ships.ship import Ship

_WORTH_TRYING = 0.5
"""The chance at which an action is worth a Resolve Point, and is never botched."""
_BUSY = {"passenger": 0, "science officer": 1, "engineer": 1, "chief mate": 2, "magic officer": 3}
"""How many in a role the autopilot has work for, while no system is damaged."""


@lru_cache(maxsize=256)
def _crowded_roles(weapons: int, roles: tuple[Role, ...]) -> tuple[Role, ...]:
    """Those of a crew's roles that may have more hands than work, on a ship with so many weapons."""
    busy = _BUSY | {"gunner": weapons}
    return tuple(role for role in dict.fromkeys(roles) if role in busy and roles.count(role) > busy[role])


def idle(ship: Ship) -> list[CrewMember]:
    """Those who may take open actions and have no other work this round. The ablest keep to their roles."""
    if not (crowded := _crowded_roles(len(ship.weapons), ship.roles)):
        return []
    busy = _BUSY | {"gunner": len(ship.weapons), "engineer": 1 + len(ship.systems)}
    spare: list[CrewMember] = []
    for role in crowded:
        spare += sorted(ship.in_role(role), key=lambda each: -max(each.skills.values(), default=0))[busy[role] :]
    return [member for member in spare if taking.is_trained(member)]


def open_actions(ship: Ship) -> list[Wish]:
    """The two that help this round's shots."""
    best = max(ship.in_role("gunner"), key=lambda each: each.skills.get("gunnery", 0), default=None)
    if best is None or not ship.weapons:
        return []
    return [(open_to_all.RANGE_FINDING.name, {"member": best.name}), (open_to_all.PRIORITIZE.name, {})]


def _is_likely(battle: Battle, ship: Ship, action: Action) -> bool:
    return (menu.offer(battle, ship, action).chance or 0) >= _WORTH_TRYING


def magic(battle: Battle, ship: Ship, enemies: list[Ship], tactic: str) -> Iterator[Wish]:
    """A haze under fire; range for the best gun if it will fall short; then the helm order and tighter turns."""
    if enemies:
        if not battle.condition(ship, MysticHaze) and _is_likely(battle, ship, magic_officer.MYSTIC_HAZE):
            yield magic_officer.MYSTIC_HAZE.name, {}
        usable, weapons = firing.usable(ship), ship.weapons
        guns = {
            label: weapons[mount]
            for label, mount in mounts_by_label(ship).items()
            if mount in usable and magic_officer.can_be_eldritch(weapons[mount])
        }
        best = max(guns, key=lambda label: guns[label].punch, default=None)
        gap = min(hexes.distance(ship.at, each.at) for each in enemies) - ship.speed * (tactic == "engage")
        if best and gap > guns[best].range:
            yield magic_officer.ELDRITCH_SHOT.name, {"weapon": best}
        yield magic_officer.PRECOGNITION.name, {}
        if best:
            yield magic_officer.ELDRITCH_SHOT.name, {"weapon": best}
    if tactic != "hold" and ship.turn_distance and _is_likely(battle, ship, magic_officer.PSYCHIC_CURRENTS):
        yield magic_officer.PSYCHIC_CURRENTS.name, {}


def _wants_hard_turn(ship: Ship, tactic: str) -> bool:
    return tactic != "hold" and ship.maneuverability != "perfect" and ship.turn_distance > 0


def mate_in_engineering(battle: Battle, ship: Ship, enemies: list[Ship], tactic: str) -> Iterator[Wish]:
    """Aid for a gunner with several guns in range, and a second outlet for a divert. Or else wait for the helm."""
    if not enemies:
        return
    gap = min(hexes.distance(ship.at, each.at) for each in enemies) - ship.speed
    guns = [ship.weapons[mount].arc for mount in firing.usable(ship) if ship.weapons[mount].range >= gap]
    together = max((guns.count(arc) + guns.count("turret") * (arc != "turret") for arc in guns), default=0)
    if together > len(ship.in_role("gunner")) and _is_likely(battle, ship, chief_mate.TARGETING_AID):
        yield chief_mate.TARGETING_AID.name, {}
    plan = next(stations.engineering(battle, ship, True, tactic in ("cross", "flee")), ("", {}))
    pays = shields.divertible(ship) or len(ship.in_role("chief mate")) > 1 or not _wants_hard_turn(ship, tactic)
    if plan[0] == "Divert" and ship.in_role("engineer") and pays and _is_likely(battle, ship, chief_mate.PANEL_ACCESS):
        yield chief_mate.PANEL_ACCESS.name, {}


def mate_at_helm(battle: Battle, ship: Ship, tactic: str) -> Iterator[Wish]:
    """Speed for a ship that is running, and otherwise a hard turn."""
    if tactic in ("cross", "flee") and _is_likely(battle, ship, chief_mate.MAXIMIZE_SPEED):
        yield chief_mate.MAXIMIZE_SPEED.name, {}
    if _wants_hard_turn(ship, tactic) and _is_likely(battle, ship, chief_mate.HARD_TURN):
        yield chief_mate.HARD_TURN.name, {}


def through_open_panels(battle: Battle, ship: Ship, wishes: Iterable[Wish]) -> Iterator[Wish]:
    """The engineer's wishes, with the best second outlet for a divert if it has one."""
    for action, options in wishes:
        if action == "Divert" and battle.condition(ship, PanelsOpen):
            outlets = ["shields"] * bool(shields.divertible(ship)) + ["weapons", "engines"]
            yield action, {**options, "also": next(each for each in outlets if each != options["to"])}
        else:
            yield action, options
