"""The seeds of a forecast's fights, and their dice.

Every command starts its dice afresh, and to seed a Mersenne Twister costs a fifth as much as a whole crew action. So
these fights take their dice from a hash. Their seeds say so, which lets a live encounter replay one, and every other
seed rolls as it always has.
"""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import shake_128
from itertools import chain, count

import numpy as np

FORECASTS = -(2**63)
"""The seeds below this are theirs."""
_SEEDS, _SHARES = 32, 12
"""One hash serves so many seeds in a row, with so many numbers each. Few commands need more."""


def for_forecast(number: int) -> int:
    """The seed of a forecast's fight."""
    return FORECASTS - 1 - number % 2**63


def shares(seed: int) -> Iterator[float]:
    """Numbers from 0 up to 1, which follow from a seed, without end."""
    return chain(_block(seed // _SEEDS)[seed % _SEEDS], map(_further, count(seed << 32)))


@lru_cache(maxsize=8)
def _block(number: int) -> list[list[float]]:
    words = np.frombuffer(shake_128(b"block %d" % number).digest(4 * _SEEDS * _SHARES), "<u4")
    rows: list[list[float]] = (words / 2**32).reshape(_SEEDS, _SHARES).tolist()
    return rows


def _further(number: int) -> float:
    return int.from_bytes(shake_128(b"%d" % number).digest(4)) / 2**32
