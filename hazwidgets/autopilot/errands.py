"""What a ship is about just now: its orders; or else, for the party, the objective; or else its side's tactic."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Annotated, Literal

from hazwidgets.autopilot import firing
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.hexes import Hex
from hazwidgets.rules.base.model import forgiving
from hazwidgets.rules.harm import movement
from hazwidgets.rules.mechanics.beat import Beat, Pursuit
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.play import script
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.ships.record import Side
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.state import State, Tactic

_Skill = Literal["new", "competent", "sharp"]
Skill = Annotated[_Skill, forgiving(_Skill, "skill")]
_NEAR = 3
_UNAIMED = ("engage", "survive")
"""What any other pursuit comes before, since a ship fights and looks after itself whatever else it does."""


@dataclass(frozen=True, slots=True)
class Errand:
    """A tactic, and what it is aimed at. To "cross" is to make for the `goal`."""

    tactic: Tactic
    goal: frozenset[Hex] = frozenset()
    passing: bool = False
    """Whether flying through the goal will do."""
    quarry: Ship | Hazard | None = None
    """What it fires at first."""
    ward: Ship | None = None
    """What it stays near."""
    shuns: tuple[Ship, ...] = ()
    """What it keeps away from."""
    skill: Skill = "competent"
    """How well it is played."""


def usual_tactic(side: Side, party: Tactic, enemy: Tactic) -> Tactic:
    """What a side's ship does when it has nothing better."""
    return party if side == "party" else enemy if side == "enemy" else "engage"


def errand(battle: Battle, ship: Ship, usual: Tactic) -> Errand:
    """An order that cannot be carried out, as when its target is gone, gives way to the next best thing."""
    state = battle.state
    if (state.orders or state.beats) and ship.position and ship.status == "active":
        orders = state.orders_of(ship)
        if orders and (found := _carry_out(battle, ship, Pursuit(orders.task, orders.target or "", orders.to), usual)):
            return found
        for pursuit in objectives(battle, ship) if ship.side == "party" else ():
            if found := _carry_out(battle, ship, pursuit, usual):
                return found
    return plain(state, ship, usual)


def plain(state: State, ship: Ship, tactic: Tactic) -> Errand:
    """A tactic and no more."""
    return Errand(tactic, far_edge(state, ship)) if tactic == "cross" else _aimless(tactic)


@cache
def _aimless(tactic: Tactic) -> Errand:
    return Errand(tactic)


def far_edge(state: State, ship: Ship) -> frozenset[Hex]:
    """The hexes of the edge that is farthest from where a ship began the fight."""
    return _far_edge(state.columns, state.rows, ship.began_in or ship.position or ship.entry or (1, 1))


@lru_cache(maxsize=64)
def _far_edge(columns: int, rows: int, start: Hex) -> frozenset[Hex]:
    column, row = start
    _, axis, line = max((column - 1, 0, 1), (columns - column, 0, columns), (row - 1, 1, 1), (rows - row, 1, rows))
    return frozenset((line, n) if axis == 0 else (n, line) for n in range(1, (columns if axis else rows) + 1))


def objectives(battle: Battle, ship: Ship) -> list[Pursuit]:
    """What the beats that are no secret ask of a ship: first to win, then not to lose, then any other objective."""
    known = [beat for beat in battle.state.beats if beat.result or beat.objective]
    seen: set[tuple[str, bool]] = set()

    def asked_by(beat: Beat, wanted: bool) -> Iterator[Pursuit]:
        if beat.fired or beat.secret or (beat.name, wanted) in seen or script.flaw_in(battle, beat.when):
            return
        seen.add((beat.name, wanted))
        for each in (beat.when.pursue if wanted else beat.when.prevent)(battle, ship):
            yield from asked_by(each, wanted) if isinstance(each, Beat) else [each]

    known.sort(key=lambda beat: ("won", "lost", None).index(beat.result))
    found = [pursuit for beat in known for pursuit in asked_by(beat, beat.result != "lost")]
    return sorted(found, key=lambda pursuit: pursuit.task in _UNAIMED)


