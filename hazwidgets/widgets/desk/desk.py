"""What an encounter's widgets share and never save: selection, tool, route and viewport."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from copy import copy
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Literal
from weakref import WeakKeyDictionary

from hazwidgets.encounter import Encounter, journal_of
from hazwidgets.files.saves import Saved
from hazwidgets.journal import Journal
from hazwidgets.picture import planning
from hazwidgets.picture.motion import Happening
from hazwidgets.picture.player_view import PlayerView, player_view, public_lines
from hazwidgets.picture.viewport import Viewport
from hazwidgets.rules.aboard.checks import Attempt
from hazwidgets.rules.actions import taking
from hazwidgets.rules.base.hexes import Hex
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.widgets.desk.replay import Replay
from hazwidgets.widgets.kit.forms import Mistyped

if TYPE_CHECKING:
    from hazwidgets.forecasting.outlook import Outlook
    from hazwidgets.widgets.desk.broadcast import Broadcast
    from hazwidgets.widgets.desk.door import Door

Tool = Literal["select", "paint", "erase", "ship", "marker", "pick"]


@dataclass(slots=True)
class Picking:
    """Hexes that a panel has asked for. `about` is the panel's own note, and `changed` is given each new list."""

    about: object
    hexes: list[Hex]
    changed: Callable[[list[Hex]], object]


