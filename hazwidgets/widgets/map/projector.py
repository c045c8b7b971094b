"""Tells a map's `motion.js` what to play as the map is repainted."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from math import dist
from typing import Any

from hazwidgets.picture import lettering, tokens
from hazwidgets.picture.chart import Chart, Token
from hazwidgets.picture.geometry import Box, bearing, centre
from hazwidgets.picture.motion import Burst, Happening, Missile, Slide, Timed, film
from hazwidgets.picture.plain import plain
from hazwidgets.picture.viewport import Viewport
from hazwidgets.shapes import Label, Point
from hazwidgets.widgets.kit.layer import one_message
from hazwidgets.widgets.map.layers import Layers

_NEAR = 3
"""How close a ship must be to another's way for rubbing that one out to harm its drawing."""


class Projector:
    """A film is a message, which no page keeps, so a page that is opened or reloaded plays nothing."""

    def __init__(self, layers: Layers, send: Callable[[dict[str, Any]], None], glides: bool = False) -> None:
        self._layers, self._send, self._glides = layers, send, glides
        self._shown: tuple[Chart, Happening, Box] | None = None
        self._may_be_playing = False

    def forget(self) -> None:
        """Take whatever is painted next as it comes."""
        self._shown = None

    @contextmanager
    def showing(self, chart: Chart, viewport: Viewport, happening: Happening) -> Iterator[None]:
        """Goes round the painting of a chart. The film is sent first, so that the page never shows its end too soon."""
        view = self._layers.view(chart.columns, chart.rows, viewport)
        (before, played, was), self._shown = self._shown or (chart, happening, view), (chart, happening, view)
        parts = film(happening.events, before, chart) if happening != played else []
        glides = self._glides and view != was and (before.columns, before.rows) == (chart.columns, chart.rows)
        cuts = self._may_be_playing and (before.tokens, before.darts) != (chart.tokens, chart.darts)
        old_labels = self._layers.names
        if glides:
            self._send({"motion": "hold"})
        with one_message():
            yield
            if parts or cuts:
                self._may_be_playing = bool(parts)
                self._send({"motion": "play", "film": self._film(parts, before, chart, old_labels)})
        if glides:
            self._send({"motion": "glide", "view": list(view)})

    def _film(self, parts: list[Timed], before: Chart, after: Chart, old_labels: list[Label]) -> dict[str, Any]:
        """With the ships that it draws itself: those that move or burst, and those that are close to them."""
        was, now = ({token.name: token for token in each.tokens} for each in (before, after))
        names = dict.fromkeys(each.ship for each in parts if isinstance(each, Slide | Burst) and each.ship)
        rubbed = [centre(now[name].at) for name in names if name in now]
        rubbed += [at for each in parts if isinstance(each, Slide) for at in each.path]
        rubbed += [each.end for each in parts if isinstance(each, Missile) and each.ending == "stays"]
        bursting = {each.ship for each in parts if isinstance(each, Burst)}
        near = (each for each in after.tokens if any(dist(centre(each.at), at) < _NEAR for at in rubbed))
        ships = [_ship(each) for each in near if each.name not in names]
        labels = list(self._layers.names) if rubbed else []
        for name in names:
            last = now.get(name) or was[name]
            drawn = was.get(name, last) if name in bursting else last
            label = lettering.label_of(last, labels if name in now else old_labels)
            labels = [each for each in labels if each is not label]
            own = {
                "at": centre(last.at),
                "stays": name in now,
                "rests": name in now and name not in bursting,
                "label": plain(label),
            }
            first = was.get(name, last)
            own["offsets"] = _offsets((lettering.label_of(first, old_labels), first), (label, last))
            ships.append(_ship(drawn) | own)
        still = [
            {"at": centre(each.at), "reach": tokens.reach(each)} for each in after.tokens if each.name not in names
        ]
        text = self._layers.text
        return {"parts": plain(parts), "ships": ships, "still": still, "labels": plain(labels), "text": text}


def _offsets(*labelled: tuple[Label | None, Token]) -> list[Point]:
    """Where each name stands from its ship."""
    spots = ((label.centre, centre(token.at)) for label, token in labelled if label)
    return [(x - ship_x, y - ship_y) for (x, y), (ship_x, ship_y) in spots]


@lru_cache(maxsize=64)
def _figures(token: Token) -> dict[str, Any]:
    body, badge = (tokens.seen(token, each) for each in (tokens.body(token), tokens.badge(token)))
    return {"body": plain(body), "badge": plain(badge), "reach": tokens.reach(token) + 0.2 * bool(token.number)}


def _ship(token: Token) -> dict[str, Any]:
    facts = {"name": token.name, "at": centre(token.at), "bearing": bearing(token.facing), "rests": True}
    facts["pictured"] = tokens.ring_radius(token) - 0.06 if tokens.sprite(token) else 0
    return facts | _figures(replace(token, at=(1, 1)))
