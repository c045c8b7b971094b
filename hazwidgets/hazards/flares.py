"""Hazards that attack, and the analysis that sees an attack coming."""

from collections.abc import Iterable, Sequence

from pydantic import Field

from hazwidgets.hazards import looks
from hazwidgets.hazards.settings import COMBINED, DC, FORCES, MANUAL, Attack, Damage, every
from hazwidgets.rules.aboard.action import Action, answer
from hazwidgets.rules.aboard.checks import Attempt
from hazwidgets.rules.base.dice import D4, Dice
from hazwidgets.rules.base.hexes import Edge, Facing
from hazwidgets.rules.base.model import Bonus
from hazwidgets.rules.base.names import signed
from hazwidgets.rules.base.tiers import tier_bonus, tier_dc
from hazwidgets.rules.combat.strikes import Strike
from hazwidgets.rules.mechanics.condition import Condition, When
from hazwidgets.rules.mechanics.effects import Upcoming, running
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.doses import Level
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.shapes import Circle, Figure, Ink, Polygon, arc, glow, placed

_TIMER = "Each has one secret timer, rolled again after it fires. A 1 at set-up means the first round."
_DIRECTION = "Its direction sets the quadrant that is struck. Rocks on that line block it. Each ship is attacked apart."


class Forewarned(Condition):
    """The science officer has read that hazard, and knows when it will strike."""

    hazard: int
    round: int

    @property
    def key(self) -> object:
        return self.kind, self.hazard

    @property
    def is_helpful(self) -> bool:
        return True

    def renew(self, newer: "Forewarned") -> None:
        self.round, self.ends = newer.round, newer.ends

    def _is_moot(self, battle: Battle, ship: Ship) -> bool:
        return not battle.has_hazard(self.hazard)


