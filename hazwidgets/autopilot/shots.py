"""What a shot is worth, and which of several a gunner would take."""

from dataclasses import dataclass
from operator import attrgetter, itemgetter
from typing import Literal

from hazwidgets.rules.aboard.checks import Attempt
from hazwidgets.rules.actions import gunner, taking
from hazwidgets.rules.base.hexes import Quadrant
from hazwidgets.rules.combat import aiming
from hazwidgets.rules.combat.prospects import Prospects
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.ships.turn import Volley

_A_PUSH = gunner.BY_NAME["Fire at will"]
_LONG_SHOT = 0.01
"""The chance put on a near shot that costs nothing and has none by itself, since it may be helped."""


@dataclass(slots=True, eq=False)
class Weighed:
    """The damage that one weapon expects: by itself, and in each volley that could fire it. It equals only itself."""

    mount: int
    arc: Quadrant | Literal["turret"]
    tracks: bool
    worth: float
    volleys: list[tuple[Volley, float]]


@dataclass(slots=True)
class Choice:
    """What a gunner would do, in the order in which to try it."""

    volleys: list[tuple[str, list[int]]]
    """The actions that expect more by firing several weapons, and their mounts."""
    shots: list[Weighed]


def may_push(battle: Battle, plain: Attempt) -> bool:
    """Whether damage and conditions would allow a shot as part of a push action."""
    return not taking.hindrance(battle, Attempt(plain.ship, plain.member, plain.skill, _A_PUSH, None, plain.weapon))


def weigh(mount: int, odds: Prospects, distance: int, pushes: bool) -> Weighed:
    """A plain shot, whose attempt is used up. Every volley is a push action, so there are none unless it `pushes`."""
    weapon, attempt = odds.attack.weapon, odds.attack.attempt
    ship, role, plain = attempt.ship, attempt.action and attempt.action.role, attempt.situation
    is_free = weapon.type == "direct" and distance <= 3 * weapon.range and not (weapon.rules or ship.hidden)
    chance, volleys = odds.chance, []
    if pushes and chance and role:
        ranks = max(map(ship.ranks, ship.in_role(role)), default=-1)
        for action in gunner.SEVERAL_SHOTS:
            if action.role == role and action.level <= ranks and action.name in aiming.fired_by(weapon):
                attempt.action = action
                volley = gunner.volley(attempt)
                attempt.situation = [*plain, (volley.penalty, action.name)]
                volleys.append((volley, weapon.punch * odds.chance))
    return Weighed(mount, weapon.arc, odds.attack.tracks, weapon.punch * (chance or _LONG_SHOT * is_free), volleys)


def choose(gunners: int, *shots: Weighed) -> Choice:
    """That of the first of so many gunners. With one for each weapon, none needs a volley."""
    ranked = sorted([each for each in shots if each.worth], key=attrgetter("worth"), reverse=True)
    opened: dict[str, tuple[Volley, dict[int, float]]] = {}
    for shot in ranked if 0 < gunners < len(ranked) else ():
        for fresh, worth in shot.volleys:
            if fresh.action not in opened:
                opened[fresh.action] = Volley("", fresh.action, fresh.shots, one_arc=fresh.one_arc), {}
            volley, taken = opened[fresh.action]
            if volley.admits(shot.arc):
                volley.spend(shot.arc)
                taken[shot.mount] = worth

    def in_all(taken: dict[int, float], hands: int) -> float:
        """With a plain shot for each of the other gunners."""
        return sum(taken.values()) + sum([each.worth for each in ranked if each.mount not in taken][:hands])

    options = [(in_all(taken, gunners - 1), action, list(taken)) for action, (_, taken) in opened.items()]
    better = [each[1:] for each in sorted(options, key=itemgetter(0), reverse=True) if each[0] > in_all({}, gunners)]
    return Choice(better, ranked)
