from random import Random
from unittest import mock

from hypothesis import given, settings
from hypothesis import strategies as st

from hazwidgets.encounter import journal_of
from hazwidgets.widgets.desk.desk import desk_of
from hazwidgets.widgets.kit.sheet import Gesture, Sheet
from hazwidgets.widgets.panels.crisis_roller import CrisisSheet
from hazwidgets.widgets.panels.log_panel import LogSheet
from hazwidgets.widgets.panels.ship_panel import ShipSheet
from hazwidgets.widgets.panels.turn_panel import TurnSheet
from tests.kit import duel
from tests.random_play import play_one, random_encounter


def panels_of(fight):
    return [kind(fight, in_app=True) for kind in (TurnSheet, ShipSheet, LogSheet, CrisisSheet)]


@settings(max_examples=5, deadline=None, derandomize=True)
@given(st.integers(0, 10**6))
def test_a_panel_that_was_drawn_ahead_shows_what_a_fresh_drawing_would(seed):
    panels = panels_of(fight := random_encounter(rng := Random(seed)))
    for step in range(24):
        for panel in panels:
            panel.draw_ahead()
        panels[0].handle("next_phase", Gesture("", {})) if step % 2 else play_one(fight, rng)
        assert [panel.html for panel in panels] == [Sheet.drawn(panel) for panel in panels]
    for panel in panels:
        panel.close()


def test_ending_the_phase_draws_nothing_unless_something_else_has_changed_too():
    panels = panels_of(fight := duel(phase="engineering"))
    desk, before = desk_of(fight), [panel.html for panel in panels]

    def drawings(change):
        for panel in panels:
            panel.draw_ahead()
        assert [panel.html for panel in panels] == before and journal_of(fight).state.phase == "engineering"
        with mock.patch.object(Sheet, "drawn", autospec=True, side_effect=Sheet.drawn) as drawn, desk.gesture():
            fight.next_phase()
            change()
        desk.use_computer = False
        fight.undo()
        return drawn.call_count

    assert drawings(lambda: None) == 0
    assert drawings(lambda: setattr(desk, "use_computer", True)) == 4
    assert drawings(lambda: setattr(panels[2], "dialog", "log")) == 1
