"""The routes open to a ship, worked out once for each way of flying and then laid over any hex."""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hazwidgets.autopilot import firing
from hazwidgets.autopilot.grid import LONGEST_ROUTE, Cells, Costs, Grid
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.hexes import FACINGS, Facing, Hex
from hazwidgets.rules.combat.flight import Flight, Plot

MOST_TURNS = 3


@dataclass(frozen=True, slots=True, eq=False)
class Routes:
    """Each array but `tracks` has an entry or a column for each route. Hexes are offsets on the grid."""

    letters: list[str]
    flown: Cells
    spent: Cells
    ends: list[Hex]
    """Axial vectors."""
    tracks: Cells
    """A column for each distinct run of hexes entered. Each has `back` added, so that none is negative."""
    back: int
    track: Cells
    """Which column."""
    end: Cells
    stop: Cells
    """The end, in the layer of the way to go for its facing."""
    outlook: Cells
    """The `Grid.outlook` of its end."""
    aim: Cells
    """Its end, among the places round a target."""
    turns: Cells
    alike: list[Cells]
    """The routes that end in the same hex."""

    def entering(self, laid: Costs, cell: int) -> Costs:
        """What the hexes that each enters would cost, from a place on the grid."""
        cost: Costs = np.add.reduce(laid[cell - self.back :].take(self.tracks, mode="clip"))
        return cost.take(self.track)

    def reach_goal(self, to_go: Costs, cell: int) -> NDArray[np.bool_]:
        """Whether each enters a hex from which there is no way left to go."""
        by_hex = to_go[cell - self.back : len(to_go) // 7]  # the first layer, beyond which the padding is clipped
        there = by_hex.take(self.tracks, mode="clip") == 0
        return np.asarray(there.any(0)).take(self.track)


class Fan(NamedTuple):
    """Routes from one start, before they are laid on a grid. Hexes are axial vectors, by the last axis."""

    letters: list[str]
    ends: Cells
    facings: Cells
    tracks: Cells
    """A column for each distinct run of hexes entered."""
    padded: NDArray[np.bool_]
    """Where a column is longer than its run."""
    track: Cells
    flown: Cells
    spent: Cells
    turns: Cells
    alike: list[Cells]

    def turned(self, sixths: int) -> "Fan":
        """The same routes for a ship that faces so many turns to the right, if every direction is alike."""
        turn = np.linalg.matrix_power(np.array([[0, 1], [-1, 1]]), sixths)
        return self._replace(ends=self.ends @ turn, facings=(self.facings + sixths) % 6, tracks=self.tracks @ turn)

    def on(self, grid: Grid) -> Routes:
        """Laid on a grid."""
        end, entered = (each @ np.array([grid.stride, 1]) for each in (self.ends, self.tracks))
        back = -int(entered.min(initial=0))
        entered[self.padded] = 3 * grid.size  # clipped to the last of the layers, which is zero
        return Routes(
            letters=self.letters,
            flown=self.flown,
            spent=self.spent,
            ends=list(zip(*self.ends.T.tolist(), strict=True)),
            tracks=entered + back,
            back=back,
            track=self.track,
            end=end,
            stop=end + grid.size * (1 + self.facings),
            outlook=grid.outlook(self.facings) + end,
            aim=firing.end_places(self.ends, self.facings),
            turns=self.turns,
            alike=self.alike,
        )


def fan(flight: Flight, start: Hex, facing: Facing) -> Fan:
    """One route to each hex and facing in open space, turning as early and as little as it can."""
    found: dict[tuple[Hex, Facing], Plot] = {}
    queue, seen = deque([Plot(start, facing)]), set()
    while queue:
        plot = queue.popleft()
        if plot.turns <= 2 * plot.flown or flight.turns == "free at the end":
            found.setdefault((plot.at, plot.facing), plot)
        for letter in "LRF" if plot.turns < MOST_TURNS else "F":
            ahead = flight.step(plot, letter)
            if not isinstance(ahead, str) and len(ahead.entered) <= LONGEST_ROUTE:
                key = ahead.at, ahead.facing, min(ahead.straight, flight.turn_distance), ahead.turns, ahead.early_turns
                if key not in seen:
                    seen.add(key)
                    queue.append(ahead)
    plots = list(found.values())
    vectors = {at: hexes.offset(start, at) for at in {start}.union(*(plot.entered for plot in plots))}
    # Routes that differ only in their last turns enter the same hexes, and share a track.
    tracks = {entered: place for place, entered in enumerate(dict.fromkeys(plot.entered for plot in plots))}
    lengths = np.array([len(each) for each in tracks])
    longest = int(lengths.max())
    entered = [[vectors[at] for at in track] + [(0, 0)] * (longest - len(track)) for track in tracks]
    ending_at: dict[Hex, list[int]] = {}
    for place, plot in enumerate(plots):
        ending_at.setdefault(plot.at, []).append(place)
    alike = {at: np.array(places) for at, places in ending_at.items()}
    return Fan(
        letters=[plot.route for plot in plots],
        ends=np.array([vectors[plot.at] for plot in plots]),
        facings=np.array([FACINGS.index(plot.facing) for plot in plots]),
        tracks=np.array(entered, np.intp).reshape(len(tracks), longest, 2).swapaxes(0, 1).copy(),
        padded=np.arange(longest)[:, None] >= lengths,
        track=np.array([tracks[plot.entered] for plot in plots]),
        flown=np.array([plot.flown for plot in plots]),
        spent=np.array([plot.spent for plot in plots]),
        turns=np.array([plot.turns for plot in plots]),
        alike=[alike[plot.at] for plot in plots],
    )
