"""Paraforans, which hunt Drift engines."""

from collections.abc import Iterable, Sequence
from random import Random

from pydantic import Field

from hazwidgets.hazards import looks
from hazwidgets.hazards.clouds import Grit
from hazwidgets.hazards.hunting import hunt, is_open, nearest
from hazwidgets.hazards.settings import DRIFT, MANUAL, Pace
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.dice import D4, Dice
from hazwidgets.rules.base.events import Phase
from hazwidgets.rules.base.hexes import Hex
from hazwidgets.rules.base.model import Count
from hazwidgets.rules.base.names import counted
from hazwidgets.rules.combat.risks import Risk
from hazwidgets.rules.harm.movement import Move
from hazwidgets.rules.mechanics.condition import Moment, When
from hazwidgets.rules.mechanics.effects import Upcoming, running
from hazwidgets.rules.mechanics.hazard import Defence
from hazwidgets.rules.mechanics.layout import Layout
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.shapes import SPACE, Figure, Ink, Polygon, blend, glow, placed, polar

_REFORMS_AT: dict[Phase, Moment] = {"helm": "helm_last", "gunnery": "gunnery_end"}


class ParaforanSchool(Grit):
    """A crystalline swarm that chases Drift engines and feeds on shields."""

    family, source = DRIFT, f"{MANUAL} p. 137"
    placement, fill_label, precedence = "spot", "Let it appear", 1
    tint = "#8ff0ff"
    advice = "It appears within 2d4 hexes of a random ship, at the start of an engineering phase."
    rulings = (
        "Each school is one paraforan, which appears once.",
        "It chases the nearest ship with a Drift engine, and stays put if there is none. It stops next to that ship.",
        "It feeds on one ship next to it, by preference one with a Drift engine. It drains the quadrant that faces it, "
        "and never harms the hull.",
        "Its fragments take its own hex and two next to it, cannot feed, and damage ships as any cloud does.",
        "It disperses as soon as it is fired at. A missile that has yet to reach it is lost.",
        "The ship that disperses it meets only the fragments that it enters afterwards.",
    )

    speed: Pace = 14
    siphon: Count = Field(default=10, title="Shields it drains")
    appears_within: Dice = Field(default=Dice(2, 4), title="Appears within")
    dispersal: Dice = Field(default=D4, title="Rounds dispersed")
    reforms: tuple[int, Phase] | None = running(None)

    def fills_map(self) -> bool:
        return False

    def lingers(self) -> bool:
        return True

    def extent(self) -> str:
        return "in fragments" if self.reforms else super().extent() if self.hexes else "yet to appear"

    def summary(self, tier: float) -> str:
        return (
            f"Last in helm it flies {counted(self.speed, 'hex')} at the nearest Drift engine, and after gunnery it "
            f"drains {self.siphon} shields from a ship next to it. Shot or flown through, it is a 3-hex micrometeoroid "
            f"cloud for {counted(self.dispersal, 'round')}."
        )

    def brief(self, tier: float) -> str:
        return f"speed {self.speed}, drains {self.siphon} shields"

    def upcoming(self, battle: Battle) -> Iterable[Upcoming]:
        if self.reforms:
            round, phase = self.reforms
            yield Upcoming(f"{self.label} re-forms", When(_REFORMS_AT.get(phase, "round_start"), round))
        elif self.hexes:
            yield Upcoming(f"{self.label} hunts", When("helm_last"))
        else:
            yield Upcoming(f"{self.label} appears", When("round_start", battle.round + 1))

    def parts(self) -> dict[str, list[Hex]]:
        return {"fragments" if self.reforms else "stamp": self.hexes}

    def stamp(self, rng: Random) -> Sequence[Figure]:
        crystal = [
            Polygon(
                ((0, -0.5), (0.17, -0.1), (0, 0.3), (-0.17, -0.1)), Ink(blend(self.ink, SPACE, 0.4), self.ink, 0.045)
            )
        ]
        shoal = [part for n in range(5) for part in placed(crystal, polar(0.36, 72 * n), 72 * n + 25, 0.95)]
        return [*glow(0.95, self.ink, 0.06), *shoal]

    def fragments(self, rng: Random) -> Sequence[Figure]:
        """A hex of it while it is dispersed."""
        return looks.scraps(rng, self.ink)

    def scatter(self, layout: Layout) -> list[list[Hex]]:
        def near_a_ship() -> list[Hex]:
            reach = max(2, sum(self.appears_within.throw(layout.rng)))
            return [layout.rng.choice(hexes.within(layout.rng.choice(layout.ships), min(reach, 30)))]

        return [layout.claim(near_a_ship) if layout.ships else layout.spot()]

    def scours(self, at: Hex) -> bool:
        return self.reforms is not None and self.covers(at)

    def defence(self, at: Hex) -> Defence | None:
        return None if self.reforms else Defence(None, None)

    def risks(self, battle: Battle, ship: Ship, move: Move) -> Iterable[Risk]:
        if not self.reforms and (at := next(filter(self.covers, move.entered), None)):
            yield Risk(self.label, "it disperses into a cloud", at)

    def on_contact(self, battle: Battle, ship: Ship, move: Move) -> None:
        if not self.reforms:
            battle.reveal(ship)
            move.met[self.id] = len(move.whole)
            self._disperse(battle)

    def on_targeted(self, battle: Battle, at: Hex) -> None:
        if not self.reforms:
            self._disperse(battle)

    def on_edited(self, battle: Battle, old: "ParaforanSchool") -> None:
        if self.reforms and self.reforms == old.reforms and self.dispersal != old.dispersal:
            self.reforms = battle.state.round + battle.roll(self.dispersal, "rounds"), battle.state.phase

    def on_shot(self, battle: Battle, at: Hex, damage: int, origin: Hex) -> None:
        self.on_targeted(battle, at)

    def _disperse(self, battle: Battle) -> None:
        rounds = battle.roll(self.dispersal, "rounds")
        around = [at for at in hexes.neighbours(self.hexes[0]) if battle.state.contains(at)]
        self.reforms = battle.state.round + rounds, battle.state.phase
        battle.reshape(self, [self.hexes[0], *battle.rng.sample(around, 2)])
        battle.note(f"{self.label} disperses")

    def _is_whole(self, battle: Battle) -> bool:
        """Re-form if the time has come, and say whether it can act."""
        if self.reforms and (battle.state.round > self.reforms[0] or self.reforms == battle.now()):
            self.reforms = None
            battle.reshape(self, self.hexes[:1])
            battle.note(f"{self.label} re-forms")
        return bool(self.hexes) and not self.reforms

    def at_round_start(self, battle: Battle) -> None:
        if self._is_whole(battle) or self.hexes or not battle.state.afloat():
            return
        ship = battle.pick(battle.state.afloat(), "ship", automatic=True)
        reach = min(30, max(1, battle.roll(self.appears_within, "distance")))
        if room := [at for at in hexes.within(ship.at, reach) if is_open(battle, at)]:
            battle.reshape(self, [battle.rng.choice(room)])
            battle.note(f"{self.label} appears in {hexes.label(self.hexes[0])}")

    def _prey(self, battle: Battle, ships: list[Ship]) -> Ship | None:
        return nearest(battle, self, [ship for ship in ships if ship.drift_engine])

    def at_helm_last(self, battle: Battle) -> None:
        if self._is_whole(battle) and (prey := self._prey(battle, battle.state.afloat())):
            hunt(battle, self, prey, self.speed)

    def at_gunnery_end(self, battle: Battle) -> None:
        beside = battle.ships_near(self.hexes[0], 1) if self._is_whole(battle) else []
        if prey := self._prey(battle, beside) or nearest(battle, self, beside):
            battle.drain(prey, {battle.quadrant_facing(prey, self.hexes[0]): self.siphon})