def _carry_out(battle: Battle, ship: Ship, pursuit: Pursuit, usual: Tactic) -> Errand | None:
    state, task = battle.state, pursuit.task
    if task == "go":
        return _going(battle, ship, pursuit)
    if task == "cross":
        return Errand("hold") if ship.position in far_edge(state, ship) else plain(state, ship, "cross")
    if task == "survive":
        return Errand("hold") if usual == "hold" else Errand("engage", shuns=_too_strong(state, ship))
    if task != "attack" and task != "guard":
        return Errand(task)
    thing = _in_sight(state, ship, pursuit.target)
    if isinstance(thing, Ship) and thing is not ship and thing.status == "active":
        if task == "guard":
            return Errand("engage", quarry=_worst_threat(state, ship, thing), ward=thing)
        return Errand("engage", quarry=thing)
    if isinstance(thing, Hazard) and task == "attack" and stands(state, thing):
        return Errand("engage", quarry=thing)
    return None


def _worst_threat(state: State, ship: Ship, ward: Ship) -> Ship | None:
    """The enemy whose loss would spare a ward the most for the shots that it takes. The nearer, the more it counts."""

    def threat(enemy: Ship) -> float:
        return firing.firepower(enemy) / _staying_power(enemy) / (_NEAR + hexes.distance(enemy.at, ward.at))

    seen = (each for each in state.afloat() if each.status == "active" and each.hull > 0 and not each.hidden)
    enemies = (each for each in seen if each.is_hostile_to(ship) and each is not ward and firing.can_harm(ship, each))
    return max(enemies, key=threat, default=None)


def _staying_power(ship: Ship) -> int:
    return max(0, ship.hull) + sum(ship.shields.values())


def stands(state: State, hazard: Hazard) -> bool:
    """Whether a hazard is still there to be shot at."""
    return state.hazard_by_id(hazard.id) is hazard and any(map(hazard.defence, hazard.hexes))


def _in_sight(state: State, ship: Ship, name: str) -> Ship | Hazard | None:
    if other := state.find_ship(name):
        return other if other.position and (not other.hidden or other.side == ship.side) else None
    return next((each for each in state.hazards if each.label == name and not each.is_secret()), None)


def soon_in(hazard: Hazard, at: Hex) -> Hex:
    """Where one of a hazard's hexes will be when the helm phase is over."""
    return hexes.neighbour(at, *course) if (course := hazard.course()) else at


def _whereabouts(state: State, ship: Ship, name: str) -> list[Hex]:
    thing = _in_sight(state, ship, name)
    if isinstance(thing, Hazard):
        return [soon_in(thing, at) for at in thing.seen_hexes()]
    return [thing.at] if thing else [each.position for each in state.markers if each.name == name and not each.hidden]


def _going(battle: Battle, ship: Ship, pursuit: Pursuit) -> Errand | None:
    state = battle.state
    spots = _whereabouts(state, ship, pursuit.target) if pursuit.target else pursuit.to
    if not (goal := _around(tuple(spots), pursuit.within, state.columns, state.rows)):
        return None
    if pursuit.passing:
        return Errand("cross", goal, passing=True)
    if ship.position in goal:
        return Errand("hold")
    # With no room there, the next hex is as near as it can get.
    for area in (goal, _around(tuple(spots), pursuit.within + 1, state.columns, state.rows)):
        if free := frozenset(at for at in area if not state.ship_at(at, ship) and not _is_rock(battle, at)):
            return Errand("hold") if ship.position in free else Errand("cross", free)
    return Errand("cross", goal)


def _is_rock(battle: Battle, at: Hex) -> bool:
    return (rock := movement.enclosing(battle, at)) is not None and not rock.is_secret()


@lru_cache(maxsize=64)
def _around(spots: tuple[Hex, ...], radius: int, columns: int, rows: int) -> frozenset[Hex]:
    near = (at for spot in spots for at in hexes.within(spot, min(radius, columns + rows)))
    return frozenset(at for at in near if 0 < at[0] <= columns and 0 < at[1] <= rows)


def _too_strong(state: State, ship: Ship) -> tuple[Ship, ...]:
    """The enemies in sight, if they would win a straight fight. Otherwise beating them is the way to last."""
    fighting = [each for each in state.afloat() if each.status == "active" and (each is ship or not each.hidden)]
    enemies = tuple(each for each in fighting if each.is_hostile_to(ship))
    ours, theirs = (
        sum(map(firing.firepower, fleet)) * sum(map(_staying_power, fleet))
        for fleet in ([each for each in fighting if each.is_friend_of(ship)], enemies)
    )
    return enemies if theirs > ours else ()
