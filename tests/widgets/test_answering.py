from ipywidgets import Widget

from hazwidgets.encounter import journal_of
from hazwidgets.widgets.desk.desk import desk_of
from hazwidgets.widgets.kit.sheet import Gesture
from hazwidgets.widgets.map.surface import Surface
from hazwidgets.widgets.panels.log_panel import LogSheet
from tests.kit import duel


def test_a_gesture_sends_its_film_first_and_its_own_sheet_last_before_any_callback_or_save(monkeypatch):
    fight, order = duel(phase="helm"), []
    surface, log, desk = Surface(fight, print), LogSheet(fight), desk_of(fight)
    for layer in surface.layers.canvases:
        layer._on_ready()
    desk.select_ship(journal_of(fight).state.ship("Hero").id)
    desk.route = "FF"
    desk.changed()
    desk.listen(lambda: order.append("callback"))
    journal_of(fight).observe(lambda: order.append("save"), last=True)

    def note(widget, message, buffers=None):
        said = message.get("content", {}).get("motion") or "_gestures" in message.get("state", {})
        order.append((type(widget).__name__, said))

    monkeypatch.setattr(Widget, "_send", note)
    surface.handle("fly", Gesture("", {}))
    sent = [("Surface", "play"), ("_CanvasManager", False), (type(log).__name__, False), ("Surface", True)]
    assert order == [*sent, "callback", "save"]
