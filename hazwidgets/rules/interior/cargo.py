"""Cargo lost through a rupture, and the scan that finds it again."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from hazwidgets.rules.actions.action import Action, Option
from hazwidgets.rules.actions.pilot import STUNTED
from hazwidgets.rules.combat.checks import Attempt
from hazwidgets.rules.condition import Condition
from hazwidgets.rules.dice import D4, D100
from hazwidgets.rules.hexes import Hex
from hazwidgets.rules.names import counted
from hazwidgets.rules.ships.deck import Room
from hazwidgets.rules.ships.ship import Ship

if TYPE_CHECKING:
    from hazwidgets.rules.battle import Battle
    from hazwidgets.rules.combat.movement import Move

SCAN, SCAN_DC = "Scan for cargo", 15


def take(ship: Ship, units: int, first: Room | None = None) -> int:
    """Remove cargo, starting with one room's, and say how much there was to remove."""
    left = units
    for room in sorted(ship.deck.rooms, key=lambda room: room is not first):
        gone = min(left, room.cargo)
        room.cargo, left = room.cargo - gone, left - gone
    return units - left


def roll_loss(battle: Battle, ship: Ship, room: Room) -> None:
    """The cargo loss table, for a breached room with nobody in it."""
    rolled = battle.roll(D100, "cargo loss", ship, hint="1 to 100; 00 is 100")
    if rolled <= 25:
        result = "nothing is lost"
    elif rolled <= 50:
        result = f"{counted(battle.roll(D4, 'items', ship), 'item')} below level 5 broken"
    elif rolled <= 75:
        result = "one item of level 5 or more broken"
    elif take(ship, 1, room):
        battle.attach(ship, LostCargo(at=ship.position))
        result = "a container is swept into space"
    else:
        result = "there is no container left to lose"
    battle.report("note" if 25 < rolled <= 75 else "crew", f"{ship.name}, {room.name}: {result}", "", "", ship)


class LostCargo(Condition):
    """A scan finds the container while the ship stays near. Whether it is near, and what survived, is the GM's call."""

    at: Hex | None = None
    moved: bool = False
    stunted: bool = False

    @property
    def key(self) -> object:
        return None

    def clock(self, battle: Battle) -> str:
        return "scan at −10" if self.stunted else "scan at −5" if self.moved else ""

    def after_move(self, battle: Battle, ship: Ship, move: Move) -> None:
        if move.whole and move.start != self.at == move.end and not self.moved:
            return  # It was lost in the last hex of this very move.
        self.moved |= bool(move.whole)
        self.stunted |= move.cause == "flown" and STUNTED in ship.turn.memos

    def _is_sought(self, battle: Battle, ship: Ship) -> bool:
        """With several containers out, the first lost is the one scanned for."""
        return battle.condition(ship, LostCargo) is self

    def offers(self, battle: Battle, ship: Ship) -> Iterable[Action]:
        answers = ["yes", "no"] if self.stunted else ["no", "yes"]
        options = Option("stunts", "Stunts since", lambda battle, ship: answers), Option("dc", f"DC, if not {SCAN_DC}")
        summary = "Find a lost container: −5 if the ship has moved since, or −10 after a stunt."
        yield Action(
            SCAN,
            "science officer",
            "helm",
            summary,
            self._recover,
            dc=lambda battle, attempt: attempt.options["dc"] or SCAN_DC,
            options=options,
            urgency=0,
        )

    def check_bonus(self, battle: Battle, attempt: Attempt) -> int:
        if not (attempt.action and attempt.action.name == SCAN and self._is_sought(battle, attempt.ship)):
            return 0
        return -10 if attempt.options["stunts"] == "yes" else -5 * self.moved

    def _recover(self, battle: Battle, attempt: Attempt) -> None:
        ship = attempt.ship
        battle.detach(ship, self)
        for room in sorted(ship.deck.standing, key=lambda room: room.use != "cargo")[:1]:
            room.cargo += 1
        battle.report("repair", f"{ship.name} recovers the container", "", "", ship)
