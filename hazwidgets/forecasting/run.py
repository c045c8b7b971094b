"""One fight, played out by autopilots with no snapshots and no log."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, Self

from hazwidgets.autopilot import errands
from hazwidgets.autopilot.autopilot import Autopilot
from hazwidgets.autopilot.controls import Controls, Given
from hazwidgets.autopilot.errands import Errand, Skill
from hazwidgets.autopilot.navigator import Navigator
from hazwidgets.forecasting import cues
from hazwidgets.rules.base import seeds
from hazwidgets.rules.base.hexes import Hex
from hazwidgets.rules.base.names import unnumbered
from hazwidgets.rules.commands.command import conclude
from hazwidgets.rules.harm.damage import Hit
from hazwidgets.rules.harm.movement import Move
from hazwidgets.rules.mechanics.beat import Consequence, Trigger
from hazwidgets.rules.mechanics.condition import Condition
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.play import timetable
from hazwidgets.rules.play.battle import Unlogged
from hazwidgets.rules.systems.craft import can_fight
from hazwidgets.rules.world.copying import Copier, copier
from hazwidgets.rules.world.ships.record import SIDES, Side
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.state import State, Tactic

Ending = Literal["won", "lost", "drawn", "unfinished"]
ENEMY_FIRE, CRISES, BEATS = "Enemy fire", "Crises", "Beats"
_RUNNING = ("cross", "flee")
_NEXT_PHASE: Given = [("next_phase", {})]


@lru_cache(maxsize=4)
def _copier(snapshot: str, kinds: object, lean: bool) -> Copier:
    """`kinds` is in the key because a rerun cell gives the same JSON another class."""
    return copier(State.model_validate_json(snapshot), lean)


@dataclass(frozen=True, slots=True)
class Terms:
    """What is played: a state's JSON, each side's tactic, the most rounds, and the seed of the whole forecast."""

    snapshot: str
    tactics: Tactic
    enemy_tactics: Tactic
    rounds: int
    seed: int
    skill: Skill = "competent"
    """How well the party's ships are played."""

    def start(self, index: int, lean: bool = False) -> State:
        """The state from which one run starts, with dice of its own."""
        kinds = tuple(tuple(base.registry.values()) for base in (Hazard, Condition, Trigger, Consequence))
        state: State = _copier(self.snapshot, kinds, lean)()
        state.seed, state.table_dice = seeds.for_forecast(self.seed * 1_000_003 + index), "nobody"
        return state


def _usual_tactics(party: Tactic, enemy: Tactic) -> dict[Side, Tactic]:
    return {side: "hold" if side == "neutral" else errands.usual_tactic(side, party, enemy) for side in SIDES}


@lru_cache(maxsize=4)
def _standing_errands(terms: Terms) -> dict[Side, Errand]:
    """The errand of every ship of a side that is not running, while there are no orders and no beats."""
    usual = _usual_tactics(terms.tactics, terms.enemy_tactics)
    return {
        side: Errand(tactic, skill=terms.skill) if side == "party" else Errand(tactic)
        for side, tactic in usual.items()
        if tactic not in _RUNNING
    }


