"""Where ships have flown this round, from the facts of the log."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from hazwidgets.rules.base.events import Event
from hazwidgets.rules.base.hexes import Hex


@dataclass(frozen=True, slots=True)
class Trail:
    """An unbroken run of hexes that a ship has passed through."""

    ship: str
    side: str
    hexes: tuple[Hex, ...]


def trails(newest_first: Iterable[Event], round: int, ends: Mapping[str, Hex | None], gm: bool) -> tuple[Trail, ...]:
    """The trails of ships that stand at `ends`, or have left. Players get none from a line that they may not read."""
    found: list[Trail] = []
    ends = dict(ends)
    for event in newest_first:
        if event.round != round:
            break
        name = event.whom or event.who
        if event.kind != "move" or not event.start or name not in ends or (event.audience == "gm" and not gm):
            continue
        path = (event.start, *(event.route or ()))
        if event.verb == "is moved" and (end := ends[name]) in path:  # logged before it is made, and may be cut short
            path = path[: path.index(end) + 1]
        ends[name] = event.start
        if len(path) > 1:
            found.append(Trail(name, event.side or "neutral", path))
    return tuple(reversed(found))
