"""Closing what a notebook cell made, once that cell has been run again.

ipywidgets keeps every widget until it is closed, so each run of a cell would leave one more map being redrawn.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython
from ipywidgets import Box, Widget
from ipywidgets.widgets.widget import _instances
from ipywidgets.widgets.widget_link import Link

_HISTORY = ("In", "Out")


class _Cells:
    """A widget goes when its cell has run again, no page shows it and no variable leads to it."""

    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self.made: list[Widget] = []
        self._by_cell: dict[str, list[Widget]] = {}
        self._outrun: list[Widget] = []
        shell.events.register("pre_run_cell", lambda info: self.made.clear())
        shell.events.register("post_run_cell", self._ran)

    def _ran(self, result: Any) -> None:
        if result is None:
            return
        cell, made, self.made = result.info.cell_id or result.info.raw_cell, self.made, []
        for widget in self._by_cell.pop(cell, ()):
            self._outrun.append(widget)
            widget.observe(self._sweep, "_view_count")  # the page reports a lost view only after the cell has run
        if made:
            self._by_cell[cell] = made
        self._sweep()

    def _sweep(self, change: object = None) -> None:
        if unseen := [each for each in self._outrun if not each._view_count]:
            variables = self._shell.user_ns.items()
            named = _reach(value for name, value in variables if not name.startswith("_") and name not in _HISTORY)
            if gone := [each for each in unseen if id(each) not in named]:
                _let_go_of(gone)
            for widget in gone:
                widget.close()
        self._outrun = [each for each in self._outrun if each.comm is not None]


def _let_go_of(gone: list[Widget]) -> None:
    """A user's box or link that held a closed widget would fail to give its state, and so break a page's reload."""
    for holder in list(_instances.values()):
        if isinstance(holder, Box) and any(child in gone for child in holder.children):
            holder.children = [child for child in holder.children if child not in gone]
        elif isinstance(holder, Link) and (holder.source[0] in gone or holder.target[0] in gone):
            holder.close()


def _reach(values: Iterable[object]) -> set[int]:
    """What can be reached from some values, through collections, boxes and objects of the notebook's own classes."""
    seen: set[int] = set()
    waiting = list(values)
    while waiting:
        if id(value := waiting.pop()) in seen or isinstance(value, str | int | float):
            continue
        seen.add(id(value))
        if isinstance(value, dict):
            waiting += value.values()
        elif isinstance(value, list | tuple | set):
            waiting += value
        elif isinstance(value, Box):
            waiting += value.children
        if type(value).__module__ == "__main__":
            waiting += getattr(value, "__dict__", {}).values()
    return seen


@cache
def _cells(shell: object) -> _Cells:
    return _Cells(shell)


def adopt(widget: Widget) -> None:
    """Note that the running cell made a widget. Outside a notebook it lives until it is closed."""
    if shell := get_ipython():
        _cells(shell).made.append(widget)
