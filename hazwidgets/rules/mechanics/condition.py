"""Conditions: lasting effects on one ship, which can outlive their cause."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import PlainSerializer, PlainValidator

from hazwidgets.rules.base.names import counted, match
from hazwidgets.rules.mechanics.effects import Effect, Stat, Unknown, Upcoming, kind_words, read_effect, running

if TYPE_CHECKING:
    from hazwidgets.rules.aboard.checks import Attempt
    from hazwidgets.rules.base.hexes import Hex, Quadrant
    from hazwidgets.rules.combat.strikes import Strike
    from hazwidgets.rules.harm.damage import Hit
    from hazwidgets.rules.play.battle import Battle
    from hazwidgets.rules.world.ships.ship import Ship
    from hazwidgets.rules.world.ships.systems import System
    from hazwidgets.rules.world.ships.weapons import Weapon

Moment = Literal[
    "round_start",
    "engineering_end",
    "helm_start",
    "turn_start",
    "helm_last",
    "terrain_move",
    "helm_end",
    "gunnery_start",
    "gunnery_end",
    "round_end",
    "round_close",
]
MOMENTS: tuple[Moment, ...] = get_args(Moment)
_PLACES = {moment: place for place, moment in enumerate(MOMENTS)}
_WORDS: dict[Moment, str] = {
    "round_start": "start of round",
    "engineering_end": "end of engineering",
    "helm_start": "start of helm",
    "turn_start": "its turn",
    **dict.fromkeys(("helm_last", "terrain_move", "helm_end"), "end of helm"),
    "gunnery_start": "start of gunnery",
    "gunnery_end": "end of gunnery",
    **dict.fromkeys(("round_end", "round_close"), "end of round"),
}
_BEFORE_ROUND: dict[Moment, str] = {"round_start": "", "turn_start": " in round", "round_end": "", "round_close": ""}
_UNTIL: dict[Moment, str] = {
    "helm_start": "until helm",
    "turn_start": "until its turn",
    "gunnery_start": "until gunnery",
}
Trait = Literal[
    "half speed",
    "no turns",
    "immobile",
    "adrift",
    "shields offline",
    "frozen",
    "away",
    "unpowered",
    "rolled over",
    "no free shots",
    "rerolls a hit",
    "no criticals",
]


class When(str):
    """A moment of a given round, or else the next such moment. It reads as its own words."""

    moment: Moment
    round: int | None

    def __new__(cls, moment: Moment, round: int | None = None) -> Self:
        moment = match(moment, MOMENTS, "moment")
        number = "" if round is None else f"{_BEFORE_ROUND.get(moment, ', round')} {round}"
        when = super().__new__(cls, _WORDS[moment] + number)
        when.moment, when.round = moment, round
        return when


class Condition(Effect):
    """Something that is true of a ship until it expires or is cleared."""

    registry: ClassVar[dict[str, type[Condition]]] = {}
    traits: ClassVar[frozenset[Trait]] = frozenset()
    from_damage: ClassVar[bool] = False
    """Gunnery is simultaneous, so one gained in that phase lies dormant until the phase ends."""
    by_hand: ClassVar[bool] = False
    """Whether the GM can add one."""
    prompts: ClassVar[bool] = False
    """Whether what it offers should be settled before play goes on to the next ship."""
    secret_clock: ClassVar[bool] = False
    crew_fields: ClassVar[tuple[str, ...]] = ()
    """Its fields that hold a crew member's name or a list of them, and so follow a renaming."""
    _in_use: ClassVar[frozenset[str]] = frozenset()
    """Its traits, the stats that it can change, and its hooks that can do anything. A class may narrow its own."""

    ends: tuple[int, Moment] | None = running(None)
    dormant: bool = running(False)

    @classmethod
    def __pydantic_init_subclass__(cls, abstract: bool = False, **kwargs: Any) -> None:
        super().__pydantic_init_subclass__(abstract, **kwargs)
        if "_in_use" not in vars(cls):
            stats = get_args(Stat) if "stat_bonus" in cls.hooks else ()
            cls._in_use = cls.hooks.union(get_args(Trait) if "has" in cls.hooks else cls.traits, stats)

    @classmethod
    def _marks(cls) -> list[str]:
        return [*super()._marks(), cls.kind, *["prompts"] * cls.prompts]

    @classmethod
    def _require_sound(cls) -> None:
        cls.traits = frozenset(match(each, get_args(Trait), "trait") for each in cls.traits)

    @property
    def detail(self) -> str:
        """What it does, in a few words."""
        return (type(self).__doc__ or "").strip()

    @property
    def is_helpful(self) -> bool:
        """Whether the crew is glad of it."""
        return False

    @property
    def key(self) -> object:
        """Two conditions with one key do not stack: the longer is kept. None always stacks."""
        return self.kind

    def last_for(self, rounds: int, until: tuple[int, Moment]) -> None:
        """Set its clock: so many rounds, which end at that moment."""
        self.ends = until

    def renew(self, newer: Any) -> None:
        """Take in a second application of the same condition."""
        if self.ends and (newer.ends is None or is_later(newer.ends, self.ends)):
            self.ends = newer.ends

    def has(self, trait: Trait) -> bool:
        """Whether it gives the ship that trait."""
        return trait in self.traits

    def power_lost(self, ship: Ship) -> int:
        """The PCU that it costs."""
        return 0

    def clock(self, battle: Battle) -> str:
        """How long it has left, in words."""
        if self.ends is None:
            return ""
        left = self.ends[0] - battle.state.round
        return rounds_left(left) if left else _UNTIL.get(self.ends[1], rounds_left(0))

    def end_words(self, ship: Ship) -> str:
        """What the log says when it runs out or lapses."""
        return f"{self.label} ends"

    def upcoming(self, battle: Battle, ship: Ship) -> Iterable[Upcoming]:
        """What it will do by itself."""
        return ()

    def lapsed(self, battle: Battle, ship: Ship) -> bool:
        """Whether what it depends on has gone."""
        return False

    def _is_moot(self, battle: Battle, ship: Ship) -> bool:
        """The same, for one that does nothing once that has gone. So a forecast need not keep asking."""
        return False

    def system_shift(self, system: System) -> int:
        """How many steps worse, or better when negative, a system acts."""
        return 0

    def system_floor(self, system: System) -> int:
        """The least damage, from 0 to 3, with which a system acts."""
        return 0

    def shelters(self, battle: Battle, ship: Ship, attacker_at: Hex) -> bool:
        """Whether the ship has total cover from there."""
        return False

    def guards(self, battle: Battle, attacker: Ship) -> int:
        """What it adds to AC and TL against that attacker alone."""
        return 0

    def thwarts(self, battle: Battle, ship: Ship, attempt: Attempt) -> bool:
        """Whether another ship's check against this one keeps the worse of two rolls."""
        return False

    def tunes(self, mount: int, weapon: Weapon) -> Weapon:
        """The weapon as it is aimed: itself, or a changed copy."""
        return weapon

    def intercepts(self, battle: Battle, ship: Ship, hit: Hit) -> None:
        """Take something off a hit before it meets the ship's own defences."""

    def on_fire(self, battle: Battle, ship: Ship, strike: Strike) -> None:
        """The ship fires a weapon."""

    def on_attached(self, battle: Battle, ship: Ship) -> None:
        """It has just been gained or renewed."""

    def on_shields_gained(self, battle: Battle, ship: Ship, quadrant: Quadrant) -> None:
        """A quadrant's shields have risen."""

    def at_helm_start(self, battle: Battle, ship: Ship) -> None:
        """The helm phase begins."""

    def at_engineering_end(self, battle: Battle, ship: Ship) -> None:
        """The engineering phase ends."""

    def at_round_end(self, battle: Battle, ship: Ship) -> None:
        """The round ends."""


def rounds_left(count: int) -> str:
    """A clock that runs out so many rounds after this one."""
    return counted(count, "round") if count > 0 else "this round"


def is_later(time: tuple[int, Moment], other: tuple[int, Moment]) -> bool:
    """Whether one (round, moment) comes after another."""
    return _PLACES[time[1]] > _PLACES[other[1]] if time[0] == other[0] else time[0] > other[0]


class UnknownCondition(Unknown, Condition, abstract=True):
    """Its kind is not loaded, so it does nothing. Its data is kept."""

    title = "Unknown condition"

    @property
    def label(self) -> str:
        return f"{kind_words(self.data['kind']).capitalize()[:80]} (not loaded)"


def _read(value: object) -> Condition:
    return read_effect(value, Condition, UnknownCondition, "a condition")


# A field typed as the base class would drop each kind's own fields on saving.
AnyCondition = Annotated[
    Condition, PlainValidator(_read, json_schema_input_type=dict), PlainSerializer(lambda each: each.saved())
]
