"""The search against simulated fights, whose true odds are known and are not what it first guesses."""

import math

import numpy as np
import pytest

from hazwidgets.forecasting.tuning.changes import Change
from hazwidgets.forecasting.tuning.search import GLANCE, LOOK, MOST_FIGHTS, Search, Target

SIZES = [each / 10 for each in range(-8, 9) if each]
CHANGES = [
    *(Change("guns", frozenset("A"), "", (), size, 0, 1.1) for size in SIZES),
    *(Change("hull", frozenset("A"), "", (), 0, size, 1.1) for size in SIZES),
]


def searched(target, odds, seed=1, guns=1.5, hull=4, barred=()):
    """The best plan, its true chance and length, and the fights spent."""
    rng, search, asked = np.random.default_rng(seed), Search(CHANGES, target), ((), GLANCE)

    def truth(plan):
        fire, bulk = sum(CHANGES[each].fire for each in plan), sum(CHANGES[each].bulk for each in plan)
        chance = 1 / (1 + math.exp(guns * fire + hull * bulk - odds))
        return chance, 10 * math.exp(0.9 * bulk) * chance**0.2

    while asked:
        plan, runs = asked
        if set(plan) & set(barred):
            search.bar(plan)
        else:
            chance, rounds = truth(plan)
            search.tell(plan, runs, rng.binomial(runs, chance), round(runs * rounds))
        asked = search.next()
    return search.best(), *truth(search.best()), search.fights


def test_it_lands_near_the_target_with_one_change_and_few_fights():
    cases = [(chance, odds) for chance in (0.3, 0.5, 0.7, 0.9) for odds in (-0.5, 0.5, 2)]
    found = [searched(Target(party_wins=chance), odds, seed) for seed, (chance, odds) in enumerate(cases)]
    assert max(abs(each[1] - chance) for each, (chance, _) in zip(found, cases, strict=True)) <= 0.08
    assert np.median([len(each[0]) for each in found]) == 1
    assert np.mean([each[3] for each in found]) < 600


def test_what_is_already_right_is_left_alone():
    assert searched(Target(party_wins=0.7, rounds=(8, 10)), math.log(0.7 / 0.3))[0] == ()


def test_a_shorter_fight_at_the_same_odds_takes_less_hull_and_more_guns():
    plan, chance, rounds, _ = searched(Target(party_wins=0.7, rounds=(5, 6)), math.log(0.7 / 0.3), guns=3, hull=3)
    assert [(CHANGES[each].fire > 0, CHANGES[each].bulk < 0) for each in plan] == [(True, False), (False, True)]
    assert chance == pytest.approx(0.7, abs=0.08) and 5 <= round(rounds) <= 6


@pytest.mark.parametrize("odds", [-20, 20])
def test_it_gives_up_early_on_a_lost_cause_and_proposes_nothing(odds):
    plan, _, _, fights = searched(Target(party_wins=0.7), odds)
    assert plan == () and fights < MOST_FIGHTS / 2


def test_it_finds_another_way_when_changes_are_not_allowed():
    hulls = range(len(SIZES), len(CHANGES))
    plan, chance, _, fights = searched(Target(party_wins=0.7), 0, barred=hulls)
    assert set(plan).isdisjoint(hulls) and chance == pytest.approx(0.7, abs=0.08) and fights < MOST_FIGHTS + LOOK
