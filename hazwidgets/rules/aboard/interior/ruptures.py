"""Hull ruptures: decompression, vacuum, seals and patches."""

from __future__ import annotations

from collections.abc import Iterable
from operator import attrgetter
from typing import TYPE_CHECKING

from hazwidgets.rules.aboard.action import Action, by_offerer
from hazwidgets.rules.aboard.checks import Attempt
from hazwidgets.rules.aboard.interior import cargo, people
from hazwidgets.rules.aboard.interior.faults import RoomFault
from hazwidgets.rules.base.dice import D6, Dice
from hazwidgets.rules.base.hexes import Quadrant
from hazwidgets.rules.mechanics.condition import Condition, When
from hazwidgets.rules.mechanics.effects import Upcoming, running
from hazwidgets.rules.world.ships.crew import CrewMember
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.ships.turn import first

if TYPE_CHECKING:
    from hazwidgets.rules.play.battle import Battle

_name = attrgetter("name")
DECOMPRESSION, GRIP_DC, OVERRIDE_DC = Dice(3, 6), 15, 10


def breached(ship: Ship) -> set[str]:
    """The rooms that have a hole in them."""
    return {each.room for each in ship.conditions if isinstance(each, Breach)}


def airless(ship: Ship) -> set[str]:
    """The rooms that are in vacuum."""
    return {room for each in ship.conditions if isinstance(each, Breach) for room in each.leaking(ship)}


def rupture(battle: Battle, ship: Ship, side: Quadrant | None) -> None:
    """Breach a room on the side that was struck."""
    if ship.status == "destroyed":
        return
    side = side or battle.random_quadrant()
    rooms = [room.name for room in ship.deck.bordering(side) if not room.destroyed]
    if not rooms:
        battle.record("ruptures", None, ship, quadrant=side)
        return
    holed = breached(ship)
    room = battle.pick([name for name in rooms if name not in holed] or rooms, "room")
    sealed = ship.deck.automatic_seals
    battle.record("ruptures", None, ship, "it seals itself off" * sealed, quadrant=side, what=room)
    battle.attach(ship, battle._new(Breach, room=room, side=side, sealed=sealed))
    inside = ship.in_room(room)
    if not inside:
        cargo.roll_loss(battle, ship, ship.deck.room(room))
        return
    people.hurt(battle, ship, inside, battle.roll(DECOMPRESSION, "decompression"), "decompression")
    for member in inside:
        gear = [(1, "zero-g gear")] if member.zero_g_gear else []
        if not people.save(battle, ship, member, "reflex", GRIP_DC, "to hold on", gear):
            sweep_out(battle, ship, member)
    expose(battle, ship, inside)


def sweep_out(battle: Battle, ship: Ship, member: CrewMember) -> None:
    """Someone is lost overboard, until the GM moves them back into a room."""
    people.strand(battle, ship, member, "adrift")
    battle.attach(ship, battle._new(Overboard))
    battle.report("crew", f"{member.name} ({ship.name}) is swept into space", "", "", ship)
    expose(battle, ship, [member])


def expose(battle: Battle, ship: Ship, members: Iterable[CrewMember]) -> None:
    """Vacuum does 1d6 to the unprotected, once a round."""
    for member in members:
        if not member.vacuum_proof and member.wounds < member.hit_points and first(ship.turn.in_vacuum, member.name):
            people.hurt(battle, ship, member, battle.roll(D6, "vacuum"), "vacuum, and is suffocating")


class Overboard(Condition):
    """Someone is adrift. Move them into a room when they are rescued."""

    title = "Crew overboard"

    def _is_moot(self, battle: Battle, ship: Ship) -> bool:
        return all(member.plight != "adrift" for member in ship.crew)

    def at_round_end(self, battle: Battle, ship: Ship) -> None:
        expose(battle, ship, (member for member in ship.crew if member.plight == "adrift"))


