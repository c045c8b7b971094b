"""The seeds of a forecast's fights, and their dice.

Every command starts its dice afresh, and to seed a Mersenne Twister costs a fifth as much as a whole crew action. So
these fights take their dice from a hash. Their seeds say so, which lets a live encounter replay one, and every other
seed rolls as it always has.
"""

from collections.abc import Iterator
from hashlib import blake2b
from itertools import count
from struct import Struct

FORECASTS = -(2**63)
"""The seeds below this are theirs."""
_words = Struct("<16I").unpack


def for_forecast(number: int) -> int:
    """The seed of a forecast's fight."""
    return FORECASTS - 1 - number % 2**63


def shares(seed: int) -> Iterator[float]:
    """Numbers from 0 up to 1, which follow from a seed, without end."""
    for block in count():
        for word in _words(blake2b(b"%d %d" % (seed, block)).digest()):
            yield word / 2**32
