"""Drawings that several kinds share."""

from random import Random

from hazwidgets.shapes import SPACE, Circle, Figure, Ink, Line, blend, hexagon, lump, polar, specks


def wash(color: str, strength: float = 0.14) -> list[Figure]:
    """A tinted hex with a faint edge."""
    return [hexagon(Ink(fill=color, opacity=strength)), hexagon(Ink(stroke=color, width=0.04, opacity=0.25))]


def rock(rng: Random, color: str, radius: float = 0.78, corners: int = 9) -> list[Figure]:
    """A cratered boulder."""
    body = lump(rng, radius, Ink(fill=blend(color, SPACE, 0.3), stroke=color, width=0.06), corners)
    turn, crater = rng.uniform(0, 360), Ink(fill=blend(color, SPACE, 0.55))
    spots = ((polar(radius * rng.uniform(0.28, 0.42), turn + 125 * n), radius * (0.2 - 0.045 * n)) for n in range(3))
    return [body, *(Circle(at, size, crater) for at, size in spots)]


def grit(rng: Random, color: str) -> list[Figure]:
    """A hex of fine debris."""
    return [hexagon(Ink(fill=color, opacity=0.11)), *specks(rng, 15, 0.075, Ink(fill=color))]


def spiral(color: str, arms: int = 3, radius: float = 0.78, width: float = 0.08) -> list[Figure]:
    """Arms that wind inwards."""
    ink = Ink(stroke=color, width=width)
    return [
        Line(tuple(polar(radius * (0.14 + 0.86 * step / 16), 360 * arm / arms + 17 * step) for step in range(17)), ink)
        for arm in range(arms)
    ]
