"""Whole-number counts over many runs, which add up the same in any order, and a few bytes about each run."""

import gc
import os
import secrets
from array import array
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from functools import lru_cache
from io import BytesIO
from pickle import PicklingError, Unpickler
from threading import Lock
from typing import Any

import cloudpickle

from hazwidgets.autopilot.navigator import Navigator
from hazwidgets.forecasting.run import Run, Terms, play_abreast
from hazwidgets.rules.base.hexes import Hex
from hazwidgets.rules.harm.damage import status_by_hull
from hazwidgets.rules.mechanics.condition import Condition
from hazwidgets.rules.mechanics.effects import Kind
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.state import State

_BADNESS = {"won": 0, "unfinished": 1, "drawn": 2, "lost": 3}
ENDINGS = tuple(_BADNESS)
_SHIPS_ABREAST = 28
"""Fights are played abreast up to so many ships in all. More would not fit in a processor's cache."""
_IMPORT, _UNPACKING = secrets.token_hex(8), Lock()


def way(run: Run) -> int:
    """How a run ended, as one number. Divided by `len(ENDINGS)`, it gives the deciding beat, from 1, and the ending."""
    decider = next((place for place, beat in enumerate(run.state.beats, 1) if beat.name == run.state.decided_by), 0)
    return decider * len(ENDINGS) + ENDINGS.index(run.ending)


@dataclass(slots=True)
class Tally:
    """`ships` counts by a ship's name and what befell it. `worst` orders runs by how badly they went for the party."""

    endings: Counter[str] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    party_hull_lost: Counter[int] = field(default_factory=Counter)
    ships: Counter[tuple[str, str]] = field(default_factory=Counter)
    by_source: Counter[str] = field(default_factory=Counter)
    by_hex: Counter[Hex] = field(default_factory=Counter)
    flown: Counter[Hex] = field(default_factory=Counter)
    ways: Counter[int] = field(default_factory=Counter)
    fired: Counter[str] = field(default_factory=Counter)
    worst: tuple[int, ...] = ()
    each: "array[int]" = field(default_factory=lambda: array("i"))
    """For one run after another: its number, the `way` that it ended, its rounds and the hull that each ship lost."""

    @property
    def runs(self) -> int:
        """How many it covers."""
        return self.endings.total()

    def add(self, other: "Tally") -> None:
        """Take in another's counts."""
        for counter in fields(self)[:-2]:
            getattr(self, counter.name).update(getattr(other, counter.name))
        self.worst = max(self.worst, other.worst)
        self.each += other.each

    def count(self, run: Run, index: int, start: list[Ship]) -> None:
        """Take in one run."""
        lost = damage = 0
        self.each.extend((index, ended := way(run), run.rounds))
        self.ways[ended] += 1
        self.fired.update(beat.name for beat in run.state.beats if beat.fired)
        for before, after in zip(start, run.state.ships[: len(start)], strict=True):  # not those that joined
            hull = max(0, before.hull) - max(0, after.hull)
            self.ships[after.name, "hull"] += hull
            self.each.append(hull)
            self.ships[after.name, after.status] += 1
            if after.status == "lost":  # often only because it was disabled first
                self.ships[after.name, status_by_hull(after)] += 1
            self.ships[after.name, "unmanned"] += after.status == "active" and not after.is_manned
            if before.side == "party":
                lost, damage = lost + hull, damage + before.hull - after.hull
            for was, now in zip(before.crew, after.crew, strict=True):
                if now.wounds != was.wounds or now.radiation != was.radiation or now.plight != was.plight:
                    self.ships[after.name, "wounds"] += now.wounds - was.wounds
                    self.ships[after.name, "irradiated"] += now.radiation != was.radiation
                    self.ships[after.name, "down"] += was.is_able and not now.is_able
        self.endings[run.ending] += 1
        self.rounds[run.rounds] += 1
        self.party_hull_lost[lost] += 1
        self.by_source.update(run.battle.by_source)
        self.by_hex.update(run.battle.by_hex)
        self.flown.update(run.battle.flown)
        self.worst = max(self.worst, (_BADNESS[run.ending], damage, -run.rounds, -index))


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    """Pydantic keeps every local of the function that defined a class. A complete class travels without them."""

    @classmethod
    def dumps(cls, kinds: list[type[Kind]]) -> bytes:
        packer = cls(packed := BytesIO())
        complete = [vars(base) for kind in kinds for base in kind.__mro__ if vars(base).get("__pydantic_complete__")]
        packer.left_out = {id(held) for each in complete if (held := each.get("__pydantic_parent_namespace__"))}
        packer.dump(kinds)
        return packed.getvalue()

    def persistent_id(self, value: object) -> str | None:
        return "locals" if id(value) in self.left_out else None


