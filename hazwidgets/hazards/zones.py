"""Damaging zones, and aligning shields against them."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import ClassVar

from hazwidgets.hazards import looks
from hazwidgets.hazards.settings import DC, MANUAL, ZONES, Damage, Radiation, d6s, zone_cap
from hazwidgets.rules.aboard.action import Action, answer
from hazwidgets.rules.aboard.checks import Attempt
from hazwidgets.rules.base.dice import Dice
from hazwidgets.rules.base.hexes import Hex
from hazwidgets.rules.base.tiers import tier_dc
from hazwidgets.rules.harm.damage import Hit
from hazwidgets.rules.mechanics.condition import Condition, When
from hazwidgets.rules.mechanics.effects import Upcoming
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.mechanics.layout import Layout
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.shapes import Figure, Ink, Line, Polygon, placed

ZONE_RULINGS = (
    "Damage is spread evenly, with any remainder going forward, port, starboard. What gets past the shields is added "
    "up and tested against the damage threshold once.",
    "Aligning shields is a Computers check, against one hazard, for this round. Shielded quadrants then lose nothing.",
)


class ShieldsAligned(Condition):
    """Shielded quadrants take nothing from that hazard this round."""

    hazard: int

    @property
    def key(self) -> object:
        return self.kind, self.hazard

    @property
    def is_helpful(self) -> bool:
        return True

    def protects(self, battle: Battle, ship: Ship, hit: Hit) -> bool:
        return battle.acting is not None and battle.acting.id == self.hazard


class Zone(Hazard, abstract=True):
    """Damage each round, spread over the quadrants, against which shields can be aligned."""

    pressing_for = ("science officer", "helm")

    damage: Damage = None
    dc: DC = None

    def damage_at(self, tier: float) -> Dice:
        return self.damage or d6s(tier)

    def dc_at(self, tier: float) -> int:
        return self.dc or tier_dc(10, tier)

    def harms(self, ship: Ship) -> bool:
        """Whether it can do anything to that ship."""
        return True

    def brief(self, tier: float) -> str:
        return f"{self.damage_at(tier)} a round · align shields, DC {self.dc_at(tier)}"

    def offers(self, battle: Battle, ship: Ship) -> Iterable[Action]:
        if self.harms(ship) and any(ship.shielding.values()):
            dc, summary = self.dc_at(ship.check_tier), f"Shielded quadrants take nothing from {self.label} this round."
            yield answer(
                "Align shields", "science officer", "helm", summary, Zone._align, dc, 2 * self.covers(ship.position)
            )

    def _align(self, battle: Battle, attempt: Attempt) -> None:
        battle.attach(attempt.ship, ShieldsAligned(hazard=self.id), 0)

    def burn(self, battle: Battle) -> None:
        """Damage each ship inside."""
        for ship in battle.still_afloat(filter(self.harms, battle.ships_in(self))):
            battle.damage(ship, self.damage_at(ship.tier))


class DamagingZone(Zone):
    """A region that wears at every ship in it."""

    family, source = ZONES, f"{MANUAL} p. 135"
    tint = "#ff5d8f"
    advice = "Part or all of the map. At most about 1d6 for each tier of the party's ship."
    rulings: ClassVar[Sequence[str]] = (
        *ZONE_RULINGS,
        "Unless you set it, the damage is a d6 for each tier of the ship.",
    )

    def summary(self, tier: float) -> str:
        return (
            f"At the end of each round, ships inside take {self.damage_at(tier)}, spread evenly. Aligning shields "
            f"(Computers {self.dc_at(tier)}) spares the shielded quadrants."
        )

    def warnings(self, battle: Battle) -> Iterable[str]:
        return zone_cap(battle, self.damage_at(battle.state.tier))

    def upcoming(self, battle: Battle) -> Iterable[Upcoming]:
        return [
            Upcoming(f"{self.label} hits {ship.name}", When("round_end"))
            for ship in battle.ships_in(self)
            if self.harms(ship)
        ]

    def stamp(self, rng: Random) -> Sequence[Figure]:
        hatch = [
            Line(((x, -y), (x, y)), Ink(stroke=self.ink, width=0.09, opacity=0.55))
            for x, y in ((-0.45, 0.55), (0, 0.72), (0.45, 0.55))
        ]
        return [*looks.wash(self.ink), *placed(hatch, degrees=30)]

    def scatter(self, layout: Layout) -> list[list[Hex]]:
        return [layout.blob(10, 18) or layout.blob(4, 9)]

    def at_round_end(self, battle: Battle) -> None:
        self.burn(battle)


class StarCorona(DamagingZone):
    """The heat near a star's surface, and sometimes its radiation."""

    tint = "#ffb23e"
    advice = "From 1d6 to 20d6. For bands of distance from the star, paint one corona for each."
    rulings = (
        *ZONE_RULINGS,
        "Unless you set it, the damage is a d6 for each tier of the ship.",
        "A ship is protected by aligned shields, or altogether by ticking Heat shielded in its editor.",
    )

    radiation: Radiation = None

    def harms(self, ship: Ship) -> bool:
        return not ship.heat_shielded

    def summary(self, tier: float) -> str:
        return super().summary(tier) + (f" Crews are exposed to {self.radiation} radiation." if self.radiation else "")

    def stamp(self, rng: Random) -> Sequence[Figure]:
        flame = [
            Polygon(
                ((0, -0.5), (0.1, -0.15), (0.22, 0.12), (0.1, 0.34), (-0.12, 0.34), (-0.22, 0.1), (-0.06, -0.1)),
                Ink(self.ink, opacity=0.7),
            )
        ]
        spots = (((-0.42, 0.2), 0.75), ((0.02, -0.12), 1.15), ((0.45, 0.25), 0.65))
        return [
            *looks.wash(self.ink, 0.2),
            *(part for at, size in spots for part in placed(flame, at, rng.uniform(-14, 14), size)),
        ]

    def scatter(self, layout: Layout) -> list[list[Hex]]:
        edge = layout.upstream(layout.direction())
        return [layout.claim(lambda: layout.grow(layout.rng.choice(edge), layout.rng.randint(12, 20)))]

    def at_round_end(self, battle: Battle) -> None:
        self.burn(battle)
        for ship in battle.ships_in(self) if self.radiation else ():
            battle.irradiate(ship, self.radiation or "low")
