"""The crisis roller."""

from typing import Any

from hazwidgets.files.roll_tables import parse_table
from hazwidgets.rules.aboard.interior.faults import Fault
from hazwidgets.rules.actions import menu
from hazwidgets.rules.harm import crises
from hazwidgets.rules.world.crisis_table import ROWS
from hazwidgets.widgets.desk.ahead import DrawnAhead
from hazwidgets.widgets.kit.sheet import Gesture


class CrisisSheet(DrawnAhead):
    """Rolls on the crisis table, or the GM's own: for an encounter's selected ship, or with none for its own sake."""

    template = "crisis.html"

    def context(self) -> dict[str, Any]:
        ship, battle, own = self.desk.ship, self.journal.battle, self.state.crisis_table
        faults = [each for each in ship.conditions if isinstance(each, Fault)] if ship else []
        history = [each for each in reversed(self.state.crises) if each.ship in ("", ship and ship.name)]
        return {
            "ship": ship,
            "own": own,
            "rows": own.rows if own else ROWS,
            "history": history,
            "fresh": 0 if history and ship and crises.is_over(history[0], ship) else 1,
            "triggers": crises.triggers(ship) if ship else [],
            "open": [
                (
                    each,
                    each.clock(battle),
                    [
                        menu.offer(battle, ship, action, computer=self.desk.aided)
                        for action in each.offers(battle, ship)
                        if not action.options
                    ],
                )
                for each in faults
                if ship
            ],
        }

    def roll(self, typed: int | str | None) -> None:
        """Give the selected ship a crisis, or with no ship just look one up."""
        self.journal.run("roll_crisis", ship=self.desk.ship and self.desk.ship.name, roll=typed)

    def do_roll(self, gesture: Gesture) -> None:
        self.require_same("ship")
        self.roll(gesture.form["roll"].strip() or None)

    def do_act(self, gesture: Gesture) -> None:
        self.take_action(gesture.arg)

    def do_switch_on(self, gesture: Gesture) -> None:
        self.fight.edit(house_rules={"crisis_table": True})

    def do_use_table(self, gesture: Gesture) -> None:
        text = gesture.uploaded_text() if "size" in gesture.form else gesture.form["text"]
        self.fight.edit(crisis_table=parse_table(text))
        self.dialog = "table" if self.desk.ship else ""

    def do_usual_table(self, gesture: Gesture) -> None:
        self.fight.edit(crisis_table=None)
