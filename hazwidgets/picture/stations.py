"""Who is waited for, and what each of the party's crew can do, as the players may know it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from hazwidgets.picture.known import known
from hazwidgets.rules.aboard.action import Action
from hazwidgets.rules.actions import gunner, menu
from hazwidgets.rules.actions.menu import Offer
from hazwidgets.rules.combat import aiming, helm
from hazwidgets.rules.mechanics.table import Question
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.ships.crew import CrewMember
from hazwidgets.rules.world.ships.roles import ROLES, Role
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.state import State


@dataclass(frozen=True, slots=True)
class Choice:
    """An action that someone can take now. If it is `rolled` and has no `dc`, the DC would betray a secret."""

    name: str
    summary: str
    rolled: bool = False
    skill: str = ""
    bonus: int = 0
    dc: int | None = None
    chance: float | None = None
    target: str = ""
    """The ship against which the DC is given, if it takes one."""


@dataclass(frozen=True, slots=True)
class Station:
    """One of the party who has yet to act. `weapons` are those that a gunner can still fire, as (name, damage)."""

    ship: str
    name: str
    role: Role
    choices: tuple[Choice, ...]
    weapons: tuple[tuple[str, str], ...] = ()
    moves: bool = False
    """Whether the ship's move is theirs to plot."""


@dataclass(frozen=True, slots=True)
class Asked:
    """A roll or a choice that one of the party is asked for. What would betray a secret is left blank."""

    who: str
    why: str
    dice: str = ""
    bonus: int | None = None
    dc: int | None = None
    options: tuple[str, ...] = ()


class Guesses:
    """The fight with a stand-in for each ship that is not fully scanned, twice over with different figures.

    The rules are asked about both. No secret can reach an answer, and one that differs would have turned on a secret.
    """

    def __init__(self, seen: State) -> None:
        self._seen = seen
        self.first = Battle(known(seen, 1))

    @cached_property
    def second(self) -> Battle:
        """The other guess, which few actions need."""
        return Battle(known(self._seen, 20))

    def agree(
        self,
        ship: Ship,
        action: Action,
        offer: Offer,
        computer: bool = False,
        options: Mapping[str, object] | None = None,
    ) -> bool:
        """Whether the DC that the first guess offers is the same in the second."""
        if not (offer.options.get("target") or action.offered_by):
            return True
        same = self.second.state.ship(ship.name)
        action = menu.find(self.second, same, action.name)
        return menu.offer(self.second, same, action, offer.by or None, computer, options).dc == offer.dc

    def choice(self, ship: Ship, action: Action, by: str) -> Choice | None:
        """An action's terms, if that member can take it."""
        offer = menu.offer(self.first, ship, action, by)
        if offer.refusal:
            return None
        if offer.dc is None:
            return Choice(offer.name, offer.summary)
        target, dc, chance = next(iter(offer.options.get("target") or ()), ""), offer.dc, offer.chance
        if not self.agree(ship, action, offer):
            return Choice(offer.name, offer.summary, True, offer.skill, offer.bonus)
        return Choice(offer.name, offer.summary, True, offer.skill, offer.bonus, dc, chance, target)


def stations(seen: State) -> tuple[Station, ...]:
    """All of the party who have yet to act in this phase, the most pressing first. `seen` has nothing hidden in it."""
    ships = [ship for ship in seen.in_helm_order() if ship.side == "party" and ship.in_play]
    if seen.phase == "prep" or not ships:
        return ()
    guesses = Guesses(seen)
    due = next((ship.name for ship in seen.in_helm_order() if ship.position and can_move(seen, ship)), None)
    found = [station for ship in ships for station in _aboard(guesses, guesses.first.state.ship(ship.name))]
    return tuple(
        sorted(found, key=lambda each: (ROLES[each.role].phase != seen.phase, each.moves != (each.ship == due)))
    )


def can_move(seen: State, ship: Ship) -> bool:
    """Whether a ship under power has its move still to make."""
    return ship.status == "active" and not helm.cannot_move(Battle(seen), ship)


def _aboard(guesses: Guesses, ship: Ship) -> Iterator[Station]:
    battle = guesses.first
    usual = (each for each in menu.this_phase(battle, ship) if not each.last_resort)
    actions = [each for each in usual if each.cost == "action" and not each.open]
    pilot = next(iter(ship.in_role("pilot")), None) if can_move(battle.state, ship) else None
    for member in ship.crew:
        own = [each for each in actions if each.role == member.role]
        choices = [choice for action in own if (choice := guesses.choice(ship, action, member.name))]
        weapons = _ready(battle, ship, member)
        if member.role == "gunner" and not weapons:
            choices = [each for each in choices if each.name not in gunner.BY_NAME]
        if choices or weapons or member is pilot:
            shared = (each for each in actions if each.anyone and each.role != member.role)
            choices += [choice for action in shared if (choice := guesses.choice(ship, action, member.name))]
            yield Station(ship.name, member.name, member.role, tuple(choices), weapons, member is pilot)


def _ready(battle: Battle, ship: Ship, member: CrewMember) -> tuple[tuple[str, str], ...]:
    volleys = [each for each in ship.turn.volleys if each.gunner == member.name and each.shots]
    if not volleys and (member.role != "gunner" or menu.offer(battle, ship, gunner.SHOOT, member.name).refusal):
        return ()
    ready = (
        (weapon.name, str(weapon.damage or ""))
        for mount, weapon in enumerate(ship.weapons)
        if mount not in ship.turn.fired
        and not aiming.cannot_fire(ship, mount)
        and (not volleys or any(each.admits(weapon.arc) for each in volleys))
    )
    return tuple(dict.fromkeys(ready))


def _names_a_secret(state: State, words: str) -> bool:
    """A secret's name does not count where it is only part of a word, or of the name of something in sight."""
    names = [(each.name, each.hidden or each.is_due) for each in state.ships]
    names += [(each.label, each.is_secret()) for each in state.hazards]
    for name, is_secret in sorted(names, key=lambda each: (-len(each[0]), each[1])):
        words, found = re.subn(rf"(?<!\w){re.escape(name)}(?!\w)", "|", words, flags=re.IGNORECASE)
        if found and is_secret:
            return True
    return False


def asked(state: State, seen: State, question: Question, waiting: tuple[Station, ...]) -> Asked | None:
    """An open question, if it is for one of the party."""
    ship = next((each for each in seen.ships if each.name == question.ship and each.side == "party"), None)
    if ship is None and all(question.who != each.name for each in state.landing.people):
        return None
    veiled = _names_a_secret(state, " | ".join((question.why, *question.options)))
    # The DC of a check that is forced on the party is theirs to know. That of an action is only if its choice says so.
    choices = (each for station in waiting if station.ship == question.ship for each in station.choices)
    is_open = any(each.name == question.why and each.dc is not None and not each.target for each in choices)
    is_action = ship is not None and question.why in menu.known(Battle(state), ship)
    return Asked(
        who=question.crew or question.who,
        why="" if veiled else question.why,
        dice=f"{question.dice.count}d{question.dice.sides}" if question.dice else "",
        bonus=question.bonus,
        dc=question.dc if not veiled and (is_open or not is_action) else None,
        options=() if veiled else tuple(question.options),
    )
