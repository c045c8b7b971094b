"""The crisis roller."""

from typing import Any

from hazwidgets.encounter import Encounter
from hazwidgets.rules.interior import crises
from hazwidgets.rules.interior.crisis_table import ROWS
from hazwidgets.widgets.panel import Panel
from hazwidgets.widgets.sheet import Gesture


class CrisisRoller(Panel):
    """Rolls on the crisis table: for the selected ship of an encounter, or with none for its own sake."""

    template = "crisis.html"

    def __init__(self, fight: Encounter | None = None) -> None:
        super().__init__(Encounter() if fight is None else fight)

    def context(self) -> dict[str, Any]:
        ship = self.desk.ship
        history = [each for each in reversed(self.state.crises) if each.ship in ("", ship and ship.name)]
        return {"ship": ship, "rows": ROWS, "history": history, "triggers": crises.triggers(ship) if ship else []}

    def do_roll(self, gesture: Gesture) -> None:
        ship = self.desk.ship
        self.journal.run("roll_crisis", ship=ship and ship.name, roll=gesture.form["roll"].strip() or None)

    def do_switch_on(self, gesture: Gesture) -> None:
        self.fight.edit(house_rules={"crisis_table": True})
