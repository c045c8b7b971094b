from ipywidgets import Widget

from hazwidgets.encounter import journal_of
from hazwidgets.widgets.desk.desk import desk_of
from hazwidgets.widgets.kit.sheet import Gesture
from hazwidgets.widgets.map.surface import Surface
from hazwidgets.widgets.panels.log_panel import LogSheet
from tests.kit import duel


def test_a_gesture_sends_its_film_first_and_then_every_sheet_at_once_before_any_callback_or_save(monkeypatch):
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
        content = message["content"]
        order.append((type(widget).__name__, content.get("motion") or content.get("sheets")))

    monkeypatch.setattr(Widget, "_send", note)
    surface.handle("fly", Gesture("", {}))
    film, canvas, (sender, sheets), *rest = order
    assert (film, canvas, sender, rest) == (
        ("Surface", "play"),
        ("_CanvasManager", None),
        "Surface",
        ["callback", "save"],
    )
    assert {each: state["html"] for each, state in sheets.items()} == {
        each.model_id: each.html for each in (surface, log)
    }


def test_a_gesture_that_closes_its_own_sheet_still_updates_the_others(monkeypatch):
    fight, sent = duel(phase="helm"), []
    closing, log = LogSheet(fight), LogSheet(fight)
    closing.do_leave = lambda gesture: (fight.next_phase(), closing.close())
    monkeypatch.setattr(log.comm, "send", lambda data, buffers: sent.append(data))
    closing.handle("leave", Gesture("", {}))
    assert [each["state"]["html"] for each in sent] == [log.html]
