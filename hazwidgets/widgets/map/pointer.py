"""Turns the clicks, strokes and drags that the page reports into selections and commands."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from hazwidgets.encounter import Encounter
from hazwidgets.errors import RuleError
from hazwidgets.picture.planning import Plan, plan_for, yet_to_move
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.hexes import Hex
from hazwidgets.rules.base.names import unique
from hazwidgets.rules.combat.flight import Plot
from hazwidgets.rules.combat.ordnance import laying
from hazwidgets.rules.mechanics import shaping
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.state import Marker, Missile
from hazwidgets.widgets.desk.desk import Desk, Tool
from hazwidgets.widgets.map import group

Piece = Ship | Missile | Marker | Hazard


class Grip(NamedTuple):
    """What a drag carries, and the hexes by which it can be picked up."""

    pieces: Sequence[Piece]
    hexes: list[Hex]


class Pointer:
    """One canvas's pointer, in hexes. `require_same` refuses a gesture from a page that showed something else."""

    def __init__(self, fight: Encounter, desk: Desk, require_same: Callable[[str], None]) -> None:
        self.fight, self.desk, self.journal, self._require_same = fight, desk, desk.journal, require_same
        self.first_end: Hex | None = None
        self.marker_name = "Mine"
        self._erasing: tuple[object, list[Hex]] = None, []
        self._plan: tuple[object, Plan | None] = None, None
        self._plan_ahead: Plan | None = None

    @property
    def tool(self) -> Tool:
        """What it holds."""
        return self.desk.tool

    @property
    def plan(self) -> Plan | None:
        """The selected ship's move, if it has one to make."""
        battle, ship = self.journal.battle, self.desk.ship
        key = battle, self.desk.ship_id, self.desk.route
        if key != self._plan[0]:
            ahead = self._plan_ahead
            is_ready = ahead and ahead.ship is ship and not self.desk.route
            self._plan = key, ahead if is_ready else plan_for(battle, ship, self.desk.route) if ship else None
        return self._plan[1] if self.desk.tool == "select" and not self.desk.group else None

    def foresee(self) -> Iterator[float]:
        """Work out the end of this phase, and then where the first ship to move could go."""
        ahead = self.journal.foresee("next_phase")
        yield 0
        if ahead and (waiting := yet_to_move(ahead.battle)):
            self._plan_ahead = plan_for(ahead.battle, waiting[0], "")
            if self._plan_ahead:
                _ = self._plan_ahead.reach  # which it keeps

    def mines(self, plan: Plan, plot: Plot) -> list[Hex]:
        """Where a route would leave the ship's mines: in the hexes picked, or else the usual ones."""
        picked_for, picked = self.desk.mines
        return laying.planned(plan.ship, plot.entered, picked if picked_for == self._laying(plot) else None)

    def _laying(self, plot: Plot) -> object:
        return self.desk.ship_id, self.journal.state.round, plot.entered

    def _pick_mine(self, plan: Plan, at: Hex) -> None:
        """Take a mine off a hex, or put one there. With none to spare, the oldest moves."""
        spots, most = self.mines(plan, plan.plot), sum(each.count for each in laying.layings(plan.ship))
        spots = [each for each in spots if each != at] if at in spots else [*spots, at][-most:]
        self.desk.mines = self._laying(plan.plot), spots

    @property
    def at_stake(self) -> list[Hazard]:
        """The hazards that the eraser's last stroke would remove whole, until the GM has said whether it should."""
        point, stroke = self._erasing
        is_open = point is self.journal.point and self.desk.tool == "erase"
        return shaping.cut_by(self.journal.state.hazards, stroke) if is_open else []

    def settle_erasing(self, remove: bool) -> None:
        """Finish that stroke, with those hazards or without."""
        state, stake, stroke = self.journal.state, self.at_stake, self._erasing[1]
        self.let_go()
        others = [at for each in state.hazards if each not in stake for at in each.hexes]
        if stake and (remove or not set(stroke).isdisjoint([*others, *(each.position for each in state.markers)])):
            self.journal.run("erase", at=stroke, spare=not remove)

    def let_go(self) -> None:
        """Forget a gesture that is half made."""
        self.first_end, self._erasing = None, (None, [])

    def ship_in(self, at: Hex) -> Ship | None:
        """The ship drawn in a hex, wrecks and later arrivals included."""
        state = self.journal.state
        return state.ship_at(at) or next((ship for ship in state.ships if at in (ship.position, ship.entry)), None)

    @property
    def drawing(self) -> str:
        """How the page turns a drag into hexes: "free", "line", "pair" or "spot". Empty, if the tool selects."""
        tool, brush = self.tool, self.desk.brush
        if tool == "paint" and brush and brush.placement in ("line", "pair", "spot"):
            return brush.placement
        return "" if tool == "select" else "spot" if tool in ("ship", "marker") else "free"

    def grips(self) -> dict[str, Grip]:
        """What can be dragged, by name, with the uppermost first. A hazard must be selected."""
        state, hazard, grips = self.journal.state, self.desk.hazard, {}
        if self.tool != "select":
            return {}
        berths = {ship.id: berth for ship in state.ships if (berth := ship.position or ship.entry)}
        if together := [ship for ship in self.desk.group if ship.id in berths]:
            ids = [ship.id for ship in together]
            grips[f"ships {ids}"] = Grip(together, [berths.pop(each) for each in ids])
        for ship in state.ships:
            if ship.id in berths and self.ship_in(berths[ship.id]) is ship:
                grips[f"ship {ship.id}"] = Grip([ship], [berths[ship.id]])
        grips |= {f"missile {place}": Grip([each], [each.position]) for place, each in enumerate(state.missiles)}
        grips |= {f"marker {each.name}": Grip([each], [each.position]) for each in state.markers}
        if hazard and hazard.hexes:
            parts = [[end] for end in hazard.hexes] if hazard.placement == "pair" else [hazard.hexes]
            grips |= {f"hazard {hazard.id} {place}": Grip([hazard], part) for place, part in enumerate(parts)}
        return grips

    def click(self, at: Hex, adds: bool) -> None:
        """Use the tool on one hex. With `adds`, a ship there joins those that are selected, or leaves them."""
        if self.tool != "select":
            self.stroke([at])
        elif not adds:
            self._click(at)
        elif there := self.ship_in(at):
            group.toggle(self.desk, there)

    def stroke(self, path: list[Hex]) -> None:
        """Use the tool on some hexes. A whole stroke is one command."""
        at, tool = path[-1], self.desk.tool
        if self.drawing == "pair":
            path = [self.first_end or path[0], at]
        stroke = [each for each in dict.fromkeys(path) if self.journal.state.contains(each)]
        if tool == "paint" and self.desk.brush and stroke:
            self._paint(self.desk.brush, stroke, at)
        elif (picking := self.desk.picking) and stroke:
            kept = [each for each in picking.hexes if each not in stroke]
            chosen = kept if stroke[0] in picking.hexes else kept + stroke
            picking.changed(chosen)
            picking.hexes = chosen
        elif tool == "erase" and stroke:
            self._erase(stroke)
        elif tool == "ship" and self.desk.ship:
            self._require_same("ship")
            self._place(self.desk.ship, at)
            self.desk.tool = "select"
        elif tool == "marker":
            self.fight.place_marker(unique(self.marker_name, (each.name for each in self.journal.state.markers)), at)
            self.desk.tool = "select"

    def _place(self, ship: Ship, at: Hex) -> None:
        """It starts out facing its nearest foe, if it has one on the map."""
        foes = [
            each.at for each in self.journal.state.ships if each.is_hostile_to(ship) and each.position not in (None, at)
        ]
        nearest = min(foes, key=lambda each: hexes.distance(at, each), default=None)
        self.fight.edit_ship(
            ship.name, position=at, facing=hexes.directions(at, nearest)[0] if nearest else ship.facing
        )

    def face(self, at: Hex) -> None:
        """Turn the selected ship towards a hex."""
        self._require_same("ship")
        ship = self.desk.ship
        if ship and (berth := ship.position or ship.entry) and at != berth:
            self.fight.edit_ship(ship.name, facing=hexes.directions(berth, at)[0])

    def fly(self) -> None:
        """Fly the plotted route. If it is knocked off course, the rest is plotted again from there."""
        ship, route = self.desk.ship, self.desk.route
        if ship is None:
            return
        mines = self.mines(plan, plan.plot) if laying.layings(ship) and (plan := self.plan) else None
        self.fight.move(ship.name, route, replan=True, mines=mines)
        if (after := self.desk.ship) and after.id == ship.id and after.turn.leg:
            flown = after.turn.leg.flown + after.turn.leg.turns
            self.desk.route = route[flown - (ship.turn.leg.flown + ship.turn.leg.turns if ship.turn.leg else 0) :]
            self.desk.route = self.plan.plot.route if self.plan else ""

    def _paint(self, brush: Hazard, stroke: list[Hex], at: Hex) -> None:
        if self.desk.mistyped and self.desk.mistyped.about is brush:
            raise RuleError(f"Put its settings right first. {self.desk.mistyped.reason}")
        if brush.placement == "pair" and len(stroke) < 2:
            self.first_end = stroke[0]
            return
        self.first_end = None
        before = len(self.journal.state.hazards)
        self.journal.run("paint", hazard=brush, at=[at] if brush.placement == "spot" else stroke)
        if (made := self.journal.state.hazards[before:]) and shaping.is_painted(brush) and brush.label != brush.title:
            # Its name may have been taken, and the next stroke must find what this one began.
            self.desk.brush = brush.changed(name=made[0].name)

    def _erase(self, stroke: list[Hex]) -> None:
        missiles = [place for place, each in enumerate(self.journal.state.missiles) if [each.position] == stroke]
        self.let_go()
        if missiles:
            self.journal.run("move_missile", missile=missiles[0], to=None)
        elif shaping.cut_by(self.journal.state.hazards, stroke):
            self._erasing = self.journal.point, stroke
        else:
            self.fight.erase(stroke)

    def carry(self, name: str, grabbed: Hex, to: Hex) -> None:
        """Put down what was dragged."""
        grip = self.grips().get(name)
        if grip is None or grabbed not in grip.hexes:
            raise RuleError("The map had changed under that drag, so nothing was moved.")
        piece = grip.pieces[0]
        if len(grip.pieces) > 1:
            self.journal.run("move_ships", ships=[each.name for each in grip.pieces], grabbed=grabbed, to=to)
        elif isinstance(piece, Ship):
            self.fight.edit_ship(piece.name, position=to)
            self.desk.select_ship(piece.id)
        elif isinstance(piece, Marker):
            self.fight.place_marker(piece.name, to)
        elif isinstance(piece, Missile):
            self.journal.run("move_missile", missile=self.journal.state.missiles.index(piece), to=to)
        else:
            self.journal.run("move_hazard", hazard=piece.label, grabbed=grabbed, to=to)

    def _click(self, at: Hex) -> None:
        desk, battle, there = self.desk, self.journal.battle, self.ship_in(at)
        here = [each for each in battle.hazards_at(at) if not each.everywhere]
        if desk.group:
            desk.select_ship(there.id if there else desk.ship_id)
            return
        if desk.ship and desk.ship.position and battle.state.phase == "gunnery" and there is not desk.ship:
            foe = there and there.position and there.status != "destroyed" and not there.is_friend_of(desk.ship)
            if foe or (there is None and any(each.defence(at) for each in here)):
                self._require_same("ship")
                desk.target = at
                return
        if (plan := self.plan) and (there is None or desk.route or plan.may_enter(there)):
            self._require_same("ship")
            self._plot(plan, at)
        elif there:
            desk.select_ship(there.id)
        else:
            desk.target = None
            following = here[here.index(desk.hazard) + 1 :] if desk.hazard and desk.hazard in here else here
            desk.select_hazard(following[0].id if following else None)

    def _plot(self, plan: Plan, at: Hex) -> None:
        """Extend the route to a hex, or start it again if that is the only way there. Its end flies it."""
        if self.desk.route and at == plan.plot.at:
            self.fly()
        elif plan.picks_mine(at):
            self._pick_mine(plan, at)
        elif at == plan.ship.at:
            self.desk.route = ""
        elif way := plan.reach.get(at) or Plan(self.journal.battle, plan.ship, "").reach.get(at):
            self.desk.route = way.route
        else:
            raise RuleError(f"{plan.ship.name} cannot reach hex {hexes.label(at)} this round.")


class Onlooker(Pointer):
    """A pointer that selects, and changes nothing."""

    @property
    def tool(self) -> Tool:
        return "select"

    @property
    def plan(self) -> Plan | None:
        return None

    def grips(self) -> dict[str, Grip]:
        return {}

    def click(self, at: Hex, adds: bool) -> None:
        if there := self.ship_in(at):
            self.desk.select_ship(there.id)
