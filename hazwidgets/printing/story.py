"""A round of the players' log, retold in a few lines. Whatever is not recognised is told as it was logged."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from hazwidgets.rules.events import Event

Weight = Literal["fate", "blow", "quote", "plain"]
_WEIGHTS: dict[str, Weight] = {"status": "fate", "critical": "blow", "crisis": "blow", "rupture": "blow"}
_PREFIXES = {"critical": "Critical damage to ", "crisis": "Crisis aboard "}
_UNTOLD = ("phase", "helm", "roll", "edit", "warning", "shields")

_DRAGGED = re.compile(r"(?P<ship>.+) is (?P<how>pulled|swept|pushed|carried) to \S+ by (?P<by>.+)")
_NOTABLE_MOVE = re.compile(r".+ (arrives in \S+|leaves the map)")
_SHOT = re.compile(r"(?P<ship>.+) (?:fires|launches) its .+ at (?P<target>.+)")
_DAMAGE = re.compile(r"(?P<ship>.+) takes (?P<amount>\d+) .*? from (?P<source>.+)")
_CHECK = re.compile(r"(?P<ship>.+): \w+ to (?P<aim>.+)")
_ACTION = re.compile(r"(?P<who>.+) \(.+\): (?P<what>.+)")
_ASIDE = re.compile(r"left to the GM|the GM's (call|to )|The GM edits")
_FATE_ASIDE = re.compile(r"; its fate is the GM's call$")


class Beat(NamedTuple):
    """One line of the story."""

    text: str
    weight: Weight = "plain"


class _Thread(NamedTuple):
    """Like events that are told in one line, where the first of them fell."""

    before: str


def _listed(names: list[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if names[1:] else names[0]


def _times(count: int) -> str:
    return "" if count == 1 else " twice" if count == 2 else f" {count} times"


def _retold(event: Event) -> Beat | tuple[_Thread, str] | None:
    kind, headline, outcome = event.kind, _FATE_ASIDE.sub("", event.headline), event.outcome
    if kind in _UNTOLD or (kind == "note" and _ASIDE.search(headline)):
        return None
    if kind == "move":
        if found := _DRAGGED.fullmatch(headline):
            return _Thread(f"{found['by']} drags "), found["ship"]
        return Beat(headline) if _NOTABLE_MOVE.fullmatch(headline) else None
    if kind == "attack" and outcome:
        found = _SHOT.fullmatch(headline)
        if outcome != "miss":
            return None
        return (_Thread(f"{found['ship']} misses "), found["target"]) if found else Beat(f"{headline} and misses")
    if kind == "action" and (found := _ACTION.fullmatch(headline)):
        return (_Thread("The crew pulls off "), f"{found['who']}'s {found['what']}") if outcome == "success" else None
    if kind == "damage" and (found := _DAMAGE.fullmatch(headline)):
        return _Thread(f"{found['ship']} takes "), f"{found['amount']} from {found['source']}"
    if kind == "check" and (found := _CHECK.fullmatch(headline)):
        return Beat(f"{found['ship']} {'manages' if outcome == 'success' else 'fails'} to {found['aim']}")
    if kind in ("crew", "landing") and (outcome or _ASIDE.search(headline)):
        return None
    if kind == "note":
        return Beat(headline, "quote")
    prefix = _PREFIXES.get(kind, "") if ": " in headline else ""
    text = prefix + headline + (f": {outcome}" if outcome else "")
    return Beat(text, _WEIGHTS.get(kind, "plain"))


def story(lines: Iterable[Event]) -> list[Beat]:
    """The beats of some public lines. Ordinary moves are left to the map."""
    told: dict[Beat | _Thread, list[str]] = {}
    for event in lines:
        if isinstance(each := _retold(event), Beat):
            told.setdefault(each, [])
        elif each:
            told.setdefault(each[0], []).append(each[1])
    return [each if isinstance(each, Beat) else _tied(each, parts) for each, parts in told.items()]


def _tied(thread: _Thread, parts: list[str]) -> Beat:
    counted = [part + _times(parts.count(part)) for part in dict.fromkeys(parts)]
    return Beat(thread.before + _listed(counted))
