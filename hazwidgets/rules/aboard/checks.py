"""A crew member's check: what modifies it, and rolling it."""

from __future__ import annotations

from functools import cache
from itertools import product
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from hazwidgets.rules.base.dice import D20, Dice
from hazwidgets.rules.base.fleeting import Fleeting
from hazwidgets.rules.mechanics.referee import Check, Modifiers, Who
from hazwidgets.rules.world.ships.crew import CrewMember
from hazwidgets.rules.world.ships.roles import ROLES
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.ships.systems import ARC_SYSTEMS, CORE_PENALTY, OWN_PENALTY, SEVERITIES, Damage, System

if TYPE_CHECKING:
    from hazwidgets.rules.aboard.action import Action
    from hazwidgets.rules.mechanics.effects import Fortune
    from hazwidgets.rules.play.battle import Battle
    from hazwidgets.rules.world.ships.weapons import Weapon


TECH_ASTRO = "tech/astro"
"""The crisis table's own skill, which is rolled on 2d6."""
_ARCS = tuple(ARC_SYSTEMS.values())
_amount = itemgetter(0)
_SKILL_DICE = {TECH_ASTRO: Dice(2, 6)}


class Attempt(Fleeting):
    """Someone trying something: a crew action, or with no `action` a check forced on them."""

    ship: Ship
    member: CrewMember | None
    skill: str
    action: Action | None = None
    target: Ship | None = None
    weapon: int | None = None
    options: dict[str, Any] = {}
    situation: Modifiers = []
    computer: bool = False
    unaided: bool = False
    take_ten: bool = False
    margin: int = 0
    check: Check | None = None
    """How it fell, once rolled."""
    brilliant: bool = False
    """It has earned its action's result for a natural 20."""
    occasion: str = ""
    """What a check that is no action is for, if a rule names it."""

    @property
    def name(self) -> str:
        """Its action's, or else its occasion."""
        return self.action.name if self.action else self.occasion

    @property
    def science_helps(self) -> bool:
        """Whether a science officer's actions can help it."""
        return self.weapon is None or all(each.science_helps for each in self.ship.weapons[self.weapon].rules)

    @property
    def who(self) -> Who:
        """Who picks up the dice."""
        ship, member = self.ship, self.member
        if member is None:
            return Who(ship.name, ship.side, ship.name)
        return Who(f"{member.name} ({ship.name})", ship.side, ship.name, member.name)


def system_used(attempt: Attempt, damage: Damage) -> System | None:
    """The system whose damage hampers an action. A turret belongs to every arc, so it has the worst of them."""
    if attempt.action is None or attempt.action.ignores_damage:
        return None
    if attempt.weapon is None:
        return ROLES[attempt.action.role].system
    arc = attempt.ship.weapons[attempt.weapon].arc
    if arc != "turret":
        return ARC_SYSTEMS[arc]
    worst, most = _ARCS[0], 0
    for system, severity in damage.items():
        if severity > most and system in _ARCS:
            worst, most = system, severity
    return worst


def helpless(ship: Ship, skill: str) -> str | None:
    """Why a ship fails a check that is forced on it, with no roll."""
    if ship.has_trait("frozen"):
        return "its time stands still"
    return "it is adrift" if skill == "piloting" and is_adrift(ship) else None


def is_adrift(ship: Ship) -> bool:
    """Whether nobody can steer it."""
    return ship.status == "disabled" or ("adrift" in ship.effect_hooks and ship.has_trait("adrift"))


def own_bonus(attempt: Attempt) -> int:
    """The crew member's skill, or what the weapon has in its place."""
    bonus = member.skills.get(attempt.skill, 0) if (member := attempt.member) else 0
    if attempt.weapon is None:
        return bonus
    weapon = attempt.ship.weapons[attempt.weapon]
    if member and member.specialities and attempt.skill == "gunnery":
        bonus = _speciality(member, weapon, bonus)
    for each in weapon.rules:
        bonus = each.own_bonus(attempt, bonus)
    return bonus if weapon.bonus is None else weapon.bonus


def _speciality(member: CrewMember, weapon: Weapon, usual: int) -> int:
    return max([own for words, own in member.specialities.items() if weapon.is_a(words)], default=usual)


def damage_penalties(attempt: Attempt, damage: Damage) -> Modifiers:
    """Those from critical damage to the system that an action uses, and to the power core."""
    terms: Modifiers = []
    if attempt.action and not attempt.action.ignores_damage:
        if (system := system_used(attempt, damage)) and system in damage:
            terms.append((OWN_PENALTY[damage[system]], f"{system} {SEVERITIES[damage[system]]}"))
        if CORE_PENALTY[core := damage.get("power core", 0)] and system != "power core" and not attempt.ship.is_living:
            terms.append((CORE_PENALTY[core], f"power core {SEVERITIES[core]}"))
    return terms


