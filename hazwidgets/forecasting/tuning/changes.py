"""Every change that tuning may propose: its words, its commands, and a first guess at what it does.

The guesses only say where to look first. Each figure that the GM sees comes from fights played.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from hazwidgets.forecasting import variants
from hazwidgets.forecasting.outlook import Outlook
from hazwidgets.forecasting.run import ENEMY_FIRE
from hazwidgets.forecasting.tuning.dials import HAZARD_DIALS, SHIP_DIALS, gunnery, listed
from hazwidgets.forecasting.variants import step
from hazwidgets.rules.base.names import unique, unnumbered
from hazwidgets.rules.combat.ordnance.deployed import DeployedDrone
from hazwidgets.rules.commands import Command
from hazwidgets.rules.mechanics.hazard import Hazard, Ordnance
from hazwidgets.rules.play import script
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.state import State

_MOST_FAMILIES, _MOST_HAZARDS = 5, 12
"""Only so many of the strongest have changes of their own, which bounds the search."""
_LEAST_LEFT = 0.1
_WORTH_A_DIAL = 0.1
"""The share of the party's damage that a hazard must deal for its figures to be worth changing."""


@dataclass(frozen=True, slots=True)
class Change:
    """One thing for the GM to do. Those of one `sort` and `subject` are settings of one dial."""

    sort: str
    subject: frozenset[str]
    words: str
    steps: tuple[Command, ...]
    fire: float
    """The guess at the logarithm of how it multiplies the harm that the party takes in a round."""
    bulk: float
    """The same for how much the party must get through."""
    cost: float = 1
    """About 1. It is more for what a GM would like less."""
    removes: bool = False

    def clashes(self, other: "Change") -> bool:
        """Whether the two make no sense together."""
        if self.subject.isdisjoint(other.subject):
            return False
        gone, kept = (self, other) if self.removes else (other, self)
        in_vain = gone.removes and (kept.subject <= gone.subject or kept.removes or kept.sort == "numbers")
        return self.sort == other.sort or in_vain


