"""How often an independent forecast of a surprise lands in the wanted band: `python -m tests.benchmarks.surprise`."""

import time
import warnings
from itertools import cycle, product

import hazwidgets as hw
from hazwidgets.forecasting.surprise import BANDS
from hazwidgets.forecasting.themes import themes

if __name__ == "__main__":
    warnings.simplefilter("ignore")
    ships, hits, seconds = (
        cycle(["Long Odds", "Second Wind", "Borrowed Thunder", "Last Word", "Carrion Kite"][::-1]),
        [],
        [],
    )
    for seed, (theme, (difficulty, (low, high))) in enumerate(product(themes(), BANDS.items())):
        name, began = next(ships), time.perf_counter()
        fight = hw.surprise(hw.ready_ship(name), theme, difficulty, seed=seed)
        seconds.append(time.perf_counter() - began)
        outlook = hw.forecast(fight, 400, seed=1000 + seed)
        hits.append(low <= outlook.party_wins <= high)
        figures = (
            f"wins {outlook.party_wins:.0%} in {outlook.mean_rounds:.0f} rounds, {outlook.unfinished:.0%} unfinished"
        )
        print(
            f"{name:17}{theme:14}{difficulty:7} {figures} {seconds[-1]:3.0f} s {'' if hits[-1] else 'missed'}",
            flush=True,
        )
    print(
        f"{sum(hits)} of {len(hits)} in the band (at least 8 in 10); median {sorted(seconds)[len(seconds) // 2]:.0f} s each"
    )
