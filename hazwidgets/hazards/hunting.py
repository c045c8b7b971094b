"""How a creature of the Drift picks a ship and closes on it."""

from collections.abc import Iterable
from itertools import repeat

from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.hexes import FACINGS, Facing, Hex
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.ships.ship import Ship

_Body = tuple[Hex, ...]


def gap(body: Iterable[Hex], ship: Ship) -> int:
    """How far a ship is from the nearest hex of a body."""
    return min(map(hexes.distance, body, repeat(ship.at)))


def is_open(battle: Battle, at: Hex) -> bool:
    """Whether a creature can be in a hex."""
    blocked = battle.state.ship_at(at) or any(each.impassable for each in battle.hazards_at(at))
    return battle.state.contains(at) and not blocked


def nearest(battle: Battle, hunter: Hazard, ships: list[Ship]) -> Ship | None:
    """The closest of some ships, at random on a tie."""
    gaps = [gap(hunter.hexes, ship) for ship in ships]
    closest = [ship for ship, each in zip(ships, gaps, strict=True) if each == min(gaps)]
    return battle.rng.choice(closest) if len(closest) > 1 else next(iter(closest), None)


def _moved(body: _Body, way: Facing) -> _Body:
    return tuple(map(hexes.neighbour, body, repeat(way)))


def _straight_at(battle: Battle, body: _Body, prey: Ship, speed: int) -> _Body | None:
    """Where it gets to if some step that closes is always open, which saves a search."""
    far = gap(body, prey)
    for left in range(far, max(1, far - speed), -1):
        closer = (each for way in FACINGS if gap(each := _moved(body, way), prey) < left)
        if not (ahead := next((each for each in closer if all(is_open(battle, at) for at in each)), None)):
            return None
        body = ahead
    return body


def _round_about(battle: Battle, start: _Body, prey: Ship, speed: int) -> _Body:
    frontier, seen, best = [start], {start[0]}, start
    for _ in range(speed):
        if gap(best, prey) <= 1:
            break
        steps = dict.fromkeys(_moved(body, way) for body in frontier for way in FACINGS)
        frontier = [body for body in steps if body[0] not in seen and all(is_open(battle, at) for at in body)]
        seen.update(body[0] for body in frontier)
        best = min([best, *frontier], key=lambda body: gap(body, prey))
    return best


def hunt(battle: Battle, hunter: Hazard, prey: Ship, speed: int) -> None:
    """Move rigidly towards a ship by the shortest open way, and stop next to it."""
    start = tuple(hunter.hexes)
    best = _straight_at(battle, start, prey, speed) or _round_about(battle, start, prey, speed)
    if best != start:
        battle.reshape(hunter, best)
        battle.note(f"{hunter.label} closes on {prey.name}, to {hexes.label(best[0])}", prey)
