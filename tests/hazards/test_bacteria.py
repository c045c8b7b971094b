import pytest

from hazwidgets.hazards import HullEatingBacteria
from tests.kit import advance, conditions, dice, fight_with, lines, offer, shields, ship

BARE_AFT = {"forward": 5, "port": 5, "starboard": 5}


def zone(at=(10, 10), phase="engineering", **changes):
    """Hero has no pilot, so the helm order rolls nothing."""
    hero = ship(**{"shields": BARE_AFT, "max_shields": 20, **changes})
    hero.crew = hero.in_role("engineer")
    return fight_with(hero, phase=phase, hazards=[(HullEatingBacteria(), at)])


def next_round(fight, *script):
    with dice(*script):
        advance(fight, "engineering", fight.round + 1)
    return fight.ship("Hero").hull


def test_each_bare_quadrant_is_rolled_once_a_round_at_the_end_of_engineering_ignoring_dt():
    fight = zone(shields={"forward": 5, "port": 5}, damage_threshold=10)
    with dice(("1d6", 2), ("1d6", 3)):
        fight.next_phase()
    assert (next_round(fight), shields(fight)) == (95, (5, 5, 0, 0))


def test_a_fully_shielded_ship_is_safe_until_a_shield_falls():
    fight = zone(shields=20)
    assert next_round(fight) == 100
    fight.damage("Hero", 5, "port")
    assert next_round(fight, 4) == 96


def test_flying_through_infests_and_the_infestation_goes_on_outside():
    fight = zone((10, 9), "helm")
    with dice():
        fight.move("Hero", "FFF")
    assert conditions(fight) == ["Hull eaten aft"]
    assert [next_round(fight), next_round(fight, 4), next_round(fight, 4)] == [100, 96, 92]


def test_restored_shields_do_not_stop_it_and_are_untouched():
    fight = zone()
    next_round(fight, 1)
    fight.repair("Hero", 5, "aft")
    assert (next_round(fight, 4), shields(fight)) == (95, (5, 5, 5, 5))


@pytest.mark.parametrize(("tier", "rolled"), [("1/4", "1d6"), (3, "1d6"), (4, "2d6"), (18, "6d6"), (20, "7d6")])
def test_the_default_is_a_d6_for_every_three_tiers_rounded_up(tier, rolled):
    next_round(zone(tier=tier), (rolled, int(rolled[0])))


def test_venting_clears_the_whole_ship_for_that_round_and_it_can_be_infested_again():
    fight = zone(shields={"forward": 5, "port": 5})
    next_round(fight, 1, 1)
    assert (offer(fight, "Vent plasma").skill, offer(fight, "Vent plasma").dc) == ("engineering", 13)
    with dice(13):
        fight.act("Hero", "vent plasma")
    assert (next_round(fight), conditions(fight)) == (98, [])
    assert next_round(fight, 1, 1) == 96


def test_failed_venting_changes_nothing():
    fight = zone()
    next_round(fight, 1)
    with dice(12):
        fight.act("Hero", "vent plasma")
    assert next_round(fight, 1) == 98


@pytest.mark.parametrize(("damage", "warnings"), [("2d6", 0), ("3d6", 1)])
def test_more_than_a_d6_for_each_party_tier_is_only_a_warning(damage, warnings):
    fight = fight_with(hazards=[(HullEatingBacteria(damage=damage), None)])
    assert (len(lines(fight, "warning")), len(fight.hazards)) == (warnings, 1)


@pytest.mark.parametrize(("damage", "warnings"), [("7d6", 0), ("8d6", 1)])
def test_more_than_7d6_is_a_warning_at_any_tier(damage, warnings):
    fight = fight_with(ship(tier=12), hazards=[(HullEatingBacteria(damage=damage), (3, 3))])
    assert len(lines(fight, "warning")) == warnings
