import pytest

import hazwidgets as hw
from hazwidgets.rules.tiers import read_tier, tier_dc
from tests.kit import fight_with, ship


@pytest.mark.parametrize(("tier", "dc"), [("1/4", 10), ("1/2", 10), (1, 11), (3, 14), (5, 17), (20, 40)])
def test_one_and_a_half_times_tier_rounds_down(tier, dc):
    assert tier_dc(10, read_tier(tier)) == dc


@pytest.mark.parametrize(("typed", "tier"), [(3, 3), (0.5, 0.5), ("1/3", 1 / 3), (0.333, 1 / 3), ("¼", 0.25)])
def test_a_tier_is_a_number_or_a_fraction(typed, tier):
    assert read_tier(typed) == tier


@pytest.mark.parametrize("typed", [0, 21, 2.5, "1/0", "high", None, float("nan")])
def test_other_tiers_are_refused(typed):
    with pytest.raises(hw.RuleError, match="A tier is"):
        read_tier(typed)


def test_the_party_tier_is_its_highest_ships_unless_the_gm_sets_it():
    assert hw.Encounter().party_tier == 1
    fight = fight_with(ship(tier=3), ship("Foe", tier=9))
    fight.add_ship(ship("Escort", tier=5), side="party")
    assert fight.party_tier == 5
    fight.edit(party_tier="1/2")
    assert fight.party_tier == 0.5
