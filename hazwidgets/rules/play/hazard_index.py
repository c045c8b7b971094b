"""The hazards that have started, found by what they do and by where they are."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress
from operator import attrgetter

from hazwidgets.rules.base.hexes import Hex, line_steps
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.world.state import State

Met = list[tuple[Hex, Hazard]]
_Laid = dict[Hex, list[Hazard]]
_id, _hooks, _precedence = attrgetter("id"), attrgetter("hooks"), attrgetter("precedence")


@lru_cache(maxsize=1024)
def _overriding(hooks: tuple[frozenset[str], ...], hook: str) -> list[bool]:
    return [hook in each for each in hooks]


class ByHook(dict[str, list[Hazard]]):
    """The hazards that override each method, in order of precedence, found on first need."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._ranked: tuple[list[Hazard], tuple[frozenset[str], ...]] | None = None

    def __missing__(self, hook: str) -> list[Hazard]:
        if self._ranked is None:
            started = sorted([each for each in self._state.hazards if not each.on_hold], key=_precedence)
            self._ranked = started, tuple(map(_hooks, started))
        started, hooks = self._ranked
        found = self[hook] = list(compress(started, _overriding(hooks, hook))) if started else []
        return found

    def note(self, hazard: Hazard) -> None:
        """A hazard has come or gone."""
        self._ranked = None
        for hook in hazard.hooks:
            self.pop(hook, None)


class ByHex:
    """The hazards in each hex. It catches up only when asked, so a move of many hexes is entered once."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.current: _Laid | None = None
        """None while it needs to `catch_up`. Hexes share their lists, so none is ever changed."""
        self.everywhere: list[Hazard] = []
        self._hooks_everywhere: frozenset[str] = frozenset()
        self._laid: _Laid | None = None
        self._moves: dict[int, tuple[Hazard, list[Hex], list[Hex]]] = {}
        self._between: dict[tuple[Hex, Hex, frozenset[str]], list[Met]] = {}

    def note(self, hazard: Hazard, left: list[Hex], entered: list[Hex]) -> None:
        """A hazard has come, moved or gone."""
        self.current, self._between = None, {}
        if hazard.everywhere:
            self._laid = None
        elif self._laid is not None and not hazard.on_hold:
            earlier = self._moves.get(id(hazard))
            self._moves[id(hazard)] = hazard, earlier[1] if earlier else left, entered

    def along(self, spots: Iterable[Hex], hooks: frozenset[str]) -> Met:
        """Each of some hexes with each hazard in it that overrides any of some methods."""
        laid = self.catch_up() if self.current is None else self.current
        if self.everywhere and not hooks.isdisjoint(self._hooks_everywhere):
            laid = _with_everywhere(laid, spots := list(spots), self.everywhere)
        found = []
        for at in spots:
            if at in laid:
                for each in laid[at]:
                    if not hooks.isdisjoint(each.hooks):
                        found.append((at, each))
        return found

    def between(self, origin: Hex, target: Hex, hooks: frozenset[str]) -> list[Met]:
        """The same for each line between two hexes. It is kept until a hazard comes, moves or goes."""
        if (found := self._between.get(key := (origin, target, hooks))) is None:
            found = self._between[key] = []
            laid, (column, row) = self.catch_up() if self.current is None else self.current, origin
            for steps in line_steps(origin, target):
                spots = []
                for across, down in steps:
                    if (at := (column + across, row + down)) in laid or self.everywhere:
                        spots.append(at)
                found.append(self.along(spots, hooks) if spots else [])
        return found

    def catch_up(self) -> _Laid:
        """The hazards as they now lie."""
        if (laid := self._laid) is None:
            started = [each for each in self._state.hazards if not each.on_hold]
            self.everywhere = [each for each in started if each.everywhere]
            self._hooks_everywhere = frozenset().union(*map(_hooks, self.everywhere))
            laid = self._laid = {}
            for hazard in started:
                _lay(laid, hazard, hazard.hexes)
        else:
            for hazard, left, entered in self._moves.values():
                for at in left:
                    if (there := laid.pop(at, None)) and (len(there) > 1 or there[0] is not hazard):
                        laid[at] = [other for other in there if other is not hazard]
                _lay(laid, hazard, entered)
        self._moves.clear()
        self.current = laid
        return laid


def _with_everywhere(laid: _Laid, spots: list[Hex], everywhere: list[Hazard]) -> _Laid:
    return {at: laid.get(at, []) + everywhere for at in spots}


def _lay(laid: _Laid, hazard: Hazard, spots: list[Hex]) -> None:
    added = dict.fromkeys(spots, [hazard])  # noqa: RUF024 (the list is meant to be shared)
    for at in filter(laid.get, spots):
        added[at] = sorted([*laid[at], hazard], key=_id)
    laid.update(added)
