"""Which routes a ship may fly. Nothing here changes the state.

A route is letters: F is a hex ahead, L and R turn. Backing off uses B, and sliding P (port) or S (starboard).
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from copy import copy
from functools import lru_cache
from typing import TYPE_CHECKING

from hazwidgets.errors import RuleError
from hazwidgets.rules.aboard.conditions.teamwork import HardTurn
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.fleeting import Fleeting
from hazwidgets.rules.base.hexes import Facing, Hex
from hazwidgets.rules.base.names import counted
from hazwidgets.rules.harm.movement import enclosing
from hazwidgets.rules.mechanics.effects import Stretch
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.ships.turn import Course

if TYPE_CHECKING:
    from hazwidgets.rules.play.battle import Battle

STEPS = {"F": 0, "B": 3, "P": -1, "S": 1}
TURNS = {"L": -1, "R": 1}
_LETTERS = "".join([*STEPS, *TURNS])
_STEP_WORDS = {"F": "ahead (F)", "B": "backwards (B)", "P": "to port (P)", "S": "to starboard (S)"}
_CURRENT_HOOKS = "step_cost", "carries", "slows"
_WALLS = frozenset(["impassable"])
_HARD_TURN = HardTurn.kind
_NO_HAZARDS: Sequence[Hazard] = ()
Slowed = tuple[tuple[int, int], ...]
Stride = tuple[tuple[Hex, ...], int, Slowed]
"""One step through the hazards: the hexes entered, the movement spent in all, and each hazard's drag."""


class Plot(Fleeting):
    """Where a route has got to, and what it has used."""

    at: Hex
    facing: Facing
    spent: int = 0
    flown: int = 0
    straight: int = 0
    turns: int = 0
    slowed: Slowed = ()
    route: str = ""
    entered: tuple[Hex, ...] = ()
    closed: bool = False
    early_turns: int = 0


class Currents:
    """How the hazards on the map change the price of a step, for ships and missiles alike."""

    def __init__(self, battle: Battle, speed: int, missile: bool = False) -> None:
        self.battle, self.speed, self.missile = battle, speed, missile
        if battle.hazard_hooks.isdisjoint(_CURRENT_HOOKS):
            self._costing = self._carrying = self._slowing = _NO_HAZARDS
        else:
            self._costing, self._carrying, self._slowing = map(battle.hazards_with, _CURRENT_HOOKS)
        self.is_calm = not (self._costing or self._carrying or self._slowing)
        """Whether every step is alike."""

    def left(self, spent: int, slowed: Slowed) -> int:
        """The movement that remains."""
        left = self.speed - spent
        for _, drag in slowed:
            left -= drag
        return left

    def stride(self, at: Hex, direction: Facing, spent: int, slowed: Slowed) -> Stride | None:
        """One step, or None if there is not the movement for it."""
        if self.is_calm and not slowed:
            return ((hexes.neighbour(at, direction),), spent + 1, slowed) if spent < self.speed else None
        for hazard in self._slowing:
            left, held = self.speed - spent, 0
            for whose, drag in slowed:
                left, held = (left, drag) if whose == hazard.id else (left - drag, held)
            if (drag := hazard.slows(at, direction, left, self.missile)) > held:
                slowed = tuple(sorted({**dict(slowed), hazard.id: drag}.items()))
        spent += 1
        for hazard in self._costing:
            spent += hazard.step_cost(self.battle, at, direction)
        if spent > self.speed or (slowed and self.left(spent, slowed) < 0):
            return None
        ahead = hexes.neighbour(at, direction)
        for hazard in self._carrying:
            if hazard.carries(self.battle, at, direction):
                return (ahead, hexes.neighbour(ahead, direction)), spent, slowed
        return (ahead,), spent, slowed