class Breach(RoomFault):
    """The room is open to space, and so are its neighbours unless it is sealed off."""

    by_hand = True
    pressing_for = ("engineer", "engineering", "helm", "gunnery")
    side: Quadrant | None = running(None)
    sealed: bool = running(False)
    sucks: bool = running(False)
    """A crisis's leak, which pulls at those who stay."""
    plugged: int | None = running(None)
    """The round in which shields closed over it."""

    @property
    def label(self) -> str:
        return f"Breach in {self.room}"

    def renew(self, newer: Breach) -> None:
        self.side, self.sealed, self.plugged = newer.side, newer.sealed, None
        self.sucks |= newer.sucks

    def on_attached(self, battle: Battle, ship: Ship) -> None:
        self.room = ship.deck.room(self.room).name
        self.side = self.side or next(iter(ship.deck.sides(self.room)), None)

    def _is_moot(self, battle: Battle, ship: Ship) -> bool:
        # The hole outlasts the room's destruction. It goes only if the GM takes the room off the plan.
        return self.room not in map(_name, ship.deck.rooms)

    def clock(self, battle: Battle) -> str:
        return "held by shields" if self.plugged is not None else "sealed off" if self.sealed else "leaking"

    def leaking(self, ship: Ship) -> list[str]:
        """The rooms that it leaves without air."""
        if self.plugged is not None or self.room not in map(_name, ship.deck.rooms):
            return []
        return [self.room] if self.sealed else [self.room, *(room.name for room in ship.deck.neighbours(self.room))]

    def endangers(self, ship: Ship) -> list[str]:
        return [self.room, *self.leaking(ship)]

    def upcoming(self, battle: Battle, ship: Ship) -> Iterable[Upcoming]:
        if self.plugged is not None and ship.deck.repair_drones:
            yield Upcoming(f"Drones patch {self.room}", When("round_end", self.plugged + 1))
        elif self.sucks and self.leaking(ship):
            yield Upcoming(f"Air rushes out of {self.room} on {ship.name}", When("round_end"))

    def offers(self, battle: Battle, ship: Ship) -> Iterable[Action]:
        yield self.repair(f"Patch {self.room}")
        if self.sealed and ship.in_room(self.room):
            summary = "Override the seal, and let those inside out."
            yield self.repair(f"Unseal {self.room}", summary, _OVERRIDE, dc=OVERRIDE_DC, skill=_better_skill)

    def _override(self, battle: Battle, attempt: Attempt) -> None:
        ship = attempt.ship
        people.evacuate(battle, ship, [each for each in ship.in_room(self.room) if each.plight == "none"], self.room)
        battle.leave_to_gm("Whether the next room must first be made an airlock is the GM's call", ship)

    def on_shields_gained(self, battle: Battle, ship: Ship, quadrant: Quadrant) -> None:
        if quadrant == self.side and self.plugged is None and ship.working_shield(quadrant):
            self.plugged = battle.state.round
            battle.report("repair", f"{ship.name}: shields stop the leak in {self.room}", "", "", ship)

    def on_disturbed(self, battle: Battle, ship: Ship) -> None:
        if (
            self.plugged is not None
            and not ship.deck.repair_drones
            and not (self.side and ship.working_shield(self.side))
        ):
            self.plugged = None
            battle.report("crew", f"{ship.name}: the breach in {self.room} opens again", "", "", ship)

    def at_round_end(self, battle: Battle, ship: Ship) -> None:
        self.on_disturbed(battle, ship)
        if self.plugged is not None and ship.deck.repair_drones and battle.state.round > self.plugged:
            battle.detach(ship, self)
            battle.report("repair", f"{ship.name}: drones patch {self.room}", "", "", ship)
        inside = [member for room in self.leaking(ship) for member in ship.in_room(room)]
        expose(battle, ship, inside)
        for member in inside if self.sucks else ():
            if first(ship.turn.pulled_at, member.name) and not people.crisis_save(
                battle, ship, member, "Evasion", "to hold on"
            ):
                sweep_out(battle, ship, member)


_OVERRIDE = by_offerer(Breach._override)


def _better_skill(attempt: Attempt) -> str:
    skills = attempt.member.skills if attempt.member else {}
    return max(("engineering", "computers"), key=lambda skill: skills.get(skill, 0))
