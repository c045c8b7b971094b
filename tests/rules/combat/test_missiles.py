import pytest

from tests.kit import advance, crew, dice, duel, gun, refused, shields, torpedo, total


def launched(weapon=None, **setting):
    """A speed 6 torpedo, fired from 10 hexes and now 4 short, with round 2's gunnery about to start."""
    fight = duel(weapon or torpedo(), at=(10, 16), **setting)
    with dice(19):
        fight.fire("Hero", "torpedo", "Foe")
    advance(fight, "helm", round=2)
    return fight


@pytest.mark.parametrize(("d20", "hull"), [(14, 100), (15, 93)])
def test_a_tracking_weapon_rolls_against_tl_and_hits_within_its_speed(d20, hull):
    fight = duel(torpedo(), foe={"tl": 15})
    with dice(d20, *[7] * (hull < 100)):
        fight.fire("Hero", "torpedo", "Foe")
    assert (fight.ship("Foe").hull, fight.missiles) == (hull, [])


def test_one_that_falls_short_checks_again_at_the_start_of_gunnery():
    fight = launched()
    assert [missile.position for missile in fight.missiles] == [(10, 10)]
    with dice(10, 7):
        fight.next_phase()
    assert (fight.ship("Foe").hull, fight.missiles) == (93, [])


def test_any_failure_removes_it():
    fight = launched()
    with dice(9):
        fight.next_phase()
    assert (fight.ship("Foe").hull, fight.missiles) == (100, [])


def test_later_checks_have_no_range_penalty_or_crew_bonus_but_keep_other_penalties():
    fight = launched(torpedo(range=2), hero={"crew": crew(3), "systems": {"forward weapons": "glitching"}})
    with dice(20, 5):
        fight.act("Hero", "encourage", member="Gunner")
        assert total(fight.next_phase()) == 5 + 3 - 2


def test_it_follows_its_target_and_strikes_the_quadrant_that_it_comes_from():
    fight = launched(foe={"shields": 40})
    fight.edit_ship("Foe", position=(10, 12))
    with dice(10, 7):
        fight.next_phase()
    assert shields(fight, "Foe") == (10, 10, 10, 3)


def test_it_is_lost_when_its_target_leaves():
    fight = launched()
    fight.edit_ship("Foe", position=None)
    with dice():
        fight.next_phase()
    assert fight.missiles == []


def test_it_flies_on_after_its_ship_is_destroyed():
    fight = launched()
    fight.damage("Hero", 201)
    with dice(10, 7):
        fight.next_phase()
    assert fight.ship("Foe").hull == 93


def test_a_quantum_projectile_rerolls_one_miss_in_its_whole_flight():
    fight = duel(torpedo("quantum"), at=(10, 16))
    with dice(9, 10):
        fight.fire("Hero", "torpedo", "Foe")
    advance(fight, "helm", round=2)
    assert len(fight.missiles) == 1
    with dice(9):
        fight.next_phase()
    assert fight.missiles == []


@pytest.mark.parametrize(("d20", "hull"), [(8, 100), (7, 93)])
def test_a_point_weapon_shoots_it_down_on_10_plus_its_speed(d20, hull):
    fight = duel(torpedo(), foe={"weapons": [gun("point 8")], "crew": crew(5)})
    with dice(10, d20, *[7] * (hull < 100)):
        fight.fire("Hero", "torpedo", "Foe")
    assert fight.ship("Foe").hull == hull


def test_point_defence_is_free_once_a_round_and_guards_only_its_own_arc():
    fight = duel(torpedo(), torpedo(), foe={"weapons": [gun("point 8"), gun("point 8", arc="aft")]})
    with dice(14, 20, 14, 7, 9):
        fight.act("Hero", "fire at will")
        fight.fire("Hero", "torpedo", "Foe")
        fight.fire("Hero", "torpedo", "Foe")
        fight.fire("Foe", "gun", "Hero")
    assert fight.ship("Foe").hull == 93


def test_limited_fire_5_refuses_the_sixth_shot_and_no_limit_does_not():
    fight = duel(torpedo("limited fire 5"), foe={"weapons": [torpedo()]})
    for next_round in range(2, 7):
        with dice(1, 1):
            fight.fire("Hero", "torpedo", "Foe")
            fight.fire("Foe", "torpedo", "Hero")
        advance(fight, "gunnery", next_round)
    fight.fire("Foe", "torpedo", "Hero")
    with refused(fight, "all 5 of its shots"):
        fight.fire("Hero", "torpedo", "Foe")