class Flight:
    """A ship's move this round, as its speed, turn distance and course allow."""

    def __init__(self, battle: Battle, ship: Ship, course: Course) -> None:
        self.battle, self.ship, self.course = battle, ship, course
        speed = int(battle.own_stat(ship, "speed") * course.pace)
        self.speed = speed if course.limit is None else min(speed, course.limit)
        turn_distance, hooks = battle.own_stat(ship, "turn") + course.turn_change, ship.effect_hooks
        self.turn_distance = turn_distance if turn_distance > 0 else 0
        self.turns = "none" if "no turns" in hooks and ship.has_trait("no turns") else course.turns
        self.early_turns = 1 if _HARD_TURN in hooks and turn_distance > 0 else 0
        """How many of its turns may come a hex early."""
        self.currents = Currents(battle, self.speed)
        self.tethers = battle.effects(ship, "bars")

    def elsewhere(self, battle: Battle) -> Flight:
        """The same speed and turning, over another map."""
        other = copy(self)
        other.battle, other.currents, other.tethers = battle, Currents(battle, self.speed), []
        return other

    def start(self) -> Plot:
        """The ship where it is, with what it has already flown this round."""
        ship = self.ship
        if (leg := ship.turn.leg) is None:
            return Plot(ship.at, ship.facing)
        used = leg.spent, leg.flown, leg.straight, leg.turns, leg.slowed
        return Plot(ship.at, ship.facing, *used, early_turns=leg.early_turns)

    def step(self, plot: Plot, letter: str) -> Plot | str:
        """The plot after one more letter, or the reason that it is not allowed."""
        ahead, reason = self._step_by_step(plot, letter, ())
        return reason or ahead

    def advance(self, plot: Plot, route: str, halts: Sequence[Hex] = ()) -> tuple[Plot, str | None]:
        """Go on by a route, until it has left the map or would enter one of the `halts`, or else say why not."""
        if plot.route or plot.spent or plot.turns or self.tethers or not self.currents.is_calm:
            return self._step_by_step(plot, route, halts)
        known = _tracks(self.speed, self.turn_distance, self.turns, self.early_turns, self.course.steps, route)
        if known and (ahead := known[0].laid(self.battle, plot.at, plot.facing, halts)):
            return ahead, None
        ahead, reason = self._step_by_step(plot, route, halts)
        if not known and ahead.entered and ahead.route == route:
            known.append(_Track(ahead))
        return ahead, reason

    def _step_by_step(self, plot: Plot, route: str, halts: Sequence[Hex]) -> tuple[Plot, str | None]:
        state, steps, stride_from, reason = self.battle.state, self.course.steps, self.currents.stride, None
        at, facing, spent, flown, slowed = plot.at, plot.facing, plot.spent, plot.flown, plot.slowed
        straight, turns, early_turns, closed = plot.straight, plot.turns, plot.early_turns, plot.closed
        letters, entered, needed = plot.route, plot.entered, self.turn_distance
        may_be_barred = self.tethers or "impassable" in self.battle.hazard_hooks
        for letter in route:
            if letter in TURNS:
                early = early_turns < self.early_turns and straight == needed - 1
                if needed:
                    allowed = early or straight >= needed
                else:
                    allowed = len(letters) - len(letters.rstrip("LR")) < 2 and turns < 2 * flown + 2
                if self.turns == "none" or not (allowed or self.turns == "free at the end"):
                    reason = "cannot turn this round" if self.turns == "none" else self._turn_distance_words()
                    break
                facing, letters, closed = hexes.turned(facing, TURNS[letter]), letters + letter, closed or not allowed
                straight, turns, early_turns = 0, turns + 1, early_turns + early
                continue
            if letter not in steps or closed or (letter in "PS" and letters and letters[-1] != letter):
                reason = self._wrong_way(letter, closed)
                break
            stride = stride_from(at, facing if letter == "F" else hexes.turned(facing, STEPS[letter]), spent, slowed)
            if stride is None:
                hindered = "" if spent == flown == self.speed else ", less what the hazards cost"
                reason = f"can move only {counted(self.speed, 'hex')} this round{hindered}"
                break
            if may_be_barred and (reason := self.barred(at, stride, flown + 1)):
                break
            if halts and (stride[0][0] in halts or stride[0][-1] in halts):
                break
            spots, spent, slowed = stride
            at, letters, entered = spots[-1], letters + letter, entered + spots
            flown, straight = flown + 1, straight + 1
            if not state.contains(at):
                break
        return Plot(at, facing, spent, flown, straight, turns, slowed, letters, entered, closed, early_turns), reason

    def barred(self, at: Hex, stride: Stride, flown: int) -> str | None:
        """Why a wall or a tether forbids a step, which would make so many hexes flown."""
        spots, spent, _ = stride
        for hazard in self.battle.hazards_at(spots[0]):
            if hazard.impassable:
                return f"cannot enter {hazard.label}"
        for tether in self.tethers:
            if reason := tether.bars(self.battle, self.ship, Stretch(at, spots[-1], spent, flown, self.course.pace)):
                return reason
        return None

    def _wrong_way(self, letter: str, closed: bool) -> str:
        if letter not in self.course.steps:
            return f"can only move {' or '.join(_STEP_WORDS[step] for step in self.course.steps)} this round"
        return self._turn_distance_words() if closed else "must slide along one diagonal"

    def _turn_distance_words(self) -> str:
        if self.turn_distance:
            return f"must fly {counted(self.turn_distance, 'hex')} before each turn"
        return "can turn twice for each hex that it flies"

    def cannot_stop(self, plot: Plot) -> str | None:
        """Why the move cannot end there."""
        if (other := self.battle.state.ship_at(plot.at, self.ship)) and other.id != self.course.rams:
            return f"cannot stop in {other.name}'s hex"
        if rock := enclosing(self.battle, plot.at):
            return f"cannot stop inside {rock.label}"
        if plot.turns > 2 * plot.flown and self.turns != "free at the end":
            return self._turn_distance_words()
        return None

    def facing_after(self, plot: Plot) -> Facing:
        """How the ship faces once a move has ended there."""
        flips = self.course.flips and not self.ship.has_trait("no turns")
        return hexes.turned(plot.facing, 3) if flips else plot.facing

    def allows(self, plot: Plot, route: str) -> bool:
        """Whether a plot can go on by a route."""
        return self.advance(plot, route)[1] is None

    def as_far_as(self, route: str) -> Plot:
        """Follow a route while it is legal and on the map. A ship that is not steered goes straight on instead."""
        return self.advance(self.start(), "F" * self.speed if self.course.forced else route)[0]

    def plot(self, route: str) -> Plot:
        """Follow a route as far as the map's edge, or say why it is illegal."""
        plot, reason = self.advance(self.start(), route)
        if reason:
            raise RuleError(f"{self.ship.name} {reason}.")
        return plot


