"""All that a gesture changes goes to the page in one message, for one frame. `courier.js` deals it out."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ipywidgets import Widget


class Answer:
    """Widgets' new states and messages, in order. A message's `span` is where its buffers lie among the answer's."""

    def __init__(self) -> None:
        self.parts: list[dict[str, Any]] = []
        self.buffers: list[Any] = []


class _Thread(threading.local):
    """A context variable would live on in whatever a redraw leaves for later."""

    answer: Answer | None = None


_thread = _Thread()


@contextmanager
def answering(sheet: Widget) -> Iterator[None]:
    """Gather what is posted in the block, and have a sheet send it, unless its gesture has closed it."""
    answer, outer = Answer(), _thread.answer
    _thread.answer = answer if sheet.comm else outer
    try:
        yield
    finally:
        _thread.answer = outer
        if answer.parts:
            post(sheet, {"answer": answer.parts}, answer.buffers)


def post(widget: Widget, content: object, buffers: Sequence[Any] | None = None) -> None:
    """Send a widget's custom message, now or with the answer."""
    if (answer := _thread.answer) is None or not widget.comm:
        Widget.send(widget, content, buffers)
    else:
        first = len(answer.buffers)
        answer.buffers += buffers or ()
        answer.parts.append({"id": widget.model_id, "content": content, "span": [first, len(answer.buffers)]})


def post_state(widget: Widget, key: object = None) -> None:
    """The same for some of its traits, which hold only JSON."""
    if (answer := _thread.answer) is None or not widget.comm:
        Widget.send_state(widget, key)
    elif state := widget.get_state(key):
        answer.parts.append({"id": widget.model_id, "state": state})
