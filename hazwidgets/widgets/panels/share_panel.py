"""Printing, exporting and links."""

import os
import warnings
from typing import Any

from hazwidgets.errors import FileError, RuleError
from hazwidgets.files.disk import stem
from hazwidgets.files.links import PICTURES_LEFT_OUT, Repository
from hazwidgets.files.shelves import SETTINGS
from hazwidgets.widgets.desk.panel import Panel
from hazwidgets.widgets.kit.sheet import Gesture
from hazwidgets.widgets.panels.pages_part import PagesPart


class ShareSheet(Panel):
    """The GM's pack, the players' handout, the recap, the map as a picture, and a link for Binder."""

    template, css_class = "share.html", "hw-panel hw-ships"
    parts = (PagesPart,)
    _link: tuple[bytes, str] = b"", ""

    def context(self) -> dict[str, Any]:
        about, link = self._link
        return {
            "repository": SETTINGS.items().get("repository") or os.environ.get("BINDER_REPO_URL", ""),
            "link": link if about == self.journal.point.packed else "",
            "left_out": PICTURES_LEFT_OUT if self.state.pictures and "packed" in link else "",
            "stem": stem(self.state.title),
        }

    def do_map(self, gesture: Gesture) -> None:
        form = gesture.form
        options = {name: form[name] for name in ("grid", "ships", "crop", "paper")}
        options["hex_size"] = _number(form["hex_size"])
        draw = self.fight.to_png if gesture.arg == "png" else self.fight.to_svg
        picture = draw(form["audience"], **options)
        ending = f"-{form['audience']}-map.{gesture.arg}"
        self.download(self.state.title, ending, picture.encode() if isinstance(picture, str) else picture)

    def do_link(self, gesture: Gesture) -> None:
        self._link = b"", ""
        repository, name = str(Repository.parse(gesture.form["repository"])), None
        SETTINGS.keep({"name": "repository", "value": repository})
        if gesture.arg and not (name := gesture.form["name"].strip()):
            raise FileError("Give the name of its file in the repository.")
        with warnings.catch_warnings(action="ignore"):  # the card says it
            self._link = self.journal.point.packed, self.fight.link(repository, name)


def _number(typed: str) -> float:
    try:
        return float(typed.replace(",", "."))
    except ValueError as error:
        raise RuleError("Give the hex size as a number of pixels.") from error
