from hazwidgets.encounter import journal_of
from hazwidgets.picture.chart import chart
from hazwidgets.picture.viewport import Viewport
from hazwidgets.widgets.map.layers import Layers
from tests.crowd import crowd
from tests.pictures import plain


def test_turning_a_ship_sends_only_that_ship_with_a_background_or_without(monkeypatch):
    fight, layers, sent = crowd(), Layers(), []
    monkeypatch.setattr(layers.canvases[0]._canvas_manager, "_send", lambda _, buffers: sent.append(len(buffers)))
    for layer in layers.canvases:
        layer._on_ready()

    def painted():
        """How many arrays each message takes."""
        sent.clear()
        layers.paint(chart(journal_of(fight).state, "gm"), Viewport())
        return list(sent)

    def turned():
        fight.edit_ship("Long Odds", facing="S")
        arrays = painted()
        fight.undo()
        painted()
        return arrays

    whole, [turn] = painted()[-1], turned()
    assert turn < whole / 8
    fight.edit(background=plain())
    assert len(painted()) == 1 and turned() == [turn] and painted() == []
