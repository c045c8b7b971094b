"""Everything that an encounter saves and undoes."""

from dataclasses import dataclass
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator, with_config

from hazwidgets.errors import BadValue, RuleError
from hazwidgets.rules.base import hexes, limits
from hazwidgets.rules.base.events import Phase
from hazwidgets.rules.base.hexes import Facing, Hex
from hazwidgets.rules.base.model import Bonus, Count, Model, Name, Picture, Text, Words, forgiving
from hazwidgets.rules.base.names import fold, match
from hazwidgets.rules.base.tiers import Tier
from hazwidgets.rules.mechanics.beat import Beat, Result
from hazwidgets.rules.mechanics.hazard import AnyHazard, Hazard
from hazwidgets.rules.mechanics.roll_table import RollTable
from hazwidgets.rules.mechanics.table import Seating, Table, TableDice
from hazwidgets.rules.world.crew_action import CrewAction
from hazwidgets.rules.world.crisis_table import Crisis
from hazwidgets.rules.world.house_rules import HouseRules
from hazwidgets.rules.world.orders import Orders
from hazwidgets.rules.world.planets.landing import Landing
from hazwidgets.rules.world.planets.world import Planet
from hazwidgets.rules.world.ships.record import Side
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.ships.weapons import Weapon

_Tactic = Literal["engage", "hold", "cross", "flee"]
Tactic = Annotated[_Tactic, forgiving(_Tactic, "tactic")]
MapSide = Annotated[int, Field(ge=2, le=limits.MAP_SIDE)]
BESIDE_PLAY = {"step", "table_dice", "seating", "background", "outlines"}
"""The fields of a state on which nothing in the fight depends."""


class Missile(Model):
    """A tracking weapon's projectile in flight, aimed at a ship or at a hazard's hex."""

    weapon: Weapon
    firer: int
    mount: Count
    gunner: str
    target: int
    target_at: Hex
    position: Hex
    facing: Facing
    penalty: Bonus = 0
    lowest_face: int = 1
    damage: int | None = None
    precise: bool = False
    can_reroll: bool = False

    __setattr__ = object.__setattr__  # as for a State

    @property
    def name(self) -> str:
        """What the log calls it."""
        return self.weapon.projectile


class Marker(Model):
    """A named object on the map, such as a mine or a lost container."""

    name: Name
    position: Hex
    hidden: bool = False
    notes: Text = ""
    scanned: bool = False


@with_config(Model.model_config)
@dataclass(slots=True)
class HelmResult:
    """One ship's Piloting check for the helm order."""

    ship: int
    total: int


