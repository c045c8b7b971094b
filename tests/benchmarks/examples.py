"""The forecast of each bundled encounter, under its own tactic: `python -m tests.benchmarks.examples [RUNS]`."""

import sys
from statistics import mean

import hazwidgets as hw
from tests.bundled.test_examples import tactic_of

SEEDS = range(1, 5)
"""Several, since an encounter's seed sets its secret timers."""

if __name__ == "__main__":
    runs = int(sys.argv[1]) if sys.argv[1:] else 1000
    for name in hw.examples():
        fights = [hw.example(name, seed=seed) for seed in SEEDS]
        tactic = tactic_of(fights[0])
        outlooks = [hw.forecast(fight, runs // len(SEEDS)) for fight in fights]
        wins, rounds, share = (
            mean(getattr(each, figure) for each in outlooks) for figure in ("party_wins", "mean_rounds", "hazard_share")
        )
        calm = mean(each.without_hazards.party_wins for each in outlooks)
        print(
            f"{name:24}{tactic:7} wins {wins:.0%} in {rounds:.1f} rounds, {share:.0%} of damage from hazards; "
            f"wins {calm:.0%} without them",
            flush=True,
        )
