"""The one movement routine: a ship enters hexes, whatever the cause, and meets what is in them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

from hazwidgets.rules.aboard.conditions.expiry import expire
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.fleeting import Fleeting
from hazwidgets.rules.base.hexes import Hex
from hazwidgets.rules.mechanics.effects import Effect, Stretch
from hazwidgets.rules.world.ships.ship import Ship

if TYPE_CHECKING:
    from hazwidgets.rules.mechanics.hazard import Hazard
    from hazwidgets.rules.play.battle import Battle

Cause = Literal["flown", "pulled", "pushed", "carried"]
_MET = frozenset(("impassable", "on_contact"))


class Move(Fleeting):
    """A move so far. `flown` counts only the hexes that the ship covered under its own power."""

    cause: Cause
    start: Hex
    entered: list[Hex] = []
    flown: int = 0
    earlier: list[Hex] = []
    """The hexes entered before a move was paused for replanning."""
    met: dict[int, int] = {}
    """For a hazard that acts once a move, by its id: how many hexes had been entered when it did."""

    @property
    def whole(self) -> list[Hex]:
        """Every hex entered, before any pause and after."""
        return self.earlier + self.entered

    @property
    def end(self) -> Hex:
        """The last hex reached."""
        return self.entered[-1] if self.entered else self.start

    @property
    def previous(self) -> Hex:
        """The hex before that one."""
        return self.entered[-2] if len(self.entered) > 1 else self.start


def eventful(battle: Battle, ship: Ship, spots: tuple[Hex, ...]) -> list[Hex]:
    """Those of the hexes of a way in which more could happen than that a ship is put there, as things stand."""
    if not spots or ("on_step" in battle.hazard_hooks and battle.hazards_with("on_step")):
        return list(spots)
    found = [] if battle.state.contains(spots[-1]) else [spots[-1]]
    for at, _ in battle.hazards_along(spots, _MET) if battle.hazard_hooks else ():
        found.append(at)
    for each in battle.state.ships:
        if each.position in spots and each is not ship:
            found.append(each.at)
    return found


def enter(battle: Battle, ship: Ship, at: Hex, move: Move) -> bool:
    """Take one step. False if the move cannot go on from there."""
    if watching := battle.hazards_with("on_step"):
        for hazard in watching:
            for _ in battle.reacting([hazard] if ship.position else []):
                hazard.on_step(battle, ship, at)
        if ship.position is None or ship.status == "destroyed":
            return False
    if not battle.state.contains(at):
        ship.position = None
        battle.record("leaves", ship, None, start=move.start, route=tuple(move.entered))
        for hazard in battle.hazards_with("on_leaving_map"):
            hazard.on_leaving_map(battle, ship, at)
        return False
    here = battle.hazards_at(at)
    for hazard in here:
        if hazard.impassable:
            for _ in battle.reacting([hazard]):
                hazard.on_blocked(battle, ship)
            return False
    ship.position = at
    move.entered.append(at)
    if here:
        _meet(battle, ship, move)
    return ship.position is not None and ship.status != "destroyed"


def _meet(battle: Battle, ship: Ship, move: Move) -> None:
    for hazard in battle.hazards_at(at := move.end):
        if "on_contact" in hazard.hooks and ship.position == at and ship.status != "destroyed":
            for _ in battle.reacting([hazard]):
                hazard.on_contact(battle, ship, move)


def finish(battle: Battle, ship: Ship, move: Move) -> None:
    """End a move: out of any rock or other ship's hex, then whatever follows from the hexes entered."""
    battle.moved(ship, move)
    at = ship.position
    if at and ship.status != "destroyed" and (battle.state.ship_at(at, ship) or enclosing(battle, at)):
        _come_clear(battle, ship, move.previous)
    # Taken from the whole map, since a ship that has left it still owes for what it flew through.
    if battle.has_reactions(ship, "after_move"):
        reacting: Sequence[Effect] = battle.hazards_with("after_move")
        if "after_move" in ship.effect_hooks:
            reacting = [*(each for each in ship.reacting_to("after_move") if not each.dormant), *reacting]
        for effect in battle.reacting(reacting):
            if ship.status != "destroyed":
                effect.after_move(battle, ship, move)
    if battle.state.beats:
        for trigger in battle.triggers_with("after_move"):
            trigger.after_move(battle, ship, move)


def enclosing(battle: Battle, at: Hex) -> Hazard | None:
    """The hazard that leaves a ship no room to stop in a hex."""
    if "encloses" in battle.hazard_hooks or "impassable" in battle.hazard_hooks:
        for hazard in battle.hazards_at(at):
            if hazard.encloses(at):
                return hazard
    return None


