"""The rules played on a copy of the state, with a branch for dice, to learn what hazards would do to one ship."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random
from typing import Any

from hazwidgets.rules.aboard import checks
from hazwidgets.rules.aboard.conditions.systems import SystemCondition
from hazwidgets.rules.base.branching import Branch, distribution, quantile
from hazwidgets.rules.base.dice import D20, Dice, Roll
from hazwidgets.rules.base.hexes import Hex, Quadrant
from hazwidgets.rules.combat.strikes import Strike
from hazwidgets.rules.harm.damage import Hit, Struck
from hazwidgets.rules.harm.movement import Cause
from hazwidgets.rules.mechanics.condition import Moment
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.mechanics.referee import Check, Modifiers, Roller
from hazwidgets.rules.play.battle import Unlogged
from hazwidgets.rules.play.lookups import C
from hazwidgets.rules.world.doses import Level
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.state import State

_STRUCK_WORDS = {"spread": " spread", "hull": " to the hull", "random": ""}


def force(dice: Dice, struck: str, halved: bool) -> float:
    """How hard a hit is, whatever it meets: the mean of its dice, and twice that if they pass the shields."""
    return dice.mean * (2 if struck == "hull" else 1) / (1 + halved)


@dataclass(slots=True)
class Brush:
    """One thing that a hazard did to the ship: any roll that it `hangs_on`, and the `effects` that followed."""

    hazard: Hazard
    at: Hex | None
    moment: Moment | None
    hangs_on: str = ""
    chance: float | None = None
    effects: list[str] = field(default_factory=list)
    force: float = 0
    fatal: bool = False

    @property
    def is_later(self) -> bool:
        """Whether it came after the move."""
        return self.moment not in (None, "turn_start")


class Rehearsal(Unlogged):
    """Each verb that a hazard uses on `ship` is noted among its `brushes`."""

    def __init__(self, state: State, ship: Ship, branch: Branch) -> None:
        super().__init__(state)
        self.ship, self.branch = next(each for each in state.ships if each.id == ship.id), branch
        self.skips_rolls = False
        self.brushes: list[Brush] = []
        self._open: Brush | None = None
        self._aside = False
        self._dcs: Sequence[int] = ()

    # Dice

    @property
    def rng(self) -> Random:
        return Random(self.branch.share())

    def _throw(self, dice: Dice, *asked: Any, automatic: bool = False, **more: Any) -> Roll:
        odds, is_few = distribution(dice)[1], dice.count <= 1 and dice.sides <= 6 and not (automatic or self._aside)
        return Roll(dice, dice.count + (self.branch.fork(odds) if is_few else quantile(odds, self.branch.share())), [])

    def chance(self, percent: int, why: str, by: Roller | None = None, *, automatic: bool = False) -> bool:
        if automatic or self._aside:
            return super().chance(percent, why, by)
        comes = bool(self.branch.fork((1 - percent / 100, percent / 100), vital=True))
        self._open = self._brush(f"{percent}% chance:", kept=False) if comes else None
        return comes

    def test(
        self,
        why: str,
        by: Roller | None,
        modifiers: Modifiers,
        dc: int,
        against: str = "DC",
        dice: Dice = D20,
        advantage: int = 0,
        take_ten: bool = False,
    ) -> Check:
        """It forks only on which DCs are met."""
        if take_ten or (self._aside and against == "DC"):
            return super().test(why, by, modifiers, dc, against, dice, advantage, take_ten)
        bonus = sum(amount for amount, _ in modifiers)
        least = [*sorted(self._dcs or [dc], reverse=True), -(10**9)]
        met = [0, *(checks.odds(bonus, each, advantage, dice) for each in least)]
        way = self.branch.fork([more - fewer for fewer, more in pairwise(met)], vital=True)
        rolls = range(max(dice.minimum, least[way] - bonus), least[way - 1] - bonus if way else dice.maximum + 1)
        rolls = rolls[: dice.maximum + 1 - rolls.start]
        natural = rolls[int(self.branch.share() * len(rolls))]
        return Check(natural, natural + bonus, dc)

    # Noting what is done

    def _brush(self, hangs_on: str = "", chance: float | None = None, kept: bool = True) -> Brush | None:
        if self.acting is None or self._aside:
            return None
        brush = Brush(self.acting, self.ship.position, self.moment, hangs_on, chance)
        self.brushes += [brush] * kept
        return brush

    @contextmanager
    def _doing(self, ship: Ship, words: str, force: float = 0, fatal: bool = False) -> Iterator[None]:
        """Note an effect. Whatever follows from it, such as a critical, is neither noted nor forked on."""
        was = self._aside
        if ship is self.ship and self.acting and not was and words:
            held = self._open
            if not (held and held.hazard is self.acting and (held.at, held.moment) == (ship.position, self.moment)):
                held = self._open = Brush(self.acting, ship.position, self.moment)
            self.brushes += [held] * all(each is not held for each in self.brushes)
            held.effects += [words] * (words not in held.effects)
            held.force, held.fatal = held.force + force, held.fatal or fatal
        self._aside = True
        yield
        self._aside = was

    def reveal(self, ship: Ship) -> None:
        if ship is self.ship and all(each.hazard is not self.acting for each in self.brushes):
            self._brush()

    def check(self, ship: Ship, skill: str, dc: int, why: str) -> Check:
        if ship is not self.ship:
            with self._doing(ship, ""):
                return super().check(ship, skill, dc, why)
        noted = {
            each: self._brush(f"{skill.capitalize()} {each} or", self.chance_of(ship, skill, each))
            for each in self._dcs or [dc]
        }
        check = super().check(ship, skill, dc, why)
        self._open = next((brush for each, brush in noted.items() if check.total < each), None)
        return check

    def lowest_missed(self, ship: Ship, skill: str, dcs: Iterable[int], why: str) -> int | None:
        self._dcs = sorted(dcs)
        missed, self._dcs = super().lowest_missed(ship, skill, self._dcs, why), ()
        return missed

    def damage(self, ship: Ship, amount: Dice | str | int, quadrant: Struck = "spread", **how: Any) -> Hit:
        dice = Dice(0, 1, amount) if isinstance(amount, int) else Dice.parse(str(amount))
        struck, halved = "hull" if how.get("past_shields") else quadrant, how.get("halved", False)
        words = f"{'half of ' * halved}{dice}{' ripper' * how.get('ripper', False)}"
        words += _STRUCK_WORDS.get(struck, f" to {struck}")
        with self._doing(ship, "damage" if isinstance(amount, int) else words, force(dice, struck, halved)):
            return super().damage(ship, amount, quadrant, **how)

    def attack(self, ship: Ship, bonus: int, strike: Strike, *how: Any, **more: Any) -> None:
        with self._doing(ship, f"an attack for {strike.weapon.damage}" if strike.weapon.damage else "an attack"):
            super().attack(ship, bonus, strike, *how, **more)

    def drain(self, ship: Ship, points: Mapping[Quadrant, int], *, empties: bool = False) -> None:
        with self._doing(ship, "lose all shields" if len(points) == len(ship.shields) else "lose shields"):
            super().drain(ship, points, empties=empties)

    def irradiate(self, ship: Ship, level: Level) -> None:
        with self._doing(ship, f"{level} radiation"):
            super().irradiate(ship, level)

    def destroy(self, ship: Ship, by: str = "") -> None:
        with self._doing(ship, "the ship is destroyed", fatal=True):
            super().destroy(ship, by)

    def displace(self, ship: Ship, path: Iterable[Hex], cause: Cause = "pushed") -> None:
        with self._doing(ship, f"the ship is {cause}"):
            pass  # what it meets on the way is a danger of its own
        super().displace(ship, path, cause)

    def attach(self, ship: Ship, condition: C, *lasting: Any, **more: Any) -> C:
        with self._doing(ship, "a system " * isinstance(condition, SystemCondition) + condition.title.lower()):
            return super().attach(ship, condition, *lasting, **more)
