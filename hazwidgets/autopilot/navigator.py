"""Chooses routes. What it remembers follows from the encounter's start alone, so it never changes a choice."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache, partial
from typing import Any, TypeVar

import numpy as np

from hazwidgets.autopilot import danger, errands, firing
from hazwidgets.autopilot.errands import Errand
from hazwidgets.autopilot.firing import Positions
from hazwidgets.autopilot.grid import MARGIN, Cells, Costs, Grid
from hazwidgets.autopilot.range_cards import RangeCards
from hazwidgets.autopilot.routes import Fan, Routes, fan
from hazwidgets.autopilot.survey import Sample, Survey, Surveyor, sample_of, specimen
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.hexes import FACINGS, Hex
from hazwidgets.rules.combat import aiming, sight
from hazwidgets.rules.combat.flight import Currents, Flight
from hazwidgets.rules.harm import movement
from hazwidgets.rules.harm.refit import made_whole
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.ships.turn import Course
from hazwidgets.rules.world.state import State

T = TypeVar("T")
_CANDIDATES = 6
_USUAL_ROUTES = 500
_SPIN = Course(limit=0, turns="free at the end")
_SPRINT = Course(pace=1.5, turn_change=2)
_EVADING = 0.12
"""The share of a round's damage that a pilot gives up by turning in place instead of evading."""
_STATION = 5
"""The damage that a ship that holds would risk to make good a pull."""
_DAWDLING = 10
"""The cost, in hexes, of a move that gains no ground. A ship would otherwise wait for ever before a hazard."""
_LEASH = 4
"""How far a guard may stray from its ward before each hex counts against it."""
_SHUNNING = 0.08
"""The share of an enemy's firepower that each hex of distance is worth to a ship that only wants to last."""
_LINGERING = 40
"""The cost, in hexes, of sitting in a goal that must be entered."""
_UNTHOUGHT_OF = 30
"""What a route with several turns must gain, in damage, before a new player sees it."""
_Shortlist = dict[int, tuple[int, Hex, float, float]]
"""By rank, as far as needed: the best routes that end in different hexes, those hexes, their worth, and how much of
that is lost to a wall before the target."""


def _keeping(work_out: Callable[..., T], megabytes: float, floats: int) -> Callable[..., T]:
    """The same function, remembering its latest results, if each is about so many floats."""
    return lru_cache(maxsize=max(4, int(megabytes * 2**20 / (4 * floats + 500))))(work_out)


def _haste(ship: Ship) -> float:
    """The damage that a ship on the run would take to save a hex."""
    return 1 + ship.tier / 4


def _skies(state: State) -> tuple[Sample, ...]:
    return tuple(sample_of(each) for each in state.hazards if each.everywhere and not each.is_secret())


