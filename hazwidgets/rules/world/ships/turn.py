"""What a ship has done so far this round, which is forgotten when the next starts, and in this encounter.

These are dataclasses because play makes and reads them all the time. The ship that holds them validates them.
"""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal, TypeVar

from pydantic import ConfigDict, with_config

from hazwidgets.rules.base.events import Phase
from hazwidgets.rules.base.hexes import Hex, Quadrant
from hazwidgets.rules.base.model import Model
from hazwidgets.rules.world.ships.roles import Role
from hazwidgets.rules.world.ships.systems import System

T = TypeVar("T")


def first(noted: list[T], item: T) -> bool:
    """Note something that happens only once. False if it is there already."""
    if item in noted:
        return False
    noted.append(item)
    return True


def _show_defaults(schema: dict[str, Any], kind: type[Any]) -> None:
    """Pydantic leaves a default that comes from a factory out of the schema."""
    for name, value in asdict(kind()).items():
        if isinstance(value, list | dict):
            schema["properties"][name]["default"] = value


_WITH_FACTORIES: ConfigDict = {**Model.model_config, "json_schema_extra": _show_defaults}


@with_config(Model.model_config)
@dataclass(frozen=True, slots=True)
class Course:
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
    rams: int | None = None
    """The ship into whose hex it is flown. Unless `fumbled`, it tries to collide there."""
    fumbled: bool = False


@with_config(_WITH_FACTORIES)
@dataclass(slots=True)
class Leg:
    """The part of its move that a ship has flown."""

    spent: int = 0
    flown: int = 0
    straight: int = 0
    turns: int = 0
    slowed: tuple[tuple[int, int], ...] = ()
    entered: list[Hex] = field(default_factory=list)
    early_turns: int = 0


@with_config(Model.model_config)
@dataclass(slots=True)
class Volley:
    """The shots that a gunner's action has left."""

    gunner: str
    action: str
    shots: int = 1
    penalty: int = 0
    one_arc: bool = False
    arc: Quadrant | None = None
    """With `one_arc`, that of the first weapon fired which is no turret."""
    precise: bool = False
    take_ten: bool = False
    role: Role = "gunner"
    gain: str = ""
    """What else an ECM hit gives: a scan's fact, or the system that is then targeted."""

    def admits(self, arc: Quadrant | Literal["turret"]) -> bool:
        """Whether it has a shot left for a weapon of that arc."""
        return self.shots > 0 and arc in (self.arc or arc, "turret")

    def spend(self, arc: Quadrant | Literal["turret"]) -> None:
        """Use up a shot."""
        self.shots -= 1
        if self.one_arc and arc != "turret":
            self.arc = arc


@with_config(_WITH_FACTORIES)
@dataclass(slots=True)
class Turn:
    """One ship's round."""

    actions: dict[str, list[str]] = field(default_factory=dict)
    minor_actions: list[str] = field(default_factory=list)
    roles_acted: list[Role] = field(default_factory=list)
    roles_stood_in: list[Role] = field(default_factory=list)
    tried: dict[str, str] = field(default_factory=dict)
    """For each `once_a_round` key that is used up, the action that used it."""
    ordered: list[str] = field(default_factory=list)
    played_in: Phase | None = None
    """The last phase in which it was played along with the GM's other ships."""
    overruled_in: Phase | None = None
    """The last in which the GM took that back, to play it by hand."""
    nodes_used: int = 0
    begun: bool = False
    moved: bool = False
    flown: int = 0
    launched: list[str] = field(default_factory=list)
    """The kind of bay of each craft that it has launched."""
    course: Course | None = None
    leg: Leg | None = None
    rolled_over: bool = False
    """A barrel roll as release 1 saved it. One made now is a condition."""
    flyby: int | None = None
    flyby_arc: Quadrant | None = None
    crossed: list[int] = field(default_factory=list)
    volleys: list[Volley] = field(default_factory=list)
    fired: list[int] = field(default_factory=list)
    intercepted: list[int] = field(default_factory=list)
    fresh_criticals: dict[System, int] = field(default_factory=dict)
    fresh_casualties: list[str] = field(default_factory=list)
    shields_shot: dict[Quadrant, int] = field(default_factory=dict)
    """The shield points that hits have taken in gunnery."""
    pooled: dict[str, int | None] = field(default_factory=dict)
    """For each pool of hits, what the damage threshold has stopped so far, or None once the pool has beaten it."""
    power_to_weapons: bool = False
    stunted: bool = False
    vented: bool = False
    radiation_saved: bool = False
    blast: tuple[str, int] | None = None
    """The cause and the damage of the explosion that ends it with this phase."""
    met: list[int] = field(default_factory=list)
    """The ids of the hazards and blazes that have had their one go at the ship."""
    in_vacuum: list[str] = field(default_factory=list)
    pulled_at: list[str] = field(default_factory=list)
    rift_rolls: dict[str, int] = field(default_factory=dict)
    doses_ended: dict[str, list[str]] = field(default_factory=dict)
    """For each level of radiation that runs out this round, those who have had its first dose."""
    doses_before: dict[str, list[str]] = field(default_factory=dict)
    """The same of the round before."""

    def start_next(self) -> None:
        """Become the ship's next round. To empty its lists is much cheaper than to make new ones."""
        self.doses_before, self.doses_ended = self.doses_ended, {}
        for held in (
            self.actions, self.minor_actions, self.roles_acted, self.roles_stood_in, self.tried, self.ordered,
            self.launched, self.crossed, self.volleys, self.fired, self.intercepted, self.fresh_criticals,
            self.fresh_casualties, self.shields_shot, self.pooled, self.met, self.in_vacuum, self.pulled_at,
            self.rift_rolls,
        ):  # fmt: skip
            if held:
                held.clear()
        self.played_in = self.overruled_in = self.course = self.leg = self.flyby = self.flyby_arc = self.blast = None
        self.begun = self.moved = self.rolled_over = self.power_to_weapons = False
        self.stunted = self.vented = self.radiation_saved = False
        self.nodes_used = self.flown = 0

    def has_acted_in(self, phase: Phase) -> bool:
        """Whether the ship has made a start on its part in the present phase."""
        if phase == "helm":
            return self.moved or self.leg is not None
        return bool(self.fired) if phase == "gunnery" else "engineer" in self.roles_acted


@with_config(_WITH_FACTORIES)
@dataclass(slots=True)
class OnceOnly:
    """What a ship has used up of the things that happen once an encounter."""

    demanded: list[str] = field(default_factory=list)
    sent_out: list[int] = field(default_factory=list)
    """The craft that it has launched."""
    taunted: list[int] = field(default_factory=list)
    actions: list[str] = field(default_factory=list)
    """The crew actions that it has taken, of those that are allowed once."""
    kicked: list[str] = field(default_factory=list)
    first_scanned: dict[str, int] = field(default_factory=dict)
    """The round in which each side first scanned it."""
    glimpsed: list[tuple[str, str]] = field(default_factory=list)
    """The facts that the party has made out by eye."""
    quarters_lost: list[int] = field(default_factory=list)
    """The quarters of its hull whose loss has called for a crisis; 0 is its first damage."""
    used: list[str] = field(default_factory=list)
    """The kind of a system or the name of an ability, once for each use of it."""
