"""A sheet that is bound to an encounter."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from hazwidgets.encounter import Encounter
from hazwidgets.errors import RuleError
from hazwidgets.files import disk
from hazwidgets.files.saves import Saved
from hazwidgets.journal import Journal
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.state import State
from hazwidgets.widgets.desk.desk import Desk, desk_of
from hazwidgets.widgets.kit.answer import answering
from hazwidgets.widgets.kit.idle import Idle
from hazwidgets.widgets.kit.sheet import Gesture, Sheet, callback_complaint, complaint


class Panel(Sheet):
    """Redraws after every change, and shows what its own gestures ran into: an error, or a roll for the table."""

    css_class = "hw-panel"
    parts: ClassVar[tuple[type["Part"], ...]] = ()
    dialog = ""

    def __init__(self, fight: Encounter, *, in_app: bool = False, **kwargs: Any) -> None:
        self.fight, self.desk, self._idle = fight, desk_of(fight), Idle()
        self.in_app = in_app
        """The app has one place for the table's dice and its own Undo, so its panels leave them out."""
        self._parts = [kind(self) for kind in self.parts]
        self._shown = True
        self._outdated: set[str] = set()
        self._set_aside: tuple[str, str] | None = None
        """A dialog that made way for a question, and the ship that was selected."""
        super().__init__(_dom_classes=self.css_class.split(), **kwargs)
        self.desk.watch(self.refresh)

    @property
    def journal(self) -> Journal:
        """Its desk's."""
        return self.desk.journal

    @property
    def state(self) -> State:
        """The encounter as it stands."""
        return self.journal.state

    @property
    def selected(self) -> Ship:
        """The selected ship."""
        self.require_same("ship")
        if self.desk.ship is None:
            raise RuleError("Select a ship first.")
        return self.desk.ship

    def context(self) -> dict[str, Any]:
        return {name: value for part in self._parts for name, value in part.context().items()}

    def handlers(self) -> list[object]:
        return [self, *self._parts, *filter(None, [self.desk.door])]

    def subjects(self) -> dict[str, str]:
        return self.desk.subjects()

    def require_same(self, subject: str) -> None:
        """Refuse the present gesture if the page showed another ship, hazard, phase or question when it was made."""
        assert subject in self.subjects()
        if subject in self._outdated:
            raise RuleError(f"That was meant for the {subject} before this one, so nothing was done.")

    def take_action(self, name: str, /, **options: Any) -> None:
        """Have the selected ship take a crew action, with the computer if that is ticked. A plotted route stays."""
        route = self.desk.route
        self.fight.act(self.selected.name, name, computer=self.desk.aided, **options)
        self.desk.use_computer, self.desk.route = False, route

    def refresh(self) -> None:
        """Redraw, unless it is on a tab that is not showing."""
        if self._set_aside and not self.journal.pending:
            (dialog, ship), self._set_aside = self._set_aside, None
            if ship == self.desk.subjects()["ship"] and not self.dialog:
                self.dialog = dialog
        if self._shown:
            self.redraw()

    def show(self, shown: bool) -> None:
        """Start or stop following the encounter."""
        was, self._shown = self._shown, shown
        if not was:
            self.refresh()

    def close(self) -> None:
        if hasattr(self, "desk"):
            self._idle.stop()
            self.desk.unwatch(self.refresh)
            self.desk.actor = None if self.desk.actor is self else self.desk.actor
        super().close()

    def asks(self) -> bool:
        """Whether an open question is this panel's to put."""
        return not self.in_app and self.desk.actor is self

    def render(self, template: str, **variables: Any) -> str:
        desk = self.desk
        shared = {
            "state": self.state,
            "desk": desk,
            "journal": self.journal,
            "in_app": self.in_app,
            "dialog": self.dialog,
        }
        pending = self.journal.pending if self.asks() else None
        return super().render(template, **shared, error=desk.error * (desk.actor is self), pending=pending, **variables)

    @contextmanager
    def calling_back(self) -> Iterator[None]:
        """Show what a user's own callback raises, which under Voila would show nowhere."""
        try:
            yield
        except Exception as error:
            self.desk.actor, self.desk.error = self, callback_complaint(error)
            self.desk.redraw()

    def handle(self, name: str, gesture: Gesture) -> None:
        with self.calling_back(), self.desk.gesture(answering(self)):
            self.desk.actor, self.desk.error = self, ""
            before = self.subjects()
            self._outdated = {kind for kind, which in before.items() if gesture.drawn_for.get(kind, which) != which}
            try:
                super().handle(name, gesture)
            except Exception as error:
                self.desk.error = complaint(error, self.labels)
            self._outdated = set()
            if self.dialog and self.journal.pending and self.subjects()["question"] != before["question"]:
                self._set_aside, self.dialog = (self.dialog, before["ship"]), ""
            self.desk.changed()

    def become(self, saved: Saved) -> None:
        """Have the encounter become another."""
        self.dialog = ""
        self.desk.start_afresh(saved)

    def do_too_large(self, gesture: Gesture) -> None:
        disk.require_small(gesture.form["size"], gesture.form["limit"])

    def do_dismiss(self, gesture: Gesture) -> None:
        """Any gesture clears the error."""

    def do_dialog(self, gesture: Gesture) -> None:
        self.dialog = gesture.arg

    def do_close(self, gesture: Gesture) -> None:
        self.dialog = ""

    def do_tab(self, gesture: Gesture) -> None:
        self.desk.open_tab(gesture.arg)

    def do_select_ship(self, gesture: Gesture) -> None:
        self.desk.select_ship(int(gesture.arg))

    def do_undo(self, gesture: Gesture) -> None:
        self.fight.undo()

    def do_redo(self, gesture: Gesture) -> None:
        self.fight.redo()

    def do_next_phase(self, gesture: Gesture) -> None:
        self.require_same("phase")
        self.fight.next_phase()

    def do_answer(self, gesture: Gesture) -> None:
        self.require_same("question")
        if gesture.arg:
            self.fight.answer(gesture.arg)
        elif total := gesture.form.get("total", "").strip():
            if gesture.form["answer"].strip():
                raise RuleError("Type what the dice show or the total, and not both.")
            if not total.removeprefix("-").isdecimal():
                raise RuleError("Type the total as a whole number.")
            self.fight.answer(total=int(total))
        else:
            self.fight.answer(gesture.form["answer"])

    def do_roll_for_me(self, gesture: Gesture) -> None:
        self.require_same("question")
        self.fight.answer()

    def do_roll_the_rest(self, gesture: Gesture) -> None:
        self.require_same("question")
        self.journal.answer_rest()

    def do_cancel(self, gesture: Gesture) -> None:
        self.require_same("question")
        self.fight.cancel()

    def do_reroll(self, gesture: Gesture) -> None:
        self.fight.reroll()

    def do_correct(self, gesture: Gesture) -> None:
        self.fight.correct()

    def do_table_dice(self, gesture: Gesture) -> None:
        if (rollers := gesture.form["table_dice"]) != "some":
            self.fight.table_dice = rollers

    def do_set_dice(self, gesture: Gesture) -> None:
        real, ship_id, crew_id = map(int, gesture.arg.split())
        if ship := self.state.ship_by_id(ship_id):
            crew = next((each.name for each in ship.crew if each.id == crew_id), None)
            self.fight.set_dice(ship.name, crew, real=bool(real))

    def do_phones(self, gesture: Gesture) -> None:
        self.desk.open_door().look_around()
        self.dialog = "phones"

    def do_open_seats(self, gesture: Gesture) -> None:
        door = self.desk.open_door()
        door.open(self.fight, gesture.form.get("host") or next(iter(door.addresses)))

    def do_close_seats(self, gesture: Gesture) -> None:
        self.desk.open_door().close()
        self.dialog = ""

    def do_point_screen(self, gesture: Gesture) -> None:
        self.desk.points_screen = not self.desk.points_screen

    def do_end_replay(self, gesture: Gesture) -> None:
        self.desk.replay = None


class Part:
    """One job of a panel that has several. It adds variables to the panel's template, and `do_` methods."""

    def __init__(self, panel: Panel) -> None:
        self.panel, self.fight = panel, panel.fight

    @property
    def desk(self) -> Desk:
        """Its panel's."""
        return self.panel.desk

    @property
    def journal(self) -> Journal:
        """Its desk's."""
        return self.desk.journal

    @property
    def state(self) -> State:
        """The encounter as it stands."""
        return self.journal.state

    def context(self) -> dict[str, Any]:
        """Its variables."""
        return {}
