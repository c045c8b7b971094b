"""What the Starship Operations Manual's rocks have in common: collisions, moving and shattering."""

from collections.abc import Iterable, Sequence
from random import Random

from pydantic import Field

from hazwidgets.hazards import looks
from hazwidgets.hazards.drifting import drift
from hazwidgets.hazards.settings import ASTEROIDS, DC, MANUAL, Heading, Pace
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.dice import Dice
from hazwidgets.rules.base.hexes import Facing, Hex
from hazwidgets.rules.base.model import Count
from hazwidgets.rules.base.names import counted
from hazwidgets.rules.base.tiers import tier_dc
from hazwidgets.rules.harm.damage import Hit
from hazwidgets.rules.harm.movement import Move
from hazwidgets.rules.mechanics.condition import When
from hazwidgets.rules.mechanics.effects import Upcoming
from hazwidgets.rules.mechanics.hazard import Defence, Hazard
from hazwidgets.rules.mechanics.layout import Layout
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.shapes import Figure


def collide(battle: Battle, ship: Ship, rock: Hazard, dc: int, dice: Dice) -> Hit | None:
    """A Piloting check, or damage to a random quadrant and a spin."""
    if battle.check(ship, "piloting", dc, f"avoid {rock.label}"):
        return None
    hit = battle.damage(ship, dice, "random")
    if ship.status != "destroyed":
        ship.facing = hexes.turned(ship.facing, -1 if battle.pick(("port", "starboard"), "spin") == "port" else 1)
        battle.note(f"{ship.name} is spun to face {ship.facing}", ship)
    return hit


class Rock(Hazard, abstract=True):
    """Hexes of rock, each of which is hit, dodged and broken on its own."""

    family, source = ASTEROIDS, f"{MANUAL} p. 134"
    may_fill_map, labelled = False, False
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

    def setting_notes(self, tier: float) -> dict[str, str]:
        dc, dice = self.collision(tier)
        notes = {"dc": f"Moving adds {dc - self.dc_at(tier)}, which makes Piloting {dc}."} if self.speed else {}
        if dice != self.damage:
            notes["damage"] = f"Each 2 of speed adds a die, which makes {dice}."
        return notes

    def course(self) -> tuple[Facing, int] | None:
        return (self.heading, self.speed) if self.speed else None

    def upcoming(self, battle: Battle) -> Iterable[Upcoming]:
        if self.speed:
            yield Upcoming(f"{self.label} moves {counted(self.speed, 'hex')} {self.heading}", When("terrain_move"))

    def stamp(self, rng: Random) -> Sequence[Figure]:
        return looks.rock(rng, self.ink)

    def scatter(self, layout: Layout) -> list[list[Hex]]:
        if self.speed:
            edge = layout.upstream(self.heading)
            spots = [layout.claim(lambda: [layout.rng.choice(edge)], gap=2) for _ in range(len(edge) // 4 + 1)]
        else:
            spots = [layout.blob(1, layout.rng.choice((1, 1, 1, 3))) for _ in range(layout.area // 40 + 1)]
        return [[at for spot in spots for at in spot]]

    def is_solid(self, at: Hex) -> bool:
        """Whether one of its hexes is rock."""
        return True

    def blocks_fire(self, at: Hex) -> bool:
        return self.is_solid(at)

    def defence(self, at: Hex) -> Defence | None:
        return Defence(self.ac, self.ac) if self.is_solid(at) else None

    def on_contact(self, battle: Battle, ship: Ship, move: Move) -> None:
        if self.is_solid(ship.at):
            self.meet(battle, ship)

    def at_terrain_move(self, battle: Battle) -> None:
        for ships in drift(battle, self, self.heading, self.speed):
            for ship in battle.still_afloat(ships):
                self.meet(battle, ship)

    def meet(self, battle: Battle, ship: Ship) -> None:
        """A ship and a rock have come to share a hex."""
        at = ship.at
        if hit := collide(battle, ship, self, *self.collision(ship.tier)):
            self.collided(battle, at, bool(hit.absorbed or hit.damaged_hull))

    def collided(self, battle: Battle, at: Hex, harmed: bool) -> None:
        """What becomes of the rock."""
        self.shatter(battle, at, self.spray)

    def on_shot(self, battle: Battle, at: Hex, damage: int, origin: Hex) -> None:
        if damage > 0:
            self.shatter(battle, at, self.spray)

    def shatter(self, battle: Battle, at: Hex, spray: Dice | None) -> None:
        """Destroy one hex, and spray those next to it."""
        battle.note(f"{self.label} in {hexes.label(at)} shatters")
        for ship in battle.still_afloat(battle.ships_near(at, 1) if spray else ()):
            if (
                spray
                and ship.at != at
                and not battle.check(ship, "piloting", self.dc_at(ship.check_tier), "avoid the debris")
            ):
                battle.damage(ship, spray, battle.quadrant_facing(ship, at))
        self.crumble(battle, at)

    def crumble(self, battle: Battle, at: Hex) -> None:
        """Take a broken hex off the map."""
        battle.reshape(self, [each for each in self.hexes if each != at])
