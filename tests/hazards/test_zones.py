import pytest

from hazwidgets.hazards import DamagingZone, StarCorona
from tests.kit import advance, conditions, dice, fight_with, lines, offer, shields, ship


def inside(zone, phase="gunnery", **hero):
    return fight_with(ship(**hero), phase=phase, hazards=[(zone, (10, 10))])


@pytest.mark.parametrize("kind", [DamagingZone, StarCorona])
@pytest.mark.parametrize(("tier", "rolled"), [("1/2", "1d6"), (2, "2d6"), (5, "5d6")])
def test_the_round_ends_with_a_d6_a_tier_spread_evenly(kind, tier, rolled):
    fight = inside(kind(), tier=tier, shields=40)
    with dice((rolled, 6)):
        fight.next_phase()
    assert shields(fight) == (8, 8, 9, 9)


@pytest.mark.parametrize(("rolled", "hull"), [(5, 100), (6, 94)])
def test_the_damage_threshold_tests_the_four_shares_together(rolled, hull):
    fight = inside(DamagingZone(), damage_threshold=5)
    with dice(rolled):
        fight.next_phase()
    assert fight.ship("Hero").hull == hull


def test_flying_through_costs_nothing():
    fight = fight_with(phase="helm", hazards=[(DamagingZone(), (10, 9))])
    with dice():
        fight.move("Hero", "FF")
        advance(fight, "engineering")
    assert fight.ship("Hero").hull == 100


@pytest.mark.parametrize(("check", "after"), [(12, (7, 7, 7, 0)), (13, (10, 10, 10, 0))])
def test_aligning_shields_spares_the_shielded_quadrants_only(check, after):
    fight = inside(DamagingZone(), "helm", shields=40)
    fight.damage("Hero", 10, "aft")
    assert offer(fight, "Align shields").dc == 13
    with dice(check, 12):
        fight.act("Hero", "Align shields")
        advance(fight, "engineering")
    assert (shields(fight), fight.ship("Hero").hull, conditions(fight)) == (after, 97, [])


def test_shields_are_aligned_against_one_hazard_of_the_officers_choice():
    fight = inside(DamagingZone(), "helm", shields=40)
    fight.add_hazard(StarCorona(), at=(10, 10))
    choices = [each.name for each in fight.actions("Hero") if each.name.startswith("Align shields")]
    assert choices == ["Align shields (Damaging zone)", "Align shields (Star corona)"]
    with dice(13, 4, 12):
        fight.act("Hero", choices[1])
        advance(fight, "engineering")
    assert shields(fight) == (9, 9, 9, 9)
    assert "Hero's aligned shields turn aside 12 from Star corona" in [each.headline for each in fight.log]


def test_a_hidden_hazard_does_not_change_the_name_of_anothers_action():
    fight = inside(DamagingZone(), "helm", shields=40)
    fight.add_hazard(StarCorona(), at=(10, 10), hidden=True)
    assert "Align shields" in [each.name for each in fight.actions("Hero")]


def test_the_log_counts_only_what_aligned_shields_let_through():
    fight = inside(DamagingZone(damage="4d6"), "helm", shields={"forward": 5, "port": 5, "starboard": 5})
    with dice(13, 12):
        fight.act("Hero", "Align shields")
        advance(fight, "engineering")
    assert "Hero takes 3 spread evenly from Damaging zone" in [each.headline for each in fight.log]


def test_a_ship_without_shields_has_none_to_align():
    assert "Align shields" not in [each.name for each in inside(DamagingZone(), "helm").actions("Hero")]


@pytest.mark.parametrize(("damage", "warnings"), [("2d6", 0), ("3d6", 1)])
def test_more_than_a_d6_for_each_tier_of_the_party_is_a_warning(damage, warnings):
    assert len(lines(inside(DamagingZone(damage=damage)), "warning")) == warnings


def test_a_heat_shielded_ship_ignores_a_corona():
    fight = inside(StarCorona(damage="20d6"), heat_shielded=True)
    with dice():
        fight.next_phase()
    assert fight.ship("Hero").hull == 100


def test_a_corona_can_irradiate_too():
    fight = inside(StarCorona(radiation="medium"))
    with dice(("2d6", 7), ("1d4", 3), *[20] * 5):
        fight.next_phase()
    assert (fight.ship("Hero").hull, conditions(fight)) == (93, ["Medium radiation"])