class State(Model):
    """One encounter at one instant."""

    title: Name = Field(default="New encounter", title="Title")
    briefing: Text = Field(default="", title="Notes for the GM")
    read_aloud: Text = Field(default="", title="Read aloud at the start")
    columns: MapSide = Field(default=24, title="Columns")
    rows: MapSide = Field(default=16, title="Rows")
    background: Picture = Field(default="", description="a picture under the map")
    outlines: bool = Field(default=False, title="Players see outlines before a scan")
    party_tier: Tier | None = Field(default=None, title="Party tier", description="its highest ship's")
    party_tactic: Tactic = Field(default="engage", title="The party's tactic, for forecasts")
    table_dice: TableDice = Field(default="nobody", title="Real dice are rolled by")
    seating: Seating = Field(default_factory=Seating)
    house_rules: HouseRules = Field(default_factory=HouseRules)
    seed: Annotated[int, Field(ge=-(2**64), le=2**64)] = 0
    step: Annotated[int, Field(ge=0)] = 0
    round: Count = 0
    phase: Phase = "prep"
    last_id: Annotated[int, Field(ge=0)] = 0
    ships: Annotated[list[Ship], Field(max_length=limits.SHIPS)] = []
    hazards: Annotated[list[AnyHazard], Field(max_length=limits.HAZARDS)] = []
    missiles: list[Missile] = []
    markers: Annotated[list[Marker], Field(max_length=limits.MARKERS)] = []
    beats: Annotated[list[Beat], Field(max_length=limits.BEATS)] = []
    orders: list[Orders] = []
    result: Result | None = None
    decided_by: Words = ""
    """The name of the beat that gave the result."""
    read_aloud_shown: bool = False
    showing: Text = ""
    """The text that the GM has put before the players."""
    helm_order: list[HelmResult] = []
    crisis_table: RollTable | None = None
    crises: list[Crisis] = []
    own_actions: Annotated[list[CrewAction], Field(max_length=limits.OWN_ACTIONS)] = []
    planet: Planet | None = None
    landing: Landing = Field(default_factory=Landing)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if len({fold(ship.name) for ship in self.ships}) < len(self.ships):
            raise RuleError("Two ships cannot have the same name.")
        if len({fold(beat.name) for beat in self.beats}) < len(self.beats):
            raise RuleError("Two beats cannot have the same name.")
        ids = [ship.id for ship in self.ships] + [hazard.id for hazard in self.hazards]
        if len(set(ids)) < len(ids) or max(ids, default=0) > self.last_id:
            raise RuleError("Each ship and hazard needs an id of its own, no higher than last id.")
        carriers = {ship.id for ship in self.ships if ship.carrier is None}
        for ship in self.ships:
            if ship.carries or (ship.carrier is not None and (ship.position or ship.carrier not in carriers)):
                raise RuleError(f"{ship.name} does not agree with the other ships about what is aboard which.")
        placed = [(ship.name, ship.position or ship.entry) for ship in self.ships]
        for name, at in placed + [(marker.name, marker.position) for marker in self.markers]:
            if at is not None and not self.contains(at):
                raise RuleError(f"{name} at {hexes.label(at)} would be off a map of {self.columns} by {self.rows}.")
        return self

    # Every command sets `step`, and pydantic's own setter is five times slower. Only the rules ever hold a State.
    __setattr__ = object.__setattr__

    @property
    def tier(self) -> float:
        """The party's tier: as the GM set it, or its highest ship's, or 1."""
        return self.party_tier or max((ship.tier for ship in self.ships if ship.side == "party"), default=1)

    def dice_exceptions(self) -> dict[tuple[str, str], bool]:
        """Whether the dice are real, for each (ship, crew member or "") that has a setting of its own."""
        ships, crew = self.seating.ship_dice, self.seating.crew_dice
        return {(ship.name, ""): ships[ship.id] for ship in self.ships if ship.id in ships} | {
            (ship.name, each.name): crew[each.id] for ship in self.ships for each in ship.crew if each.id in crew
        }

    def has_real_dice(self, ship: Ship, crew: str = "") -> bool:
        """Whether a ship's rolls, or those of one of its crew, are asked for."""
        return Table(self.table_dice, exceptions=self.dice_exceptions()).is_asked(ship.side, ship.name, crew)

    @property
    def pictures(self) -> list[str]:
        """The keys of its background and its ships' pictures."""
        return [key for key in (self.background, *(ship.picture for ship in self.ships)) if key]

    def contains(self, at: Hex) -> bool:
        """Whether a hex is on the map."""
        return 0 < at[0] <= self.columns and 0 < at[1] <= self.rows

    def require_on_map(self, at: Hex) -> None:
        """Refuse a hex that is not on the map."""
        if not self.contains(at):
            raise BadValue(f"Hex {hexes.label(at)} is off the map, which runs from 1,1 to {self.columns},{self.rows}.")

    def new_id(self) -> int:
        """A number that no ship or hazard has had."""
        self.last_id += 1
        return self.last_id

    def ship(self, name: str) -> Ship:
        """The ship of that name."""
        for ship in self.ships:
            if ship.name == name:
                return ship
        ships = {ship.name: ship for ship in self.ships}
        return ships[match(name, ships, "ship")]

    def ship_by_id(self, wanted: int | None) -> Ship | None:
        """The ship with that id, if it has not been removed."""
        for ship in self.ships:
            if ship.id == wanted:
                return ship
        return None

    def hazard(self, name: str) -> Hazard:
        """The hazard of that name."""
        hazards = {hazard.label: hazard for hazard in self.hazards}
        return hazards[match(name, hazards, "hazard")]

    def hazard_by_id(self, wanted: int | None) -> Hazard | None:
        """The hazard with that id, if it is still there."""
        for hazard in self.hazards:
            if hazard.id == wanted:
                return hazard
        return None

    def marker(self, name: str) -> Marker:
        """The marker of that name."""
        markers = {marker.name: marker for marker in self.markers}
        return markers[match(name, markers, "marker")]

    def beat(self, name: str) -> Beat:
        """The beat of that name."""
        beats = {beat.name: beat for beat in self.beats}
        return beats[match(name, beats, "beat")]

    def find_ship(self, name: str) -> Ship | None:
        """The ship of exactly that name, if there is one."""
        for ship in self.ships:
            if ship.name == name:
                return ship
        return None

    def find_hazard(self, name: str) -> Hazard | None:
        """The hazard of exactly that name, if there is one."""
        return next((each for each in self.hazards if each.label == name), None)

    def hexes_of(self, name: str) -> list[Hex]:
        """Where the ship, hazard or marker of exactly that name is now."""
        if ship := self.find_ship(name):
            return [ship.position] if ship.position else []
        for hazard in self.hazards:
            if hazard.label == name and not hazard.on_hold:
                return hazard.hexes
        return [marker.position for marker in self.markers if marker.name == name]

    def orders_of(self, ship: Ship) -> Orders | None:
        """What a ship has been told to do, if anything."""
        return next((each for each in self.orders if each.ship == ship.name), None)

    def ship_at(self, at: Hex, besides: Ship | None = None) -> Ship | None:
        """The ship that fills a hex. A destroyed one is wreckage, and fills none."""
        for ship in self.ships:
            if ship.position == at and ship is not besides and ship.status != "destroyed":
                return ship
        return None

    def aboard(self, carrier: Ship) -> list[Ship]:
        """The craft in a ship's bays."""
        return [ship for ship in self.ships if ship.carrier == carrier.id]

    def awaits_cue(self, craft: Ship) -> bool:
        """Whether an unfired beat is to launch a craft, so that the autopilot leaves it aboard."""
        return any(each.launches(self, craft) for beat in self.beats if not beat.fired for each in beat.then)

    def packed(self, ship: Ship) -> Ship:
        """A ship with the craft that are aboard it in `carries`, as it is outside an encounter."""
        return ship.model_copy(update={"carries": aboard}) if (aboard := self.aboard(ship)) else ship

    def afloat(self) -> list[Ship]:
        """The ships on the map that can still be harmed."""
        return [ship for ship in self.ships if ship.position is not None and ship.status != "destroyed"]

    def is_out(self, side: Side) -> bool:
        """Whether a side has ships, and none of them is left in the fight."""
        ships = [ship for ship in self.ships if ship.side == side]
        return bool(ships) and not any(ship.is_fighting for ship in ships)

    def in_helm_order(self) -> list[Ship]:
        """Every ship, lowest helm result first; those that made no check come last."""
        waiting, ranked = {}, []
        for ship in self.ships:
            waiting[ship.id] = ship
        for result in self.helm_order:
            if result.ship in waiting:
                ranked.append(waiting.pop(result.ship))
        return [*ranked, *waiting.values()] if waiting else ranked
