"""The seeds of a forecast's fights, and their dice.

Every command starts its dice afresh, and a Mersenne Twister is slow to seed. So these fights use a generator that needs
no seeding. Their seeds say so, which lets a live encounter replay one, and every other seed rolls as it always has.
"""

FORECASTS = -(2**63)
"""The seeds below this are theirs."""


def for_forecast(number: int) -> int:
    """The seed of a forecast's fight."""
    return FORECASTS - 1 - number % 2**63


class SplitMix:
    """The generator SplitMix64, whose `state` is its seed. Python has no small one of its own."""

    __slots__ = ("state",)

    def __init__(self, seed: int = 0) -> None:
        self.state = seed

    def pips(self, count: int, sides: int) -> int:
        """The sum of some dice."""
        state, pips = self.state, count
        while count:
            state = (state + 0x9E3779B97F4A7C15) & 0xFFFFFFFFFFFFFFFF
            mixed = ((state ^ state >> 30) * 0xBF58476D1CE4E5B9) & 0xFFFFFFFFFFFFFFFF
            mixed = ((mixed ^ mixed >> 27) * 0x94D049BB133111EB) >> 34 & 0x3FFFFFFF  # its last step changes lower bits
            pips, count = pips + (mixed * sides >> 30), count - 1
        self.state = state
        return pips