class Desk:
    """Widgets watch this, and it watches the encounter, so that one gesture is one redraw."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.ship_id: int | None = None
        self._group: tuple[int, ...] = ()
        self.hazard_id: int | None = None
        self.hex: Hex | None = None
        """The one last clicked."""
        self.target: Hex | None = None
        self.route = ""
        self.mines: tuple[object, list[Hex]] = None, []
        """The route for which hexes have been picked to lay mines in, and those hexes."""
        self.tool: Tool = "select"
        self.brush: Hazard | None = None
        self.mistyped: Mistyped | None = None
        """A hazard's settings that were refused. A brush does not paint until they are put right."""
        self._picking: Picking | None = None
        self.use_computer = False
        self.viewport = Viewport()
        self.points_screen = False
        """Whether the players' screen shows what the GM's map does, and has stopped framing the action."""
        self.heat: Mapping[Hex, float] = {}
        self.heat_means = ""
        self.replay: Replay | None = None
        self.tab = ""
        self.openings = 0
        """How many times another encounter has been turned to."""
        self.broadcast: Broadcast | None = None
        """Only a served page has one, since only a server can open a second window."""
        self.door: Door | None = None
        self.own_point = journal.point
        """Where play stood after the last step that was not a player's. What the GM has begun lasts until the next."""
        self.player_is_asked = False
        """Whether a player's step raised the open question, which then takes neither the GM's focus nor a key."""
        self.on_forecast: Callable[[Outlook], None] | None = None
        """Given each finished forecast of the encounter as it stands."""
        self.actor: object = None
        """The panel last used, which is the one to show an error or a question."""
        self.error = ""
        self.happening = self.public_happening = Happening()
        """The latest step that has motion to show, for the GM and for the players."""
        self._step = journal.state.step
        self._seen: tuple[object, object, PlayerView] | None = None
        self._watchers: list[Callable[[], None]] = []
        self._listeners: list[Callable[[], None]] = []
        self._holding, self._stale = False, False
        self._point, self._time = journal.point, (journal.state.round, journal.state.phase)
        self._before = journal.state
        self._moved: set[int] = set()
        self._pending, self._questions = journal.pending, 0
        self._follow_play(new_phase=True)
        journal.observe(self._on_commit)
        journal.seats_opening.observe(self._on_seats)
        self._follow_seats()

    def open_door(self) -> "Door":
        """Its side of the crew's seats, which is imported on first use."""
        if self.door is None:
            from hazwidgets.widgets.desk.door import Door

            self.door = Door(self)
        return self.door

    def _on_seats(self) -> None:
        self._follow_seats()
        self.changed()

    def _follow_seats(self) -> None:
        if self.door or self.journal.seats:
            self.open_door().follow()

    @property
    def ship(self) -> Ship | None:
        """The selected ship."""
        return self.journal.state.ship_by_id(self.ship_id)

    @property
    def group(self) -> list[Ship]:
        """The ships that are selected together: none, or two or more, of which `ship` is the first."""
        ships = [ship for each in self._group if (ship := self.journal.state.ship_by_id(each))]
        return ships if len(ships) > 1 else []

    @property
    def berths(self) -> list[tuple[Ship, Hex]]:
        """Each selected ship that is drawn on the map, and where."""
        ships = self.group or ([self.ship] if self.ship else [])
        return [(ship, berth) for ship in ships if (berth := ship.position or ship.entry)]

    @property
    def hazard(self) -> Hazard | None:
        """The selected hazard."""
        return self.journal.state.hazard_by_id(self.hazard_id)

    @property
    def player_view(self) -> PlayerView:
        """What the players know, worked out once for each step."""
        journal = self.journal
        if not (self._seen and self._seen[0] is journal.point and self._seen[1] is journal.pending):
            view = player_view(journal.state, journal.newest_first(), journal.pending)
            self._seen = journal.point, journal.pending, view
        return self._seen[2]

    @property
    def picking(self) -> Picking | None:
        """What the map is being used to pick, if anything."""
        return self._picking if self.tool == "pick" else None

    def pick(self, picking: Picking) -> None:
        """Have clicks on the map pick hexes. Asked again for the same thing, stop."""
        stops = self.picking is not None and self.picking.about == picking.about
        self._picking, self.tool = (None, "select") if stops else (picking, "pick")

    @property
    def computer_is_free(self) -> bool:
        """Whether the selected ship's computer could help with a check."""
        ship = self.ship
        if ship is None or not ship.computer_bonus:
            return False
        return not taking.hindrance(self.journal.battle, Attempt(ship, None, "", computer=True))

    @property
    def aided(self) -> bool:
        """Whether the next check has the computer's help."""
        return self.use_computer and self.computer_is_free

    def subjects(self) -> dict[str, str]:
        """What a control may act on without naming it. Each value changes when its subject becomes another."""
        state = self.journal.state
        now = {
            "ship": self.ship_id,
            "selection": self._group,
            "hazard": self.hazard_id,
            "phase": (state.round, state.phase),
            "question": self._questions,
        }
        return {kind: f"{self.openings} {which}" for kind, which in now.items()}

    def select_ship(self, ship_id: int | None) -> None:
        """Turn to a ship, and drop what was being planned for another."""
        self.ship_id, self.target, self.route, self.tool = ship_id, None, "", "select"
        self._group = ()

    def select_ships(self, ship_ids: Iterable[int]) -> None:
        """Turn to several ships at once."""
        group = tuple(dict.fromkeys(ship_ids))
        self.select_ship(group[0] if group else self.ship_id)
        self._group = group

    def select_hazard(self, hazard_id: int | None) -> None:
        """Turn to a hazard on the map."""
        self.hazard_id, self.brush, self.tool = hazard_id, None, "select"

    def open_tab(self, tab: str) -> None:
        """Go to one of the app's tabs, and put down any brush."""
        if tab != self.tab:
            self.tab, self.heat, self.replay = tab, {}, None
            self.select_hazard(None)

    def start_afresh(self, saved: Saved) -> None:
        """Turn to another encounter, as one undoable step."""
        self.select_ship(None)
        self.select_hazard(None)
        self.viewport, self.hex = Viewport(), None
        self.openings += 1
        self.journal.replace(saved)
        self.open_tab("Prepare" if saved.state.phase == "prep" else "Play")

    def watch(self, watcher: Callable[[], None], first: bool = False) -> None:
        """Call `watcher` after each change."""
        self._watchers.insert(0 if first else len(self._watchers), watcher)

    def unwatch(self, watcher: Callable[[], None]) -> None:
        """Stop calling it."""
        self._watchers = [each for each in self._watchers if each != watcher]

    def listen(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Call `listener`, which runs users' code, once every watcher has redrawn. Returns what stops that."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def redraw(self) -> None:
        """Bring the widgets up to date, and run none of users' code."""
        for watcher in list(self._watchers):
            watcher()

    def changed(self, answering: AbstractContextManager[None] | None = None) -> None:
        """Tell the widgets, now or when the present gesture ends."""
        self._stale = True
        if not self._holding:
            self._stale = False
            with answering or nullcontext():
                self.redraw()
            with ExitStack() as calls:  # one that raises stops no other
                for listener in reversed(self._listeners):
                    calls.callback(listener)

    @contextmanager
    def gesture(self, answering: AbstractContextManager[None] | None = None) -> Iterator[None]:
        """Hold the redraw, and any player's tap, until the block ends. `answering` goes round that redraw."""
        with self.journal.lock, self.journal.batch():
            outer, self._holding = self._holding, True
            try:
                yield
            finally:
                self._holding = outer
                if self._stale:
                    self.changed(answering)

    def ahead(self) -> "Desk | None":
        """A copy, only to be read, as it will be once the phase has ended, if that can be foreseen."""
        if (journal := self.journal.foresee("next_phase")) is None:
            return None
        desk = copy(self)
        desk.journal = journal
        desk._follow_step()
        return desk

    def _on_commit(self) -> None:
        self._follow_step()
        self._follow_seats()
        self.changed()

    def _follow_step(self) -> None:
        state, by_player = self.journal.state, self.journal.by_seat
        if not by_player:
            self.actor, self.error = self.actor if self._holding else None, ""
        if self.journal.pending is not self._pending:
            self.player_is_asked = by_player and self.journal.pending is not None
            self._pending, self._questions = self.journal.pending, self._questions + 1
        if self.journal.point is not self._point:
            self._note_happening()
            new_phase = (state.round, state.phase) != self._time
            self._point, self._time, self.heat = self.journal.point, (state.round, state.phase), {}
            self.hex = self.hex if self.hex and state.contains(self.hex) else None
            if by_player and self.ship and not new_phase:
                self._stay_put()
            else:
                self.own_point, self.route, self.replay = self._point, "", None
                self._follow_play(new_phase)
            self._before = state

    def _stay_put(self) -> None:
        """After a player's step the GM keeps the selection, and the route unless its ship is no longer where it was."""
        self._moved = {ship.id for ship in self.journal.state.ships if ship.turn.moved}
        before, ship = self._before.ship_by_id(self.ship_id), self.ship
        if len({each and (each.position, each.facing, each.turn.moved) for each in (before, ship)}) > 1:
            self.route = ""

    def _note_happening(self) -> None:
        """Only steps forward count: not an undo, nor turning to another encounter."""
        point, step = self.journal.point, self.journal.state.step
        taken, self._step = step - self._step if point.story is self._point.story else 0, step
        pages = list(islice(point.page.back(), max(0, taken)))
        events = [event for page in reversed(pages) for event in page.events]
        self.happening = self.happening.then(events)
        self.public_happening = self.public_happening.then(public_lines(events))

    @staticmethod
    def _is_done(ship: Ship, just_moved: set[int]) -> bool:
        return ship.id in just_moved and not any(each.prompts for each in ship.conditions)

    def _follow_play(self, new_phase: bool) -> None:
        """Select whoever is next: at each new phase, and in helm when the selected ship has just moved."""
        state, battle = self.journal.state, self.journal.battle
        moved = {ship.id for ship in state.ships if ship.turn.moved}
        just_moved, taken_back, self._moved = moved - self._moved, self._moved - moved, moved
        if state.phase == "helm" and len(taken_back) == 1 and not new_phase:
            self.select_ship(*taken_back)
        elif new_phase or self.ship is None or (state.phase == "helm" and self._is_done(self.ship, just_moved)):
            waiting = planning.yet_to_move(battle)
            party = [ship for ship in state.ships if ship.side == "party"]
            if following := next(iter(waiting or ([] if just_moved and not new_phase else party + state.ships)), None):
                tool = self.tool if self.tool != "ship" and not new_phase else "select"
                self.select_ship(following.id)
                self.tool = tool
        if self.tool == "ship" and self.ship is None:
            self.tool = "select"


_DESKS: WeakKeyDictionary[Encounter, Desk] = WeakKeyDictionary()


def desk_of(fight: Encounter) -> Desk:
    """The desk that an encounter's widgets share."""
    if not isinstance(fight, Encounter):
        raise TypeError(f"A widget takes an Encounter, not {type(fight).__name__}.")
    if fight not in _DESKS:
        _DESKS[fight] = Desk(journal_of(fight))
    return _DESKS[fight]
