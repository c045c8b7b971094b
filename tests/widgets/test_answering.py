import asyncio

from ipywidgets import Widget

from hazwidgets.encounter import journal_of
from hazwidgets.widgets.desk.desk import desk_of
from hazwidgets.widgets.kit.answer import answering
from hazwidgets.widgets.kit.sheet import Gesture
from hazwidgets.widgets.map.surface import Surface
from hazwidgets.widgets.panels.log_panel import LogSheet
from tests.kit import duel


def test_a_gesture_sends_its_film_its_canvases_and_every_sheet_at_once_before_any_callback_or_save(monkeypatch):
    fight, order = duel(phase="helm"), []
    surface, log, desk = Surface(fight, print), LogSheet(fight), desk_of(fight)
    for layer in surface.layers.canvases:
        layer._on_ready()
    desk.select_ship(journal_of(fight).state.ship("Hero").id)
    desk.route = "FF"
    desk.changed()
    desk.listen(lambda: order.append("callback"))
    journal_of(fight).observe(lambda: order.append("save"), last=True)

    monkeypatch.setattr(Widget, "_send", lambda widget, message, buffers: order.append((widget, message, buffers)))
    surface.handle("fly", Gesture("", {}))
    (sender, message, buffers), *rest = order
    film, canvas, *sheets = message["content"]["answer"]
    assert (sender, rest) == (surface, ["callback", "save"])
    assert (film["id"], film["content"]["motion"], canvas["span"]) == (surface.model_id, "play", [0, len(buffers)])
    assert [(each["id"], each["state"]["html"]) for each in sheets] == [
        (each.model_id, each.html) for each in (surface, log)
    ]


def test_a_gesture_that_closes_its_own_sheet_still_updates_the_others(monkeypatch):
    fight, sent = duel(phase="helm"), []
    closing, log = LogSheet(fight), LogSheet(fight)
    closing.do_leave = lambda gesture: (fight.next_phase(), closing.close())
    monkeypatch.setattr(log.comm, "send", lambda data, buffers: sent.append(data))
    closing.handle("leave", Gesture("", {}))
    assert [each["state"]["html"] for each in sent] == [log.html]


def test_what_a_redraw_leaves_for_later_is_sent_by_itself(monkeypatch):
    log, sent = LogSheet(duel()), []
    monkeypatch.setattr(log.comm, "send", lambda data, buffers: sent.append(data["content"]))

    async def gesture():
        with answering(log):
            asyncio.get_running_loop().call_soon(log.send, "later")
        await asyncio.sleep(0)

    asyncio.run(gesture())
    assert sent == ["later"]
