"""The Starship Operations Manual's asteroids."""

from collections.abc import Iterable, Sequence
from random import Random

from pydantic import Field

from hazwidgets.hazards import looks
from hazwidgets.hazards.settings import ASTEROIDS, DC, MANUAL, Heading, Pace
from hazwidgets.rules import hexes
from hazwidgets.rules.battle import Battle
from hazwidgets.rules.combat.movement import Move
from hazwidgets.rules.combat.risks import Loss, Risk
from hazwidgets.rules.dice import Dice
from hazwidgets.rules.effects import Upcoming
from hazwidgets.rules.hazard import Defence, Hazard
from hazwidgets.rules.hexes import Facing, Hex
from hazwidgets.rules.layout import Layout
from hazwidgets.rules.model import Count
from hazwidgets.rules.names import counted
from hazwidgets.rules.ships.ship import Ship
from hazwidgets.rules.tiers import tier_dc
from hazwidgets.shapes import Figure


class Rock(Hazard, abstract=True):
    """Hexes of rock, each of which is hit, dodged and broken on its own."""

    family, source = ASTEROIDS, f"{MANUAL} p. 134"
    may_fill_map = False
    tint = "#b3a794"

    speed: Pace = 0
    heading: Heading = "SE"
    dc: DC = None
    damage: Dice = Field(default=Dice(4, 6), title="Collision")
    spray: Dice = Field(default=Dice(4, 4), title="Debris")
    ac: Count = Field(default=5, title="AC and TL")

    def dc_at(self, tier: float) -> int:
        return self.dc or tier_dc(10, tier)

    def collision(self, tier: float) -> tuple[int, Dice]:
        """The DC and the damage. A moving rock adds 5, and a die for each 2 of its speed."""
        return self.dc_at(tier) + (5 if self.speed else 0), self.damage.with_count(self.damage.count + self.speed // 2)

    def brief(self, tier: float) -> str:
        return "Piloting {} or {}".format(*self.collision(tier))

    def course(self) -> tuple[Facing, int] | None:
        return (self.heading, self.speed) if self.speed else None

    def upcoming(self, battle: Battle) -> Iterable[Upcoming]:
        if self.speed:
            yield Upcoming(f"{self.label} moves {counted(self.speed, 'hex')} {self.heading}", "end of helm")

    def stamp(self, rng: Random) -> Sequence[Figure]:
        return looks.rock(rng, self.ink)

    def scatter(self, layout: Layout) -> list[list[Hex]]:
        if self.speed:
            edge = layout.upstream(self.heading)
            spots = [layout.claim(lambda: [layout.rng.choice(edge)], gap=2) for _ in range(len(edge) // 4 + 1)]
        else:
            spots = [layout.blob(1, layout.rng.choice((1, 1, 1, 3))) for _ in range(layout.area // 40 + 1)]
        return [[at for spot in spots for at in spot]]

    def blocks_fire(self) -> bool:
        return True

    def defence(self, at: Hex) -> Defence | None:
        return Defence(self.ac, self.ac)

    def losses(self, ship: Ship) -> tuple[Loss, ...]:
        """What a collision costs."""
        return (Loss(self.collision(ship.tier)[1], "random"),)

    def risks(self, battle: Battle, ship: Ship, move: Move) -> Iterable[Risk]:
        dc, losses = self.collision(ship.tier)[0], self.losses(ship)
        text = f"Piloting {dc} or {' and '.join(str(loss.dice) for loss in losses)}"
        return [
            Risk.of(self.label, text, at, *losses, skill="piloting", dc=dc) for at in move.entered if self.covers(at)
        ]

    def on_contact(self, battle: Battle, ship: Ship, move: Move) -> None:
        self.meet(battle, ship)

    def at_terrain_move(self, battle: Battle) -> None:
        for _ in range(self.speed):
            battle.reshape(self, [hexes.neighbour(at, self.heading) for at in self.hexes])
            for ship in battle.still_afloat(battle.ships_in(self)):
                self.meet(battle, ship)

    def meet(self, battle: Battle, ship: Ship) -> None:
        """A ship and a rock have come to share a hex."""
        dc, dice = self.collision(ship.tier)
        at = ship.at
        if battle.check(ship, "piloting", dc, f"avoid {self.label}"):
            return
        hit = battle.damage(ship, dice, "random")
        side = battle.pick(("port", "starboard"), "spin")
        ship.facing = hexes.turned(ship.facing, -1 if side == "port" else 1)
        battle.note(f"{ship.name} is spun to face {ship.facing}", ship)
        self.collided(battle, ship, at, bool(hit.absorbed or hit.hull_lost))

    def collided(self, battle: Battle, ship: Ship, at: Hex, harmed: bool) -> None:
        """What becomes of the rock."""
        self.shatter(battle, at, self.spray)

    def on_shot(self, battle: Battle, at: Hex, damage: int, origin: Hex) -> None:
        if damage > 0:
            self.shatter(battle, at, self.spray)

    def shatter(self, battle: Battle, at: Hex, spray: Dice | None) -> None:
        """Destroy one hex, and spray those next to it."""
        battle.note(f"{self.label} in {hexes.label(at)} shatters")
        for ship in battle.ships_near(at, 1) if spray else ():
            if (
                spray
                and ship.at != at
                and not battle.check(ship, "piloting", self.dc_at(ship.tier), "avoid the debris")
            ):
                battle.damage(ship, spray, battle.quadrant_facing(ship, at))
        battle.reshape(self, [each for each in self.hexes if each != at])


class Asteroid(Rock):
    """Rocks, still or moving, that block direct fire and shatter when hit."""

    advice = "Most take one hex; larger ones take two or more. Moving ones start on an edge, farther apart."
    rulings = (
        "A passed check is no collision: the rock survives, and both may share the hex until one enters it again.",
        "A moving rock adds 5 to the DC whoever entered, and a die per 2 of its speed. Each hex it crosses counts.",
        "A rock of several hexes is checked and destroyed hex by hex.",
        "Debris hits the hexes next to the rock, not the ship that collided, and breaks no other rock.",
        "Any collision destroys the hex. A weapon must deal damage to do so.",
        "A collision does not end the move: the ship flies on from its new facing, and the pilot may replot the rest.",
        "Direct fire is blocked. Missiles go round.",
    )

    def summary(self, tier: float) -> str:
        dc, dice = self.collision(tier)
        return (
            f"A ship that meets one passes Piloting {dc}, or takes {dice} to a random quadrant and is spun a turn. "
            f"It blocks direct fire. Hit or shot (AC {self.ac}) it shatters: Piloting {self.dc_at(tier)} or "
            f"{self.spray} for ships next to it."
        )
