"""A starship's data: its printed statistics, how it stands now, and which figures follow from others."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator, model_validator

from hazwidgets.errors import RuleError
from hazwidgets.rules.base import limits
from hazwidgets.rules.base.hexes import QUADRANTS, Facing, Hex, Quadrant
from hazwidgets.rules.base.model import Bonus, Count, Model, Name, Picture, Positive, Speed, Text, Words, forgiving
from hazwidgets.rules.base.names import fold
from hazwidgets.rules.base.tiers import Tier
from hazwidgets.rules.mechanics.condition import AnyCondition
from hazwidgets.rules.world.ships import plating
from hazwidgets.rules.world.ships.abilities import MOST_ABILITIES, Ability
from hazwidgets.rules.world.ships.crew import CrewMember, ordinary_crew
from hazwidgets.rules.world.ships.deck import Deck, usual_deck
from hazwidgets.rules.world.ships.equipment import Items, rules
from hazwidgets.rules.world.ships.systems import Severity, System
from hazwidgets.rules.world.ships.turn import OnceOnly, Turn
from hazwidgets.rules.world.ships.weapons import Weapon

if TYPE_CHECKING:
    from hazwidgets.rules.world.ships.ship import Ship

_Maneuverability = Literal["perfect", "good", "average", "poor", "clumsy"]
Maneuverability = Annotated[_Maneuverability, forgiving(_Maneuverability, "maneuverability")]
MANEUVERABILITIES: tuple[Maneuverability, ...] = get_args(_Maneuverability)
_Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan", "colossal", "supercolossal"]
Size = Annotated[_Size, forgiving(_Size, "size")]
SIZES: tuple[Size, ...] = get_args(_Size)
_Side = Literal["party", "ally", "enemy", "neutral"]
Side = Annotated[_Side, forgiving(_Side, "side")]
SIDES: tuple[Side, ...] = get_args(_Side)
CAMPS: dict[Side, int] = {"party": 1, "ally": 1, "enemy": -1, "neutral": 0}
FRIENDLY = frozenset(side for side in SIDES if CAMPS[side] > 0)
FOES = {side: frozenset(other for other in CAMPS if CAMPS[other] * camp < 0) for side, camp in CAMPS.items()}
"""The sides in the opposite camp to each."""
_Status = Literal["active", "disabled", "destroyed", "lost"]
Status = Annotated[_Status, forgiving(_Status, "status")]

KEPT_BY_RULES = {
    "id",
    "as_read",
    "carrier",
    "berth",
    "conditions",
    "turn",
    "entry",
    "on_hold",
    "began_in",
    "patches",
    "patch_work",
}
"""The fields that no edit may set."""
_SHAPE_THE_DECK = ("size", "power", "drift_engine", "crew", "equipment")


def balanced(total: int) -> dict[Quadrant, int]:
    """Shield points shared evenly, with the remainder forward."""
    share, remainder = divmod(total, 4)
    return {quadrant: share + (remainder if quadrant == "forward" else 0) for quadrant in QUADRANTS}


def _by_quadrant(value: object) -> object:
    if isinstance(value, str) and value.strip().isdecimal():
        value = int(value)
    return balanced(value) if isinstance(value, int) else value


_Shared = Annotated[dict[Quadrant, Count], BeforeValidator(_by_quadrant)]


def _craft(value: object) -> "Ship":
    from hazwidgets.rules.world.ships.ship import Ship  # which extends the record

    data = value.model_dump() if isinstance(value, Ship) else value
    if not isinstance(data, dict):
        raise ValueError("it should be a ship")
    if data.get("carries"):
        raise RuleError("A carried craft cannot carry craft of its own.")
    return Ship.model_validate(data)


_Craft = Annotated[
    Any,
    PlainValidator(_craft, json_schema_input_type=dict),
    PlainSerializer(lambda craft: craft.model_dump(mode="json")),
]


class ShipRecord(Model):
    """All that is saved of a ship."""

    name: Name
    tier: Tier
    speed: Speed
    maneuverability: Maneuverability
    ac: Count
    tl: Count
    max_hull: Positive
    damage_threshold: Count = 0
    critical_threshold: Positive = Field(default=1, description="a fifth of max_hull unless given")
    turn_distance: Speed = Field(default=0, description="by maneuverability unless given")
    shields: Annotated[dict[Quadrant, Count], BeforeValidator(_by_quadrant)] = Field(
        default={}, description="given as a total or by quadrant"
    )
    max_shields: Count = Field(default=0, description="the total of shields unless given")
    deflector: plating.EachQuadrant = Field(
        default={}, description="the defence value of each quadrant, or by quadrant"
    )
    max_deflector: Count = Field(default=0, title="Deflector's full DV", description="the highest unless given")
    deflector_ac: Count = Field(default=0, title="Deflector's part of AC", description="by its DV unless given")
    deflector_tl: Count = Field(default=0, title="Deflector's part of TL", description="by its DV unless given")
    ablative: _Shared = Field(default={}, description="temporary Hull Points, as a total or by quadrant")
    max_ablative: _Shared = Field(default={}, description="ablative unless given")
    fortified_hull: plating.Fortified = Field(default="none", description="a given critical_threshold includes it")
    bulkheads: Annotated[int, Field(ge=0, le=5)] = Field(default=0, title="Reinforced bulkheads, mk")
    adamantine_armor: bool = Field(
        default=False, title="Adamantine alloy armour", description="a given damage_threshold includes it"
    )
    weapons: Annotated[list[Weapon], Field(max_length=limits.WEAPONS)] = []
    crew: Annotated[list[CrewMember], Field(max_length=limits.CREW)] = []
    size: Size = "medium"
    frame: Words = ""
    power: Count = Field(default=0, description="PCU; 100 + 15 × tier unless given")
    armor: Count = Field(default=0, description="the part of AC that comes from armour")
    countermeasures: Count = 0
    sensor_range: Annotated[int, Field(ge=1, le=1000)] = 10
    sensor_bonus: Bonus = Field(default=0, description="to a science officer's actions on another ship")
    sensors_in_skills: bool = Field(default=False, title="Sensor bonus is in the crew's skills")
    piloting_bonus: Bonus = Field(default=0, description="of its frame and thrusters")
    piloting_in_skills: bool = Field(default=False, title="Piloting bonus is in the crew's skills")
    computer_bonus: Bonus = 0
    computer_nodes: Count = 0
    drift_engine: bool = True
    drift_rating: Positive = Field(default=1, title="Drift rating", description="of its Drift engine, if it has one")
    heat_shielded: bool = Field(default=False, description="a star's corona does it no harm")
    resolve: Count = Field(default=0, description="tier / 5 + 3 unless given")
    max_resolve: Count = Field(default=0, description="resolve unless given, and never less")
    deck: Deck = Field(default_factory=Deck, description="a plan for its size unless given")
    equipment: Items = Field(default=(), title="Other systems", description='as printed, such as "data net"')
    bays: Items = Field(default=(), title="Expansion bays", description='as printed, such as "cargo holds (3)"')
    abilities: Annotated[list[Ability], Field(max_length=MOST_ABILITIES)] = []
    unread: Annotated[tuple[Text, ...], Field(max_length=500)] = Field(
        default=(), title="Also left to the GM", description="what its reader could not place"
    )
    carries: Annotated[list[_Craft], Field(max_length=limits.SHIPS)] = Field(default=[], description="the ships aboard")
    notes: Text = Field(default="", description="the GM's, in Markdown")
    picture: Picture = Field(default="", description="drawn in place of its silhouette")
    import_notes: Annotated[list[Text], Field(max_length=500)] = []
    as_read: Annotated[str, Field(max_length=20_000)] = Field(
        default="", description="checksums of what its file said, by which a refit knows the GM's edits"
    )

    id: int = 0
    side: Side = "enemy"
    position: Hex | None = None
    facing: Facing = "N"
    hull: Annotated[int, Field(le=limits.NUMBER)] = Field(default=0, description="max_hull unless given")
    status: Status = "active"
    hidden: bool = False
    locked: bool = Field(default=False, title="Locked against tuning")
    arrives: Positive | None = Field(default=None, title="Arrives in round", description="it appears at `entry`")
    on_hold: bool = Field(default=False, description="it appears at `entry` when a beat says so")
    entry: Hex | None = None
    began_in: Hex | None = Field(default=None, description="its hex in its first round, which the far edge is far from")
    carrier: int | None = Field(default=None, description="the id of the ship that it is aboard")
    berth: Words = Field(default="", description="the kind of bay that it is in")
    systems: dict[System, Severity] = {}
    patches: dict[System, Count] = {}
    patch_work: dict[System, Count] = {}
    conditions: list[AnyCondition] = []
    scanned: Count = Field(default=0, description="how many of its facts the party has learnt")
    once_only: OnceOnly = Field(default_factory=OnceOnly)
    turn: Turn = Field(default_factory=Turn)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        given, values = self.model_fields_set, vars(self)
        values.pop("features", None)
        values["shields"] = {quadrant: self.shields.get(quadrant, 0) for quadrant in QUADRANTS}
        values.update({name: value for name, value in self.usual_values().items() if name not in given})
        plating.complete(self)
        values["max_resolve"] = max(self.max_resolve, self.resolve)
        if "crew" not in given:
            values["crew"] = ordinary_crew(self.tier)
        for each in rules(self.equipment) if self.equipment else ():
            values["crew"] = [*self.crew, *each.crew(self)][: limits.CREW]
        if "deck" not in given:
            values["deck"] = usual_deck(SIZES.index(self.size), self.power, self.drift_engine, len(self.crew))
        rooms = {room.name for room in self.deck.rooms}
        if any(member.room not in rooms for member in self.crew):
            values["crew"] = [
                member if member.room in rooms else member.model_copy(update={"room": self.deck.station(member.role)})
                for member in self.crew
            ]
        if self.hull > self.max_hull:
            raise RuleError(f"Hull cannot be above its maximum of {self.max_hull}.")
        if len({fold(member.name) for member in self.crew}) < len(self.crew):
            raise RuleError("Two of the crew have the same name.")
        return self

    @classmethod
    def _arguments(cls) -> list[str]:
        return [name for name in cls.model_fields if name not in (*KEPT_BY_RULES, "once_only")]

    def upgrades(self) -> dict[str, int]:
        """What a fortified hull and adamantine alloy add to its thresholds, which include them."""
        return {
            "critical_threshold": plating.FORTIFIED.index(self.fortified_hull) * (SIZES.index(self.size) + 1),
            "damage_threshold": self.armor * self.adamantine_armor,
        }

    def usual_values(self) -> dict[str, int]:
        """What the fields that follow from others would be."""
        upgrades = self.upgrades()
        return {
            "hull": self.max_hull,
            "critical_threshold": max(1, self.max_hull // 5) + upgrades["critical_threshold"],
            "damage_threshold": upgrades["damage_threshold"],
            "turn_distance": MANEUVERABILITIES.index(self.maneuverability),
            "max_shields": sum(self.shields.values()),
            "power": 100 + int(15 * self.tier),
            "resolve": int(self.tier // 5) + 3,
        }

    def _with(self, changes: Mapping[str, object]) -> Self:
        """Dicts are merged, and a number that was following another goes on doing so."""
        data = self.model_dump()
        for name, value in changes.items():
            merges = name in ("shields", "systems", "deck", *plating.BY_QUADRANT)
            data[name] = {**data[name], **value} if merges and isinstance(value, dict) else value
        usual = self.usual_values()
        following = [name for name in ("hull", "critical_threshold", "turn_distance") if data[name] == usual[name]]
        if "shields" in changes and not isinstance(changes["shields"], dict):
            following.append("max_shields")
        replans = "deck" not in changes and not changes.keys().isdisjoint(_SHAPE_THE_DECK)
        if replans and self.deck == usual_deck(SIZES.index(self.size), self.power, self.drift_engine, len(self.crew)):
            following.append("deck")
        for name in following:
            if name not in changes:
                del data[name]
        new = plating.follow(self, data, changes)
        vars(new).update(  # it may be a read-only snapshot
            max_shields=max(new.max_shields, sum(new.shields.values())),
            systems={system: severity for system, severity in new.systems.items() if severity != "working"},
        )
        return new

    def ranks(self, member: CrewMember) -> int:
        """A crew member's ranks or level."""
        return int(self.tier) or 1 if member.ranks is None else member.ranks
