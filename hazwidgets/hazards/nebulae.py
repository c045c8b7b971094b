"""Nebulae, of ordinary space and of the Drift."""

from collections.abc import Iterable, Sequence
from random import Random

from pydantic import Field

from hazwidgets.hazards import looks
from hazwidgets.hazards.bacteria import appetite, infest
from hazwidgets.hazards.flares import Eruption
from hazwidgets.hazards.settings import ANOMALIES, DRIFT, MANUAL
from hazwidgets.rules.aboard.action import Action
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.dice import Dice
from hazwidgets.rules.base.hexes import Hex
from hazwidgets.rules.base.model import Percent
from hazwidgets.rules.combat.risks import Risk
from hazwidgets.rules.harm import criticals, shields
from hazwidgets.rules.harm.movement import Move
from hazwidgets.rules.mechanics.condition import When
from hazwidgets.rules.mechanics.effects import Upcoming
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.mechanics.layout import Layout
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.shapes import Figure, Ink, blend, placed, polar, specks, star


class _Switches(Hazard, abstract=True):
    """Declared first, so that the form shows them first."""

    concealing: bool = Field(default=True, title="Concealing")
    corrosive: bool = Field(default=False, title="Corrosive")
    electric: bool = Field(default=False, title="Electric")


class Nebula(Eruption, _Switches):
    """Gas that conceals ships, corrodes them or strikes them with lightning."""

    family, source = ANOMALIES, f"{MANUAL} p. 137"
    tint = "#a06cf0"
    pressing_for = ("science officer", "helm")
    advice = "10–20 hexes that touch."
    rulings = (
        "The miss chance is rolled after a hit, and only when the target is inside.",
        "Its three effects are switches, and can be combined.",
        "A corrosive one infests as hull-eating bacteria do.",
        "An electric one attacks as a solar flare does, but every round and on a random quadrant. An analysis "
        "avoids it for that round.",
    )

    concealment: Percent = Field(default=20, title="Miss chance, %")
    corrosion: Dice | None = Field(default=None, title="Corrosion")

    def corrosion_at(self, tier: float) -> Dice:
        return self.corrosion or appetite(tier)

    def summary(self, tier: float) -> str:
        parts = [
            self.concealing * f"Attacks on a ship inside have a {self.concealment}% miss chance.",
            self.corrosive * f"It infests unshielded quadrants: {self.corrosion_at(tier)} each, every round.",
            self.electric * f"Each gunnery phase it attacks ships inside: {self.attack_words(tier)}.",
        ]
        return " ".join(filter(None, parts)) or "It is harmless."

    def brief(self, tier: float) -> str:
        parts = [
            self.concealing * f"{self.concealment}% miss",
            self.corrosive * f"eats {self.corrosion_at(tier)}",
            self.electric * f"strikes for {self.damage_at(tier)}",
        ]
        return ", ".join(filter(None, parts)) or "harmless"

    def warnings(self, battle: Battle) -> Iterable[str]:
        if self.everywhere or any(not 10 <= len(group) <= 20 for group in hexes.clusters(self.hexes)):
            yield "The book makes a nebula 10 to 20 hexes that touch."

    def upcoming(self, battle: Battle) -> Iterable[Upcoming]:
        struck = battle.ships_in(self) if self.electric else []
        return [Upcoming(f"{self.label} strikes {ship.name}", When("gunnery_start")) for ship in struck]

    def stamp(self, rng: Random) -> Sequence[Figure]:
        bubbles = specks(rng, 4 * self.corrosive, 0.14, Ink(stroke="#b5e04c", width=0.045), 0.6)
        flash = placed(looks.bolt("#fff3b0", 0.36), degrees=rng.uniform(-25, 25)) if self.electric else []
        return [*looks.puffs(rng, self.ink), *bubbles, *flash]

    def scatter(self, layout: Layout) -> list[list[Hex]]:
        return [layout.blob(10, 20)]

    def miss_chance(self, attacker_at: Hex, target_at: Hex) -> int:
        return self.concealment if self.concealing and self.covers(target_at) else 0

    def offers(self, battle: Battle, ship: Ship) -> Iterable[Action]:
        if self.electric and (self.covers(ship.position) or not ship.turn.moved):
            yield self.analysis(ship, "Analyse the nebula", "Avoid its lightning this round.")

    def on_contact(self, battle: Battle, ship: Ship, move: Move) -> None:
        if self.corrosive:
            infest(battle, ship, self.corrosion_at(ship.tier), self.dc)

    def at_engineering_end(self, battle: Battle) -> None:
        for ship in battle.ships_in(self) if self.corrosive else ():
            infest(battle, ship, self.corrosion_at(ship.tier), self.dc)

    def at_gunnery_start(self, battle: Battle) -> None:
        if self.electric:
            self.erupt(battle, None)


class PlanarEnergyNebula(Hazard):
    """Raw planar energy that does one of four things to a ship that enters."""

    family, source = DRIFT, f"{MANUAL} p. 137"
    may_fill_map = False
    tint = "#3fd9d0"
    advice = "The book gives it no size; a nebula's 10–20 hexes suits."
    rulings = (
        "It acts once each time that a ship enters from outside.",
        "The drain is half of what that quadrant has, rounded down.",
        "Its recharge goes to the weakest shields first.",
    )

    drain: Percent = Field(default=50, title="Shield drained, %")

    def summary(self, tier: float) -> str:
        return (
            f"A ship that enters rolls 1d4. 1: a random quadrant loses {self.drain}% of its shields. 2: a critical. "
            "3: a random facing. 4: its shields recharge as by a divert."
        )

    def brief(self, tier: float) -> str:
        return "1d4 on entering"

    def stamp(self, rng: Random) -> Sequence[Figure]:
        spark = [star(4, 0.06, 0.26, Ink(blend(self.ink, "#ffffff", 0.65)))]
        sparks = [
            part
            for size in (1.1, 0.6)
            for part in placed(spark, polar(rng.uniform(0.2, 0.55), rng.uniform(0, 360)), scale=size)
        ]
        return [*looks.puffs(rng, self.ink, 0.075), *sparks]

    def scatter(self, layout: Layout) -> list[list[Hex]]:
        return [layout.blob(10, 20) or layout.blob(4, 9)]

    def risks(self, battle: Battle, ship: Ship, move: Move) -> Iterable[Risk]:
        for previous, at in zip([move.start, *move.entered], move.entered, strict=False):
            if self.covers(at) and not self.covers(previous):
                yield Risk(self.label, "1d4: drain, critical, spin or recharge", at)

    def on_contact(self, battle: Battle, ship: Ship, move: Move) -> None:
        if self.covers(move.previous):
            return
        battle.reveal(ship)
        match battle.pick(("drain", "critical", "spin", "recharge"), "planar energy"):
            case "drain":
                quadrant = battle.random_quadrant()
                battle.drain(ship, {quadrant: ship.shields[quadrant] * self.drain // 100}, empties=self.drain == 100)
            case "critical":
                criticals.inflict(battle, ship, self.label)
            case "spin":
                ship.facing = battle.random_facing()
                battle.note(f"{self.label} spins {ship.name} to face {ship.facing}", ship)
            case _:
                shields.divert(battle, ship)