class _Menu:
    """The changes open to one encounter, guessed at with the help of a few fights of it."""

    def __init__(self, state: State, glance: Outlook) -> None:
        self.state, self.glance = state, glance
        self.armour = fmean(ship.ac for ship in state.ships if ship.side == "party")
        self.enemies = variants.enemies(state)
        self.fire, self.bulk = sum(map(self._fire, self.enemies)) or 1, sum(map(_bulk, self.enemies)) or 1
        clauses = [each for beat in state.beats if not beat.fired for each in beat.clauses()]
        self.in_beats = {each.name for each in script.mentions(clauses)}
        self.needed = self.in_beats | {each.target for each in state.orders if each.target}

    def _share(self, source: str) -> float:
        by_source = self.glance.damage_by_source
        return by_source.get(source, 0) / (sum(by_source.values()) or 1)

    def _fire(self, ship: Ship) -> float:
        means = sorted((each.damage.mean for each in ship.weapons if each.damage), reverse=True)
        chances = (min(0.95, max(0.08, (21 + bonus - self.armour) / 20)) for bonus in gunnery(ship) or [0])
        return sum(mean * chance for mean, chance in zip(means, chances, strict=False))

    def _guess(self, before: Sequence[Ship], after: Sequence[Ship], part: float = 1) -> tuple[float, float]:
        fire = (sum(map(self._fire, after)) - sum(map(self._fire, before))) / self.fire
        bulk = (sum(map(_bulk, after)) - sum(map(_bulk, before))) / self.bulk
        return _log(part * fire * max(0.5, self._share(ENEMY_FIRE))), _log(bulk)

    def _is_free(self, ship: Ship) -> bool:
        """A lock on a carrier holds for the craft aboard it."""
        carrier = self.state.ship_by_id(ship.carrier)
        is_ordnance = any(isinstance(each, DeployedDrone) for each in ship.conditions)
        return not (ship.locked or is_ordnance or (carrier and carrier.locked))

    def of_ships(self) -> Iterator[Change]:
        free = {ship.name: ship for ship in self.enemies if self._is_free(ship)}
        families = {stem: [free[name] for name in names] for stem, names in variants.families(free).items()}
        strongest = sorted(families, key=lambda stem: -sum(map(self._fire, families[stem])))[:_MOST_FAMILIES]
        for stem in strongest:
            ships = families[stem]
            is_all = len(ships) == sum(unnumbered(each.name) == stem for each in self.state.ships)
            whose = stem if len(ships) == 1 else f"each {'unlocked ' * (not is_all)}{stem}"
            yield from self._numbers(ships)
            yield from self._arrivals(ships[-1])
            yield from self._dials(ships, whose, 0 if len(ships) == 1 else 0.1)
        if len(families) > 1:
            yield from self._dials(
                [*free.values()], f"every {'unlocked ' * (len(free) < len(self.enemies))}enemy", 0.35
            )

    def _numbers(self, ships: list[Ship]) -> Iterator[Change]:
        state = self.state
        spare = [
            ship
            for ship in ships
            if not any(each.name in self.needed or each.locked for each in (ship, *state.aboard(ship)))
        ]
        for count in range(1, min(len(spare), len(self.enemies) - 1) + 1):
            names = [ship.name for ship in spare[-count:]]
            gone = [each for ship in spare[-count:] for each in (ship, *state.aboard(ship))]
            words = f"Drop {listed(names)}{', with the craft aboard' * (len(gone) > count)}."
            steps = tuple(step("remove_ship", ship=name) for name in names)
            subject = frozenset(each.name for each in gone)
            yield Change("numbers", subject, words, steps, *self._guess(gone, []), 0.85 + 0.15 * count, removes=True)
        yield from self._copies(ships[-1])

    def _copies(self, model: Ship) -> Iterator[Change]:
        """A copy has its model's orders. A ship that waits for a beat is not copied, since no beat would bring it."""
        state, orders = self.state, self.state.orders_of(model)
        if model.on_hold or not (model.position or model.entry):
            return
        names, steps = [each.name for each in state.ships], list[Command]()
        for count, many in enumerate(("a copy", "two copies", "three copies"), 1):
            names.append(unique(model.name, names))
            steps.append(step("duplicate_ship", ship=model.name))
            if orders:
                steps.append(step("order", orders={**orders.model_dump(mode="json"), "ship": names[-1]}))
            words, guess = f"Add {many} of {model.name}.", self._guess([], [model, *state.aboard(model)] * count)
            yield Change("numbers", frozenset([model.name]), words, tuple(steps), *guess, 0.85 + 0.15 * count)

    def _arrivals(self, ship: Ship) -> Iterator[Change]:
        """Only what is not yet in the fight can come at another time, and somebody must be there from the start."""
        state = self.state
        others = [each for each in self.enemies if each is not ship and each.position]
        can_wait = ship.arrives or (state.phase == "prep" and ship.position and others)
        if not can_wait or ship.on_hold or any(each.name in self.in_beats for each in (ship, *state.aboard(ship))):
            return
        was = ship.arrives or 1
        for due in range(max(state.round + 1, was - 3, 1), was + 4):
            if due != was:
                part = max(-1, min(0.8, (due - was) / (self.glance.mean_rounds + 1)))
                edit = step("edit_ship", ship=ship.name, changes={"arrives": None if due == 1 else due})
                words = f"{ship.name} {'is there from the start' if due == 1 else f'arrives in round {due}'}."
                yield Change("arrival", frozenset([ship.name]), words, (edit,), self._guess([ship], [], part)[0], 0)

    def _dials(self, ships: list[Ship], whose: str, extra: float) -> Iterator[Change]:
        subject = frozenset(ship.name for ship in ships)
        for dial in SHIP_DIALS:
            usual, before = 0 if dial.adds else 1, [dial.figure(ship) for ship in ships]
            seen = [before]
            for setting in sorted(dial.settings, key=lambda each: abs(each - usual)):
                edits = [dial.edit(ship, setting) for ship in ships]
                new = [ship.changed(edit) for ship, edit in zip(ships, edits, strict=True)]
                if (after := [dial.figure(ship) for ship in new]) in seen:
                    continue
                seen.append(after)
                if len(set(before)) == len(set(after)) == 1 and len(before[0]) < 30:
                    how = f"from {before[0]} to {after[0]}"
                else:
                    how = f"by {abs(setting)}" if dial.adds else f"by about {abs(setting - 1):.0%}"
                words = f"{'Raise' if setting > usual else 'Lower'} the {dial.name} of {whose} {how}."
                steps = (step("edit_ship", ship=a.name, changes=b) for a, b in zip(ships, edits, strict=True))
                reach = abs(setting) / 10 if dial.adds else abs(_log(setting - 1))
                cost = dial.cost + extra + 0.3 * min(1, reach)
                yield Change(dial.name, subject, words, tuple(steps), *self._guess(ships, new), cost)

    def of_hazards(self) -> Iterator[Change]:
        state, unloaded = self.state, variants.unloaded(self.state)
        free = {
            each.label: each
            for each in state.hazards
            if not (each.locked or each.label in unloaded or isinstance(each, Ordnance))
        }
        families = variants.families(free)
        for stem in sorted(families, key=lambda stem: -self._share(unnumbered(stem)))[:_MOST_HAZARDS]:
            names, share = families[stem], self._share(unnumbered(stem))
            if spare := [name for name in names if name not in self.needed]:
                steps = tuple(step("remove_hazard", hazard=name) for name in spare)
                words = f"Remove {self._called(spare)}."
                yield Change("hazard", frozenset(spare), words, steps, _log(-0.6 * share), 0, 1.45, removes=True)
            if not (self.enemies or any(self.glance.damage_by_source.values())):  # there is nothing else to try
                share = max(_WORTH_A_DIAL, 1 / len(families))
            if share >= _WORTH_A_DIAL:
                yield from self._hazard_dials([free[name] for name in names], share)

    def _called(self, names: list[str]) -> str:
        stem = unnumbered(names[0])
        is_all = len(names) == sum(unnumbered(each.label) == stem for each in self.state.hazards)
        return f"every {stem}" if is_all and len(names) > 1 else listed(names)

    def _hazard_dials(self, hazards: list[Hazard], share: float) -> Iterator[Change]:
        """Those that it has, and that are the same for all of its name."""
        names = [each.label for each in hazards]
        whose = self._called(names)
        for dial in HAZARD_DIALS:
            was, *others = {dial.of(each, self.state.tier) for each in hazards}
            if was is None or others:
                continue
            for now, factor in dial.values(was).items():
                if now != was:
                    verb = "Raise" if factor > 1 else "Lower"
                    words = dial.words.format(verb=verb, whose=whose, was=dial.figure(was), now=dial.figure(now))
                    edit = {dial.setting: now if isinstance(now, int) else str(now)}
                    steps = tuple(step("edit_hazard", hazard=name, changes=edit) for name in names)
                    fire, cost = _log(share * (factor - 1)), 1.15 + 0.3 * abs(_log(factor - 1))
                    yield Change(f"hazard {dial.setting}", frozenset(names), words, steps, fire, 0, cost)


def _bulk(ship: Ship) -> float:
    return ship.hull + sum(ship.shields.values()) / 2


def _log(gain: float) -> float:
    return math.log(max(_LEAST_LEFT, 1 + gain))


def open_to(state: State, glance: Outlook) -> list[Change]:
    """All that may be changed, in the order in which changes are made: a ship is edited before it is copied.

    That is never the party, its allies, a neutral ship or what is locked. What a beat or an order names is not removed.
    """
    menu = _Menu(state, glance)
    return sorted([*menu.of_ships(), *menu.of_hazards()], key=lambda each: each.sort in ("numbers", "hazard"))
