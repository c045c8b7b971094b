"""The map as one flat array, in which a step in some direction is the same offset everywhere."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.hexes import FACINGS, Hex

Cells = NDArray[np.intp]
Costs = NDArray[np.float32]
LONGEST_ROUTE = 20
MARGIN = LONGEST_ROUTE + 4


class Grid:
    """Axial coordinates, with a margin wide enough that no route leaves the array."""

    def __init__(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        self._above = MARGIN + columns // 2
        self.stride = self._above + rows + MARGIN + 1
        self.size = self.stride * (columns + 2 * MARGIN + 1)
        self.steps = [self.offset(hexes.offset((1, 1), hexes.neighbour((1, 1), facing))) for facing in FACINGS]

    def outlook(self, facings: Cells) -> Cells:
        """For some facings, by number: rows of offsets for the same hex two layers on, and the next three one on."""
        return np.asarray(np.c_[:4] * np.take(self.steps, facings) + self.size * np.c_[[2, 1, 1, 1]])

    def cell(self, at: Hex) -> int:
        """A hex's place in the array."""
        return (at[0] + MARGIN) * self.stride + at[1] - (at[0] - 1) // 2 + self._above

    def offset(self, vector: Hex) -> int:
        """An axial vector as a difference of places."""
        return vector[0] * self.stride + vector[1]

    @cached_property
    def hexes(self) -> list[Hex]:
        """Every hex on the map."""
        return [(column, row) for column in range(1, self.columns + 1) for row in range(1, self.rows + 1)]

    @cached_property
    def cells(self) -> Cells:
        """Their places."""
        return np.array([self.cell(at) for at in self.hexes])

    @cached_property
    def on_map(self) -> frozenset[int]:
        """The same, as a set."""
        return frozenset(self.cells.tolist())

    def distances(self, cells: Cells, at: Hex) -> Cells:
        """How far each of some places is from a hex."""
        (q, r), (column, row) = np.divmod(cells, self.stride), divmod(self.cell(at), self.stride)
        return np.asarray((abs(q - column) + abs(r - row) + abs(q - column + r - row)) // 2)

    def filled(self, on_map: float, beyond: float) -> Costs:
        """An array with one value on the map and another off it."""
        values = np.full(self.size, beyond, np.float32)
        values[self.cells] = on_map
        return values
