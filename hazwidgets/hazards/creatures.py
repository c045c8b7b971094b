"""Things that live in the Drift and hunt ships."""

from collections.abc import Iterable, Sequence
from random import Random

from pydantic import Field

from hazwidgets.hazards import looks
from hazwidgets.hazards.clouds import Grit
from hazwidgets.hazards.settings import DC, DRIFT, MANUAL, Pace
from hazwidgets.rules import hexes
from hazwidgets.rules.battle import Battle
from hazwidgets.rules.combat.movement import Move
from hazwidgets.rules.combat.risks import Risk
from hazwidgets.rules.condition import Condition
from hazwidgets.rules.dice import D4, Dice
from hazwidgets.rules.effects import Stat, Upcoming, running
from hazwidgets.rules.events import Phase
from hazwidgets.rules.hazard import Defence, Hazard
from hazwidgets.rules.hexes import FACINGS, Hex
from hazwidgets.rules.layout import Layout
from hazwidgets.rules.model import Count, Positive, Speed
from hazwidgets.rules.ships.ship import Ship
from hazwidgets.rules.tiers import tier_dc
from hazwidgets.shapes import SPACE, Circle, Figure, Ink, Line, Polygon, blend, glow, placed, polar


def _range(body: Iterable[Hex], ship: Ship) -> int:
    return min(hexes.distance(at, ship.at) for at in body)


def _is_open(battle: Battle, at: Hex) -> bool:
    blocked = battle.state.ship_at(at) or any(each.impassable for each in battle.hazards_at(at))
    return battle.state.contains(at) and not blocked


def _nearest(battle: Battle, hunter: Hazard, ships: list[Ship]) -> Ship | None:
    """The closest of some ships, at random on a tie."""
    least = min((_range(hunter.hexes, ship) for ship in ships), default=0)
    closest = [ship for ship in ships if _range(hunter.hexes, ship) == least]
    return battle.rng.choice(closest) if closest else None


def _hunt(battle: Battle, hunter: Hazard, prey: Ship, speed: int) -> None:
    """Move rigidly towards a ship by the shortest open way, and stop next to it."""
    start = tuple(hunter.hexes)
    frontier, seen = [start], {start[0]}
    best = start
    for _ in range(speed):
        if _range(best, prey) <= 1:
            break
        steps = [tuple(hexes.neighbour(at, way) for at in body) for body in frontier for way in FACINGS]
        frontier = [
            body for body in dict.fromkeys(steps) if body[0] not in seen and all(_is_open(battle, at) for at in body)
        ]
        seen.update(body[0] for body in frontier)
        best = min([best, *frontier], key=lambda body: _range(body, prey))
    if best != start:
        battle.reshape(hunter, best)
        battle.note(f"{hunter.label} closes on {prey.name}, to {hexes.label(best[0])}", prey)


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
            f"Last in helm it flies {self.speed} hexes at the nearest Drift engine, and after gunnery it drains "
            f"{self.siphon} shields from a ship next to it. Shot or flown through, it is a 3-hex micrometeoroid cloud "
            f"for {self.dispersal} rounds."
        )

    def brief(self, tier: float) -> str:
        return f"speed {self.speed}, drains {self.siphon} shields"

    def upcoming(self, battle: Battle) -> Iterable[Upcoming]:
        if self.reforms:
            yield Upcoming(f"{self.label} re-forms", f"{self.reforms[1]} of round {self.reforms[0]}")
        else:
            yield (
                Upcoming(f"{self.label} hunts", "end of helm")
                if self.hexes
                else Upcoming(f"{self.label} appears", "next round")
            )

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
        yield from super().risks(battle, ship, move)
        if not self.reforms and (at := next(filter(self.covers, move.entered), None)):
            yield Risk(self.label, "it disperses into a cloud", at)

    def on_contact(self, battle: Battle, ship: Ship, move: Move) -> None:
        if not self.reforms:
            battle.reveal(ship)
            move.met[self.id] = len(move.whole)
            self._disperse(battle)

    def on_shot(self, battle: Battle, at: Hex, damage: int, origin: Hex) -> None:
        if not self.reforms:
            self._disperse(battle)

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
        if room := [at for at in hexes.within(ship.at, reach) if _is_open(battle, at)]:
            battle.reshape(self, [battle.rng.choice(room)])
            battle.note(f"{self.label} appears in {hexes.label(self.hexes[0])}")

    def _prey(self, battle: Battle, ships: list[Ship]) -> Ship | None:
        return _nearest(battle, self, [ship for ship in ships if ship.drift_engine])

    def at_helm_last(self, battle: Battle) -> None:
        if self._is_whole(battle) and (prey := self._prey(battle, battle.state.afloat())):
            _hunt(battle, self, prey, self.speed)

    def at_gunnery_end(self, battle: Battle) -> None:
        beside = battle.ships_near(self.hexes[0], 1) if self._is_whole(battle) else []
        if prey := self._prey(battle, beside) or _nearest(battle, self, beside):
            battle.drain(prey, {battle.quadrant_facing(prey, self.hexes[0]): self.siphon})


class TimeDrained(Condition):
    """Time eaters have stolen some of the ship's speed."""

    ganglion: int
    grabs: Positive = 1
    each: Speed = 2

    @property
    def label(self) -> str:
        return f"Time drained, speed −{self.grabs * self.each}"

    @property
    def key(self) -> object:
        return self.kind, self.ganglion

    def stat_bonus(self, battle: Battle, ship: Ship, stat: Stat) -> int:
        return -self.grabs * self.each if stat == "speed" else 0


