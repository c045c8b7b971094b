"""An encounter's state in play: what is where, and what bears on a ship."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from hazwidgets.rules.base import hexes, seeds
from hazwidgets.rules.base.events import Phase
from hazwidgets.rules.base.hexes import Hex
from hazwidgets.rules.mechanics.condition import Condition, Moment
from hazwidgets.rules.mechanics.effects import Effect
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.mechanics.referee import Referee
from hazwidgets.rules.mechanics.table import Table
from hazwidgets.rules.play.hazard_index import ByHex, ByHook, Met
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.state import State

C = TypeVar("C", bound=Condition)


class Lookups(Referee):
    """The part of a `Battle` that changes nothing."""

    def __init__(self, state: State, table: Table | None = None) -> None:
        super().__init__(None, table)
        self.state = state
        self.moment: Moment | None = None
        self.acting: Hazard | None = None
        self.on_cue = False
        """Whether a beat is at work."""
        self.attached: list[Condition] = []
        """The conditions that this command has given or renewed."""
        self._dice = seeds.Stream(state.seed) if state.seed < seeds.FORECASTS else None
        self.reindex()
        self.next_command()

    def next_command(self) -> None:
        """Serve another command on the same state, with the dice that a fresh Battle would have."""
        self._seed = self.state.seed * 1_000_003 + self.state.step
        self._rng, self.attached = None, []
        if self._dice:
            self._dice.start(self.state.step)

    @property
    def round(self) -> int:
        """The round; 0 in prep."""
        return self.state.round

    def now(self) -> tuple[int, Phase]:
        return self.state.round, self.state.phase

    def hazards_with(self, hook: str) -> list[Hazard]:
        """The hazards that override a method, in order of precedence."""
        return self._by_hook[hook] if hook in self.hazard_hooks else []

    def triggers_with(self, hook: str) -> list[Any]:
        """The triggers of unfired beats that override a method."""
        if not self.state.beats:
            return []
        waiting = (beat.when for beat in self.state.beats if beat.fired_in is None)
        return [each for trigger in waiting for each in trigger.clauses() if hook in each.hooks]

    def hazards_at(self, at: Hex) -> list[Hazard]:
        """The hazards in a hex."""
        index = self._by_hex
        here = (index.catch_up() if index.current is None else index.current).get(at)
        return here + index.everywhere if here else index.everywhere

    def hazards_along(self, spots: Iterable[Hex], hooks: frozenset[str]) -> Met:
        """Each of some hexes with each hazard in it that overrides any of some methods."""
        return self._by_hex.along(spots, hooks)

    def hazards_between(self, origin: Hex, target: Hex, hooks: frozenset[str]) -> list[Met]:
        """The same for each line between two hexes."""
        return self._by_hex.between(origin, target, hooks)

    def has_hazard(self, number: int) -> bool:
        """Whether the hazard with that id is still there."""
        return number in self._present.values()

    def effects(self, ship: Ship, hook: str) -> Sequence[Effect]:
        """The ship's conditions and features that override a method and, if it is on the map, the hazards that do."""
        if hook not in ship.effect_hooks:
            return self._by_hook[hook] if hook in self.hazard_hooks and ship.position else ()
        found: list[Effect] = []
        for each in ship.effects if ship.features else ship.conditions:
            if hook in each.hooks and not each.dormant:
                found.append(each)
        if hook in self.hazard_hooks and ship.position:
            found += self._by_hook[hook]
        return found

    def has_reactions(self, ship: Ship, hook: str) -> bool:
        """Whether any of the ship's conditions, or any hazard, overrides a method."""
        return hook in ship.effect_hooks or (hook in self.hazard_hooks and bool(self._by_hook[hook]))

    def ships_in(self, hazard: Hazard) -> list[Ship]:
        """The ships inside a hazard."""
        return [ship for ship in self.state.ships if hazard.covers(ship.position) and ship.status != "destroyed"]

    def ships_near(self, at: Hex, radius: int) -> list[Ship]:
        """The ships within so many hexes."""
        return [ship for ship in self.state.afloat() if hexes.distance(at, ship.at) <= radius]

    def still_afloat(self, ships: Iterable[Ship]) -> Iterator[Ship]:
        """Each ship in turn, unless what befell an earlier one has destroyed it or taken it off the map."""
        return (ship for ship in list(ships) if ship.position is not None and ship.status != "destroyed")

    def condition(self, ship: Ship, kind: type[C]) -> C | None:
        """The ship's first condition of a kind."""
        if ship.conditions and (kind is Condition or kind.kind in ship.effect_hooks):
            for each in ship.conditions:
                if isinstance(each, kind):
                    return each
        return None

    def feature(self, ship: Ship, kind: type[C]) -> C | None:
        """The ship's first feature of a kind."""
        return next((each for each in ship.features if isinstance(each, kind)), None)

    def reindex(self) -> None:
        """Forget the look-ups after the list of hazards has changed."""
        self._by_hook, self._by_hex = ByHook(self.state), ByHex(self.state)
        self.hazard_hooks = frozenset[str]().union(*[each.hooks for each in self.state.hazards])
        """No hazard overrides any other method. Where a hook is much asked for, this saves asking."""
        self._present = {id(each): each.id for each in self.state.hazards}

    @property
    def mid_gunnery(self) -> bool:
        """Whether shots are being exchanged, whose consequences wait for the phase to end."""
        return self.state.phase == "gunnery" and self.moment not in ("round_end", "round_close")