def clear_rocks(battle: Battle) -> None:
    """Set clear each ship that something solid has closed round, unless it is in the middle of its move."""
    for ship in battle.state.ships:
        at = ship.position
        if at and battle.hazards_at(at) and ship.status != "destroyed" and not ship.turn.leg and enclosing(battle, at):
            _come_clear(battle, ship)


def _come_clear(battle: Battle, ship: Ship, towards: Hex | None = None) -> None:
    if (free := nearest_free(battle, ship.at, towards)) != ship.at:
        start, ship.position = ship.position, free
        battle.record("comes clear", ship, None, start=start)


def arrive(battle: Battle, ship: Ship, at: Hex) -> None:
    """A ship that was due comes onto the map, as near to a hex as there is room."""
    ship.position, ship.arrives, ship.on_hold, ship.entry = nearest_free(battle, at), None, False, None
    ship.began_in = ship.began_in or ship.position
    battle.record("arrives", ship, None, facing=ship.facing)


def is_free(battle: Battle, at: Hex) -> bool:
    """Whether a ship can stop in a hex."""
    return battle.state.contains(at) and not battle.state.ship_at(at) and not enclosing(battle, at)


def teleport(battle: Battle, places: dict[int, Hex]) -> None:
    """Put ships, by their ids, in other hexes all at once. Each meets only what is in its new hex."""
    ships = [ship for ship in battle.state.ships if ship.id in places]
    moves = [Move("carried", ship.at, [places[ship.id]]) for ship in ships]
    for ship, move in zip(ships, moves, strict=True):
        ship.position = move.end
        battle.record("is moved", None, ship, what="teleported", start=move.start, cause=None)
    for ship, move in zip(ships, moves, strict=True):
        _meet(battle, ship, move)
        finish(battle, ship, move)
        battle.disturb(ship)


def nearest_free(battle: Battle, at: Hex, towards: Hex | None = None) -> Hex:
    """The nearest hex in which a ship can stop; of equals, the closest to `towards`."""
    for radius in range(battle.state.columns + battle.state.rows):
        if free := [each for each in hexes.ring(at, radius) if is_free(battle, each)]:
            return min(free, key=lambda each: hexes.distance(each, towards or at))
    return at


def displace(battle: Battle, ship: Ship, path: list[Hex], cause: Cause) -> None:
    """Forced movement: free, keeps the facing, meets hazards, and stops short of another ship."""
    battle.reveal(ship)
    for tether in battle.effects(ship, "bars"):
        for count, step in enumerate(pairwise([ship.at, *path])):
            if reason := tether.bars(battle, ship, Stretch(*step)):
                battle.report("move", f"{ship.name} {reason}, and is {cause} no further", "", "", ship)
                if not (path := path[:count]):
                    return
                break
    while path and battle.state.ship_at(path[-1], ship):
        path.pop()
    move = Move(cause, ship.at)
    if not path:
        battle.report("move", f"{ship.name} is {cause} against another ship and stays put", "", "", ship)
        return
    route = tuple(filter(battle.state.contains, path))
    end = {"at": path[-1]} if path[-1] in route else {"at": None, "detail": "over the edge"}
    battle.record("is moved", None, ship, "", "", what=cause, start=ship.at, route=route, **end)
    for at in path:
        if not enter(battle, ship, at, move) or ship.position != at:
            break
    finish(battle, ship, move)
    battle.disturb(ship)


def begin_turn(battle: Battle, ship: Ship) -> bool:
    """What happens just before a ship's move, once a round. True if anything did."""
    if ship.turn.begun:
        return False
    ship.turn.begun = True
    if not (ship.conditions or ship.features or "before_move" in battle.hazard_hooks):
        return False
    before = ship.position, ship.facing, len(ship.conditions), len(battle.attached), ship.status
    outer, battle.moment = battle.moment, "turn_start"
    expire(battle, ship)
    if effects := ship.reacting_to("before_move"):
        for effect in battle.reacting(effects):
            effect.before_move(battle, ship)
    began = ship.position
    for hazard in battle.hazards_with("before_move"):
        # A ship that one hazard has swept into another did not begin its turn there.
        if ship.position and ship.status != "destroyed" and (ship.position == began or hazard.covers(began)):
            for _ in battle.reacting([hazard]):
                hazard.before_move(battle, ship)
    battle.moment = outer
    return before != (ship.position, ship.facing, len(ship.conditions), len(battle.attached), ship.status)
