"""How often an independent forecast of a surprise lands in its band: `python -m tests.benchmarks.surprise [SEED]`."""

import sys
import time
import warnings
from itertools import cycle, product
from statistics import median

import hazwidgets as hw
from hazwidgets.forecasting.surprise import BANDS
from hazwidgets.forecasting.themes import themes

if __name__ == "__main__":
    warnings.simplefilter("ignore")
    ships = cycle(["Carrion Kite", "Last Word", "Borrowed Thunder", "Second Wind", "Long Odds"])
    first, hits, seconds = int(sys.argv[1]) if sys.argv[1:] else 0, [], []
    for seed, (theme, (difficulty, (low, high))) in enumerate(product(themes(), BANDS.items()), first):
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
    print(f"{sum(hits)} of {len(hits)} in the band (at least 8 in 10); median {median(seconds):.0f} s each")
    sys.exit(10 * sum(hits) < 8 * len(hits))
