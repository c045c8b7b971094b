"""Tracking weapons: projectiles that fly over several rounds and steer round obstacles."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING

from hazwidgets.rules.aboard.checks import Attempt
from hazwidgets.rules.actions import gunner, taking
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.hexes import Facing, Hex
from hazwidgets.rules.combat import sight, strikes
from hazwidgets.rules.combat.aiming import Mark
from hazwidgets.rules.combat.attacks import Attack, tracking
from hazwidgets.rules.combat.flight import Currents, Slowed
from hazwidgets.rules.combat.strikes import Strike
from hazwidgets.rules.combat.ways import is_obstacle, way_round
from hazwidgets.rules.mechanics.effects import Effect
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.mechanics.referee import Check
from hazwidgets.rules.world.lean import twin_of
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.ships.weapons import Weapon
from hazwidgets.rules.world.state import Missile

if TYPE_CHECKING:
    from hazwidgets.rules.play.battle import Battle

_lean_missile = partial(twin_of, Missile)


def launch(attack: Attack, strike: Strike, rolls_damage: bool) -> None:
    """Fire a projectile. It flies at once if the check succeeds. Those of one sweep share a roll of damage."""
    battle, attempt, weapon, mark = attack.battle, attack.attempt, attack.weapon, attack.mark
    missile = (Missile if battle.keeps_log else _lean_missile)(
        weapon=weapon,
        firer=attempt.ship.id,
        mount=len(attempt.ship.weapons) if attempt.weapon is None else attempt.weapon,
        gunner=attempt.member.name if attempt.member else "",
        target=mark.target.id,
        target_at=mark.at,
        position=attempt.ship.at,
        facing=attempt.ship.facing,
        penalty=attack.lasting_penalty,
        lowest_face=strike.lowest_face,
        damage=None,
        precise=strike.precise,
        can_reroll=bool(attack.reroll),
    )
    if (check := attack.roll("fires", missile)) is not None:
        missile.damage = strike.amount(battle) if rolls_damage or strike.bonus else None
        battle.state.missiles.append(missile)
        _fly(battle, missile, mark, check)
        if _in_flight(battle, missile):  # it outlasts whatever happens to its launcher
            missile.weapon = weapon.__copy__()


def fly_on(battle: Battle) -> None:
    """At the start of gunnery each projectile checks again, with no range penalty and no help."""
    for missile in list(battle.state.missiles):
        battle.begin_action()
        ship, mark = battle.state.ship_by_id(missile.firer), mark_of(battle, missile)
        if ship is None or mark is None:
            lose(battle, missile, "has lost its target")
            continue
        member = ship.find_member(missile.gunner)
        attack = Attack(battle, tracking(ship, member, missile.mount, mark, missile.penalty), missile.weapon, mark)
        check = attack.coming_from(missile.position).roll("tracks", missile)
        if check is None:
            _remove(battle, missile)
        else:
            _fly(battle, missile, mark, check)


def drop_aimless(battle: Battle) -> None:
    """Take off the map each projectile whose target is gone."""
    for missile in battle.state.missiles:
        if mark_of(battle, missile) is None:
            lose(battle, missile, "has lost its target")


def mark_of(battle: Battle, missile: Missile) -> Mark | None:
    """What a projectile is flying at, if that is still there."""
    ship = battle.state.ship_by_id(missile.target)
    if ship and ship.position and ship.status != "destroyed":
        return Mark(ship.position, ship)
    hazard = battle.state.hazard_by_id(missile.target)
    spots = [at for at in hazard.hexes if hazard.defence(at)] if hazard else []
    return Mark(min(spots, key=lambda at: hexes.distance(at, missile.target_at)), hazard) if hazard and spots else None


def round_of_flight(battle: Battle, launcher: Weapon, at: Hex, mark: Mark) -> Iterator[tuple[Facing, Hex]]:
    """The heading and hex of each step that a projectile takes towards a mark in one round."""
    currents, spent = Currents(battle, launcher.speed, missile=True), 0
    slowed: Slowed = ()
    goal = mark.at
    while at != goal and battle.state.contains(at) and (way := way_round(battle, at, goal)):
        for facing in way:
            if (stride := currents.stride(at, facing, spent, slowed)) is None:
                return
            spots, spent, slowed = stride
            yield facing, (at := spots[0])
            if len(spots) > 1:  # it is carried off its way
                if at != goal and (spots[1] == goal or not is_obstacle(battle, spots[1])):
                    yield facing, (at := spots[1])
                break


def _fly(battle: Battle, missile: Missile, mark: Mark, check: Check) -> None:
    start = came_from = missile.position
    for facing, at in round_of_flight(battle, missile.weapon, start, mark):
        missile.facing, came_from = facing, missile.position
        if not enter(battle, missile, at):
            return
    if missile.position == mark.at:
        _remove(battle, missile)
        _arrive(battle, missile, mark, came_from, check)
    elif missile.position == start and not way_round(battle, start, mark.at):
        lose(battle, missile, "finds no way through")
    else:
        _record(battle, missile, "in flight", start)
        for each in missile.weapon.rules:
            each.in_flight(battle, missile, mark, check)


def enter(battle: Battle, missile: Missile, at: Hex) -> bool:
    """Move a projectile one hex. False if that is the end of it."""
    if not battle.state.contains(at):
        lose(battle, missile, "leaves the map")
        return False
    missile.position = at
    for hazard in battle.hazards_at(at):
        if not hazard.hooks.isdisjoint(("on_missile", "stops_missiles")) and _in_flight(battle, missile):
            for _ in battle.reacting([hazard]):
                hazard.on_missile(battle, missile)
    return _in_flight(battle, missile)


def drag(battle: Battle, missile: Missile, path: list[Hex]) -> None:
    """Move a projectile against its will. It stops short of anything that it would steer round."""
    start = missile.position
    for at in takewhile(lambda at: not is_obstacle(battle, at), path):
        if not enter(battle, missile, at):
            return
    _record(battle, missile, "dragged", start)


def _arrive(battle: Battle, missile: Missile, mark: Mark, came_from: Hex, check: Check) -> None:
    ship, target = battle.state.ship_by_id(missile.firer), mark.target
    strike = Strike(missile.weapon, ship, None, missile.precise, missile.lowest_face, missile.damage)
    if not isinstance(target, Ship):
        hit_hazard(battle, target, mark.at, strike, came_from)
        return
    quadrant = battle.quadrant_facing(target, came_from)
    if intercepted(battle, target, missile.weapon, quadrant):
        return
    sheltered = sight.is_sheltered(battle, target, came_from)
    if sheltered or strikes.concealed(battle, (ship and ship.position) or came_from, mark.at, ship):
        _record(battle, missile, "reaches", came_from, "miss", succeeded=False)
    else:
        strikes.land(battle, target, strike, quadrant, check)


def point_defence_dc(launcher: Weapon) -> int:
    """The DC to shoot down a tracking weapon's projectile."""
    return 10 + launcher.speed


