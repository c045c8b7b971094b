"""The seeds of a forecast's fights, and their dice.

Every command starts its dice afresh, and a Mersenne Twister is slow to seed. So these fights use a generator that needs
no seeding. Their seeds say so, which lets a live encounter replay one, and every other seed rolls as it always has.
"""

FORECASTS = -(2**63)
"""The seeds below this are theirs."""


def for_forecast(number: int) -> int:
    """The seed of a forecast's fight."""
    return FORECASTS - 1 - number % 2**63


class Stream:
    """A 64-bit Lehmer generator, whose seed is scrambled as in SplitMix64. Python has no small one of its own."""

    __slots__ = ("state",)

    def start(self, seed: int) -> None:
        """Seeds that are close give dice that are unrelated."""
        mixed = (seed + 0x9E3779B97F4A7C15) & 0xFFFFFFFFFFFFFFFF
        mixed = ((mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9) & 0xFFFFFFFFFFFFFFFF
        self.state = (mixed ^ mixed >> 27) * 0x94D049BB133111EB | 1

    def pips(self, count: int, sides: int, lowest: int = 1) -> int:
        """The sum of some dice, each of which counts as at least `lowest`."""
        state, pips = self.state, 0
        while count:
            state = state * 0xF1357AEA2E62A9C5 & 0xFFFFFFFFFFFFFFFF  # a multiplier from Steele and Vigna
            face = state * sides >> 64
            pips += lowest if face < lowest else face + 1
            count -= 1
        self.state = state
        return pips
