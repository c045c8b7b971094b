import pytest

from hazwidgets.hazards import Asteroid, Pulsar, SolarFlare, VoidAsteroid
from tests.kit import advance, conditions, dice, fight_with, lines, offer, shields, ship, stat, total


def sky(hazard, timer=1, foe=None, **hero):
    """Round 1's helm, with the timer as given."""
    fight = fight_with(ship(**hero), foe, foe_at=(20, 6))
    with dice(("1d4", timer)):
        fight.add_hazard(hazard)
    advance(fight, "helm")
    return fight


def flare_rounds(fight):
    return [event.round for event in fight.log if event.kind == "attack"]


@pytest.mark.parametrize(("tier", "bonus", "rolled"), [(1, 1, "1d12"), (7, 10, "3d12")])
def test_a_flare_attacks_at_one_and_a_half_times_the_tier_for_a_d12_every_two_tiers(tier, bonus, rolled):
    fight = sky(SolarFlare(direction="S"), tier=tier, shields=40, ac=10 + bonus)
    with dice(10, (rolled, 8), ("1d4", 2), ("1d4", 4)):
        assert total(fight.next_phase()) == 10 + bonus
    assert (shields(fight), conditions(fight)) == ((10, 10, 10, 2), ["High radiation"])


def test_a_flares_attack_follows_the_party_and_its_damage_the_ship_struck():
    fight = sky(SolarFlare(direction="N"), foe=ship("Foe", tier=8))
    with dice(6, 7, ("4d12", 20), 1, 1):
        fight.next_phase()
    assert [each.hull for each in fight.ships] == [100, 80]


def test_the_timer_is_secret_and_is_rolled_again_after_each_flare():
    fight = sky(SolarFlare(), timer=2)
    advance(fight, "helm", 2)
    with dice(1, ("1d4", 3)):
        fight.next_phase()
    advance(fight, "gunnery", 5)
    assert flare_rounds(fight) == [2, 5]
    assert {event.audience for event in fight.log if "timer" in event.text} == {"gm"}


@pytest.mark.parametrize(("script", "hull"), [((11, 1), 100), ((12, 5, 1, 1), 95)])
def test_an_early_analysis_reveals_the_timer_and_gives_5_ac_once(script, hull):
    fight = sky(SolarFlare(direction="N"), timer=3)
    assert offer(fight, "Analyse the star").dc == 13
    for round in (1, 2):
        advance(fight, "helm", round)
        with dice(13):
            assert "round 3" in str(fight.act("Hero", "Analyse the star"))
    advance(fight, "helm", 3)
    with dice(*script):
        fight.next_phase()
    assert fight.ship("Hero").hull == hull
    assert "Forewarned" not in conditions(fight)


@pytest.mark.parametrize(("kind", "action"), [(SolarFlare, "Analyse the star"), (Pulsar, "Analyse the pulsar")])
@pytest.mark.parametrize(("script", "attacks"), [((13, 1, 4), 1), ((12, 1, 1, 4), 2)])
def test_an_analysis_in_the_round_of_the_attack_avoids_it_for_that_ship(kind, action, script, attacks):
    fight = sky(kind(), foe=ship("Foe"))
    with dice(*script):
        fight.act("Hero", action)
        fight.next_phase()
    assert len(lines(fight, "attack")) == attacks


def test_a_rock_between_the_star_and_a_ship_blocks_the_flare():
    fight = sky(SolarFlare(direction="N"))
    fight.add_hazard(Asteroid(), at=(10, 4))
    with dice(("1d4", 1)):
        assert "sheltered" in str(fight.next_phase())


def test_a_drifting_rock_gives_cover_from_a_flare():
    fight = sky(SolarFlare(direction="N"))
    fight.add_hazard(VoidAsteroid(speed=0), at=(10, 4))
    with dice(14, 1):
        assert total(fight.next_phase()) == 14 + 3 - 8


@pytest.mark.parametrize(("tier", "bonus", "rolled"), [(4, 6, "1d12x10"), (5, 7, "2d12x10"), (10, 15, "3d12x10")])
def test_a_pulsar_deals_a_d12_and_another_every_five_tiers_times_10(tier, bonus, rolled):
    fight = sky(Pulsar(direction="N"), tier=tier)
    with dice(10, (rolled, 4), ("1d4", 2), ("1d4", 2), ("1d4", 4)):
        assert total(fight.next_phase()) == 10 + bonus
    assert (fight.ship("Hero").hull, conditions(fight)) == (60, ["Vortex", "Severe radiation"])
    advance(fight, "helm")
    assert (stat(fight, "Hero", "speed"), stat(fight, "Hero", "turn")) == (4, 2)


@pytest.mark.parametrize(("piloting", "forward"), [(17, 0), (18, 10)])
def test_a_pulsar_deals_a_shielded_quadrant_no_damage_but_may_strip_it(piloting, forward):
    fight = sky(Pulsar(direction="N"), shields=40)
    with dice(10, 1, piloting, 1, 1):
        fight.next_phase()
    assert (shields(fight), fight.ship("Hero").hull) == ((forward, 10, 10, 10), 100)


def test_analysing_a_pulsar_is_no_help_in_a_later_round():
    fight = sky(Pulsar(direction="N"), timer=2)
    with dice(13):
        fight.act("Hero", "Analyse the pulsar")
    advance(fight, "helm", 2)
    with dice(7, 1, 1, 1, 1):
        fight.next_phase()
    assert fight.ship("Hero").hull == 90
