"""Firing weapons."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, cast

from hazwidgets.errors import RuleError
from hazwidgets.rules.actions import taking
from hazwidgets.rules.base.hexes import Hex, Quadrant
from hazwidgets.rules.base.names import match
from hazwidgets.rules.combat import aiming, missiles, strikes
from hazwidgets.rules.combat.aiming import Mark, Shot
from hazwidgets.rules.combat.attacks import Attack
from hazwidgets.rules.combat.strikes import Strike
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.mechanics.referee import Check
from hazwidgets.rules.world.ships.ship import Ship

if TYPE_CHECKING:
    from hazwidgets.rules.play.battle import Battle


def mounts_named(ship: Ship, weapon: str | int) -> list[int]:
    """The mounts that a weapon's name, or its place in the ship's list, stands for, the unfired first."""
    if isinstance(weapon, int):
        if not 0 <= weapon < len(ship.weapons):
            raise RuleError(f"{ship.name} has no such weapon.")
        return [weapon]
    name = match(weapon, dict.fromkeys(each.name for each in ship.weapons), f"weapon on {ship.name}")
    mounts = [mount for mount, each in enumerate(ship.weapons) if each.name == name]
    return sorted(mounts, key=ship.turn.fired.__contains__)


def fire(
    battle: Battle,
    ship: Ship,
    weapon: str | int,
    target: str | Hex,
    by: str | None = None,
    computer: bool = False,
    quadrant: Quadrant | None = None,
) -> None:
    """Fire the first weapon of that name that can."""
    mark, refusals = aiming.find_mark(battle, ship, target), []
    for mount in mounts_named(ship, weapon):
        try:
            shot = aiming.aim(battle, ship, mount, mark, by, computer)
        except RuleError as refusal:
            refusals.append(str(refusal))
        else:
            take(battle, shot, quadrant)
            return
    raise RuleError(refusals[0])


def take(battle: Battle, shot: Shot, quadrant: Quadrant | None = None) -> None:
    """Take a shot that has been aimed."""
    attempt, ship, weapon = shot.attempt, shot.attempt.ship, shot.weapon
    if quadrant and not (shot.mark.ship and quadrant in shot.quadrants(shot.mark.ship)):
        raise RuleError(f"The {quadrant} quadrant of {shot.mark.name} does not face {ship.name}.")
    turn, volley = ship.turn, shot.volley
    if not turn.volleys or id(volley) not in map(id, turn.volleys):
        if not taking.spend(battle, attempt):
            return
        turn.volleys.append(volley)
    volley.spend(weapon.arc)
    turn.fired.append(shot.mount)
    if shot.flyby and weapon.arc != "turret":
        turn.flyby_arc = shot.arc
    strike = Strike(ship.weapons[shot.mount], ship, shot.mount, volley.precise, 2 if turn.power_to_weapons else 1)
    strike.volley = volley
    discharge(battle, ship, strike)
    fire_at_each(battle, shot, strike, quadrant)
    if not shot.mark.ship and isinstance(target := shot.mark.target, Hazard):
        for _ in battle.reacting([target]):
            target.on_targeted(battle, shot.mark.at)


def take_rolled(battle: Battle, shot: Shot, check: Check, margin: int) -> None:
    """Fire on a check that a crew action has made, which must be `margin` over the defence. A hit lands at once."""
    ship, weapon, mark = shot.attempt.ship, shot.weapon, shot.mark
    attack = Attack(battle, shot.attempt, weapon, mark)
    ship.turn.fired.append(shot.mount)
    strike = Strike(ship.weapons[shot.mount], ship, shot.mount, lowest_face=2 if ship.turn.power_to_weapons else 1)
    discharge(battle, ship, strike)
    check = replace(check, dc=(attack.dc or 0) + margin, against=f"{attack.against} + {margin} =")
    hits = bool(check) and not strikes.concealed(battle, ship.at, mark.at, ship)
    battle.record("fires", ship, mark.target, check, "hit" if hits else "miss", what=weapon.name, succeeded=hits)
    if hits:
        _strike(battle, shot, mark, strike, check, None)


def fire_at_each(battle: Battle, shot: Shot, strike: Strike, quadrant: Quadrant | None) -> None:
    """An attack on the shot's mark, and on everything that it sweeps."""
    attempt, ship, weapon, shared = shot.attempt, shot.attempt.ship, shot.weapon, None
    is_beam = one_roll = False
    swept: list[Ship] = []
    for rule in weapon.rules:
        is_beam, one_roll = is_beam or rule.beam, one_roll or rule.one_roll
        swept += rule.sweeps(battle, shot)
    if one_roll and weapon.type == "direct":
        shared = Attack(battle, attempt, weapon, shot.mark).check(f"the {weapon.name}'s attack")
        for rule in weapon.rules:
            rule.on_rolled(battle, ship, shared)
    for each, mark in aiming.sweep(battle, shot, swept) if swept else [(attempt, shot.mark)]:
        attack = Attack(battle, each, weapon, mark)
        if weapon.type == "tracking":
            missiles.launch(attack, strike, rolls_damage=bool(swept))
            continue
        side = quadrant if mark.target is shot.mark.target else None
        if (target := mark.ship) and target.max_deflector:  # its AC turns on the quadrant
            side = side or strikes.choose_quadrant(battle, target, shot.quadrants(target), ship)
            attack.against_weakest([side])
        check = attack.roll("fires", None, shared)
        if check is not None and not _strike(battle, shot, mark, strike, check, side) and is_beam:
            battle.report("attack", f"The beam stops at {mark.name}", "", "", ship, *mark.ships)
            return


