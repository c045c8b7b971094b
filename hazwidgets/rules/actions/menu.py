"""Which actions a ship has now, with their DCs and odds."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields
from importlib import import_module
from typing import TYPE_CHECKING, get_args

from hazwidgets.errors import RuleError
from hazwidgets.rules.aboard import checks
from hazwidgets.rules.aboard.action import Action
from hazwidgets.rules.actions import minor, own, taking
from hazwidgets.rules.base.events import Phase
from hazwidgets.rules.base.names import match
from hazwidgets.rules.mechanics.effects import HOMEBREW_OFFERS, Effect
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.world.ships.roles import ROLES
from hazwidgets.rules.world.ships.ship import Ship

if TYPE_CHECKING:
    from hazwidgets.rules.play.battle import Battle

_POSTS = [post for phase in (*get_args(Phase), None) for post in ROLES.values() if post.actions and post.phase == phase]
CORE: tuple[Action, ...] = tuple(
    action
    for post in _POSTS
    for action in (*import_module(f"{__package__}.{post.actions}").ACTIONS, *minor.ACTIONS)
    if ROLES[action.role] is post
)
_CORE_BY_NAME = {action.name: action for action in CORE}
_TERMS = [each.name for each in fields(Action)]


@dataclass(frozen=True, slots=True)
class Offer:
    """An action as the GM sees it. If it cannot be taken, `refusal` says why."""

    name: str
    role: str
    summary: str
    options: Mapping[str, tuple[str, ...] | None] = field(repr=False)
    """The choices of each option, or None for a number."""
    by: str = ""
    skill: str = ""
    bonus: int = 0
    dc: int | None = None
    chance: float | None = None
    refusal: str = ""


def offered(battle: Battle, ship: Ship, pressing_for: str = "") -> dict[str, tuple[Action, Effect]]:
    """What hazards and conditions offer, and who offers it, by name. One that hazards share names its hazard.

    Given a role or a phase, it may leave out what is not pressing for that.
    """
    found, offers = [], {}
    for effect in battle.effects(ship, "offers"):
        if pressing_for and (only := effect.pressing_for) is not None and pressing_for not in only:
            continue
        for action in effect.offers(battle, ship):
            offers[action.name] = pair = action, effect
            found.append(pair)
    return offers if len(offers) == len(found) else _told_apart(found)


def _told_apart(found: list[tuple[Action, Effect]]) -> dict[str, tuple[Action, Effect]]:
    offers: dict[str, tuple[Action, Effect]] = {}
    for action, effect in found:
        # A hidden hazard must not change the name of an action that the players can read.
        shared = isinstance(effect, Hazard) and any(
            each.name == action.name and other is not effect and (is_secret(effect) or not is_secret(other))
            for each, other in found
        )
        offers.setdefault(f"{action.name} ({effect.label})" if shared else action.name, (action, effect))
    return offers


def is_secret(effect: Effect) -> bool:
    """Whether an action comes from a hazard that the players have not found."""
    return isinstance(effect, Hazard) and effect.is_secret()


def _signed(name: str, action: Action, effect: Effect) -> Action:
    signed = object.__new__(type(action))  # as `replace` would, without working out the rest again
    for term in _TERMS:
        setattr(signed, term, getattr(action, term))
    signed.name, signed.offered_by = name, effect
    return signed


def added(battle: Battle, ship: Ship) -> list[Action]:
    """The actions that hazards and conditions add."""
    return [_signed(name, *offer) for name, offer in offered(battle, ship).items()]


def known(battle: Battle, ship: Ship) -> dict[str, Action]:
    """Every action that the ship has in any phase, by name."""
    actions: dict[str, Action] = {}
    for action in (*added(battle, ship), *own.open_to(battle.state, ship), *CORE):
        actions.setdefault(action.name, action)
    return actions


def find(battle: Battle, ship: Ship, name: str) -> Action:
    """The action of that name."""
    core = _CORE_BY_NAME.get(name)
    # No built-in kind offers an action under a core action's name.
    if core and HOMEBREW_OFFERS not in ship.effect_hooks and HOMEBREW_OFFERS not in battle.hazard_hooks:
        return core
    if offer := offered(battle, ship).get(name):
        return _signed(name, *offer)
    if core:
        return core
    actions = known(battle, ship)
    return actions[match(name, actions, f"action for {ship.name}")]


def offer(
    battle: Battle,
    ship: Ship,
    action: Action,
    by: str | None = None,
    computer: bool = False,
    options: Mapping[str, object] | None = None,
) -> Offer:
    """An action's terms, with its default options unless others are given."""
    choices = {each.name: tuple(each.choices(battle, ship)) if each.choices else None for each in action.options}
    about = action.name, action.role, action.summary, choices
    try:
        attempt = taking.prepare(battle, ship, action, by, computer, options)
    except RuleError as refusal:
        return Offer(*about, refusal=str(refusal))
    dc = action.dc_for(battle, attempt)
    bonus = checks.total(battle, attempt)
    chance = None if dc is None else checks.chance(battle, attempt, dc)
    return Offer(*about, attempt.member.name if attempt.member else "", attempt.skill, bonus, dc, chance)


def is_usual(action: Action, roles: Collection[str]) -> bool:
    """Whether a core action is worth listing where those roles are filled."""
    return action.open or ROLES[action.role].ordinary or action.role in roles


def this_phase(battle: Battle, ship: Ship) -> list[Action]:
    """The actions of the present phase, less those that moving or firing takes, and an unfilled rare role's."""
    phase = battle.state.phase
    aboard = {member.role for member in ship.crew}
    actions = [
        each for each in known(battle, ship).values() if each.name not in _CORE_BY_NAME or is_usual(each, aboard)
    ]
    actions = [each for each in actions if not each.listed or each.listed(battle, ship)]
    return [each for each in actions if phase != "prep" and each.phase in (None, phase) and not each.implied]