class _Unpacker(Unpickler):
    def persistent_load(self, name: str) -> None:
        return None


@dataclass(frozen=True, slots=True)
class Homebrew:
    """The kinds that a notebook has defined, packed so that any process can play them."""

    packed: bytes
    process: tuple[str, int]
    travels: bool = True
    """False if one of them holds something that cannot be sent, such as an open file or a widget."""
    count: int = 0
    """How many there are."""

    @classmethod
    def pack(cls, state: State) -> "Homebrew":
        """Those on the map and in its beats, and every condition that they might attach."""
        clauses = [each for beat in state.beats for each in beat.clauses()]
        held = [value for each in clauses for value in vars(each).values() if isinstance(value, Kind)]
        used = {type(each): None for each in (*state.hazards, *clauses, *held)}
        kinds = [kind for kind in used if not kind.is_built_in()]
        attaches = kinds or any(beat.then for beat in state.beats)
        conditions = [kind for kind in Condition.registry.values() if attaches and not kind.is_built_in()]
        every = [*kinds, *conditions]
        try:
            return cls(_Packer.dumps(every), _process(), count=len(every))
        except (TypeError, PicklingError):
            return cls(repr([*map(id, kinds)]).encode(), _process(), travels=False, count=len(every))

    def load(self) -> None:
        """Register them, unless this is the process that defined them."""
        with _UNPACKING:  # a cluster's worker has several threads, and none may meet a class that is half made
            for kind in _unpacked(self.packed) if _process() != self.process else ():
                registry: dict[str, Any] = kind.registry
                registry[kind.kind] = kind


def _process() -> tuple[str, int]:
    """A process's id alone could be another's on another machine."""
    return _IMPORT, os.getpid()


@lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> list[type[Kind]]:
    return list(_Unpacker(BytesIO(packed)).load())


@lru_cache(maxsize=2)
def navigator_for(snapshot: str, homebrew: Homebrew) -> Navigator:
    """A worker keeps one for the fight, and one for the same without hazards."""
    return Navigator(State.model_validate_json(snapshot))


@contextmanager
def _uncollected() -> Iterator[None]:
    """A batch is short and makes few cycles, so looking for them can wait until it ends."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _play_into(tally: Tally, terms: Terms, navigator: Navigator, indices: range) -> None:
    runs = [Run(terms, index, navigator) for index in indices]
    play_abreast(runs)
    for index, run in zip(indices, runs, strict=True):
        tally.count(run, index, navigator.start.ships)


def play(terms: Terms, homebrew: Homebrew, indices: range) -> Tally:
    """Play some of a forecast's runs. This is what a worker is sent."""
    homebrew.load()
    tally, navigator = Tally(), navigator_for(terms.snapshot, homebrew)
    # A GM's own class may keep what it remembers of a fight outside the state.
    abreast = 1 if homebrew.count else max(1, _SHIPS_ABREAST // max(1, len(navigator.start.ships)))
    with _uncollected():
        for first in range(0, len(indices), abreast):
            _play_into(tally, terms, navigator, indices[first : first + abreast])
    return tally
