"""The seeds of a forecast's fights, and their dice.

Every command starts its dice afresh, and a Mersenne Twister is slow to seed. So these fights use a generator that needs
no seeding. Their seeds say so, which lets a live encounter replay one, and every other seed rolls as it always has.
"""

from functools import lru_cache

FORECASTS = -(2**63)
"""The seeds below this are theirs."""
_PRIME, _MULTIPLIER = 2**30 - 35, 771_645_345
"""From L'Ecuyer's tables of 1999. Python is quickest with numbers of up to 30 bits."""


def for_forecast(number: int) -> int:
    """The seed of a forecast's fight."""
    return FORECASTS - 1 - number % 2**63


def _scrambled(number: int) -> int:
    """A state of the generator, mixed as in SplitMix64, so that numbers that are close give unrelated ones."""
    mixed = (number + 0x9E3779B97F4A7C15) % 2**64
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % 2**64
    return 1 + (mixed ^ mixed >> 31) % (_PRIME - 1)


_of_step = lru_cache(maxsize=1024)(_scrambled)


class Stream:
    """One fight's dice, from a Lehmer generator. Python has no small one of its own."""

    __slots__ = ("_fight", "_state")

    def __init__(self, seed: int) -> None:
        self._state = self._fight = _scrambled(seed)

    def start(self, step: int) -> None:
        """Go to the dice of a step."""
        self._state = self._fight * _of_step(step) % _PRIME

    def face(self, sides: int) -> int:
        """One die."""
        self._state = state = self._state * _MULTIPLIER % _PRIME
        return state % sides + 1

    def pips(self, count: int, sides: int, lowest: int = 1) -> int:
        """The sum of some dice, each of which counts as at least `lowest`."""
        state, pips = self._state, 0
        while count > 0:
            state = state * _MULTIPLIER % _PRIME
            face = state % sides + 1
            pips += lowest if face < lowest else face
            count -= 1
        self._state = state
        return pips
