from collections import Counter
from itertools import pairwise
from random import Random

import pytest

import hazwidgets as hw
from hazwidgets.encounter import journal_of
from hazwidgets.rules.base import seeds
from hazwidgets.rules.play.battle import Battle, Unlogged


def chi_squared(outcomes, kinds):
    counts, expected = Counter(outcomes), len(outcomes) / kinds
    assert len(counts) == kinds
    return sum((count - expected) ** 2 / expected for count in counts.values())


def stream(seed, step=0):
    (dice := seeds.Stream(seed)).start(step)
    return dice


def d6s(seed, count, step=0):
    dice = stream(seed, step)
    return [dice.face(6) for _ in range(count)]


def test_several_dice_are_the_sum_of_as_many_single_ones():
    assert stream(7).pips(40, 6) == sum(d6s(7, 40))


@pytest.mark.parametrize("place", [0, 1, 5])
def test_each_face_of_a_d20_is_as_likely_at_any_place_in_a_step(place):
    steps = map(stream, range(20_000))
    assert chi_squared([[each.face(20) for _ in range(6)][place] for each in steps], 20) < 43.8  # once in a thousand


def test_one_die_says_nothing_of_the_next_in_a_long_command():
    assert chi_squared(list(pairwise(d6s(-7, 20_000)))[::2], 36) < 66.6  # exceeded once in a thousand


TRIPLES = {
    "in a command": lambda fight: d6s(fight, 3),
    "by step": lambda fight: [d6s(fight, 1, step)[0] for step in range(3)],
    "by fight": lambda fight: [d6s(3 * fight + later, 1)[0] for later in range(3)],
    "all through one fight": lambda step: [d6s(-7, 1, 3 * step + later)[0] for later in range(3)],
}


@pytest.mark.parametrize("triple", TRIPLES.values(), ids=TRIPLES)
def test_two_dice_say_nothing_of_the_next(triple):
    assert chi_squared([tuple(triple(number)) for number in range(10_000)], 216) < 285  # once in a thousand


@pytest.mark.parametrize("seed", [0, 7, -7, 2**64, seeds.FORECASTS])
def test_any_seed_but_a_forecasts_rolls_with_the_mersenne_twister(seed):
    state = journal_of(hw.Encounter(seed=seed)).state
    share = Random(seed * 1_000_003 + state.step).random()
    assert Battle(state).roll("1d1000", "luck") == int(1000 * share) + 1


@pytest.mark.parametrize("number", [0, -1, 2**70])
def test_a_forecasts_seed_can_be_saved_and_rolls_with_the_small_generator(number):
    state = journal_of(hw.Encounter(seed=seeds.for_forecast(number))).state
    pips = stream(state.seed, state.step).pips(3, 1000)
    assert Battle(state).roll("3d1000", "luck") == Unlogged(state).roll("3d1000", "luck") == pips


def test_a_lowest_face_raises_each_die_below_it():
    assert 1 in d6s(7, 40)
    assert stream(7).pips(40, 6, 2) == sum(max(2, face) for face in d6s(7, 40))
