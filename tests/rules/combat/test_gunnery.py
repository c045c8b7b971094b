import pytest

import hazwidgets as hw
from tests.kit import advance, crew, dice, duel, gun, refused, shields, total


def test_meeting_the_ac_hits_the_quadrant_that_faces_the_gun():
    fight = duel(foe={"shields": 20, "tl": 30})
    with dice(("1d20", 10), ("2d6", 8)):
        fight.fire("Hero", "gun", "Foe")
    assert (shields(fight, "Foe"), fight.ship("Foe").hull) == ((0, 5, 5, 5), 97)


def test_one_under_the_ac_misses():
    fight = duel()
    with dice(9):
        fight.fire("Hero", "gun", "Foe")
    assert fight.ship("Foe").hull == 100


def test_a_natural_1_can_hit_and_a_natural_20_can_miss():
    sure, hopeless = duel(hero={"crew": crew(9)}), duel(foe={"ac": 21})
    with dice(1, 5, 20):
        sure.fire("Hero", "gun", "Foe")
        hopeless.fire("Hero", "gun", "Foe")
    assert (sure.ship("Foe").hull, hopeless.ship("Foe").hull) == (95, 100)


@pytest.mark.parametrize(("weapon", "result"), [(gun(), 11), (gun(bonus=7), 8)])
def test_printed_gunnery_is_the_whole_modifier(weapon, result):
    fight = duel(weapon, hero={"crew": crew(10), "computer_bonus": 3, "computer_nodes": 2}, foe={"ac": 30})
    with dice(1):
        assert total(fight.fire("Hero", "gun", "Foe")) == result


@pytest.mark.parametrize(("hexes", "penalty"), [(10, 0), (11, -2), (20, -2), (21, -4)])
def test_each_started_range_increment_after_the_first_costs_2(hexes, penalty):
    fight = duel(gun(arc="turret"), at=(1, 10), foe_at=(1 + hexes, 10))
    with dice(9):
        assert total(fight.fire("Hero", "gun", "Foe")) == 9 + penalty


def test_a_weapon_reaches_ten_increments():
    fight = duel(gun(range=1), at=(10, 17))
    with refused(fight, "reaches 10"):
        fight.fire("Hero", "gun", "Foe")


def test_a_weapon_fires_only_into_its_arc_and_a_turret_into_any():
    fight = duel(gun(), gun(name="turret", arc="turret"), foe_at=(10, 14))
    with refused(fight, "aft arc"):
        fight.fire("Hero", "gun", "Foe")
    with dice(9):
        fight.fire("Hero", "turret", "Foe")


@pytest.mark.parametrize("arc", ["forward", "starboard"])
def test_a_target_on_a_border_is_in_either_arc(arc):
    fight = duel(gun(arc=arc), at=(5, 5), foe_at=(6, 3))
    with dice(9):
        fight.fire("Hero", "gun", "Foe")


@pytest.mark.parametrize(("quadrant", "left"), [(None, (9, 9, 1, 9)), ("forward", (5, 9, 5, 9))])
def test_on_a_border_the_gunner_picks_the_quadrant_or_else_the_weaker(quadrant, left):
    fight = duel(at=(5, 5), foe_at=(6, 3), foe={"shields": {"forward": 9, "port": 9, "starboard": 5, "aft": 9}})
    with refused(fight, "does not face"):
        fight.fire("Hero", "gun", "Foe", quadrant="aft")
    with dice(10, 4):
        fight.fire("Hero", "gun", "Foe", quadrant=quadrant)
    assert shields(fight, "Foe") == left


def test_a_gunner_shoots_once_and_a_weapon_fires_once_a_round():
    fight = duel(gun(), gun(name="spare"))
    fight.fire("Hero", "gun", "Foe")
    with refused(fight, "already acted"):
        fight.fire("Hero", "spare", "Foe")
    fight.edit_ship("Hero", crew=[*crew(), hw.CrewMember(name="Second", role="gunner")])
    with refused(fight, "already fired"):
        fight.fire("Hero", "gun", "Foe")
    fight.fire("Hero", "spare", "Foe")


def test_ships_fire_only_in_gunnery_and_not_at_themselves():
    fight = duel(phase="helm")
    with refused(fight, "gunnery phase"):
        fight.fire("Hero", "gun", "Foe")
    fight.next_phase()
    with refused(fight, "itself"):
        fight.fire("Hero", "gun", "Hero")


def test_a_doomed_ship_still_fires():
    fight = duel(gun(damage="250"), foe={"weapons": [gun()]})
    with dice(10, 10, 7):
        fight.fire("Hero", "gun", "Foe")
        assert (fight.ship("Foe").hull, fight.ship("Foe").status) == (-150, "active")
        fight.fire("Foe", "gun", "Hero")
        fight.next_phase()
    assert (fight.ship("Hero").hull, fight.ship("Foe").status) == (93, "destroyed")


def test_a_criticals_penalty_starts_when_the_phase_ends():
    fight = duel(foe={"weapons": [gun()]})
    with dice(20, 5, 31, 9):
        fight.fire("Hero", "gun", "Foe")
        assert total(fight.fire("Foe", "gun", "Hero")) == 9
    advance(fight, "gunnery", round=2)
    with dice(9):
        assert total(fight.fire("Foe", "gun", "Hero")) == 7


def test_a_disabled_ship_cannot_fire():
    fight = duel(hero={"hull": 0, "speed": 0})
    with refused(fight, "Hero is disabled"):
        fight.fire("Hero", "gun", "Foe")


def test_a_gunner_struck_down_in_gunnery_still_fires_in_that_phase():
    fight = duel(gun(damage="30"), foe={"weapons": [gun()], "systems": {"power core": "wrecked"}})
    with dice(20, ("d100", 90), ("1d5", 4), 1, 14, 7):
        fight.fire("Hero", "gun", "Foe")
        assert not fight.ship("Foe").member("Gunner").is_able
        fight.fire("Foe", "gun", "Hero", by="Gunner")
    advance(fight, "gunnery", round=2)
    with refused(fight, "no state to act"):
        fight.fire("Foe", "gun", "Hero", by="Gunner")