def point_defences(battle: Battle, ship: Ship, quadrant: str) -> Iterator[tuple[int, int]]:
    """The mount and bonus of each point weapon that is fit to guard a quadrant."""
    for mount, weapon in enumerate(ship.weapons):
        if (
            (bonus := weapon.point_defence) is not None
            and weapon.arc in (quadrant, "turret")
            and weapon.shots_left != 0
        ):
            attempt = Attempt(ship, None, "gunnery", gunner.SHOOT, None, mount)
            if ship.status == "active" and not taking.hindrance(battle, attempt):
                yield mount, bonus


def screen(battle: Battle, ship: Ship, launcher: Weapon) -> Effect | None:
    """What would destroy a projectile that reached a ship now, with no roll."""
    for each in battle.effects(ship, "screens"):
        if each.screens(launcher):
            return each
    return None


def intercepted(battle: Battle, ship: Ship, launcher: Weapon, quadrant: str) -> bool:
    """After any screen, each point weapon of the struck arc gets one free shot a round at a projectile."""
    if found := screen(battle, ship, launcher):
        facts = {"what": found.label.lower(), "detail": launcher.projectile}
        working = f"{getattr(found, 'detail', '')}, which is {launcher.speed}"
        battle.record("intercepts", ship, None, working, "shot down", succeeded=True, **facts)
        return True
    for mount, bonus in point_defences(battle, ship, quadrant):
        if mount in ship.turn.intercepted:
            continue
        ship.turn.intercepted.append(mount)
        weapon = ship.weapons[mount]
        weapon.shots_fired += 1
        check = battle.test(f"the {weapon.name}'s point defence", ship, [(bonus, "")], point_defence_dc(launcher))
        outcome = "shot down" if check else "miss"
        battle.record("intercepts", ship, None, check, outcome, what=weapon.name, detail=launcher.projectile)
        if check:
            return True
    return False


def hit_hazard(battle: Battle, hazard: Hazard, at: Hex, strike: Strike, origin: Hex) -> None:
    """A weapon has hit a hazard's hex."""
    amount = strike.amount(battle)
    for _ in battle.reacting([hazard]):
        hazard.on_shot(battle, at, amount, origin)


def lose(battle: Battle, missile: Missile, why: str) -> None:
    """Take a projectile off the map, and say why."""
    _remove(battle, missile)
    _record(battle, missile, "is lost", None, detail=why)


def _record(battle: Battle, missile: Missile, verb: str, start: Hex | None, outcome: str = "", **facts: object) -> None:
    if not battle.keeps_log:
        return
    firer, target = battle.state.ship_by_id(missile.firer), battle.state.ship_by_id(missile.target)
    battle.record(verb, firer, target, "", outcome, what=missile.name, start=start, at=missile.position, **facts)


def _in_flight(battle: Battle, missile: Missile) -> bool:
    return id(missile) in map(id, battle.state.missiles)


def _remove(battle: Battle, missile: Missile) -> None:
    battle.state.missiles = [each for each in battle.state.missiles if each is not missile]
