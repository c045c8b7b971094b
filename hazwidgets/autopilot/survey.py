"""What a pilot can see of the hazards, in a form that is quick to use as a key."""

from array import array
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from operator import attrgetter

from hazwidgets.autopilot.grid import Grid
from hazwidgets.rules.base.hexes import FACINGS, Facing, Hex
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.world.state import State

Sample = tuple[type[Hazard], tuple[object, ...]]
"""A hazard's kind and settings."""
_Course = tuple[Facing, int] | None


@dataclass(eq=False)
class Sort:
    """What a part of a hazard is, wherever it lies. It equals only itself."""

    sample: Sample
    name: str


class Part:
    """Hexes of a hazard that are alike. It equals only itself. Its numbers are packed, to be joined quickly."""

    __slots__ = ("counts", "places", "sort", "spots")

    def __init__(self, grid: Grid, sort: Sort, spots: tuple[Hex, ...], course: _Course) -> None:
        cells, swept = set(map(grid.cell, spots)), set[int]()
        if course:
            step = grid.steps[FACINGS.index(course[0])]
            for cell in cells:
                swept.update(range(cell + step, cell + step * (course[1] + 1), step))
            swept &= grid.on_map
        self.sort, self.spots = sort, spots
        self.counts = array("q", (len(cells), len(cells), len(swept))).tobytes()
        self.places = array("q", [*cells, *map((2 * grid.size).__add__, (*cells, *swept))]).tobytes()
        """Where it adds to the cost of entering; then, two layers on, of ending inside it and of ending in its path."""


Survey = tuple[Part, ...]
"""Nothing else goes into what a hex costs a ship."""


@cache
def _settings_of(kind: type[Hazard]) -> Callable[[Hazard], tuple[object, ...]]:
    return attrgetter(*kind.settings())


def sample_of(hazard: Hazard) -> Sample:
    """Its kind and settings."""
    settings = _settings_of(hazard.__class__)(hazard)
    return hazard.__class__, tuple([tuple(each) if type(each) is list else each for each in settings])


def specimen(sample: Sample) -> Hazard:
    """A fresh hazard like a sample."""
    kind, settings = sample
    return kind.model_validate(dict(zip(kind.settings(), settings, strict=True)))


@dataclass(slots=True)
class _Seen:
    """How a hazard looked, and the parts that this made."""

    sample: Sample
    read_settings: Callable[[Hazard], tuple[object, ...]]
    zones: dict[str, list[Hex]]
    course: _Course
    sorts: dict[str, Sort]
    parts: list[Part]


Memory = dict[int, _Seen]


def _seen_zones(hazard: Hazard) -> dict[str, list[Hex]]:
    seen = set(hazard.seen_hexes())
    return {name: [at for at in spots if at in seen] for name, spots in hazard.zones().items()}


class Surveyor:
    """Gives the same parts again for a hazard that looks as it has before."""

    def __init__(self, grid: Grid) -> None:
        self._part = lru_cache(maxsize=1024)(partial(Part, grid))
        self._first: Memory = {}
        self._sort = cache(Sort)

    def survey(self, state: State, memory: Memory) -> Survey:
        """All that a pilot can see of the hazards. It is quicker given the same `memory` throughout a fight."""
        parts: list[Part] = []
        for hazard in state.hazards:
            zones, course = _seen_zones(hazard) if hazard.hidden or hazard.on_hold else hazard.zones(), hazard.course()
            last = memory.get(hazard.id) or self._first.get(hazard.id)
            if last is None or last.sample[0] is not hazard.__class__ or last.sample[1] != last.read_settings(hazard):
                last = _Seen(sample_of(hazard), _settings_of(hazard.__class__), {}, None, {}, [])
            if last.zones != zones or last.course != course:
                last = memory[hazard.id] = self._look_again(last, zones, course)
                self._first.setdefault(hazard.id, last)
            parts += last.parts
        return tuple(parts)

    def _look_again(self, last: _Seen, zones: dict[str, list[Hex]], course: _Course) -> _Seen:
        now = _Seen(last.sample, last.read_settings, {}, course, last.sorts, [])
        for name, spots in zones.items():
            now.zones[name] = list(spots)
            if spots:
                if name not in now.sorts:
                    now.sorts[name] = self._sort(now.sample, name)
                now.parts.append(self._part(now.sorts[name], tuple(spots), course))
        return now
