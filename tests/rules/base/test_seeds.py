from collections import Counter
from itertools import islice, pairwise
from random import Random

import pytest

import hazwidgets as hw
from hazwidgets.encounter import journal_of
from hazwidgets.rules.base import seeds
from hazwidgets.rules.play.battle import Battle


def chi_squared(outcomes, kinds):
    counts, expected = Counter(outcomes), len(outcomes) / kinds
    assert len(counts) == kinds
    return sum((count - expected) ** 2 / expected for count in counts.values())


def d6s(seed, count):
    return [int(6 * share) for share in islice(seeds.shares(seed), count)]


@pytest.mark.parametrize(
    "faces",
    [lambda: d6s(-7, 20_000), lambda: [d6s(seed, 1)[0] for seed in range(20_000)]],
    ids=["one seed", "each seed"],
)
def test_one_hashed_die_says_nothing_of_the_next(faces):
    assert chi_squared(list(pairwise(faces()))[::2], 36) < 66.6  # exceeded once in a thousand


@pytest.mark.parametrize("seed", [0, 7, -7, 2**64, seeds.FORECASTS])
def test_any_seed_but_a_forecasts_rolls_with_the_mersenne_twister(seed):
    state = journal_of(hw.Encounter(seed=seed)).state
    share = Random(seed * 1_000_003 + state.step).random()
    assert Battle(state).roll("1d1000", "luck") == int(1000 * share) + 1


@pytest.mark.parametrize("number", [0, -1, 2**70])
def test_a_forecasts_seed_can_be_saved_and_rolls_from_the_hash(number):
    state = journal_of(hw.Encounter(seed=seeds.for_forecast(number))).state
    share = next(seeds.shares(state.seed * 1_000_003 + state.step))
    assert Battle(state).roll("1d1000", "luck") == int(1000 * share) + 1
