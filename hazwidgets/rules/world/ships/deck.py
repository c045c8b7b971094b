"""A ship's deck plan. Rooms sit on a grid, from which their neighbours and the sides that they border follow."""

from collections.abc import Container
from functools import lru_cache
from itertools import compress
from operator import attrgetter
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from hazwidgets.errors import RuleError
from hazwidgets.rules.base.hexes import QUADRANTS, Quadrant
from hazwidgets.rules.base.model import Count, Model, Name, forgiving
from hazwidgets.rules.base.names import fold, match
from hazwidgets.rules.world.ships.roles import ROLES, Role

ROWS, COLUMNS = 8, 5
_Use = Literal["bridge", "engineering", "gunnery", "quarters", "cargo", "other"]
Use = Annotated[_Use, forgiving(_Use, "use of a room")]
Runs = Literal["other", "countermeasures", "computer", "sensors", "weapons", "shields", "thrusters"]
_place = attrgetter("row", "column")
_OUTWARD = {"forward": (-1, 0), "port": (0, -1), "starboard": (0, 1), "aft": (1, 0)}


@lru_cache(maxsize=256)
def _outermost(side: Quadrant, *places: tuple[int, int]) -> list[bool]:
    """For each of some rows and columns, whether none of the others lies beyond it towards a side."""
    (down, across), beyond = _OUTWARD[side], range(1, max(ROWS, COLUMNS))
    return [all((row + down * far, column + across * far) not in places for far in beyond) for row, column in places]


class Room(Model):
    """One compartment. Rows run from the bow and columns from port."""

    name: Name
    row: Annotated[int, Field(ge=1, le=ROWS)]
    column: Annotated[int, Field(ge=1, le=COLUMNS)]
    use: Use = "other"
    cargo: Count = Field(default=0, title="Units of cargo")
    destroyed: bool = False

    @property
    def is_essential(self) -> bool:
        """Whether the ship is fought from it."""
        return self.use in ("bridge", "engineering", "gunnery")

    def steps_to(self, other: "Room") -> int:
        """How many walls lie between it and another room."""
        return abs(self.row - other.row) + abs(self.column - other.column)


class Fitting(Model):
    """Something that draws power, and the part of the ship that stops with it."""

    name: Name
    draw: Count = Field(title="PCU")
    runs: Runs = "other"


class Deck(Model):
    """The inside of a ship."""

    rooms: list[Room] = []
    life_support: Count = Field(default=0, title="Life support modules")
    berths: Count = 0
    fittings: Annotated[list[Fitting], Field(max_length=40)] = []
    automatic_seals: bool = True
    repair_drones: bool = False

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        if len({fold(room.name) for room in self.rooms}) < len(self.rooms):
            raise RuleError("Two rooms cannot have the same name.")
        if len({(room.row, room.column) for room in self.rooms}) < len(self.rooms):
            raise RuleError("Two rooms cannot be in the same place.")
        if len({fitting.name for fitting in self.fittings}) < len(self.fittings):
            raise RuleError("Two fittings cannot have the same name.")
        return self

    @property
    def cargo(self) -> int:
        """The units of cargo aboard."""
        return sum(room.cargo for room in self.rooms)

    @property
    def standing(self) -> list[Room]:
        """The rooms that have not been destroyed."""
        return [room for room in self.rooms if not room.destroyed]

    def stands(self, name: str) -> bool:
        """Whether it has a room of exactly that name, undestroyed."""
        for room in self.rooms:
            if room.name == name:
                return not room.destroyed
        return False

    def room(self, name: str) -> Room:
        """The room of that name."""
        for room in self.rooms:
            if room.name == name:
                return room
        rooms = {room.name: room for room in self.rooms}
        return rooms[match(name, rooms, "room")]

    def neighbours(self, name: str) -> list[Room]:
        """The rooms that share a wall with one."""
        own = self.room(name)
        return [room for room in self.rooms if room.steps_to(own) == 1]

    def bordering(self, side: Quadrant) -> list[Room]:
        """The rooms on a side of the ship: those beyond which nothing lies that way."""
        return list(compress(self.rooms, _outermost(side, *map(_place, self.rooms))))

    def sides(self, name: str) -> list[Quadrant]:
        """The sides of the ship that a room borders."""
        own = self.room(name)
        return [side for side in QUADRANTS if any(room is own for room in self.bordering(side))]

    def refuge(self, name: str, unsafe: Container[str] = ()) -> Room | None:
        """The nearest other room that stands: an unsafe one only if there is no other."""
        own = self.room(name)
        others = (room for room in self.standing if room is not own)
        return min(others, key=lambda room: (room.name in unsafe, room.steps_to(own)), default=None)

    def station(self, role: Role) -> str:
        """The room in which a role works."""
        for use in (ROLES[role].station, "bridge"):
            for room in self.standing:
                if room.use == use:
                    return room.name
        return next((room.name for room in self.standing or self.rooms), "")


_USES: dict[str, Use] = {
    "Bridge": "bridge", "Cockpit": "bridge", "Engineering": "engineering", "Engine bay": "engineering",
    "Gunnery": "gunnery", "Quarters": "quarters", "Staterooms": "quarters", "Cargo hold": "cargo", "Aft hold": "cargo",
    "Locker": "cargo",
}  # fmt: skip
# From Tiny up; the last serves every larger ship. Each row is port, middle, starboard.
_PLANS = (
    ("|Cockpit|", "|Locker|", "|Engine bay|"),
    ("|Bridge|", "Quarters|Galley|Cargo hold", "|Engineering|"),
    ("|Bridge|", "Galley|Gunnery|Cargo hold", "Quarters|Engineering|Medical bay"),
    ("|Bridge|", "Quarters|Gunnery|Medical bay", "Galley|Workshop|Cargo hold", "|Engineering|"),
    ("|Bridge|", "Staterooms|Gunnery|Medical bay", "Quarters|Galley|Cargo hold", "Hangar|Engineering|Aft hold"),
)
# Each fitting's percentage of the core, in the order in which a crew would give them up.
_FITTINGS: tuple[tuple[str, int, Runs], ...] = (
    ("Galley and labs", 5, "other"),
    ("Drift engine", 10, "other"),
    ("Computer", 7, "computer"),
    ("Sensors", 8, "sensors"),
    ("Weapons", 20, "weapons"),
    ("Shields", 20, "shields"),
    ("Thrusters", 30, "thrusters"),
)


def usual_deck(size: int, power: int, drift_engine: bool, crew: int) -> Deck:
    """A plan for a ship whose size is so many steps above Tiny."""
    plan = _PLANS[min(size, len(_PLANS) - 1)]
    cells = [
        (name, row, column)
        for row, line in enumerate(plan, 1)
        for column, name in enumerate(line.split("|"), 2)
        if name
    ]
    units = 2 * 2**size
    return Deck(
        rooms=[
            Room(name=name, row=row, column=column, use=use, cargo=units * (use == "cargo"))
            for name, row, column in cells
            for use in [_USES.get(name, "other")]
        ],
        life_support=2 + size,
        berths=max(crew, 3 * size**2 // 2) if size else 0,
        fittings=[
            Fitting(name=name, draw=power * share // 100, runs=runs)
            for name, share, runs in _FITTINGS
            if drift_engine or name != "Drift engine"
        ],
    )