class Eruption(Hazard, abstract=True):
    """Attacks as a solar flare does, unless it was analysed that round."""

    irradiates = True

    attack: Attack = None
    damage: Damage = None
    radiation: Level = Field(default="high", title="Radiation")
    dc: DC = None

    def attack_at(self, tier: float) -> int:
        return tier_bonus(tier) if self.attack is None else self.attack

    def damage_at(self, tier: float) -> Dice:
        return self.damage or Dice(max(1, int(tier // 2)), 12)

    def dc_at(self, tier: float) -> int:
        return self.dc or tier_dc(10, tier)

    def attack_words(self, tier: float) -> str:
        """Its attack in a phrase."""
        return f"{signed(self.attack_at(tier))} against AC, {self.damage_at(tier)} and {self.radiation} radiation"

    def analysis(self, ship: Ship, name: str, summary: str) -> Action:
        """The science officer's action against it."""
        return answer(name, "science officer", "helm", summary, self.__class__.analysed, self.dc_at(ship.check_tier))

    def analysed(self, battle: Battle, attempt: Attempt) -> None:
        """What a successful analysis gives."""
        battle.attach(attempt.ship, Forewarned(hazard=self.id, round=battle.state.round), 0)

    def strike(self, battle: Battle, ship: Ship) -> tuple[int, Strike]:
        """The attack bonus, which follows the party's tier, and the blow, which follows the ship's."""
        blow = Strike.of(self.label, self.damage_at(ship.tier), f"irradiate {self.radiation}")
        return self.attack_at(battle.state.tier), blow

    def erupt(self, battle: Battle, source: Facing | None, foresight: int = 0) -> None:
        """Attack each ship inside. One that analysed it in an earlier round has `foresight` added to its AC."""
        warned = {}
        for ship in battle.state.ships:
            for each in [each for each in ship.conditions if isinstance(each, Forewarned) and each.hazard == self.id]:
                warned[ship.id] = each.round
                battle.detach(ship, each)
        for ship in battle.still_afloat(battle.ships_in(self)):
            if warned.get(ship.id) == battle.state.round:
                battle.note(f"{ship.name} is guided clear of {self.label}", ship)
            else:
                battle.attack(ship, *self.strike(battle, ship), source, foresight if ship.id in warned else 0)


class TimedEruption(Eruption, abstract=True):
    """Erupts from beyond the map every few rounds."""

    placement = "map"

    direction: Facing = Field(default="NW", title="Lies to the")
    interval: Dice = Field(default=D4, title="Rounds between")
    due: int = running(0)

    def glowing_side(self) -> Facing | Edge | None:
        return self.direction

    def brief(self, tier: float) -> str:
        return f"{signed(self.attack_at(tier))}, {self.damage_at(tier)} {every(self.interval)}"

    def upcoming(self, battle: Battle) -> Iterable[Upcoming]:
        yield Upcoming(f"{self.label} strikes", When("gunnery_start", self.due))

    def on_placed(self, battle: Battle) -> None:
        last_gunnery = battle.state.round - (battle.state.phase in ("engineering", "helm"))
        self.due = last_gunnery + max(1, battle.secret(self.interval, f"{self.label}'s timer"))

    def on_edited(self, battle: Battle, old: "TimedEruption") -> None:
        if self.interval != old.interval and self.due == old.due:
            self.on_placed(battle)

    def foresight(self) -> int:
        """The AC that an early analysis gives."""
        return 0

    def at_gunnery_start(self, battle: Battle) -> None:
        if battle.state.round >= self.due:
            self.erupt(battle, self.direction, self.foresight())
            self.on_placed(battle)


class SolarFlare(TimedEruption):
    """A nearby star that hurls plasma every few rounds."""

    family, source = FORCES, f"{MANUAL} p. 136"
    tint = "#ff9440"
    pressing_for = ("science officer", "helm")
    advice = "Commonest near red dwarfs and other small, cool stars."
    rulings = (
        "The attack bonus follows the party's tier, and the damage that of the ship struck, with at least one die.",
        _TIMER,
        _DIRECTION,
        "An analysis reveals the timer. Its bonus to AC is for that ship, lasts until that flare, and does not stack.",
    )

    ac_bonus: Bonus = Field(default=5, title="AC from analysis")

    def summary(self, tier: float) -> str:
        return (
            f"It attacks each ship in gunnery {every(self.interval)}: {self.attack_words(tier)}. Analysing the "
            f"star (Computers {self.dc_at(tier)}) gives {signed(self.ac_bonus)} AC, or in the flare's round avoids it."
        )

    def icon(self) -> Sequence[Figure]:
        loop = placed([arc(0.3, -110, 110, Ink(stroke="#ffe2a8", width=0.09))], (0.42, -0.42), 45)
        return [*looks.sun(self.ink, 14, 0.52, 0.78), *loop]

    def foresight(self) -> int:
        return self.ac_bonus

    def offers(self, battle: Battle, ship: Ship) -> Iterable[Action]:
        summary = f"Learn when it flares, for {signed(self.ac_bonus)} AC. In the flare's own round, avoid it."
        yield self.analysis(ship, "Analyse the star", summary)

    def analysed(self, battle: Battle, attempt: Attempt) -> None:
        battle.attach(attempt.ship, Forewarned(hazard=self.id, round=battle.state.round))
        told = f"the next flare comes in round {max(self.due, battle.state.round)}"
        battle.report("scan", f"{attempt.ship.name} reads {self.label}", told, "", attempt.ship)


class Pulsar(TimedEruption):
    """A spinning neutron star whose beam sweeps the map."""

    family, source = COMBINED, f"{MANUAL} p. 136"
    tint = "#7fd4ff"
    pressing_for = ("science officer", "helm")
    advice = "For its heat and gravity too, add a neutron star."
    rulings = (
        "The attack bonus and the damage both follow the tier of the ship struck.",
        _TIMER,
        _DIRECTION,
        "An analysis helps in that round only.",
        "As a vortex, a hit halves speed and worsens turning for 1d4 rounds. A shielded quadrant takes no damage, but "
        "loses its shields on a failed Piloting check.",
    )

    radiation: Level = Field(default="severe", title="Radiation")

    def damage_at(self, tier: float) -> Dice:
        return self.damage or Dice(1 + int(tier // 5), 12, multiplier=10)

    def summary(self, tier: float) -> str:
        return (
            f"It attacks each ship in gunnery {every(self.interval)}, as a vortex: {self.attack_words(tier)}. "
            f"Analysing it (Computers {self.dc_at(tier)}) avoids the ray that round."
        )

    def icon(self) -> Sequence[Figure]:
        beam = [Polygon(((0, 0), (-0.22, -1), (0.22, -1)), Ink(self.ink, opacity=0.7))]
        beams = [part for way in (35, 215) for part in placed(beam, degrees=way)]
        field = [arc(0.52, way, way + 110, Ink(stroke=self.ink, width=0.05)) for way in (70, 250)]
        return [*glow(0.6, self.ink), *beams, *field, Circle((0, 0), 0.22, Ink("#ffffff"))]

    def offers(self, battle: Battle, ship: Ship) -> Iterable[Action]:
        yield self.analysis(ship, "Analyse the pulsar", "Avoid its ray if it comes this round.")

    def strike(self, battle: Battle, ship: Ship) -> tuple[int, Strike]:
        blow = Strike.of(self.label, self.damage_at(ship.tier), f"irradiate {self.radiation}", "vortex")
        return self.attack_at(ship.tier), blow
