"""The one way in which a crew action is allowed, paid for and rolled."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from hazwidgets.errors import RuleError
from hazwidgets.rules.aboard import checks
from hazwidgets.rules.aboard.action import Action, Option
from hazwidgets.rules.aboard.checks import Attempt
from hazwidgets.rules.aboard.interior import people
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.names import counted, match
from hazwidgets.rules.harm import criticals, movement
from hazwidgets.rules.world.ships.crew import CrewMember, best_of, usual_skill
from hazwidgets.rules.world.ships.roles import ROLES
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.ships.systems import MALFUNCTIONING, WRECKED, Damage, System
from hazwidgets.rules.world.ships.turn import Course

if TYPE_CHECKING:
    from hazwidgets.rules.play.battle import Battle

MOST_SENSOR_INCREMENTS = 5
TRAININGS = ("computers", "engineering", "physical science", "piloting")
"""A rank in one of these allows the open actions."""
_SPARED_FIRST = (
    "passenger",
    "chief mate",
    "magic officer",
    "science officer",
    "captain",
    "engineer",
    "gunner",
    "pilot",
)
_AFTER_OPEN_ACTIONS = frozenset(("engineer", "chief mate", "magic officer"))
UNSTEERED = Course(name="No pilot action", pace=0.5, turns="none", forced=True)


def prepare(
    battle: Battle,
    ship: Ship,
    action: Action,
    by: str | None = None,
    computer: bool = False,
    options: Mapping[str, object] | None = None,
    mount: int | None = None,
) -> Attempt:
    """An attempt that is ready to be carried out, or a RuleError that says why not. It changes nothing."""
    if reason := _untimely(battle, ship, action):
        raise RuleError(reason)
    attempt = Attempt(ship, _actor(ship, action, by), "", action, None, mount, {}, [], computer)
    if reason := hindrance(battle, attempt):
        raise RuleError(reason)
    if action.options or options:
        _choose(battle, attempt, action, options or {})
    attempt.skill = action.only_skill or action.skill_for(attempt)
    if target := attempt.target:
        if action.role == "captain" and not target.share_of("captain actions"):
            raise RuleError(f"{target.name} is immune to a captain's actions.")
        if action.uses_sensors:
            train_sensors(battle, attempt, target.name, [target.at])
    if action.verify:
        action.verify(battle, attempt)
    return attempt


def train_sensors(battle: Battle, attempt: Attempt, name: str, spots: list[hexes.Hex]) -> None:
    """Give an attempt the penalty for the range to the nearest of some hexes, or refuse it."""
    ship = attempt.ship
    posts = [ship.at, *(at for each in ship.features for at in each.senses_from(battle, ship))]
    increments = (min(hexes.distance(post, at) for post in posts for at in spots) - 1) // ship.sensor_range
    if increments >= MOST_SENSOR_INCREMENTS:
        raise RuleError(f"{name} is beyond the sensors' reach.")
    attempt.situation.append((-2 * max(0, increments), "sensor range"))


def refusal(battle: Battle, ship: Ship, action: Action) -> str | None:
    """Why nobody can take an action now."""
    try:
        prepare(battle, ship, action)
    except RuleError as error:
        return str(error)
    return None


def _untimely(battle: Battle, ship: Ship, action: Action) -> str | None:
    phase, turn = battle.state.phase, ship.turn
    if phase == "prep":
        return "The fight has not started."
    if action.phase and action.phase != phase:
        return f"{action.name} belongs to the {action.phase} phase."
    if ship.status != "active" and (action.powered or ship.status != "disabled"):
        return f"{ship.name} is {ship.status}."
    if not ship.position and not ship.in_play:
        return f"{ship.name} is not on the map."
    if (action.steers or action.before_move) and (turn.moved or turn.leg):
        return f"{ship.name} has already moved this round."
    if action.turns and ship.has_trait("no turns"):
        return f"{ship.name} cannot turn."
    if action.once_a_round and action.once_a_round in turn.tried:
        return f"{turn.tried[action.once_a_round]} has already been tried this round."
    if action.cost == "minor" and action.role in turn.roles_acted:
        return f"{action.name} is only for a round in which no {action.role} acts."
    if action.open and not _AFTER_OPEN_ACTIONS.isdisjoint(turn.roles_acted):
        return "Open actions come before the rest of engineering."
    if action.role in turn.roles_stood_in and (action.cost == "action" or action.name in turn.tried):
        return f"A minor action has already stood in for the {action.role} this round."
    return None


def _actor(ship: Ship, action: Action, by: str | None) -> CrewMember | None:
    """Whoever was named, or the most skilled of those free to act."""
    if action.cost == "free":
        return None
    crew = [ship.member(by)] if by else ship.crew if action.open_to_all else ship.posts.get(action.role, ())
    if len(crew) > 1:
        crew = _in_order_of_asking(crew, action)
    for member in crew:
        if _unable(ship, action, member) is None:
            return member
    if not crew:
        raise RuleError(f"{ship.name} has no {'crew' if action.open_to_all else action.role}.")
    raise RuleError(_unable(ship, action, crew[0]) or "")


def _in_order_of_asking(crew: Sequence[CrewMember], action: Action) -> list[CrewMember]:
    asked = sorted(crew, key=lambda each: -each.skills.get(action.ranked_by or _skill_of(action, each), -99))
    if action.anyone:
        asked.sort(key=lambda each: action.role not in (each.role, "passenger"))
    if action.open:
        asked.sort(key=lambda each: _SPARED_FIRST.index(each.role))
    return asked


def _skill_of(action: Action, member: CrewMember) -> str:
    if isinstance(action.skill, tuple):
        return best_of(action.skill, member)
    return action.skill if action.skill and isinstance(action.skill, str) else usual_skill(action.role, member)


def is_trained(member: CrewMember) -> bool:
    """Whether they may take open actions. A skill that is listed counts as a rank in it."""
    return member.ranks != 0 and any(skill in member.skills for skill in TRAININGS)


def _unable(ship: Ship, action: Action, member: CrewMember) -> str | None:
    if not (member.is_able or ship.can_act(member)):
        return f"{member.name} is {'on the planet' if member.ashore else 'in no state to act'}."
    if member.role != action.role and not action.open_to_all:
        return f"{member.name} is not the {action.role}."
    if action.cost == "minor":
        if member.name in ship.turn.minor_actions:
            return f"{member.name} has taken a minor action this round."
        return _unqualified(ship, action, member)
    if action.open and not is_trained(member):
        return f"{member.name} has no rank in Computers, Engineering, Physical Science or Piloting."
    if member.name in ship.turn.actions and (done := ship.turn.actions[member.name]):
        if len(done) > (member.name in ship.turn.ordered):
            return f"{member.name} has already acted this round."
        if action.name in done:
            return f"{member.name}'s second action must be a different one."
    elif action.role in ship.turn.roles_acted and ROLES[action.role].only_one and not action.anyone:
        return f"A ship has one {action.role}, who has already acted this round."
    return _unqualified(ship, action, member) if action.level else None


def _unqualified(ship: Ship, action: Action, member: CrewMember) -> str | None:
    if action.level and ship.ranks(member) < action.level:
        return f"{action.name} needs {counted(action.level, 'rank')}, and {member.name} has {ship.ranks(member)}."
    if action.level and not (ship.resolve if member.resolve is None else member.resolve):
        return f"{action.name} costs a Resolve Point, and {member.name} has none left."
    return None


def too_damaged(attempt: Attempt, system: System | None, damage: Damage) -> str | None:
    """Why the state of a system that an action uses rules it out."""
    action = attempt.action
    if system and system in damage and action and action.cost == "action":
        severity = damage[system]
        if severity == WRECKED:
            return f"That cannot be done with the {criticals.part_name(attempt.ship, system)} wrecked."
        if severity == MALFUNCTIONING and action.push:
            return f"No push actions with the {criticals.part_name(attempt.ship, system)} malfunctioning."
    return None


def hindrance(battle: Battle, attempt: Attempt) -> str | None:
    """What damage, a condition or a hazard has to say against an action."""
    ship = attempt.ship
    if attempt.computer and ship.turn.nodes_used >= ship.computer_nodes:
        return f"{ship.name}'s computer has no node free this round."
    if (damage := ship.severities) and (reason := too_damaged(attempt, checks.system_used(attempt, damage), damage)):
        return reason
    if "forbids" in ship.effect_hooks or "forbids" in battle.hazard_hooks:
        for effect in battle.effects(ship, "forbids"):
            if reason := effect.forbids(battle, attempt):
                return reason
    return None


def _choose(battle: Battle, attempt: Attempt, action: Action, given: Mapping[str, object]) -> None:
    for name in given:
        if name not in action.option_names:
            match(name, action.option_names, f"option of {action.name}")
    chosen = attempt.options
    for option in action.options:
        if (needs := option.only_if) and chosen.get(needs[0]) not in needs[1]:
            continue
        value = given.get(option.name)
        if option.when and not option.when(battle, attempt.ship):
            if value is not None:
                raise RuleError(f"{action.name} has no choice of “{option.label}” just now.")
            continue
        if option.choices is None:
            chosen[option.name] = 0 if value is None else _number(option, value)
            continue
        choices = option.choices(battle, attempt.ship)
        if not choices:
            raise RuleError(option.none_left)
        if value is not None and value not in choices:
            value = match(value, choices, option.label.lower())
        chosen[option.name] = choices[0] if value is None else value
    if "target" in chosen:
        attempt.target = battle.state.ship(chosen["target"])


def _number(option: Option, typed: object) -> int:
    text = str(typed).strip() or "0"
    if not text.isdecimal():
        raise RuleError(f"{option.label} should be a whole number, 0 or more.")
    return int(text)


def spend(battle: Battle, attempt: Attempt) -> bool:
    """Use up the crew member's action. False if a hazard makes them lose it."""
    ship, member, action = attempt.ship, attempt.member, attempt.action
    if member is None or action is None:
        return True
    turn = ship.turn
    if action.cost == "minor":
        turn.minor_actions.append(member.name)
        turn.roles_stood_in.append(action.role)
        turn.tried[action.name] = action.name
    else:
        turn.actions.setdefault(member.name, []).append(action.name)
        if member.role == action.role:
            turn.roles_acted.append(action.role)
    if member.radiation == "debilitated" and action.cost == "action":
        people.hurt(battle, ship, member, 1, "acting while debilitated")
    if "before_action" in ship.effect_hooks or "before_action" in battle.hazard_hooks:
        fortunes = []
        for each in battle.reacting(battle.effects(ship, "before_action")):
            fortunes.append(each.before_action(battle, attempt))
        if "lost" in fortunes:
            battle.report("action", f"{attempt.who.name} loses the action", "", "", ship)
            if action.steers:
                turn.course = UNSTEERED
            return False
        attempt.take_ten = "take ten" in fortunes
    if action.level:
        if member.resolve is None:
            ship.resolve -= 1
        elif member.resolve:
            member.resolve, member.resolve_spent = member.resolve - 1, member.resolve_spent + 1
    return True