class _Counted(Unlogged):
    """Counts the damage that the party takes, and notes where it goes."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.by_source: dict[str, int] = defaultdict(int)
        self.by_hex: dict[Hex, int] = defaultdict(int)
        self.flown: list[Hex] = []

    def moved(self, ship: Ship, move: Move) -> None:
        if ship.side == "party":
            self.flown += move.whole or [move.start] * (move.cause == "flown")

    def landed(self, ship: Ship, hit: Hit) -> None:
        if ship.side == "party" and (points := hit.absorbed + hit.ablative_lost + hit.hull_lost):
            self.by_source[ENEMY_FIRE if hit.attacker else self._cause_of(hit)] += points
            if ship.position:
                self.by_hex[ship.position] += points

    def _cause_of(self, hit: Hit) -> str:
        if hit.cause == "crisis":
            return CRISES
        return unnumbered(self.acting.label if self.acting else BEATS if self.on_cue else hit.source.capitalize())


class Run:
    """A fight, which has an `ending` once it is played. A step is one ship's part in a phase, or the end of the phase.

    The commands of each step are added to `record`.
    """

    ending: Ending

    def __init__(self, terms: Terms, index: int, navigator: Navigator, record: list[Given] | None = None) -> None:
        self.terms, self.state = terms, terms.start(index, lean=True)
        self.battle, self._navigator, self._record = _Counted(self.state), navigator, record
        self._controls = Controls(self.battle, None if record is None else [])
        self._craft = [ship for ship in self.state.ships if ship.berth]
        self._through: dict[int, str] = {}
        """The ships that have crossed or fled, by id, and which of the two."""
        self._usual = _usual_tactics(terms.tactics, terms.enemy_tactics)
        self._standing = {} if self.state.orders or self.state.beats else _standing_errands(terms)
        self._had_enemy = bool(self._fighting("enemy"))
        self._results = {beat.result for beat in self.state.beats if beat.result}
        self._first_round = max(1, self.state.round)

    def played(self) -> Self:
        """Itself, at its ending."""
        play_abreast([self])
        return self

    @property
    def rounds(self) -> int:
        """How many rounds it took."""
        played = self.state.round - self._first_round + (self.state.phase != "engineering")
        return min(self.terms.rounds, max(played, self.state.result is not None))

    def _end_step(self, given: Given | None) -> None:
        conclude(self.battle)
        self.battle.next_command()
        if given and self._record is not None:
            self._record.append(given)

    def _end_part(self) -> None:
        """A ship that has done nothing has taken no step."""
        controls = self._controls
        if controls.were_used:
            self._end_step(controls.given)
            controls.were_used, controls.given = False, None if self._record is None else []

    def _stages(self) -> Iterator[bool]:
        """Play it, with a pause after each phase's parts and after the phase's end."""
        state, autopilot = self.state, Autopilot(self._controls, self._navigator)
        while (ending := self._ending()) is None:
            ships = state.ships if state.phase == "engineering" else state.in_helm_order()
            for ship in self._launching(autopilot) if self._craft and state.phase == "helm" else ships:
                if (ship.status == "active" or self._through) and state.result is None and self._is_played(ship):
                    self._take_turn(autopilot, ship)
            yield True
            if state.result is None:
                timetable.next_phase(self.battle)
                self._end_step(_NEXT_PHASE)
            yield True
        self.ending = ending

    def _launching(self, autopilot: Autopilot) -> list[Ship]:
        """Launch craft before the first moves, and give the helm order. Any still aboard, such as drones, are last."""
        state = self.state
        for ship in state.ships:
            if state.result is None and self._is_played(ship):
                autopilot.launch(ship, self._errand(ship, self._usual[ship.side]))
                self._end_part()
        aboard = {ship.id: ship for ship in self._craft if ship.berth}
        return [*(ship for ship in state.in_helm_order() if ship.id not in aboard), *aboard.values()]

    def _is_played(self, ship: Ship) -> bool:
        return ship.side != "neutral" or self.state.orders_of(ship) is not None

    def _errand(self, ship: Ship, usual: Tactic) -> Errand:
        errand, skill = errands.errand(self.battle, ship, usual), self.terms.skill
        return replace(errand, skill=skill) if ship.side == "party" and skill != errand.skill else errand

    def _task(self, ship: Ship) -> str:
        orders = self.state.orders_of(ship) if self.state.orders else None
        return orders.task if orders else self._usual[ship.side]

    def _take_turn(self, autopilot: Autopilot, ship: Ship) -> None:
        if errand := self._standing.get(ship.side):
            autopilot.play(ship, errand)
            self._end_part()
            return
        through = self._through
        if ship.status != "active" and ship.id not in through:
            return
        task, was_here = self._task(ship), ship.position is not None
        if was_here and through and through.get(ship.id, task) != task:
            del through[ship.id]
        autopilot.play(ship, self._errand(ship, "hold" if ship.id in through else self._usual[ship.side]))
        self._end_part()
        if task in _RUNNING and self.state.phase == "helm" and was_here and self._is_through(ship, task):
            through[ship.id] = task

    def _is_through(self, ship: Ship, task: str) -> bool:
        if task == "cross":
            return ship.status == "active" and ship.position in errands.far_edge(self.state, ship)
        return ship.status == "active" and not ship.in_play

    def _rides(self, ship: Ship) -> bool:
        """A ship on the run keeps its craft aboard."""
        carrier = self.state.ship_by_id(ship.carrier) if ship.berth else None
        return carrier is not None and self._task(carrier) in _RUNNING

    def _fighting(self, side: Side) -> list[Ship]:
        """Those of a side that are in the fight, or may yet come into it."""
        state = self.state
        ships = [ship for ship in state.ships if ship.side == side and can_fight(state, ship) and not self._rides(ship)]
        left = [ship for ship in ships if ship.id not in self._through] if state.beats else []
        if left and all(ship.on_hold or ship.berth for ship in left):
            stranded = cues.still_to_come(self.battle)[1]
            return [ship for ship in ships if ship.name not in stranded]
        return ships

    def _is_afloat(self, side: Side) -> bool:
        """Whether a side has a ship fighting on the map, which is quicker to see than who all is `_fighting`."""
        for ship in self.state.ships:  # noqa: SIM110 (this is much asked)
            if ship.side == side and ship.position and ship.is_fighting:
                return True
        return False

    def _ending(self) -> Ending | None:
        """Only a result or getting through ends a fight within a round, since a doomed ship still fires."""
        state, through = self.state, self._through
        if state.result:
            return state.result
        if state.phase != "engineering" and not through:
            return None
        out_of_time = state.round - self._first_round >= self.terms.rounds
        if not (through or out_of_time) and self._had_enemy and self._is_afloat("party") and self._is_afloat("enemy"):
            return None
        fighting, by_beat = self._fighting("party"), "won" in self._results
        if through and not by_beat:
            fighting = [ship for ship in fighting if ship.id not in through]
            if not fighting and any(ship.side == "party" and ship.id in through for ship in state.ships):
                return "won"
        if state.phase != "engineering":
            return None
        enemies = self._fighting("enemy")
        self._had_enemy = self._had_enemy or bool(enemies)
        beaten = self._had_enemy and through.keys() >= {each.id for each in enemies}
        if fighting and not beaten and not out_of_time:
            return None
        party = fighting or [ship for ship in state.ships if ship.side == "party"]
        fights = not by_beat and any(self._task(ship) not in _RUNNING for ship in party if not ship.berth)
        if not fighting:
            return "drawn" if beaten and fights and not self._results else "lost"
        if fights and (beaten or not self._had_enemy):
            return "won"
        return "unfinished" if out_of_time else None


def play_abreast(runs: Iterable[Run]) -> None:
    """Play several a stage at a time. A processor runs the same code faster when it has only just run it."""
    going = [run._stages() for run in runs]
    while going:
        going = [stages for stages in going if next(stages, False)]
