"""Micrometeoroids."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Literal

from pydantic import Field

from hazwidgets.hazards import looks
from hazwidgets.hazards.drifting import drift
from hazwidgets.hazards.settings import ASTEROIDS, MANUAL, Heading, Pace
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.dice import D4, Dice
from hazwidgets.rules.base.hexes import Facing, Hex
from hazwidgets.rules.base.names import counted
from hazwidgets.rules.harm.movement import Move
from hazwidgets.rules.mechanics.condition import When
from hazwidgets.rules.mechanics.effects import Upcoming
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.mechanics.layout import Layout
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.shapes import Figure


def _together(clouds: Iterable[Hazard]) -> str:
    return " and ".join(each.label for each in clouds)


class Grit(Hazard, abstract=True):
    """Anything that scours ships as a micrometeoroid cloud does."""

    grit: Dice = Field(default=D4, title="Damage a hex")

    def scours(self, at: Hex) -> bool:
        """Whether that hex is cloud. Only one that it covers can be."""
        return self.covers(at)

    def scouring(self, cloud_hexes: int, speed: int) -> Dice:
        """A die for each hex of cloud, and one for every 2 hexes moved."""
        times = cloud_hexes + speed // 2
        return Dice(self.grit.count * times, self.grit.sides, self.grit.bonus * times, self.grit.multiplier)

    def _toll(self, battle: Battle, move: Move) -> tuple[Dice, list["Grit"]] | None:
        """The damage, and the clouds that share in it. Like clouds count as one, so one charges for them all."""
        if not (way := move.whole) or (not self.everywhere and set(way).isdisjoint(self.hexes)):
            return None
        alike = [each for each in battle.hazards_with("scours") if isinstance(each, Grit) and each.grit == self.grit]
        touched = [(each, steps) for each in alike if (steps := each.crossed(move))]
        clouds = [each for each, _ in touched]
        if min(clouds, key=lambda each: each.is_secret(), default=None) is not self:
            return None
        return self.scouring(len({step for _, steps in touched for step in steps}), move.flown), clouds

    def crossed(self, move: Move) -> list[int]:
        """The steps of a move that entered its cloud, counting from when it became one."""
        first, scours = move.met.get(self.id, 0), self.scours
        return [step for step, at in enumerate(move.whole[first:], first) if scours(at)]

    def after_move(self, battle: Battle, ship: Ship, move: Move) -> None:
        if not (toll := self._toll(battle, move)):
            return
        dice, clouds = toll
        for cloud in battle.reacting(clouds):
            battle.reveal(ship)
            if cloud is not self and isinstance(cloud, Grit) and cloud.is_secret():
                battle.note(f"{cloud.label} adds to the damage to {ship.name}", ship)
        source = _together(each for each in clouds if each is self or not each.is_secret())
        sideways = move.cause != "flown" and ship.position is not None
        onward = hexes.shifted(ship.at, hexes.offset(move.previous, move.end)) if sideways else None
        quadrant = battle.quadrant_facing(ship, onward) if onward else "forward"
        battle.damage(ship, dice, quadrant, source=source, ripper=True)

    def sweep(self, battle: Battle, passes: dict[int, int], heading: Facing, speed: int) -> None:
        """Damage the ships that it has moved over, given how many of its hexes crossed each."""
        for ship in battle.state.afloat():
            if count := passes.get(ship.id):
                facing_it = battle.quadrant_facing(ship, hexes.neighbour(ship.at, heading, -1))
                battle.damage(ship, self.scouring(count, speed), facing_it, ripper=True)


class MicrometeoroidCloud(Grit):
    """Fine debris that rips at ships which fly through it, the faster the worse."""

    title = "Micrometeoroids"
    family, source = ASTEROIDS, f"{MANUAL} p. 134"
    tint = "#e6d7ae"
    advice = "Groups of 4–7 hexes, 2–3 apart, on at most a quarter of the map."
    rulings = (
        "Damage comes once, at the end of the move. Each cloud hex entered counts, but not the starting hex.",
        "Clouds with the same dice make one hit between them, so the speed counts once. Each that is hidden shows "
        "itself to the party.",
        "A cloud that moves over a ship uses its own speed, and strikes the quadrant that faces it.",
        "A still ship in a still cloud is safe.",
        "Ripper damage is halved against shields: each shield point absorbs two, and the rest reaches the hull whole.",
    )

    speed: Pace = 0
    heading: Heading = "SE"
    material: Literal["rock", "wreckage"] = Field(default="rock", title="Looks like")

    def summary(self, tier: float) -> str:
        return (
            f"A ship that flies through takes ripper damage to its forward quadrant: {self.grit} for each cloud hex, "
            f"and {self.grit} for every 2 hexes of its whole move."
        )

    def brief(self, tier: float) -> str:
        return f"{self.grit} a hex plus speed, ripper"

    def warnings(self, battle: Battle) -> Iterable[str]:
        clouds = [each for each in battle.state.hazards if isinstance(each, MicrometeoroidCloud)]
        if self.everywhere or 4 * sum(len(each.hexes) for each in clouds) > battle.state.columns * battle.state.rows:
            yield "The book advises clouds on at most a quarter of the map."

    def course(self) -> tuple[Facing, int] | None:
        return (self.heading, self.speed) if self.speed and not self.everywhere else None

    def upcoming(self, battle: Battle) -> Iterable[Upcoming]:
        if self.speed:
            yield Upcoming(f"{self.label} moves {counted(self.speed, 'hex')} {self.heading}", When("terrain_move"))

    def stamp(self, rng: Random) -> Sequence[Figure]:
        return (looks.grit if self.material == "rock" else looks.scraps)(rng, self.ink)

    def scatter(self, layout: Layout) -> list[list[Hex]]:
        groups = [layout.blob(4, 7, gap=2)]
        while groups[-1] and len(groups) <= layout.area // 100:
            groups.append(layout.claim(lambda: self._next_group(layout, groups), gap=2))
        return [[at for group in groups for at in group]]

    def _next_group(self, layout: Layout, groups: list[list[Hex]]) -> list[Hex]:
        """A group that starts 2 or 3 clear hexes from an earlier one."""
        near = layout.rng.choice(layout.rng.choice(groups))
        return layout.grow(layout.rng.choice(hexes.ring(near, layout.rng.randint(3, 4))), layout.rng.randint(4, 7))

    def at_terrain_move(self, battle: Battle) -> None:
        passes: dict[int, int] = {}
        for ships in drift(battle, self, self.heading, self.speed):
            for ship in ships:
                passes[ship.id] = passes.get(ship.id, 0) + 1
        if passes:
            self.sweep(battle, passes, self.heading, self.speed)