def carry_out(battle: Battle, attempt: Attempt) -> None:
    """Pay for a prepared action, roll its check and apply the result."""
    ship, action = attempt.ship, attempt.action
    assert action is not None
    if action.steers and movement.begin_turn(battle, ship) and (reason := refusal(battle, ship, action)):
        battle.report("action", f"{attempt.who.name} cannot {action.name.lower()}", reason, "", ship)
        return
    if not spend(battle, attempt):
        return
    if action.once_a_round:
        ship.turn.tried[action.once_a_round] = action.name
    if action.offered_by is None:
        _resolve(battle, attempt, action)
        return
    for _ in battle.reacting([action.offered_by]):
        battle.reveal(ship)
        _resolve(battle, attempt, action)


def _chosen(attempt: Attempt, action: Action) -> str:
    named = [
        each.told(attempt.options[each.name])
        for each in action.options
        if each.choices and each.name in attempt.options
    ]
    return ", ".join(filter(None, named))


def _record(battle: Battle, attempt: Attempt, action: Action, working: object = "") -> None:
    verb, crew = ("acts", attempt.member.name) if attempt.member else ("acts freely", None)
    chosen = _chosen(attempt, action) or None
    battle.record(verb, attempt.ship, attempt.target, working, "", crew=crew, what=action.name, detail=chosen)


def _resolve(battle: Battle, attempt: Attempt, action: Action) -> None:
    ship, dc = attempt.ship, action.dc_for(battle, attempt)
    if dc is None:
        if battle.keeps_log and not action.implied:
            _record(battle, attempt, action)
        action.perform(battle, attempt)
        return
    check = checks.make(battle, attempt, dc, action.name)
    if battle.keeps_log:
        _record(battle, attempt, action, check)
    if attempt.margin >= 0:
        if action.natural_20 and battle.state.house_rules.natural_20s and battle.natural(check, 20):
            attempt.brilliant = True
            battle.report("action", f"A natural 20: {action.natural_20}", "", "", ship)
        action.perform(battle, attempt)
        for feature in ship.features:
            feature.after_action(battle, attempt)
    elif action.on_failure:
        action.on_failure(battle, attempt)