def discharge(battle: Battle, ship: Ship, strike: Strike) -> None:
    """What using a weapon costs, hit or miss."""
    strike.weapon.shots_fired += 1
    if ship.hidden:
        ship.hidden = False
        battle.report("attack", f"{ship.name} gives itself away", "", "", ship)
    for each in strike.weapon.rules:
        each.on_fire(battle, strike)
    if "on_fire" in ship.effect_hooks:
        for condition in ship.conditions:
            condition.on_fire(battle, ship, strike)


def _strike(battle: Battle, shot: Shot, mark: Mark, strike: Strike, check: Check, quadrant: Quadrant | None) -> bool:
    """Land a hit. False if the target's damage threshold stopped it."""
    ship, target = shot.attempt.ship, mark.ship
    if target is None:
        missiles.hit_hazard(battle, cast(Hazard, mark.target), mark.at, strike, ship.at)
        return True
    if quadrant is None:
        quadrant = strikes.choose_quadrant(battle, target, shot.quadrants(target), ship)
    hit = strikes.land(battle, target, strike, quadrant, check)
    return not hit.stopped


def free_shot(battle: Battle, ship: Ship, mover: Ship) -> None:
    """One direct-fire weapon from any arc, unaided, at the aft of a ship that crosses this one."""
    if not ship.in_role("gunner") or ship.status != "active":
        return
    if ship.has_trait("no free shots") or mover.has_trait("no free shots"):
        return
    mark, ready = Mark(mover.at, mover), dict[str, Attack]()
    for mount, weapon in sorted(enumerate(ship.weapons), key=lambda pair: -pair[1].mean_damage):
        quick = weapon.type == "direct" and weapon.name not in ready and not any(each.fired_by for each in weapon.rules)
        if quick and not (
            aiming.cannot_fire(ship, mount) or aiming.spared(weapon, mark) or aiming.barred(ship, weapon, mark)
        ):
            attempt = aiming.unaided(ship, mount, mark)
            if not taking.hindrance(battle, attempt):
                ready[weapon.name] = Attack(battle, attempt, weapon, mark)
                if not battle.table.is_played:  # nobody will be asked, so the first is the one
                    break
    if attack := ready.get(battle.choose([*ready, "hold fire"], f"a free shot at {mover.name}", ship)):
        discharge(battle, ship, strike := Strike(attack.weapon, ship, attack.attempt.weapon, unaided=True))
        if (check := attack.against_weakest(["aft"]).roll("fires free")) is not None:
            strikes.land(battle, mover, strike, "aft", check)
