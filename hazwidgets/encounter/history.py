"""Reading an encounter, undoing, and answering for the table's dice."""

from collections.abc import Callable, Sequence

from hazwidgets.encounter.records import Record, record
from hazwidgets.errors import BadValue
from hazwidgets.journal import Journal, Outcome
from hazwidgets.rules.base.events import Event, Phase
from hazwidgets.rules.mechanics.hazard import Hazard, read_hazard
from hazwidgets.rules.mechanics.roll_table import RollTable
from hazwidgets.rules.mechanics.table import TOTAL, Question, TableDice
from hazwidgets.rules.world.house_rules import HouseRules
from hazwidgets.rules.world.ships.ship import Ship, ShipSnapshot
from hazwidgets.rules.world.state import Marker, Missile, Tactic


class History:
    """Whatever is read from here is a copy: only commands change an encounter."""

    _journal: Journal

    @property
    def title(self) -> str:
        """Its name."""
        return self._journal.state.title

    @property
    def briefing(self) -> str:
        """The GM's notes on it."""
        return self._journal.state.briefing

    @property
    def columns(self) -> int:
        """The map's width in hexes."""
        return self._journal.state.columns

    @property
    def rows(self) -> int:
        """The map's height in hexes."""
        return self._journal.state.rows

    @property
    def round(self) -> int:
        """The round; 0 in prep."""
        return self._journal.state.round

    @property
    def phase(self) -> Phase:
        """The phase: "prep", "engineering", "helm" or "gunnery"."""
        return self._journal.state.phase

    @property
    def party_tier(self) -> float:
        """The tier that hazards scale to: as set, or the party's highest."""
        return self._journal.state.tier

    @property
    def party_tactic(self) -> Tactic:
        """What a forecast and auto-play take the party to be doing."""
        return self._journal.state.party_tactic

    @property
    def crisis_table(self) -> RollTable | None:
        """A copy of the GM's own crisis table, if there is one."""
        table = self._journal.state.crisis_table
        return table and table.model_copy(deep=True)

    @property
    def seed(self) -> int:
        """What its dice follow from."""
        return self._journal.state.seed

    @property
    def house_rules(self) -> HouseRules:
        """The optional rules in force."""
        return self._journal.state.house_rules.model_copy()

    @property
    def log(self) -> list[Event]:
        """Everything that has happened, oldest first."""
        return self._journal.log()

    def records(self) -> list[Record]:
        """The log, secrets included, as a flat dict for each event, which pandas or polars takes as it is.

        `ship` is the one acted on, or else the one acting. A fact that an event lacks is "" or NaN.
        """
        return [record(event) for event in self._journal.log()]

    def ship(self, name: str) -> Ship:
        """A read-only snapshot of a ship. Its `carries` are the craft that are aboard now."""
        state = self._journal.state
        return ShipSnapshot.model_validate(state.packed(state.ship(name)).model_dump())

    @property
    def ships(self) -> list[Ship]:
        """A snapshot of each ship."""
        return [self.ship(ship.name) for ship in self._journal.state.ships]

    def hazard(self, name: str) -> Hazard:
        """A copy of a hazard. Its name is its kind's title unless it was given one, numbered if taken."""
        return read_hazard(self._journal.state.hazard(name))

    @property
    def hazards(self) -> list[Hazard]:
        """A copy of each hazard."""
        return [read_hazard(hazard) for hazard in self._journal.state.hazards]

    @property
    def missiles(self) -> list[Missile]:
        """A copy of each projectile in flight."""
        return [missile.model_copy(deep=True) for missile in self._journal.state.missiles]

    @property
    def markers(self) -> list[Marker]:
        """A copy of each marker."""
        return [marker.model_copy() for marker in self._journal.state.markers]

    def undo(self) -> None:
        """Take back the last command, dice included: doing it again rolls the same."""
        self._journal.undo()

    def redo(self) -> None:
        """Bring back the command last undone."""
        self._journal.redo()

    def reroll(self, *, by_hand: bool = False) -> Outcome:
        """Do the last command again with fresh dice. With `by_hand`, each of its rolls is asked for."""
        return self._journal.reroll(by_hand)

    def correct(self) -> Outcome:
        """Put right a mistyped roll of the last command. Every roll that is not answered anew stands.

        It asks for the rolls that the table made, or for all of them if it made none. `answer()` keeps one as it was.
        """
        return self._journal.correct()

    @property
    def table_dice(self) -> TableDice:
        """Who rolls real dice: "nobody", "party" or "everybody". Setting it undoes every `set_dice`."""
        return self._journal.state.table_dice

    @table_dice.setter
    def table_dice(self, rollers: str) -> None:
        self._journal.run("edit", changes={"table_dice": rollers})

    def set_dice(self, ship: str, crew: str | None = None, *, real: bool = True) -> Outcome:
        """Have a whole ship, or one of its crew, roll real dice or not, whatever `table_dice` says."""
        return self._journal.run("set_dice", ship=ship, crew=crew, real=real)

    def has_real_dice(self, ship: str, crew: str | None = None) -> bool:
        """Whether play waits for a ship's rolls, or for those of one of its crew."""
        found = self._journal.state.ship(ship)
        return self._journal.state.has_real_dice(found, found.member(crew).name if crew else "")

    @property
    def question(self) -> Question | None:
        """The roll or choice that play is waiting for."""
        pending = self._journal.pending
        return pending.question.model_copy(deep=True) if pending else None

    def answer(self, answer: int | str | Sequence[int] | None = None, *, total: int | None = None) -> Outcome:
        """Give what the dice show before modifiers, each face, "pass" or "fail", or a choice. None rolls for you.

        Or give the `total`, with every modifier added. A natural 20 is then asked after only where it could matter.
        """
        if answer is not None and total is not None:
            raise BadValue("Give what the dice show or the total, and not both.")
        return self._journal.answer(answer if total is None else f"{total}{TOTAL}")

    def cancel(self) -> None:
        """Drop the open question, and the command that asked it."""
        self._journal.cancel()

    def observe(self, observer: Callable[[], None]) -> Callable[[], None]:
        """Call `observer` after every change. Returns the function that stops it."""
        return self._journal.observe(observer)
