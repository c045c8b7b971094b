"""A person's crew actions, as cards."""

from collections.abc import Mapping

from hazwidgets.errors import RuleError
from hazwidgets.rules.aboard.action import Action
from hazwidgets.rules.actions import menu, taking
from hazwidgets.rules.actions.menu import Offer
from hazwidgets.rules.base.hexes import QUADRANTS, Quadrant
from hazwidgets.rules.play.battle import Battle
from hazwidgets.seats.post import Post, Shown

_GROUPS = ("offered", "role", "stunt", "anyone", "minor")
_OTHER_DEFAULTS = 6


def theirs(post: Post) -> list[Action]:
    """Those of this phase that they could ever take."""
    ship, member = post.ship, post.member

    def suits(action: Action) -> bool:
        if action.cost == "free":
            is_open = action.anyone or not ship.in_role(action.role)
            return ship.can_act(member) and (is_open or action.role == member.role)
        if action.open and not taking.is_trained(member):
            return False
        return (action.open_to_all or action.role == member.role) and ship.ranks(member) >= action.level

    return [each for each in menu.this_phase(post.battle, ship) if suits(each)]


def named(post: Post, name: str) -> Action:
    """One of them, by its exact name."""
    if action := next((each for each in theirs(post) if each.name == name), None):
        return action
    raise RuleError(f"That is not one of {post.member.name}'s actions now.")


def cards(post: Post) -> list[Shown]:
    """The most pressing first."""
    return sorted((card(post, each) for each in theirs(post)), key=lambda each: _GROUPS.index(each["group"]))


def _group(post: Post, action: Action) -> str:
    if action.last_resort:
        return "anyone"
    if action.offered_by:
        return "offered"
    if action.cost == "minor":
        return "minor"
    if action.open or action.role != post.member.role:
        return "anyone"
    return "stunt" if action.steers else "role"


def _usual(post: Post, action: Action) -> tuple[Offer, Mapping[str, object]]:
    """Its terms with the first choice that is allowed, so that one ship out of range does not bar a scan."""
    terms = post.battle, post.ship, action, post.member.name, False
    offer = menu.offer(*terms)
    if offer.refusal and action.options:
        name = action.options[0].name
        for choice in (offer.options[name] or ())[1:_OTHER_DEFAULTS]:
            if not (other := menu.offer(*terms, {name: choice})).refusal:
                return other, {name: choice}
    return offer, {}


def _shields_after(post: Post, action: Action, options: Mapping[str, object]) -> Mapping[Quadrant, int]:
    """What a success would leave, found by doing it in a copy of the fight."""
    battle = Battle(post.battle.state.model_copy(deep=True))
    ship = battle.state.ship(post.ship.name)
    action.perform(battle, taking.prepare(battle, ship, action, post.member.name, False, options))
    return ship.shielding


def terms(post: Post, action: Action, options: Mapping[str, object], computer: bool) -> Shown:
    """Its card with some options. One that shares out points also has the `shields` that they come to."""
    found = card(post, action, options, computer)
    shares = any(each.name in (*QUADRANTS, "points") and not each.choices for each in action.options)
    return found | {"shields": _shields_after(post, action, options) if shares and not found["barred"] else None}


def card(post: Post, action: Action, options: Mapping[str, object] | None = None, computer: bool = False) -> Shown:
    """An action's terms. A DC that turns on what has not been scanned is left out, with its odds."""
    battle, ship, by = post.battle, post.ship, post.member.name
    if options is None:
        offer, options = _usual(post, action)
    else:
        offer = menu.offer(battle, ship, action, by, computer, options)
    is_known = offer.dc is not None and post.guesses.agree(ship, action, offer, computer, options)
    return {
        "name": offer.name,
        "summary": offer.summary,
        "group": _group(post, action),
        "stamp": post.stamp(offer.name, offer.summary),
        "barred": offer.refusal,
        "rolled": offer.dc is not None,
        "skill": offer.skill,
        "bonus": offer.bonus,
        "dc": offer.dc if is_known else None,
        "chance": offer.chance if is_known else None,
        "push": action.push,
        "options": [
            {
                "name": each.name,
                "label": each.label,
                "choices": (choices := offer.options[each.name]),
                "value": options.get(each.name) or (choices[0] if choices else 0),
                "only_if": each.only_if,
            }
            for each in action.options
            if not each.when or each.when(battle, ship)
        ],
    }