class Navigator:
    """One encounter's routes, dangers and firing positions. `start` is a copy of its state that nothing changes."""

    def __init__(self, start: State) -> None:
        self.start, self._start = start, Battle(start)
        self.grid = Grid(start.columns, start.rows)
        # Routes are worked out over open space, with only the hazards that bend every step alike.
        everywhere = [each for each in start.hazards if each.everywhere and not each.is_secret()]
        wide = {"hazards": everywhere, "ships": [], "columns": start.columns + 4 * MARGIN, "rows": 6 * MARGIN}
        self._open_space = Battle(start.model_copy(update=wide))
        self._is_calm = Currents(self._open_space, 0).is_calm
        self._fall = danger.falls(self._start, self.grid, [each for each in everywhere if "fall" in each.hooks])
        # A climb costs its extra movement, and as much again in what the pull takes back meanwhile.
        middle = start.columns // 2 + 1, start.rows // 2 + 1
        self._strides = [
            1 + 2 * sum(each.step_cost(self._start, middle, way) for each in everywhere) for way in FACINGS
        ]
        self._known: dict[Hashable, Any] = {}
        self._danger = _keeping(self._lay_dangers, 3, 3 * self.grid.size)
        self._risk = _keeping(self._cost_routes, 4, _USUAL_ROUTES)
        self._to_go = _keeping(self._find_way, 8, 7 * self.grid.size)
        self._shortlist: Callable[..., _Shortlist] = lru_cache(maxsize=4096)(lambda *key: {})
        self._is_wall = cache(partial(danger.is_wall, start))
        self._walls = lru_cache(maxsize=64)(self._find_walls)
        self._duel = lru_cache(maxsize=64)(self._new_duel)
        self._grounds = {False: danger.Ground(self.grid, self._fall, self.grid.cells[:0])}
        """By whether the ship is fleeing."""
        self.survey = Surveyor(self.grid).survey
        self._ships = {ship.name: ship for ship in start.ships}
        self.cards = RangeCards(start, self._first)
        """The gunners' own, which last as long."""

    def _first(self, ship: Ship) -> Ship:
        """A ship as it was at the start. One that has joined since is taken whole, whenever it is first met."""
        if ship.name not in self._ships:
            self._ships[ship.name] = made_whole(ship)
        return self._ships[ship.name]

    def _once(self, key: Hashable, work_out: Callable[[], T]) -> T:
        if (found := self._known.get(key)) is None:
            found = self._known.setdefault(key, work_out())
        return found  # type: ignore[no-any-return]

    def under(self, state: State) -> "Navigator":
        """Itself, or a twin if beats have since begun or ended a hazard that fills the map."""
        wanted = _skies(state)
        if wanted == self._once("skies", lambda: _skies(self.start)):
            return self

        def twin() -> Navigator:
            start = Battle(self.start.model_copy(update={"hazards": []}, deep=True))
            for sample in wanted:
                start.state.hazards.append(hazard := specimen(sample))
                hazard.id, hazard.everywhere = start.state.new_id(), True
            return Navigator(start.state)

        return self._once(wanted, twin)

    @property
    def pulls(self) -> bool:
        """Whether a ship that stays still is dragged away."""
        return bool(self._fall)

    # What the map costs

    def _lay_dangers(self, survey: Survey, name: str, fleeing: bool) -> Costs:
        prices = self._once(("prices", name), lambda: danger.Prices(self.start, self._ships[name])) if survey else {}
        return self._ground(fleeing).layers(survey, prices)

    def _find_walls(self, survey: Survey) -> set[Hex]:
        walls: set[Hex] = set()
        for part in survey:
            if self._is_wall(part.sort):
                walls.update(part.spots)
        return walls

    def _ground(self, fleeing: bool) -> danger.Ground:
        if fleeing not in self._grounds:
            self._grounds[fleeing] = danger.Ground(self.grid, self._fall, self.exits())
        return self._grounds[fleeing]

    def exits(self) -> Cells:
        """Everywhere beyond the map but where its pull leads."""

        def beyond() -> Cells:
            grid = self.grid
            off = grid.filled(0, 1)
            lost = np.setdiff1d(self._fall[-1][grid.cells], grid.cells) if self._fall else grid.cells[:0]
            for _ in range(2):
                lost = np.union1d(lost, np.setdiff1d(lost + np.array(grid.steps)[:, None], grid.cells))
            off[lost] = 0
            return np.flatnonzero(off)

        return self._once("exits", beyond)

    def _find_way(self, survey: Survey, name: str, aim: frozenset[Hex]) -> Costs:
        """The cost of the rest of the way, in hexes. With no aim it flees, clear of where the enemies start too."""
        grid, ship, fleeing = self.grid, self._ships[name], not aim
        laid = self._danger(survey, name, fleeing)
        # Some of the moves must end on the way, so a hex where it is bad to stop is a little bad to pass.
        entering = (laid[: grid.size] + self._ground(fleeing).least_stopping(laid).clip(0, 60) / 4) / _haste(ship)
        if fleeing:
            entering[grid.cells] += self._once(("guarded", name), lambda: self._guarded(ship))
        goal = self.exits() if fleeing else np.array([grid.cell(at) for at in aim])
        return danger.to_go(grid, entering, goal, self._strides)

    def _guarded(self, ship: Ship) -> list[float]:
        posts = [each.at for each in self.start.afloat() if each.is_hostile_to(ship) and not each.hidden]
        return [sum(max(0, 8 - hexes.distance(at, post)) / 2 for post in posts) for at in self.grid.hexes]

    # Choosing

    def _routes(self, flight: Flight) -> Routes:
        ship = flight.ship
        flying = flight.speed, flight.turn_distance, flight.early_turns, flight.turns, flight.course.steps
        parity = 0 if self._is_calm else ship.at[0] % 2
        if (found := self._known.get(key := (flying, ship.facing, parity))) is None:
            found = self._known.setdefault(key, self._fan(flight, flying).on(self.grid))
        return found  # type: ignore[no-any-return]

    def _fan(self, flight: Flight, flying: Hashable) -> Fan:
        ship, open_flight = flight.ship, flight.elsewhere(self._open_space)
        if not self._is_calm:
            return fan(open_flight, (2 * MARGIN + ship.at[0] % 2, 3 * MARGIN), ship.facing)
        northward = self._once(flying, lambda: fan(open_flight, (2 * MARGIN, 3 * MARGIN), "N"))
        return northward.turned(FACINGS.index(ship.facing))

    def _cost_routes(self, found: Routes, cell: int, survey: Survey, name: str, fleeing: bool) -> Costs:
        laid = self._danger(survey, name, fleeing)
        return found.entering(laid, cell) + self._ground(fleeing).stopping(laid, found.outlook, cell)

    def _wear(self, flight: Flight, found: Routes, must_travel: bool) -> Costs:
        """What the air of the whole map takes for each route. On a journey, what every hex costs cannot be saved."""
        ship = flight.ship
        airs = [each for each in flight.battle.hazards_with("wear") if each.everywhere and not each.is_secret()]
        tolls = [
            sum(air.wear(ship, count) - must_travel * count * air.wear(ship, 1) for air in airs)
            for count in range(found.flown.max() + 1)
        ]
        return np.array([toll * (toll > ship.damage_threshold) for toll in tolls], np.float32).take(found.flown)

    def _aim(self, battle: Battle, ship: Ship, errand: Errand, target: Ship | None) -> tuple[Positions, Hex] | None:
        """The firing positions, and where the target is expected to be."""
        if errand.quarry and isinstance(errand.quarry, Hazard) and errands.stands(battle.state, errand.quarry):
            return self._shelling(battle, ship, errand.quarry)
        if target is None:
            return None
        duel, there = self._duel(ship.name, firing.usable(ship), self._first(target).name), target.at
        if errand.skill == "new":  # they steer for where it is, whichever way it faces
            return duel[None, None], there
        if not target.turn.moved and target.status == "active":
            lead = min(target.speed, hexes.distance(ship.at, there)) // 3
            return duel[None, None], hexes.neighbour(there, target.facing, lead)
        return duel[target.facing, firing.weak_side(target)], there

    def _new_duel(self, name: str, mounts: tuple[int, ...], target: str) -> firing.Duel:
        return firing.Duel(self._start, self._ships[name], mounts, self._ships[target])

    def _shelling(self, battle: Battle, ship: Ship, hazard: Hazard) -> tuple[Positions, Hex]:
        """The same for a hazard."""
        mounts, there = firing.usable(ship), errands.soon_in(hazard, aiming.find_mark(battle, ship, hazard.name).at)
        return self._once(("shelling", ship.name, mounts), lambda: firing.at_hazard(ship, mounts)), there

    def _company(self, ship: Ship, errand: Errand, ends: Cells) -> Costs:
        """The worth of ending in each of some places, for being near a ward or far from what is shunned."""
        worth = np.zeros(len(ends), np.float32)
        if errand.ward and errand.ward.position:
            worth -= _haste(ship) / 3 * (self.grid.distances(ends, errand.ward.at) - _LEASH).clip(0)
        for each in errand.shuns:
            if each.position:
                worth += _SHUNNING * firing.firepower(each) * self.grid.distances(ends, each.at)
        return worth

    def _worth(
        self, flight: Flight, found: Routes, survey: Survey, errand: Errand, target: Ship | None, guns: Costs | None
    ) -> Costs:
        """Each route's worth, given that of its firing position."""
        ship, tactic = flight.ship, errand.tactic
        cell = self.grid.cell(ship.at)
        # In empty space every ship fares alike.
        risk = self._risk(found, cell, survey, ship.name if survey else "", tactic == "flee")
        worth = -risk if guns is None else (0.3 * guns if errand.shuns else guns) - risk
        if "wear" in flight.battle.hazard_hooks:
            is_near = target is not None and hexes.distance(ship.at, target.at) <= flight.speed
            worth -= self._wear(flight, found, must_travel=tactic != "hold" and not is_near)
        if errand.skill == "new" and flight.course is not _SPIN:
            worth -= _UNTHOUGHT_OF * (found.turns > 1)
        if tactic == "hold":
            worth += _STATION * (self._fall[-1].take(found.end + cell) == cell)
        elif tactic != "engage":
            to_go, pulled = self._to_go(survey, ship.name, errand.goal), found.end + cell
            safety = worth / _haste(ship)
            worth = safety - to_go.take(found.stop + cell)
            if flight.course is not _SPIN:
                pulled = self._fall[-1].take(pulled) if self._fall else pulled
                worth -= _DAWDLING * (to_go.take(pulled) >= to_go[cell])
            if errand.passing:
                worth -= _LINGERING * (to_go.take(found.end + cell) == 0)
                worth = np.where(found.reach_goal(to_go, cell), safety, worth)
        if errand.ward or errand.shuns:
            worth += self._company(ship, errand, found.end + cell)
        return worth

    def best(
        self, flight: Flight, survey: Survey, errand: Errand, target: Ship | None, left: int | None = None
    ) -> tuple[str, float]:
        """The best route of a flight for an errand, and its worth. `left` is the movement, if not all of it."""
        battle, ship, here, found = flight.battle, flight.ship, flight.ship.at, self._routes(flight)
        name = self._first(ship).name
        positions, there = (errand.tactic == "engage" and self._aim(battle, ship, errand, target)) or (None, None)
        if errand.ward or errand.shuns or "wear" in battle.hazard_hooks:
            shortlist: _Shortlist = {}
        else:  # ships meet the same choice fight after fight, and this is all that the ranking then reads
            aim = errand.tactic, errand.goal, errand.passing, errand.skill
            shortlist = self._shortlist(found, name, here, flight.course is _SPIN, survey, positions, there, aim, left)
        worth, guns, struck_out, choice, most = None, None, 0, "", -1e9
        for rank in range(_CANDIDATES):
            if rank not in shortlist:
                if worth is None:
                    guns = positions.at(firing.start_place(here, there), found.aim) if positions and there else None
                    worth, walls = self._worth(flight, found, survey, errand, target, guns), self._walls(survey)
                    if left is not None:
                        worth[found.spent > left] = -1e9
                for above in range(struck_out, rank):
                    worth[found.alike[shortlist[above][0]]] = -1e9
                at, struck_out = int(worth.argmax()), rank
                end = hexes.shifted(here, found.ends[at])
                is_walled = walls and there and sight.is_walled(end, there, walls)
                loss = 0.7 * max(1, guns.item(at)) if is_walled and guns is not None else 0
                shortlist[rank] = at, end, worth.item(at), loss
            at, end, value, loss = shortlist[rank]
            if value <= most:
                break
            if value - loss > most:
                other, rock = battle.state.ship_at(end, ship), movement.enclosing(battle, end)
                if (not other or (other.hidden and other.side != ship.side)) and (not rock or rock.is_secret()):
                    choice, most = found.letters[at], value - loss
                    if not loss:
                        break
        return choice, most

    def would_spin(self, flight: Flight, survey: Survey, errand: Errand, target: Ship | None, flying: float) -> str:
        """The turns to make in place, if that beats the best route."""
        turns, worth = self.best(Flight(flight.battle, flight.ship, _SPIN), survey, errand, target)
        return turns if worth > flying + 1 + _EVADING * abs(flying) * (errand.tactic == "engage") else ""

    def would_sprint(self, flight: Flight, survey: Survey, errand: Errand, flying: float) -> str:
        """The route to take at full power, if that gains enough to be worth a Resolve Point and not evading."""
        route, worth = self.best(Flight(flight.battle, flight.ship, _SPRINT), survey, errand, None)
        return route if worth > flying + 2 else ""