class TimeEaterGanglion(Hazard):
    """A web of time eaters that drifts after ships and grasps at them."""

    family, source = DRIFT, f"{MANUAL} p. 137"
    placement, may_fill_map = "spot", False
    tint = "#e07be0"
    advice = "1–3 hexes."
    rulings = (
        "It tries to grasp each ship once a round at most. A grab does not hold the ship.",
        "It moves as one piece, and stops next to its prey.",
        "Each grab on an unshielded quadrant stacks, and any grab rolls the duration of them all afresh.",
        "It has one pool of hit points, and does not shrink as it loses them.",
    )

    size: int = Field(default=2, ge=1, le=7, title="Hexes")
    speed: Pace = 3
    dc: DC = None
    top_speed: Speed = Field(default=10, title="Top speed")
    slowing: Speed = Field(default=2, title="Speed a grab steals")
    duration: Dice = Field(default=D4, title="For rounds")
    ac: Count = Field(default=15, title="AC and TL")
    hit_points: Positive = Field(default=20, title="Hit points a hex")
    wounds: Count = running(0)

    def dc_at(self, tier: float) -> int:
        return self.dc or tier_dc(15, tier)

    def summary(self, tier: float) -> str:
        return (
            f"It drifts {self.speed} hexes at the nearest ship as helm starts. A ship that enters it or stops next "
            "to it "
            f"passes Piloting {self.dc_at(tier)}, or loses a random quadrant's shields; with none there, "
            f"{self.slowing} "
            f"speed for {self.duration} rounds. AC {self.ac}, {self.hit_points} hit points a hex."
        )

    def brief(self, tier: float) -> str:
        return f"Piloting {self.dc_at(tier)} · {self.hit_points * (len(self.hexes) or self.size) - self.wounds} HP"

    def warnings(self, battle: Battle) -> Iterable[str]:
        if (len(self.hexes) or self.size) > 3:
            yield "The book makes a ganglion 1 to 3 hexes."

    def upcoming(self, battle: Battle) -> Iterable[Upcoming]:
        yield Upcoming(f"{self.label} drifts {self.pace(battle)}", "start of helm")

    def stamp(self, rng: Random) -> Sequence[Figure]:
        ink, turn = Ink(stroke=self.ink, width=0.07), rng.uniform(0, 60)
        arms = [
            Line(tuple(polar(0.25 + 0.09 * step, turn + 60 * n + polar(16, 75 * step)[0]) for step in range(9)), ink)
            for n in range(6)
        ]
        return [
            *arms,
            Circle((0, 0), 0.34, Ink(blend(self.ink, SPACE, 0.5), self.ink)),
            Circle((0, 0), 0.12, Ink("#fff3b0")),
        ]

    def footprint(self, at: Hex) -> list[Hex]:
        return hexes.within(at, 1)[: self.size]

    def scatter(self, layout: Layout) -> list[list[Hex]]:
        return [layout.spot(self.footprint)]

    def defence(self, at: Hex) -> Defence | None:
        return Defence(self.ac, self.ac)

    def _drained(self, battle: Battle) -> list[tuple[Ship, TimeDrained]]:
        held = ((ship, each) for ship in battle.state.ships for each in ship.conditions)
        return [(ship, each) for ship, each in held if isinstance(each, TimeDrained) and each.ganglion == self.id]

    def pace(self, battle: Battle) -> int:
        """Its speed, with what it has stolen."""
        return max(self.speed, min(self.top_speed, self.speed + sum(each.grabs for _, each in self._drained(battle))))

    def risks(self, battle: Battle, ship: Ship, move: Move) -> Iterable[Risk]:
        at = next(filter(self.covers, move.entered), None)
        if f"grasped by {self.id}" not in ship.turn.memos and (
            at or min(hexes.distance(each, move.end) for each in self.hexes) <= 1
        ):
            dc = self.dc_at(ship.tier)
            yield Risk.of(self.label, f"Piloting {dc} or be grabbed", at or move.end, skill="piloting", dc=dc)

    def at_helm_start(self, battle: Battle) -> None:
        if prey := _nearest(battle, self, battle.state.afloat()):
            _hunt(battle, self, prey, self.pace(battle))

    def on_contact(self, battle: Battle, ship: Ship, move: Move) -> None:
        self._grasp(battle, ship)

    def after_move(self, battle: Battle, ship: Ship, move: Move) -> None:
        if ship.position and _range(self.hexes, ship) <= 1:
            self._grasp(battle, ship)

    def _grasp(self, battle: Battle, ship: Ship) -> None:
        if not ship.turn.first(f"grasped by {self.id}") or battle.check(
            ship, "piloting", self.dc_at(ship.tier), f"slip {self.label}"
        ):
            return
        quadrant = battle.random_quadrant()
        if shielded := ship.shields[quadrant]:
            battle.drain(ship, {quadrant: shielded})
        elif held := next((each for victim, each in self._drained(battle) if victim is ship), None):
            held.grabs += 1
        else:
            battle.attach(ship, TimeDrained(ganglion=self.id, each=self.slowing))
        if drained := self._drained(battle):
            rounds = battle.roll(self.duration, "rounds")
            for victim, each in drained:
                battle.detach(victim, each)
                battle.attach(victim, each, rounds)
                battle.note(f"{victim.name}: {each.label}, {each.clock(battle)}", victim)
        if not shielded:
            battle.disturb(ship)

    def on_shot(self, battle: Battle, at: Hex, damage: int, origin: Hex) -> None:
        left = self.hit_points * len(self.hexes) - self.wounds
        self.wounds += max(0, damage)
        battle.report("hazard", f"{self.label} takes {damage}", f"hit points {left} → {left - damage}", "", self)
        if damage >= left:
            battle.note(f"{self.label} disperses")
            battle.remove(self)
