"""A round of the players' log, retold in a few lines. What joins no thread is told as it was logged."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict
from typing import Literal, NamedTuple

from hazwidgets.rules.base.events import Event
from hazwidgets.rules.base.names import joined

Weight = Literal["fate", "blow", "quote", "plain", "routine", "aloud", "met", "failed"]
_WEIGHTS: dict[str, Weight] = {"status": "fate", "critical": "blow", "crisis": "blow", "rupture": "blow"}
_UNTOLD = ("phase", "helm", "roll", "edit", "warning", "shields")


class Beat(NamedTuple):
    """One line of the story. What was read `aloud` is Markdown."""

    text: str
    weight: Weight = "plain"


class _Thread(NamedTuple):
    """Like events that are told in one line: its `opening`, then each one's `part`. Of one `topic`, only the last."""

    opening: str
    part: str
    weight: Weight = "plain"
    topic: str = ""


_MISSES = _Thread("{who} misses", "{whom}", "routine")
_THREADS = {
    ("is moved", None): _Thread("{cause} drags", "{whom}", "routine"),
    ("fires", False): _MISSES,
    ("fires free", False): _MISSES,
    ("tracks", False): _Thread("{who}'s {what} loses its lock on", "{whom}", "routine"),
    ("attacks", False): _Thread("{what} misses", "{whom}"),
    ("acts", True): _Thread("{who} pulls off", "{what} ({crew})", "routine"),
    ("takes", None): _Thread("{whom} takes", "{amount} from {cause}"),
    ("checks", True): _Thread("{who} manages to", "{detail}"),
    ("checks", False): _Thread("{who} fails to", "{detail}"),
    ("critical", None): _Thread("{whom} is left with its", "{what} {detail}", "blow", "{what}"),
    ("crisis", None): _Thread("Crisis aboard {whom}:", "{what}", "blow"),
    ("ruptures", None): _Thread("{whom}'s hull bursts open:", "{what}", "blow"),
    ("hurt", None): _Thread("Aboard {whom}, {cause} hurts", "{crew} ({amount})"),
}
"""By an event's verb and whether it succeeded."""


def _threaded(event: Event) -> _Thread | None:
    """Its thread, filled in, if it has one and all the facts that it needs."""
    if thread := _THREADS.get((event.verb or "", event.succeeded)):
        facts = {name: fact for name, fact in asdict(event).items() if fact is not None}
        with suppress(KeyError):
            opening, part, topic = (each.format_map(facts) for each in (thread.opening, thread.part, thread.topic))
            return _Thread(opening, part, thread.weight, topic)
    return None


def _is_told(event: Event) -> bool:
    """Whether an event that joins no thread has a line of its own. An old log's has no facts to be judged by."""
    if event.kind in _UNTOLD or event.verb == "aside":
        return False
    if not (event.who or event.whom or event.crew):
        return True
    if event.kind in ("move", "action"):
        return event.verb in ("arrives", "leaves")
    return not (event.kind in ("attack", "crew", "landing") and event.outcome)


def _listed(parts: Iterable[str]) -> str:
    times = {1: "", 2: " twice"}
    return joined(part + times.get(count, f" {count} times") for part, count in Counter(parts).items())


def story(lines: Iterable[Event]) -> list[Beat]:
    """The beats of some public lines, each where its first event fell. Ordinary moves are left to the map."""
    told: dict[Beat, dict[object, str]] = {}
    for place, event in enumerate(lines):
        if thread := _threaded(event):
            told.setdefault(Beat(thread.opening, thread.weight), {})[thread.topic or place] = thread.part
        elif event.kind == "text":
            told.setdefault(Beat(event.headline, "aloud"), {})
        elif event.kind in ("objective", "result"):
            weight: Weight = "met" if event.succeeded else "failed"
            told.setdefault(Beat(f"Objective {weight}: " * (event.kind == "objective") + event.headline, weight), {})
        elif _is_told(event):
            text = ": ".join(filter(None, (event.headline, event.outcome)))
            told.setdefault(Beat(text, "quote" if event.kind == "note" else _WEIGHTS.get(event.kind, "plain")), {})
    return [
        beat._replace(text=f"{beat.text} {_listed(parts.values())}") if parts else beat for beat, parts in told.items()
    ]
