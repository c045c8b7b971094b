"""What a ship has done so far this round. It is thrown away when the next round starts."""

from typing import Literal

from hazwidgets.rules.hexes import Hex, Quadrant
from hazwidgets.rules.model import Model
from hazwidgets.rules.ships.systems import System


class Course(Model):
    """How the pilot's action lets the ship move."""

    name: str = "Fly"
    pace: float = 1
    limit: int | None = None
    turn_change: int = 0
    steps: str = "F"
    turns: Literal["normal", "none", "free at the end"] = "normal"
    flips: bool = False
    draws_fire: bool = True
    forced: bool = False


class Leg(Model):
    """The part of its move that a ship has flown."""

    spent: int = 0
    flown: int = 0
    straight: int = 0
    turns: int = 0
    slowed: tuple[tuple[int, int], ...] = ()
    entered: list[Hex] = []


class Volley(Model):
    """The shots that a gunner's action has left."""

    gunner: str
    action: str
    shots: int = 1
    penalty: int = 0
    arc: Quadrant | None = None
    precise: bool = False
    take_ten: bool = False


class Turn(Model):
    """One ship's round."""

    actions: dict[str, list[str]] = {}
    minor_actions: list[str] = []
    ordered: list[str] = []
    nodes_used: int = 0
    begun: bool = False
    moved: bool = False
    course: Course | None = None
    leg: Leg | None = None
    rolled_over: bool = False
    flyby: int | None = None
    flyby_arc: Quadrant | None = None
    crossed: list[int] = []
    volleys: list[Volley] = []
    fired: list[int] = []
    intercepted: list[int] = []
    fresh_criticals: dict[System, int] = {}
    fresh_casualties: list[str] = []
    memos: dict[str, int] = {}

    def first(self, what: str) -> bool:
        """True the first time in a round that it is asked about `what`."""
        if what in self.memos:
            return False
        self.memos[what] = 1
        return True
