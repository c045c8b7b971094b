import pytest

from hazwidgets.hazards import NeutronStar, Quasar
from tests.kit import conditions, dice, fight_with, refused, shields, ship

both = pytest.mark.parametrize("kind", [NeutronStar, Quasar])


def near(kind, phase="helm", **hero):
    return fight_with(ship(**hero), phase=phase, hazards=[(kind(), None)])


@pytest.mark.parametrize(("tier", "rolled"), [(1, "1d8"), (3, "1d8"), (9, "4d8")])
def test_a_neutron_star_ends_helm_with_a_d8_every_two_tiers_spread_evenly(tier, rolled):
    fight = near(NeutronStar, tier=tier, shields=40)
    with dice((rolled, 7)):
        fight.next_phase()
    assert shields(fight) == (8, 8, 8, 9)


def test_a_quasar_multiplies_the_roll_by_10_before_it_is_spread():
    fight = near(Quasar, tier=4, shields=40)
    with dice(("2d8x10", 3)):
        fight.next_phase()
    assert shields(fight) == (2, 2, 3, 3)


@both
def test_aligned_shields_keep_out_the_heat_but_not_the_high_radiation(kind):
    fight = near(kind, shields=40)
    with dice(13, 8, ("1d4", 2), *[20] * 5):
        fight.act("Hero", "Align shields")
        fight.next_phase()
        fight.next_phase()
    assert (shields(fight), fight.ship("Hero").hull, conditions(fight)) == ((10,) * 4, 100, ["High radiation"])


@both
def test_it_pulls_as_a_gravity_field_does(kind):
    fight = near(kind)
    assert fight.ship("Hero").position == (10, 11)
    with refused(fight, "less what the hazards cost"):
        fight.move("Hero", "FFFFF")
    fight.move("Hero", "FFFF")
    assert fight.ship("Hero").position == (10, 7)
