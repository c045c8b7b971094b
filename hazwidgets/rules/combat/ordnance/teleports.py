"""A teleportation weapon's hold on a ship, which moves it as gunnery ends."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from hazwidgets.rules.aboard.action import Action, Option
from hazwidgets.rules.aboard.checks import Attempt
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.hexes import Hex
from hazwidgets.rules.base.model import Count, Words
from hazwidgets.rules.harm import movement
from hazwidgets.rules.mechanics.condition import Condition, When
from hazwidgets.rules.mechanics.effects import Upcoming
from hazwidgets.rules.world.ships.record import SIZES
from hazwidgets.rules.world.ships.ship import Ship

if TYPE_CHECKING:
    from hazwidgets.rules.play.battle import Battle

SWAPS_WITHIN, FARTHEST = 5, 10
STAY, SWAP = "nowhere", "swap places"


def seize(battle: Battle, ship: Ship, target: Ship, distance: int) -> None:
    """Let a ship say where one that it has hit is to go."""
    if SIZES.index(target.size) - SIZES.index(ship.size) > 1:
        battle.report("condition", f"{target.name} is too large to teleport", "", "", ship, target)
        return
    battle.attach(ship, Teleporting(target=target.id, distance=distance), 0)
    battle.report("condition", f"{ship.name} can teleport {target.name} as gunnery ends", "", "", ship, target)


def _threat(target: Ship, at: Hex, to: Hex) -> float:
    """The damage of the weapons that a ship in one hex would have bearing on another."""
    arcs = (*hexes.arcs(at, target.facing, to), "turret")
    bearing = [each for each in target.weapons if each.arc in arcs and each.reach >= hexes.distance(at, to)]
    return sum(each.damage.mean for each in bearing if each.damage)


class Teleporting(Condition):
    """It moves a ship as gunnery ends."""

    prompts = True
    target: int
    distance: Count
    to: Words = ""

    @property
    def is_helpful(self) -> bool:
        return True

    @property
    def key(self) -> object:
        return self.kind, self.target, self.distance

    def _places(self, battle: Battle, ship: Ship) -> dict[str, dict[int, Hex]]:
        """Each choice and where it puts whom, starting with those that leave the fewest guns bearing on the ship."""
        target = battle.state.ship_by_id(self.target)
        if not (target and target.position and ship.position) or target.status == "destroyed":
            return {STAY: {}}
        free = [at for at in hexes.within(target.at, min(self.distance, FARTHEST)) if movement.is_free(battle, at)]
        places = {STAY: {}, **{hexes.label(at): {target.id: at} for at in free}}
        if hexes.distance(ship.at, target.at) <= SWAPS_WITHIN:
            places[SWAP] = {ship.id: target.at, target.id: ship.at}
        threats = {
            name: _threat(target, moves.get(target.id, target.at), moves.get(ship.id, ship.at))
            for name, moves in places.items()
        }
        return {name: places[name] for name in sorted(places, key=threats.__getitem__)}

    def offers(self, battle: Battle, ship: Ship) -> Iterable[Action]:
        if target := battle.state.ship_by_id(self.target):
            place = Option("to", "To", lambda battle, ship: list(self._places(battle, ship)))
            name, summary = f"Teleport {target.name}", "Choose where it goes as gunnery ends. It keeps its facing."
            urgency = 0 if self.to else 2
            yield Action(name, "gunner", "gunnery", summary, self._set, options=(place,), cost="free", urgency=urgency)

    def _set(self, battle: Battle, attempt: Attempt) -> None:
        self.to = attempt.options["to"]

    def upcoming(self, battle: Battle, ship: Ship) -> Iterable[Upcoming]:
        if target := battle.state.ship_by_id(self.target):
            yield Upcoming(f"{ship.name} teleports {target.name}: {self.to or 'not yet chosen'}", When("gunnery_end"))

    def at_gunnery_end(self, battle: Battle, ship: Ship) -> None:
        battle.detach(ship, self)
        if moves := self._places(battle, ship).get(self.to):
            movement.teleport(battle, moves)
        elif self.to != STAY:
            why = "that place is no longer open" if self.to else "no place was chosen"
            battle.report("move", f"{ship.name} teleports nothing", why, "", ship)