def modifiers(battle: Battle, attempt: Attempt) -> Modifiers:
    """Each bonus and penalty on a check, with its reason."""
    ship, action = attempt.ship, attempt.action
    terms = [(own_bonus(attempt), "")]
    for term in attempt.situation:
        if term[0]:
            terms.append(term)
    if action:
        if damage := ship.severities:
            terms += damage_penalties(attempt, damage)
        if action.uses_sensors and ship.sensor_bonus and not ship.sensors_in_skills:
            terms += [(ship.sensor_bonus, "sensors")] * (attempt.skill == "computers")
    if attempt.skill == "piloting" and ship.piloting_bonus and not ship.piloting_in_skills:
        terms += [(ship.piloting_bonus, "frame and thrusters")] * (action is None or action.role == "pilot")
    if (target := attempt.target) and "hinders" in target.effect_hooks:
        for feature in target.features:
            if "hinders" in feature.hooks and (bonus := feature.hinders(battle, attempt, target)):
                terms.append((bonus, feature.label))
    if attempt.computer and ship.computer_bonus:
        terms.append((ship.computer_bonus, "computer"))
    if "check_bonus" in ship.effect_hooks or "check_bonus" in battle.hazard_hooks:
        for effect in battle.effects(ship, "check_bonus"):
            if bonus := effect.check_bonus(battle, attempt):
                terms.append((bonus, effect.label))
    return terms


def total(battle: Battle, attempt: Attempt) -> int:
    """The sum of a check's modifiers."""
    return sum(map(_amount, modifiers(battle, attempt)))


def fortunes(battle: Battle, attempt: Attempt) -> dict[Fortune, float]:
    """The chance that a crew member loses the action, or may take 10."""
    if attempt.take_ten:
        return {"take ten": 1}
    found: dict[Fortune, float] = {}
    if attempt.member and attempt.action and not attempt.unaided:
        for effect in battle.effects(attempt.ship, "fortunes"):
            found.update(effect.fortunes(battle, attempt))
    return found


def advantage(battle: Battle, attempt: Attempt) -> int:
    """Positive if the better of two rolls counts, negative if the worse."""
    better = worse = False
    if "advantage" in attempt.ship.effect_hooks or "advantage" in battle.hazard_hooks:
        for effect in battle.effects(attempt.ship, "advantage"):
            leaning = effect.advantage(battle, attempt)
            better, worse = better or leaning > 0, worse or leaning < 0
    if (target := attempt.target) and "thwarts" in target.effect_hooks:
        for each in target.conditions:
            worse = worse or ("thwarts" in each.hooks and each.thwarts(battle, target, attempt))
    return better - worse


@cache
def _chance_of_at_least(count: int, sides: int, needed: int) -> float:
    throws = list(product(range(1, sides + 1), repeat=count))
    return sum(sum(faces) >= needed for faces in throws) / len(throws)


def odds(bonus: int, dc: int, advantage: int = 0, dice: Dice = D20) -> float:
    """The chance that the dice and `bonus` meet a DC."""
    single = _chance_of_at_least(dice.count, dice.sides, dc - bonus)
    return 1 - (1 - single) ** 2 if advantage > 0 else single**2 if advantage < 0 else single


def chance(battle: Battle, attempt: Attempt, dc: int) -> float:
    """The chance that an attempt succeeds."""
    if attempt.action is None and helpless(attempt.ship, attempt.skill):
        return 0
    bonus, fortune = total(battle, attempt), fortunes(battle, attempt)
    rolled = odds(bonus, dc, advantage(battle, attempt), dice := _SKILL_DICE.get(attempt.skill, D20))
    if not fortune:
        return rolled
    ten = fortune.get("take ten", 0) if dice is D20 and 10 + bonus >= dc else 0
    return ten + (1 - ten - fortune.get("lost", 0)) * rolled


def _takes_ten(battle: Battle, attempt: Attempt, terms: Modifiers, dc: int, why: str) -> bool:
    options = ["take 10", "roll"] if 10 + sum(map(_amount, terms)) >= dc else ["roll", "take 10"]
    return battle.choose(options, f"how to make {why}", attempt.who) == "take 10"


def make(battle: Battle, attempt: Attempt, dc: int, why: str, against: str = "DC") -> Check:
    """Roll an attempt's check, and use up what it used."""
    ship, terms, dice = attempt.ship, modifiers(battle, attempt), _SKILL_DICE.get(attempt.skill, D20)
    ten = attempt.take_ten and dice is D20 and _takes_ten(battle, attempt, terms, dc, why)
    by = attempt.who if battle.table.is_played else None
    check = attempt.check = battle.test(why, by, terms, dc, against, dice, advantage(battle, attempt), ten)
    attempt.margin = check.total - dc
    if attempt.computer:
        ship.turn.nodes_used += 1
    if "after_check" in ship.effect_hooks or "after_check" in battle.hazard_hooks:
        for effect in battle.effects(ship, "after_check"):
            effect.after_check(battle, attempt)
    attempt.computer = False
    return check
