"""A weapon's hit, and a hazard's attack."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hazwidgets.rules.aboard.conditions.systems import Targeting
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.dice import Dice
from hazwidgets.rules.base.fleeting import Fleeting
from hazwidgets.rules.base.hexes import Facing, Hex, Quadrant
from hazwidgets.rules.combat import sight
from hazwidgets.rules.harm import damage, defences
from hazwidgets.rules.harm.damage import Hit
from hazwidgets.rules.mechanics.condition import Condition
from hazwidgets.rules.mechanics.referee import Check
from hazwidgets.rules.mechanics.table import DAMAGE
from hazwidgets.rules.mechanics.weapon_property import Property
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.ships.turn import Volley
from hazwidgets.rules.world.ships.weapons import Weapon

if TYPE_CHECKING:
    from hazwidgets.rules.play.battle import Battle


_TARGETING = Targeting.kind
FORCED_REROLL = "forced to reroll"
"""An outcome, which the players can read, and so does not name its cause."""


class Strike(Fleeting):
    """One firing of a weapon. Its damage is rolled once, however many ships it hits."""

    weapon: Weapon
    attacker: Ship | None = None
    mount: int | None = None
    precise: bool = False
    lowest_face: int = 1
    rolled: int | None = None
    unaided: bool = False
    bonus: int = 0
    """What firing has added to its damage."""
    volley: Volley | None = None

    @classmethod
    def of(cls, name: str, dice: Dice, *properties: str) -> Strike:
        """A hazard's attack, with weapon properties such as "irradiate high"."""
        return cls(Weapon(name=name, damage=dice, properties=properties))

    def amount(self, battle: Battle) -> int:
        """Its damage, rolled on first need."""
        if self.rolled is None:
            dice, hint = self.weapon.damage, "count each 1 as a 2" if self.lowest_face > 1 else ""
            self.rolled = self.bonus + (
                battle.roll(dice, DAMAGE, self.attacker, hint=hint, lowest_face=self.lowest_face) if dice else 0
            )
            if dice and (ship := self.attacker) and ship.abilities:
                for each in ship.ruled("extra_dice"):
                    if extra := each.extra_dice(ship, self.weapon):
                        self.rolled += battle.roll(extra, f"damage from {each.label}", ship)
        return self.rolled


def choose_quadrant(battle: Battle, target: Ship, options: list[Quadrant], gunner: Ship) -> Quadrant:
    """The gunner's pick of quadrants; unasked, the weakest."""
    if len(options) == 1:
        return options[0]
    return battle.choose(sorted(options, key=target.working_shield), f"which quadrant of {target.name} is hit", gunner)


def concealed(battle: Battle, origin: Hex, at: Hex, by: Ship | None) -> bool:
    """Roll any miss chance against a hit."""
    percent = sight.miss_chance(battle, origin, at)
    return bool(percent) and battle.chance(percent, "concealment, a miss", by)


def forces_reroll(ship: Ship) -> Condition | None:
    """The condition that has the first gunnery check to hit a ship rolled again, for the lower result."""
    if "rerolls a hit" in ship.effect_hooks:
        for each in ship.conditions:
            if "rerolls a hit" in each.traits:
                return each
    return None


def land(battle: Battle, target: Ship, strike: Strike, quadrant: Quadrant, check: Check) -> Hit:
    """A weapon has hit: its damage, then its properties."""
    weapon, attacker = strike.weapon, strike.attacker
    if target.abilities and _is_foiled(battle, target, attacker):
        return Hit(0, weapon.name, quadrant)
    if attacker and ("diverts" in target.effect_hooks or "diverts" in battle.hazard_hooks):
        for effect in battle.effects(target, "diverts"):
            if other := effect.diverts(battle, target, strike, check):
                target, quadrant = other, battle.quadrant_facing(other, target.at)
                break
    shielded = target.working_shield(quadrant) > 0
    source = f"{attacker.name}'s {weapon.name}" if attacker else weapon.name
    hit = Hit(0, source, quadrant, "weapon" if attacker else "hazard")
    hit.attacker, hit.weapon, hit.attack = attacker, weapon, check
    if target.max_deflector and shielded:
        battle.natural(check, 20)  # a layer of defence may ask nothing
    hit.contact, hit.least = weapon.type == "melee", weapon.least_damage
    hit.extra_criticals = 1 if strike.precise and not shielded else 0
    criticals = helped = harms = True
    for each in weapon.rules:
        criticals, helped = criticals and each.criticals, helped and each.science_helps
        hit.wear = max(hit.wear, each.wear)
    hit.threatens = (20,) if criticals else ()
    aims = criticals and helped and not strike.unaided
    if attacker and aims and _TARGETING in attacker.effect_hooks and (aim := Targeting.spend(battle, attacker, target)):
        hit.threatens, hit.system = tuple(range(Targeting.threatens_from, 21)), aim.system
    for each in weapon.rules:
        harms = each.shape(battle, target, hit, shielded) and harms
    if (weapon.damage or strike.bonus) and harms:
        hit.amount += strike.amount(battle)
        damage.deal(battle, target, hit)
    elif all(type(each).on_hit is Property.on_hit for each in weapon.rules):
        battle.leave_to_gm(f"What the {weapon.name} does to {target.name} is left to the GM", target)
    if weapon.rules and target.status != "destroyed":
        for each in weapon.rules:
            each.on_hit(battle, target, strike, hit, shielded)
    if attacker and attacker.abilities and attacker.position and target.position and target.status != "destroyed":
        for rule in attacker.ruled("after_strike"):
            rule.after_strike(battle, attacker, weapon, target, hit)
    if attacker and (weapon.type == "melee" or weapon.range == 1):
        close_hit(battle, target, attacker)
    return hit


def _is_foiled(battle: Battle, target: Ship, attacker: Ship | None) -> bool:
    return any(each.foils(battle, target, attacker) for each in target.ruled("foils"))


def close_hit(battle: Battle, target: Ship, attacker: Ship) -> None:
    """Let a ship answer a ram, or a hit from a weapon whose range is 1 hex."""
    for effect in battle.reacting(battle.effects(target, "on_close_hit")):
        if "destroyed" not in (target.status, attacker.status):
            effect.on_close_hit(battle, target, attacker)


def hazard_attack(battle: Battle, ship: Ship, bonus: int, strike: Strike, source: Facing | None, ac_bonus: int) -> None:
    """A hazard's attack. Rocks between its source and the ship block it or give cover."""
    name, terms, origin = strike.weapon.name, [(bonus, "")], ship.at
    battle.reveal(ship)
    if source:
        origin = hexes.neighbour(ship.at, source, max(battle.state.columns, battle.state.rows))
        view = sight.sight(battle, origin, ship.at)
        if view.blocked_by or sight.is_sheltered(battle, ship, origin):
            battle.note(f"{ship.name} is sheltered from {name}", ship)
            return
        terms += [(-view.cover, "cover")] if view.cover else []
    side = battle.quadrant_facing(ship, origin) if ship.max_deflector else None  # its AC turns on the quadrant
    ac = battle.stat(ship, "ac") + ac_bonus - (defences.exposure(ship, side, False) if side else 0)
    check = battle.test(f"{name}'s attack on {ship.name}", None, terms, ac, against="AC")
    hits = bool(check) and not (source and concealed(battle, origin, ship.at, None))
    battle.record("attacks", None, ship, check, "hit" if hits else "miss", what=name, succeeded=hits)
    if hits:
        land(battle, ship, strike, side or battle.quadrant_facing(ship, origin), check)
