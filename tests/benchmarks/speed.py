"""Today's engine beside release 1's, in ship-rounds a second on one core: `python -m tests.benchmarks.speed`.

Release 1 is installed from its commit, so this needs a clone with its history. `--against` names another commit.
"""

import argparse
import json
import os
import subprocess
import sys
import tarfile
from contextlib import ExitStack, contextmanager
from io import BytesIO
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from tests.workloads import SPEED, path_of

RELEASE_1 = "e25d52e"
ROOT = Path(__file__).parents[2]
WANTED, WARM_UP, BATCH = 2.5, 50, 25
PLAYER = """
import gc, json, sys, time
import hazwidgets as hw
from hazwidgets.encounter import journal_of
from hazwidgets.forecasting.run import Terms
from hazwidgets.forecasting.tally import Homebrew, play
print(json.dumps(hw.__file__), flush=True)
for line in sys.stdin:
    path, first, stop = json.loads(line)
    if not first:
        state = journal_of(hw.Encounter.load(path)).state
        terms, homebrew = Terms(state.model_dump_json(), "engage", "engage", 20, 1), Homebrew.pack(state)
    began = time.process_time()
    tally = play(terms, homebrew, range(first, stop))
    print(json.dumps([sum(tally.rounds.elements()) * len(state.ships), time.process_time() - began]), flush=True)
    if not first:
        gc.collect()  # or the one that the imports have made due would fall on one workload
"""


@contextmanager
def installed(commit):
    """A folder with the package as it was at a commit. It runs on the same libraries as today's."""
    archive = subprocess.run(["git", "archive", commit, "hazwidgets"], cwd=ROOT, stdout=subprocess.PIPE, check=True)
    with TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
        yield Path(folder)


@contextmanager
def player(folder):
    """A process that runs the package in a folder, as a function from fights to their ship-rounds and seconds."""
    env = {**os.environ, "PYTHONPATH": str(folder), "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", PLAYER], cwd=folder, env=env, **pipes) as process:
        if not Path(found := json.loads(process.stdout.readline())).resolve().is_relative_to(folder.resolve()):
            raise RuntimeError(f"{found} was imported in place of the package in {folder}.")

        def play(name, first, stop):
            print(json.dumps([str(path_of(name)), first, stop]), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield play


def rate(batches):
    return sum(rounds for rounds, _ in batches) / sum(seconds for _, seconds in batches)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", default=RELEASE_1, help="a commit")
    parser.add_argument("--fights", type=int, default=1000, help="timed on each workload")
    given = parser.parse_args()
    with ExitStack() as stack:
        players = [stack.enter_context(player(each)) for each in (stack.enter_context(installed(given.against)), ROOT)]
        print(f"{'':12}{given.against:>10}{'today':>8}{'ratio':>8}   middle half of the batches")
        for name in SPEED:
            for play in players:
                play(name, 0, WARM_UP)
            # By turns, so that a busy machine slows both.
            starts = range(WARM_UP, WARM_UP + max(given.fights, 2 * BATCH), BATCH)
            pairs = [[play(name, first, first + BATCH) for play in players] for first in starts]
            then, now = map(rate, zip(*pairs, strict=True))
            low, _, high = quantiles(rate([new]) / rate([old]) for old, new in pairs)
            verdict = f"   missed {WANTED}" * (given.against == RELEASE_1 and now < WANTED * then)
            print(f"{name:12}{then:10,.0f}{now:8,.0f}{now / then:8.2f}   {low:.2f}–{high:.2f}{verdict}", flush=True)


if __name__ == "__main__":
    main()
