"""The one custom widget: HTML from a template, whose buttons, forms and gestures call Python.

A page of native controls would cost three comm channels for each of several hundred of them, and could not put a
drawing on a button.
"""

import logging
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any, ClassVar

from anywidget import AnyWidget
from pydantic import ValidationError
from traitlets import Dict, Int, Unicode

from hazwidgets.errors import HazwidgetsError, RuleError, explain
from hazwidgets.files import disk
from hazwidgets.picture.markup import environment
from hazwidgets.rules.base import limits
from hazwidgets.widgets.kit import answer

_STATIC = files("hazwidgets.widgets") / "static"
_MORPHDOM = (_STATIC / "morphdom" / "morphdom-umd.min.js").read_text(encoding="utf-8")  # version 2.7.8


def _read(name: str) -> str:
    return (_STATIC / "scripts" / f"{name}.js").read_text(encoding="utf-8")


_COMMON = f"const morphdom = ((module, exports) => {{{_MORPHDOM}; return module.exports}})({{}}, {{}});\n" + "\n".join(
    map(_read, ("patching", "presses", "courier", "keys", "sheet"))
)
_LOAN = f"const EDITION = {zlib.crc32(_COMMON.encode())};\n{_read('loan')}"


def script(*names: str) -> str:
    """A sheet's `_esm`: what every sheet runs, then more files of `static/scripts`, all in one scope."""
    return "\n".join([_COMMON, *map(_read, names)])


BORROWING = {"_css": "", "_esm": _LOAN + "export default () => loan.promise;"}
"""For a sheet that only ever shows beside a plain one, whose styles and script it uses. Each copy is slow to load."""


@dataclass(frozen=True, slots=True)
class Gesture:
    """What the user did: the control's argument, the values of its form, and any file."""

    arg: str
    form: Mapping[str, Any]
    upload: bytes = b""
    drawn_for: Mapping[str, str] = field(default_factory=dict)
    """The sheet's `subjects` as the page showed them, which may be behind the kernel."""

    def uploaded_text(self) -> str:
        """The file's text."""
        return disk.decode(self.upload)


def complaint(error: Exception, labels: Mapping[str, str] | None = None) -> str:
    """Any failure as a sentence for the page. One that is no refusal is a fault of ours, and is logged too."""
    wrong_value = error.__cause__ if isinstance(error, RuleError) else error
    if isinstance(wrong_value, ValidationError):
        return explain(wrong_value, labels=labels)
    if isinstance(error, HazwidgetsError):
        return str(error)
    logging.getLogger("hazwidgets").error("A widget failed", exc_info=error)
    return f"Something went wrong, and that step was not taken: {str(error) or type(error).__name__}"


def callback_complaint(error: Exception) -> str:
    """What a user's own callback raised, as a sentence for the page."""
    if isinstance(error, HazwidgetsError | ValidationError):
        return complaint(error)
    logging.getLogger("hazwidgets").error("A callback failed", exc_info=error)
    return f"A callback raised {type(error).__name__}: {error}"


class Sheet(AnyWidget):
    """Renders `template` with `context()`, and calls `do_<name>` for a control marked `data-do="<name>"`."""

    _esm = script() + _LOAN + "loan.resolve({ initialize, render });"
    _css = "".join(
        each.read_text(encoding="utf-8") for each in sorted(_STATIC.iterdir(), key=str) if each.name.endswith(".css")
    )
    template: ClassVar[str]
    labels: Mapping[str, str] = {}
    """What the page calls each box that has been sent, by its name. A form's other tabs were sent earlier."""

    html = Unicode().tag(sync=True)
    _drawn_for = Dict().tag(sync=True)
    _pieces: tuple[bytes, ...] = ()
    """A file that is on its way."""
    upload_limit = Int(limits.FILE_BYTES).tag(sync=True)

    send, send_state = answer.post, answer.post_state

    def open(self) -> None:
        # Drawn before the comm opens, so that the first state sent is the whole of it.
        self._anywidget_id = "hazwidgets"  # one style sheet for every kind of panel
        self.redraw()
        super().open()
        self.on_msg(self._receive)

    def context(self) -> dict[str, Any]:
        """The template's variables."""
        return {}

    def subjects(self) -> dict[str, str]:
        """What its controls act on without naming it, by kind."""
        return {}

    def render(self, template: str, **variables: Any) -> str:
        """A template's HTML."""
        return environment("hazwidgets.widgets", "hazwidgets.forecasting").get_template(template).render(variables)

    def drawn(self) -> str:
        """Its HTML."""
        return self.render(self.template, **self.context())

    def redraw(self) -> None:
        """Bring the page up to date."""
        try:
            html = self.drawn()
        except Exception as error:
            html = self.render("failure.html", message=complaint(error))
        with self.hold_sync():
            self.html, self._drawn_for = html, self.subjects()

    def handle(self, name: str, gesture: Gesture) -> None:
        """Carry out a gesture."""
        getattr(next((each for each in self.handlers() if hasattr(each, f"do_{name}")), self), f"do_{name}")(gesture)

    def handlers(self) -> list[object]:
        """Whatever has its `do_` methods."""
        return [self]

    def download(self, title: str, ending: str, data: bytes) -> None:
        """Have the browser save a file named after a title."""
        self.send({"download": disk.stem(title) + ending}, [data])

    def _receive(self, _: object, message: dict[str, Any], buffers: list[bytes]) -> None:
        try:
            pieces, self._pieces = (*self._pieces[: message.get("piece", 0)], *buffers), ()
            if message.get("more"):
                self._pieces = pieces
                return
            self.labels = {**self.labels, **message.get("labels", {})}
            arg, form, drawn_for = message.get("arg", ""), message.get("form", {}), message.get("drawn_for", {})
            self.handle(message["do"], Gesture(arg, form, b"".join(pieces), drawn_for))
        finally:
            self.send({"done": True})
