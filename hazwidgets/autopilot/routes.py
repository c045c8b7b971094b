"""The routes open to a ship, worked out once for each way of flying and then laid over any hex."""

from collections import deque
from typing import NamedTuple

import numpy as np

from hazwidgets.autopilot import firing
from hazwidgets.autopilot.grid import LONGEST_ROUTE, Cells, Grid
from hazwidgets.rules import hexes
from hazwidgets.rules.combat.flight import Flight, Plot
from hazwidgets.rules.hexes import FACINGS, Facing, Hex

MOST_TURNS = 3


class Routes(NamedTuple):
    """A column for each route. `path` has a row for each hex entered, then one for the end, as offsets on the grid."""

    letters: list[str]
    ends: list[Hex]
    """Axial vectors."""
    facings: list[Facing]
    path: Cells
    end: Cells
    aim: Cells
    """The end's offset in a firing table."""


def routes(flight: Flight, grid: Grid, start: Hex, facing: Facing) -> Routes:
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
                key = ahead.at, ahead.facing, min(ahead.straight, flight.turn_distance), ahead.turns
                if key not in seen:
                    seen.add(key)
                    queue.append(ahead)
    plots = list(found.values())
    ends = [hexes.offset(start, plot.at) for plot in plots]
    # Danger is laid out as: entering a hex, then ending there with each facing, then nothing, which pads short paths.
    path = np.full((max(len(plot.entered) for plot in plots) + 1, len(plots)), 7 * grid.size)
    for column, (plot, end) in enumerate(zip(plots, ends, strict=True)):
        path[: len(plot.entered), column] = [grid.offset(hexes.offset(start, at)) for at in plot.entered]
        path[-1, column] = (1 + FACINGS.index(plot.facing)) * grid.size + grid.offset(end)
    aim = [firing.place(end, plot.facing) for plot, end in zip(plots, ends, strict=True)]
    letters, facings = [plot.route for plot in plots], [plot.facing for plot in plots]
    return Routes(letters, ends, facings, path, np.array([grid.offset(end) for end in ends]), np.array(aim))
