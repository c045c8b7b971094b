"""What each hex would cost a ship, in points of damage, found by rehearsing it as a route's preview does."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import attrgetter

import numpy as np

from hazwidgets.autopilot.grid import Cells, Costs, Grid
from hazwidgets.autopilot.survey import Sort, Survey, specimen
from hazwidgets.rules.base import branching
from hazwidgets.rules.base.branching import Branch
from hazwidgets.rules.base.hexes import Hex
from hazwidgets.rules.combat.risks import Risk
from hazwidgets.rules.harm import movement
from hazwidgets.rules.harm.movement import Move
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.play import timetable
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.play.rehearsal import Rehearsal, force
from hazwidgets.rules.world.copying import Copier, copier
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.ships.turn import Turn
from hazwidgets.rules.world.state import State

_places, _counts, _sort = attrgetter("places"), attrgetter("counts"), attrgetter("sort")
RUIN = 1000.0
_VAGUE = 3.0
"""What is put on a risk with no dice, such as radiation, for each 3 tiers."""
_SIDE = 60
_NOWHERE = (1, 1)
_OUTLOOK = np.array([1, 0.12, 0.06, 0.02], np.float32)
"""How much counts of the cost of ending in a hex, and of entering each of the three ahead of it."""
_PULLED = np.array([[0], [1], [1], [1]])
"""Those ahead are ahead of where the pull leaves it."""
_EDGE_AHEAD = 12
_LATER = 0.12
_ARRIVING = 15
"""What reaching the goal in this move is worth. It must outweigh the dislike of ending nose to an edge."""


def _cost(fresh: Copier, ship: Ship, at: Hex, stays: bool) -> float:
    """What it comes to when a ship enters a hex of a lone hazard, and flies on or ends its move there."""
    vague = _VAGUE * (1 + ship.tier / 3)

    def play(branch: Branch) -> list[float]:
        run = Rehearsal(fresh(), ship, branch)
        (hazard,), move = run.state.hazards, Move("flown", _NOWHERE, flown=2)
        plotted = Move("flown", _NOWHERE, [at] if stays else [at, _NOWHERE], flown=2)
        declared = sum(_declared_cost(run, risk, vague) for risk in hazard.risks(run, run.ship, plotted))
        if movement.enter(run, run.ship, at, move):
            run.ship.position = at if stays else _NOWHERE
            movement.finish(run, run.ship, move)
            if stays and not hazard.course():
                timetable.let_hazards_end_round(run)
        return [declared or sum(RUIN if each.fatal else each.force or vague for each in run.brushes if each.effects)]

    return min(RUIN, branching.finished(branching.mean(play, plays=1))[0][0])


def _declared_cost(run: Rehearsal, risk: Risk, vague: float) -> float:
    total = below = 0.0
    for dc, losses in sorted((risk.losses or {0: ()}).items()):
        failing = 1 - run.chance_of(run.ship, risk.skill, dc) if risk.skill else 1
        harm = sum(force(loss.dice, loss.quadrant, loss.halved) for loss in losses)
        total, below = total + (failing - below) * (harm or vague * (1 + 4 * risk.ends_move)), failing
    return RUIN if risk.fatal else total * risk.odds


def _alone(state: State, part: Sort) -> tuple[Battle, Hazard, Hex]:
    """A map with nothing but a hazard of that sort, and a hex of that part of it."""
    battle = Battle(State(columns=_SIDE, rows=_SIDE, party_tier=state.tier, round=1, phase="helm"))
    hazard = specimen(part.sample)
    battle.spawn(hazard, hazard.footprint((_SIDE // 2, _SIDE // 2)))
    return battle, hazard, (hazard.zones().get(part.name) or hazard.hexes)[-1]


def is_wall(state: State, part: Sort) -> bool:
    """Whether the hexes of a part block a line of fire."""
    if "blocks_fire" not in part.sample[0].hooks:
        return False
    _, hazard, at = _alone(state, part)
    return hazard.blocks_fire(at)


def prices(state: State, ship: Ship, part: Sort) -> tuple[float, float]:
    """The cost of entering a hex of a part, and the further cost of ending a move there, on a map with nothing else."""
    if part.sample[0].impassable:
        return RUIN, 0
    battle, hazard, at = _alone(state, part)
    ship = ship.model_copy(update={"position": _NOWHERE, "status": "active", "conditions": [], "turn": Turn()})
    battle.state.ships.append(ship)
    fresh = copier(battle.state)
    passing = _cost(fresh, ship, at, stays=False) + ("slows" in hazard.hooks)
    staying = max(0, _cost(fresh, ship, at, stays=True) - passing)
    return max(passing, hazard.wear(ship, ship.speed) / max(1, ship.speed)), staying


def falls(battle: Battle, grid: Grid, pulls: Sequence[Hazard]) -> list[Cells]:
    """Where each hex is after each step of a round's pull. The last array is where it ends."""
    if not pulls:
        return []
    paths = []
    for at in grid.hexes:
        paths.append(path := [at])
        for hazard in pulls:
            path += hazard.fall(battle, path[-1])[:3] if battle.state.contains(path[-1]) else []
    steps = [np.arange(grid.size) for _ in range(max(map(len, paths)) - 1)]
    for count, step in enumerate(steps, 1):
        step[grid.cells] = [grid.cell(path[min(count, len(path) - 1)]) for path in paths]
    return steps


