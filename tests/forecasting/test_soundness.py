"""Autopilots in open space give the results that anyone would expect."""

import pytest

import hazwidgets as hw


def duel(party_tier, enemy_tier, runs):
    fight = hw.Encounter(seed=1)
    fight.add_ship(hw.quick_ship(party_tier, name="Hero"), (6, 8), "NE", "party")
    fight.add_ship(hw.quick_ship(enemy_tier, name="Foe"), (19, 9), "SW")
    return hw.forecast(fight, runs, workers=1)


def test_mirror_ships_win_equally_often():
    outlook = duel(7, 7, 120)
    assert outlook.party_wins > 0.35
    assert outlook.party_wins == pytest.approx(outlook.party_loses, abs=0.23)  # 2.5 standard errors


@pytest.mark.parametrize("tier", [1, 5, 10, 15])
def test_a_ship_three_tiers_higher_nearly_always_wins(tier):
    assert duel(tier + 3, tier, 10).party_wins >= 0.9
    assert duel(tier, tier + 3, 10).party_loses >= 0.9


@pytest.mark.parametrize("tier", [1, 5, 10, 20])
def test_even_fights_in_open_space_end(tier):
    assert duel(tier, tier, 15).unfinished <= 0.2
