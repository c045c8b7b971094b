"""A process's peak memory as one forecast goes on: `python -m tests.benchmarks.memory [WORKLOAD] [FIGHTS]`.

The records are a few bytes a fight. Run it on an idle machine, or pages that the system takes back can hide growth.
"""

import resource
import sys

from hazwidgets.encounter import journal_of
from hazwidgets.forecasting.forecast import estimates
from hazwidgets.forecasting.request import Request
from tests.workloads import workload


def main(name="hazards", fights="2000"):
    request = Request(runs=fights, workers=1, seed=1)
    due = request.runs // 8
    print(f"{'fights':>8}{'peak MB':>10}{'records':>10}{'the rest':>10}")
    for outlook in estimates(journal_of(workload(name)).state, request, compare=False):
        if outlook.runs >= due:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
            records = outlook._each.itemsize * len(outlook._each) / 2**20
            print(f"{outlook.runs:8,}{peak:10.1f}{records:10.2f}{peak - records:10.1f}", flush=True)
            due *= 2


if __name__ == "__main__":
    main(*sys.argv[1:])