class Prices(dict[Sort, bytes]):
    """What one ship pays at each of a part's `places`, as packed `Costs`, found on first need."""

    def __init__(self, state: State, ship: Ship) -> None:
        self._state, self._ship = state, ship

    def __missing__(self, sort: Sort) -> bytes:
        passing, staying = prices(self._state, self._ship, sort)
        return self.setdefault(sort, np.array((passing, staying, passing), np.float32).tobytes())


class Ground:
    """A map's edges, exits and pull, on which the hazards of the moment are laid."""

    def __init__(self, grid: Grid, fall: Sequence[Cells], exits: Cells) -> None:
        self._grid = grid
        self._bare = np.concatenate([grid.filled(0, RUIN), np.zeros(2 * grid.size, np.float32)])
        self._bare[exits] = 0
        self._fall = np.array([step[grid.cells] for step in fall], np.intp)
        self._pull = np.zeros(grid.size, np.intp)
        """How far the pull shifts a ship that ends in each hex."""
        if fall:
            self._pull[grid.cells] = self._fall[-1] - grid.cells
        self._most = np.float32(_EDGE_AHEAD * (1 + 4 * bool(fall)))

    def layers(self, survey: Survey, price: Mapping[Sort, bytes]) -> Costs:
        """Laid end to end: the cost of entering a hex, of having it ahead, and the further cost of ending there."""
        size, near, laid = self._grid.size, self._grid.cells, self._bare.copy()
        if survey:
            places, counts = (np.frombuffer(b"".join(map(part, survey)), np.int64) for part in (_places, _counts))
            amounts = np.frombuffer(b"".join(map(price.__getitem__, map(_sort, survey))), np.float32)
            np.add.at(laid, places, amounts.repeat(counts))
        if len(self._fall):
            pulled = np.zeros(size, np.float32)
            pulled[near] = laid.take(self._fall).max(0)
            for _ in range(3):
                pulled[near] = np.maximum(pulled[near], _LATER * pulled[self._fall[-1]])
            laid[2 * size :] += pulled
        np.minimum(laid[:size], self._most, out=laid[size : 2 * size])
        return laid

    def stopping(self, laid: Costs, outlook: Cells, cell: int = 0) -> Costs:
        """The cost of ending at some offsets from a place, with what lies ahead to be flown or avoided next round."""
        if len(self._fall):
            outlook = outlook + _PULLED * self._pull[outlook[0] + (cell - 2 * self._grid.size)]
        cost: Costs = _OUTLOOK.dot(laid[cell:].take(outlook))
        return cost

    @cached_property
    def _every_outlook(self) -> Cells:
        cells = self._grid.cells
        return self._grid.outlook(np.arange(6).repeat(len(cells))) + np.tile(cells, 6)

    def least_stopping(self, laid: Costs) -> Costs:
        """The same for every hex, with the best facing."""
        grid, least = self._grid, np.zeros(self._grid.size, np.float32)
        least[grid.cells] = self.stopping(laid, self._every_outlook).reshape(6, -1).min(0)
        return least


def to_go(grid: Grid, entering: Costs, goal: Cells, strides: Sequence[int]) -> Costs:
    """Laid end to end: the least cost from each hex to a goal, and the same for each facing.

    `strides` is the cost of a step in each direction. Without the facings, a ship nose to a wall would never turn.
    """
    near, cost = grid.cells, grid.filled(1e6, 1e6)
    cost[goal] = 0
    around = near + np.array(grid.steps)[:, None]
    steps = entering[around] + np.array(strides, np.float32)[:, None]
    while ((better := (cost[around] + steps).min(0)) < cost[near]).any():
        cost[near] = np.minimum(cost[near], better)
    ended = np.tile(cost, (7, 1))
    for row, first, toll, step, stride in zip(ended[1:], around, steps, grid.steps, strides, strict=True):
        astray = cost[first] + toll - cost[near]
        further = (cost[first + step] + entering[first + step] + stride - cost[first]) * (cost[first] > 0)
        row[near] += (_ARRIVING + astray.clip(0, 3) + (astray + further).clip(0, 2)) * (cost[near] > 0)
    return ended.ravel()
