"""The players' map as a round ended, kept for the recap."""

from typing import Self

from hazwidgets.picture.chart import Chart, Dart, Pin, Token, chart, terrain_of
from hazwidgets.rules.hazard import AnyHazard
from hazwidgets.rules.model import Count, Model
from hazwidgets.rules.state import MapSide, State


class RoundMap(Model):
    """Round 0 is the set-up. It keeps hazards and not their drawings, which are large and may be redrawn."""

    round: Count
    columns: MapSide
    rows: MapSide
    hazards: list[AnyHazard]
    tokens: tuple[Token, ...]
    darts: tuple[Dart, ...]
    pins: tuple[Pin, ...]

    @classmethod
    def of(cls, state: State) -> Self:
        """What the players see of a committed state, whose hazards it shares."""
        seen = chart(state, "players")
        return cls.model_construct(
            round=state.round,
            columns=state.columns,
            rows=state.rows,
            hazards=[each for each in state.hazards if not each.is_secret()],
            tokens=seen.tokens,
            darts=seen.darts,
            pins=seen.pins,
        )

    def chart(self) -> Chart:
        """It as it is drawn."""
        terrain = tuple(terrain_of(each, gm=False) for each in self.hazards)
        return Chart(self.columns, self.rows, terrain, self.tokens, self.darts, self.pins)
