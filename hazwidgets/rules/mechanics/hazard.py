"""Hazards: things on the map. A kind declares its settings, its rules and its look in one class."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from random import Random
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import ConfigDict, Field, PlainSerializer, PlainValidator

from hazwidgets.errors import RuleError
from hazwidgets.rules.base import limits
from hazwidgets.rules.base.hexes import Edge, Facing, Hex
from hazwidgets.rules.base.model import COLOR, Color, Text, Words
from hazwidgets.rules.base.names import counted
from hazwidgets.rules.base.shown import Shown
from hazwidgets.rules.mechanics.effects import Effect, Unknown, Upcoming, read_effect, running
from hazwidgets.shapes import Circle, Figure, Ink, hexagon

if TYPE_CHECKING:
    from hazwidgets.rules.combat.risks import Risk
    from hazwidgets.rules.harm.movement import Move
    from hazwidgets.rules.mechanics.layout import Layout
    from hazwidgets.rules.play.battle import Battle
    from hazwidgets.rules.world.ships.ship import Ship
    from hazwidgets.rules.world.state import Missile

Placement = Literal["paint", "line", "spot", "pair", "map"]


class Defence(NamedTuple):
    """What a weapon must beat to hit a hazard. None needs no attack roll."""

    ac: int | None
    tl: int | None


class Hazard(Shown, Effect):
    """Something on the map that acts by itself."""

    model_config = ConfigDict(validate_default=True)  # so that a kind can write `damage: Dice = "2d6"`
    registry: ClassVar[dict[str, type[Hazard]]] = {}

    family: ClassVar[str] = "Homebrew"
    source: ClassVar[str] = "Homebrew"
    placement: ClassVar[Placement] = "paint"
    """How it is put down: painted, drawn as lines, one click each, two linked clicks, or over the whole map."""
    may_fill_map: ClassVar[bool] = True
    """Whether it can be added with no hexes."""
    fill_label: ClassVar[str] = "Whole map"
    """The button that does so."""
    labelled: ClassVar[bool] = True
    """Whether its name is written on the map, when it has no name of its own."""
    tint: ClassVar[str] = "#8fa3c8"
    advice: ClassVar[str] = ""
    rulings: ClassVar[Sequence[str]] = ()

    impassable: ClassVar[bool] = False
    irradiates: ClassVar[bool] = False
    """Whether the printed pack needs the rules for radiation."""
    precedence: ClassVar[int] = 0
    """Of hazards that react at one moment, the lowest goes first."""

    name: Words = Field(default="", title="Name")
    color: Color | None = Field(default=None, title="Colour")
    hidden: bool = Field(default=False, title="Hidden from players")
    id: int = running(0)
    hexes: Annotated[list[Hex], Field(max_length=limits.MAP_SIDE**2)] = running([])
    everywhere: bool = running(False)
    on_hold: bool = running(False)
    """It does nothing, and is unseen, until a beat starts it."""
    notes: Text = running("")
    """The GM's, in Markdown. They are about this one hazard, so they are no setting."""
    scanned: bool = running(False)
    locked: bool = running(False)
    """Tuning leaves it as it is."""

    @classmethod
    def _arguments(cls) -> list[str]:
        return list(dict.fromkeys([*cls.settings(), "notes"]))

    @classmethod
    def _marks(cls) -> list[str]:
        return [*super()._marks(), *["impassable"] * bool(cls.impassable)]

    @classmethod
    def _require_sound(cls) -> None:
        if not re.fullmatch(COLOR, cls.tint):
            raise RuleError(f'A tint is written like "#e0b050", not "{cls.tint}".')

    @property
    def label(self) -> str:
        return self.name or self.title

    def __repr__(self) -> str:
        """Its kind, name and extent, and the settings that are not as usual."""
        usual = {name: field.get_default(call_default_factory=True) for name, field in type(self).model_fields.items()}
        chosen = {name: getattr(self, name) for name in self.settings() if name != "name"}
        facts = [self.extent()] if self.hexes or self.everywhere else []
        facts += [f"{name}={value}" for name, value in chosen.items() if str(value) != str(usual[name])]
        named = f" {self.label!r}" * (self.label != self.title)
        return f"<{type(self).__name__}{named}{': ' * bool(facts)}{', '.join(facts)}>"

    @property
    def ink(self) -> str:
        """The colour that it is drawn in."""
        return self.color or self.tint

    def covers(self, at: Hex | None) -> bool:
        """Whether a hex is in it."""
        return at is not None and (self.everywhere or at in self.hexes)

    def unplaced(self) -> Self:
        """A copy with only its settings."""
        return self.model_validate(self.model_dump(include=set(self.settings())))

    def is_secret(self) -> bool:
        """Whether the players know nothing of it."""
        return self.hidden or self.on_hold

    def seen_hexes(self) -> list[Hex]:
        """Those of its hexes that the players may see."""
        return [] if self.hidden or self.on_hold else self.hexes

    def fills_map(self) -> bool:
        """Whether it covers every hex when it is added with none."""
        return True

    def lingers(self) -> bool:
        """Whether it stays in the encounter while it has no hexes."""
        return self.everywhere

    # What the GM reads

    def summary(self, tier: float) -> str:
        """Its rule in a sentence or two, with the DCs and dice for a tier."""
        return (type(self).__doc__ or "").strip()

    def brief(self, tier: float) -> str:
        """Its main numbers in a few words."""
        return ""

    def setting_notes(self, tier: float) -> dict[str, str]:
        """For each setting that the rules add to, what it comes to."""
        return {}

    def extent(self) -> str:
        """Where it is, in a few words."""
        return "whole map" if self.everywhere else counted(len(self.hexes), "hex")

    def warnings(self, battle: Battle) -> Iterable[str]:
        """Where it goes past the book's advice."""
        return ()

    def upcoming(self, battle: Battle) -> Iterable[Upcoming]:
        """What it will do by itself."""
        return ()

    # Its look and layout

    def stamp(self, rng: Random) -> Sequence[Figure]:
        """The drawing of one of its hexes, centred on (0, 0). `rng` varies it from hex to hex."""
        return [hexagon(Ink(fill=self.ink, opacity=0.16)), Circle((0, 0), 0.35, Ink(stroke=self.ink))]

    def parts(self) -> dict[str, list[Hex]]:
        """The name of each method that draws a hex, and the hexes that it draws."""
        return {"stamp": self.hexes}

    def zones(self) -> dict[str, list[Hex]]:
        """The hexes that a pilot should weigh, in groups that are alike."""
        return self.parts()

    def icon(self) -> Sequence[Figure]:
        """Its drawing in the palette."""
        return self.stamp(Random(3))

    def glowing_side(self) -> Facing | Edge | None:
        """The side of the map from which it acts, if it lies beyond the map."""
        return None

    def course(self) -> tuple[Facing, int] | None:
        """Its heading and speed, if it moves in a straight line."""
        return None

    def footprint(self, at: Hex) -> list[Hex]:
        """The hexes that it takes when put down on one."""
        return [at]

    def anchor_hex(self) -> Hex | None:
        """The hex round which its `footprint` lies, unless it has some other shape."""
        is_whole = self.placement == "spot" and self.hexes and set(self.hexes) <= set(self.footprint(self.hexes[0]))
        return self.hexes[0] if is_whole else None

    def scatter(self, layout: Layout) -> list[list[Hex]]:
        """Where the book would put it: the hexes of each hazard to add."""
        return [layout.blob(5, 9)]

    # Queries

    def step_cost(self, battle: Battle, at: Hex, direction: Facing) -> int:
        """Extra movement that a step out of `at` costs."""
        return 0

    def carries(self, battle: Battle, at: Hex, direction: Facing) -> bool:
        """Whether a step out of `at` goes one hex further for free."""
        return False

    def slows(self, at: Hex, direction: Facing, left: int, missile: bool) -> int:
        """Speed lost for the whole move by this step, with `left` to spend. Only its worst step counts."""
        return 0

    def halves_speed(self, at: Hex) -> bool:
        """Whether a ship in that hex has half its speed. `slows` must do the slowing."""
        return False

    def wear(self, ship: Ship, flown: int) -> int:
        """The Hull Points that flying so many of its hexes costs, for autopilots. `after_move` must deal them."""
        return 0

    def encloses(self, at: Hex) -> bool:
        """Whether no ship can come to rest in that hex of it."""
        return self.impassable

    def stops_missiles(self, at: Hex) -> bool:
        """Whether a missile that enters that hex of it is destroyed."""
        return False

    def fall(self, battle: Battle, at: Hex) -> list[Hex]:
        """The hexes through which it pulls a ship from there before the ship's next move."""
        return []

    def blocks_fire(self, at: Hex) -> bool:
        """Whether direct fire cannot cross that hex of it, and missiles steer round."""
        return False

    def cover(self, at: Hex) -> int:
        """The penalty on attacks whose line crosses that hex of it. Missiles steer round."""
        return 0

    def miss_chance(self, attacker_at: Hex, target_at: Hex) -> int:
        """The percentage of hits that miss after all."""
        return 0

    def defence(self, at: Hex) -> Defence | None:
        """Its AC and TL in that hex, if it can be shot at."""
        return None

    def risks(self, battle: Battle, ship: Ship, move: Move) -> Iterable[Risk]:
        """Warnings for a plotted move, in its own words. Previews find what its reactions do this round without it."""
        return ()

    # Reactions

    def on_placed(self, battle: Battle) -> None:
        """It has been put on the map."""

    def on_discovered(self, at: Hex | None) -> None:
        """It has struck a ship of the party, and is hidden no longer."""
        self.hidden = False

    def on_edited(self, battle: Battle, old: Any) -> None:
        """The GM has changed its settings or its hexes."""

    def on_step(self, battle: Battle, ship: Ship, to: Hex) -> None:
        """A ship anywhere on the map is about to move one hex."""

    def on_contact(self, battle: Battle, ship: Ship, move: Move) -> None:
        """A ship has entered one of its hexes."""

    def on_blocked(self, battle: Battle, ship: Ship) -> None:
        """A ship has been forced against it, and it is impassable."""

    def on_missile(self, battle: Battle, missile: Missile) -> None:
        """A missile has entered one of its hexes."""
        if self.stops_missiles(missile.position):
            battle.destroy_missile(missile)

    def on_leaving_map(self, battle: Battle, ship: Ship, beyond: Hex) -> None:
        """A ship has crossed the edge of the map."""

    def on_targeted(self, battle: Battle, at: Hex) -> None:
        """A weapon has been fired at one of its hexes, whether or not the shot got there."""

    def on_shot(self, battle: Battle, at: Hex, damage: int, origin: Hex) -> None:
        """A weapon or a blast from `origin` has hit one of its hexes."""

    def at_round_start(self, battle: Battle) -> None:
        """A round and its engineering phase begin."""

    def at_engineering_end(self, battle: Battle) -> None:
        """The engineering phase ends."""

    def at_helm_start(self, battle: Battle) -> None:
        """The helm phase begins."""

    def at_helm_last(self, battle: Battle) -> None:
        """Every ship has moved."""

    def at_terrain_move(self, battle: Battle) -> None:
        """Rocks, comets and clouds move."""

    def at_helm_end(self, battle: Battle) -> None:
        """The helm phase ends."""

    def at_gunnery_start(self, battle: Battle) -> None:
        """The gunnery phase begins."""

    def at_gunnery_end(self, battle: Battle) -> None:
        """Every ship has fired."""

    def at_round_end(self, battle: Battle) -> None:
        """The round ends."""

    def at_round_close(self, battle: Battle) -> None:
        """Everything else in the round is over."""

    def at_fight_end(self, battle: Battle) -> None:
        """The fight is decided, or a side is out. Play can go on, so this follows each later step too."""


class UnknownHazard(Unknown, Hazard, abstract=True):
    """A hazard whose kind is not loaded."""

    title = "Unknown hazard"

    def summary(self, tier: float) -> str:
        return f"The kind “{self.data['kind']}” is not loaded, so it does nothing. Its data is kept."

    def warnings(self, battle: Battle) -> Iterable[str]:
        yield self.summary(1)


class Ordnance(Hazard):
    """What a ship leaves on the map. It is a hazard in every way, but its kinds are not in the palette."""

    registry: ClassVar[dict[str, type[Hazard]]] = {}


def read_hazard(value: object) -> Hazard:
    """A validated copy of a hazard, or a hazard from its saved data."""
    kind = value.get("kind") if isinstance(value, dict) else getattr(value, "kind", None)
    base = Ordnance if isinstance(kind, str) and kind in Ordnance.registry else Hazard
    return read_effect(value, base, UnknownHazard, "a hazard, such as hazards.Asteroid()")


# A field typed as the base class would drop each kind's own fields on saving.
AnyHazard = Annotated[
    Hazard, PlainValidator(read_hazard, json_schema_input_type=dict), PlainSerializer(lambda each: each.saved())
]
