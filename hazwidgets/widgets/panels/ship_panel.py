"""The ship panel."""

from dataclasses import replace
from typing import Any

from hazwidgets.encounter import Encounter
from hazwidgets.picture.tokens import ring_of
from hazwidgets.rules.base.tiers import tier_dc
from hazwidgets.rules.harm.criticals import part_name
from hazwidgets.rules.mechanics.condition import Condition
from hazwidgets.rules.systems import drift
from hazwidgets.rules.world.ships.abilities import choosing
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.ships.systems import SEVERITIES, SYSTEMS
from hazwidgets.widgets.desk.ahead import DrawnAhead
from hazwidgets.widgets.kit import forms
from hazwidgets.widgets.kit.forms import Control
from hazwidgets.widgets.kit.sheet import Gesture
from hazwidgets.widgets.panels.deck_panel import DeckPart
from hazwidgets.widgets.panels.ship_list import ShipList

_MOST_TICKS = 20


def _with_rooms(control: Control, ship: Ship) -> Control:
    """A condition's room is chosen from the ship's."""
    rooms = tuple(room.name for room in ship.deck.standing)
    return (
        replace(control, widget="select", choices=rooms, value=rooms[0])
        if control.name == "room" and rooms
        else control
    )


class ShipSheet(DrawnAhead, ShipList):
    """The ships, and the selected one's shields, hull, systems, conditions and deck, with damage and repair."""

    template, css_class = "ship_panel.html", "hw-panel hw-ships"
    parts = (*ShipList.parts, DeckPart)

    def __init__(self, fight: Encounter, **kwargs: Any) -> None:
        self._condition = "modifier"
        super().__init__(fight, **kwargs)

    def context(self) -> dict[str, Any]:
        ship, context = self.desk.ship, super().context()
        if ship is None:
            return context
        kinds = {kind: cls for kind, cls in Condition.registry.items() if cls.by_hand}
        kind = kinds[self._condition]
        controls = forms.controls(kind, vars(kind()), kind.settings()) if self.dialog == "condition" else []
        marks = range(ship.max_hull - ship.critical_threshold, 0, -ship.critical_threshold)
        return {
            **context,
            "battle": self.journal.battle,
            "usual_dc": tier_dc(10, ship.check_tier),
            "drift": drift.standing(self.journal.battle, ship),
            "part_name": part_name,
            "ring": ring_of(ship),
            "thresholds": [hull / ship.max_hull for hull in marks[:_MOST_TICKS]],
            "damaged": {each: SEVERITIES[ship.lasting_severity(each)] for each in SYSTEMS if each in ship.systems},
            "condition_kinds": kinds,
            "condition_kind": kind,
            "condition_form": [_with_rooms(each, ship) for each in controls],
        }

    def do_damage(self, gesture: Gesture) -> None:
        amount, where = forms.whole_number(gesture.form["amount"], "a number or dice"), gesture.form["where"]
        self.fight.damage(self.selected.name, amount, where)

    def do_repair(self, gesture: Gesture) -> None:
        amount, where = forms.whole_number(gesture.form["amount"], "a number or dice"), gesture.form["where"]
        self.fight.repair(self.selected.name, amount, "shields" if where in ("spread", "random") else where)

    def do_enter_drift(self, gesture: Gesture) -> None:
        self.journal.run("enter_drift", ship=self.selected.name)

    def do_choose_ability(self, gesture: Gesture) -> None:
        self.fight.edit_ship(self.selected.name, abilities=choosing(self.selected.abilities, int(gesture.arg)))

    def do_clear_system(self, gesture: Gesture) -> None:
        self.fight.edit_ship(self.selected.name, systems={gesture.arg: "working"})

    def do_clear_condition(self, gesture: Gesture) -> None:
        self.fight.remove_condition(self.selected.name, int(gesture.arg))

    def do_condition_kind(self, gesture: Gesture) -> None:
        self._condition = gesture.form["kind"]

    def do_add_condition(self, gesture: Gesture) -> None:
        kind = Condition.registry[self._condition]
        settings, rounds = forms.filled(kind, gesture.form, kind.settings()), gesture.form["rounds"].strip() or None
        self.journal.run(
            "add_condition", ship=self.selected.name, condition=kind.kind, rounds=rounds, settings=settings
        )
        self.dialog = ""

    def do_check(self, gesture: Gesture) -> None:
        form = gesture.form
        dc, bonus = forms.whole_number(form["dc"], "the DC"), form["bonus"].strip() or 0
        by = form["by"] or None
        self.journal.run(
            "check",
            ship=self.selected.name,
            skill=form["skill"],
            dc=dc,
            by=by,
            bonus=bonus,
            why=form["why"],
            computer=self.desk.aided,
        )
        self.dialog, self.desk.use_computer = "", False
