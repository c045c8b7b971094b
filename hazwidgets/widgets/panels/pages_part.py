"""Downloads of the printed pages."""

from hazwidgets.widgets.desk.panel import Part
from hazwidgets.widgets.kit.sheet import Gesture


class PagesPart(Part):
    """The GM's pack, the players' handout and the recap."""

    def do_page(self, gesture: Gesture) -> None:
        write = {"pack": self.fight.gm_pack, "handout": self.fight.handout, "recap": self.fight.recap}[gesture.arg]
        self.panel.download(self.state.title, f"-{gesture.arg}.html", write().encode())
