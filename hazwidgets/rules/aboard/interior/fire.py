"""Fire, and the loss of a room."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from hazwidgets.rules.aboard.action import Action
from hazwidgets.rules.aboard.interior import people, ruptures
from hazwidgets.rules.aboard.interior.faults import BridgeLost, RoomFault
from hazwidgets.rules.base.dice import D10
from hazwidgets.rules.base.names import counted
from hazwidgets.rules.mechanics.condition import Moment, When, rounds_left
from hazwidgets.rules.mechanics.effects import Upcoming, running
from hazwidgets.rules.world.ships.deck import Room
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.ships.turn import first

if TYPE_CHECKING:
    from hazwidgets.rules.play.battle import Battle


def destroy_room(battle: Battle, ship: Ship, room: Room) -> None:
    """A room is gone for good, with its cargo."""
    lost = f"{counted(room.cargo, 'unit')} of cargo lost" if room.cargo else ""
    room.destroyed, room.cargo = True, 0
    battle.report("crew", f"{ship.name}: {room.name} is destroyed", lost, "", ship)
    if room.use == "bridge" and all(each.use != "bridge" for each in ship.deck.standing):
        battle.attach(ship, BridgeLost())


def unburnt(ship: Ship, rooms: list[Room]) -> list[str]:
    """Those of some rooms that can still catch fire, which needs air."""
    unfit = {each.room for each in ship.conditions if isinstance(each, Fire)} | ruptures.airless(ship)
    return [room.name for room in rooms if not room.destroyed and room.name not in unfit]


def ignite(battle: Battle, ship: Ship, room: str, blaze: int | None = None) -> None:
    """Set a room alight: as a new fire, or as part of one that is spreading."""
    fire = battle.attach(ship, Fire(room=room, blaze=blaze))
    verb = "breaks out in" if blaze is None else "spreads to"
    battle.report("crew", f"{ship.name}: fire {verb} {room}", f"lost in {fire.clock(battle)}", "", ship)


class Fire(RoomFault):
    """The room is lost when its time runs out, and each fire takes one more room a round."""

    by_hand = True
    blaze: int | None = running(None)
    """Shared by the rooms of one fire."""
    left: int = running(0)
    """The ends of rounds that the room has left, besides that of the round in which it caught."""
    started: int = running(0)

    @property
    def label(self) -> str:
        return f"Fire in {self.room}"

    def clock(self, battle: Battle) -> str:
        return rounds_left(self._last_round(battle) - battle.round)

    def _last_round(self, battle: Battle) -> int:
        return battle.round + self.left - (battle.round > self.started)

    def last_for(self, rounds: int, until: tuple[int, Moment]) -> None:
        # The GM's number stands in for the roll.
        self.left = max(1, rounds)
        self.started = until[0] - self.left

    def renew(self, newer: Fire) -> None:
        if newer.left:
            self.left, self.started = newer.left, newer.started

    def lapsed(self, battle: Battle, ship: Ship) -> bool:
        return not ship.deck.stands(self.room) or self.room in ruptures.airless(ship)

    def end_words(self, ship: Ship) -> str:
        return f"{self.label} goes out" + " for want of air" * (self.room in ruptures.airless(ship))

    def on_attached(self, battle: Battle, ship: Ship) -> None:
        self.room = ship.deck.room(self.room).name
        if not self.left:
            self.left, self.started = battle.roll(D10, f"rounds until {self.room} is lost", ship), battle.state.round
        if self.blaze is None:
            self.blaze = battle.state.new_id()

    def upcoming(self, battle: Battle, ship: Ship) -> Iterable[Upcoming]:
        if self._fuel(ship):
            yield Upcoming(f"Fire spreads on {ship.name}", When("round_end"))
        yield Upcoming(f"{ship.name} loses {self.room} to fire", When("round_end", max(1, self._last_round(battle))))

    def _fuel(self, ship: Ship) -> list[str]:
        """The rooms to which its blaze can spread."""
        burning = [each.room for each in ship.conditions if isinstance(each, Fire) and each.blaze == self.blaze]
        return list(dict.fromkeys(name for room in burning for name in unburnt(ship, ship.deck.neighbours(room))))

    def offers(self, battle: Battle, ship: Ship) -> Iterable[Action]:
        yield self.repair(f"Put out {self.room}", urgency=3)

    def at_round_end(self, battle: Battle, ship: Ship) -> None:
        if self.lapsed(battle, ship):
            return
        if self.blaze is not None and first(ship.turn.met, self.blaze) and (fuel := self._fuel(ship)):
            ignite(battle, ship, battle.pick(fuel, "room"), self.blaze)
        self.left -= battle.state.round > self.started
        if self.left <= 0:
            battle.detach(ship, self)
            destroy_room(battle, ship, ship.deck.room(self.room))
            people.evacuate(battle, ship, [each for each in ship.in_room(self.room) if each.is_able], self.room)
            people.leave_to_gm(battle, ship, self.room)