class _Track(dict[tuple[int, Facing], tuple[list[Hex], Hex, Hex]]):
    """A route that has been plotted in calm space, by the parity of the column and the facing that it starts from.

    It gives the change in column and row to each hex entered, and then to two corners of the box round them.
    """

    __slots__ = ("_plot", "_sixths")

    def __init__(self, plot: Plot) -> None:
        self._plot, self._sixths = plot, plot.route.count("R") - plot.route.count("L")

    def __missing__(self, start: tuple[int, Facing]) -> tuple[list[Hex], Hex, Hex]:
        (parity, facing), ways = start, []
        for letter in self._plot.route:
            if letter in TURNS:
                facing = hexes.turned(facing, TURNS[letter])
            else:
                ways.append(hexes.turned(facing, STEPS[letter]))
        steps = [hexes.shared(column - parity, row) for column, row in hexes.walk((parity, 0), ways)]
        across, down = zip(*steps, strict=True)
        return self.setdefault(start, (steps, (min(across), min(down)), (max(across), max(down))))

    def laid(self, battle: Battle, start: Hex, facing: Facing, halts: Sequence[Hex]) -> Plot | None:
        """Its plot from a hex, unless it would leave the map or meet a wall or one of the `halts`."""
        (column, row), state, was = start, battle.state, self._plot
        steps, (left, top), (right, bottom) = self[column % 2, facing]
        if not (state.contains((column + left, row + top)) and state.contains((column + right, row + bottom))):
            return None
        entered = tuple([(column + across, row + down) for across, down in steps])
        if halts and not set(halts).isdisjoint(entered):
            return None
        if "impassable" in battle.hazard_hooks and battle.hazards_along(entered, _WALLS):
            return None
        return Plot(
            entered[-1], hexes.turned(facing, self._sixths), was.spent, was.flown, was.straight, was.turns, (),
            was.route, entered, was.closed, was.early_turns,
        )  # fmt: skip


@lru_cache(maxsize=1024)
def _tracks(*flying_and_route: Hashable) -> list[_Track]:
    """Where a route's track is kept, once it has been plotted."""
    return []


def read_route(route: str) -> str:
    """A typed route as bare capital letters."""
    if isinstance(route, str) and not route.strip(_LETTERS):
        return route
    letters = "".join(str(route).upper().replace(",", " ").split())
    if strange := letters.lstrip(_LETTERS)[:1]:
        raise RuleError(
            f"A route is F for a hex ahead and L or R for a turn, as in FFRFF. “{strange}” is none of them."
        )
    return letters
