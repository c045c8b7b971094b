import pytest

from tests.kit import crew, dice, duel, gun, shields, torpedo, total

ACROSS = "FFFFF"


def test_crossing_an_enemy_draws_one_shot_from_any_arc_at_the_aft():
    fight = duel(gun(arc="port"), foe={"shields": 40}, phase="helm")
    with dice(10, 7):
        fight.move("Foe", ACROSS)
    assert (shields(fight, "Foe"), fight.ship("Foe").position) == ((10, 10, 10, 3), (10, 11))


def test_the_weapon_and_its_gunner_can_fire_again_that_round():
    fight = duel(gun(arc="aft"), phase="helm")
    with dice(9, 9):
        fight.move("Foe", ACROSS)
        fight.next_phase()
        fight.fire("Hero", "gun", "Foe")


@pytest.mark.parametrize("changes", [{"weapons": [torpedo()]}, {"crew": crew()[:3]}, {"side": "enemy"}, {"hull": 0}])
def test_it_takes_a_hostile_active_ship_with_a_gunner_and_direct_fire(changes):
    fight = duel(phase="helm")
    fight.edit_ship("Hero", **changes)
    with dice():
        fight.move("Foe", ACROSS)


def test_it_gets_no_bonus_from_other_actions():
    fight = duel(phase="helm")
    with dice(20, 9):
        fight.act("Hero", "encourage", member="Gunner")
        assert total(fight.move("Foe", ACROSS)) == 9


def test_it_neither_uses_nor_spends_a_targeted_system():
    fight = duel(gun(arc="turret"), phase="helm")
    with dice(20, 19, 5):
        fight.act("Hero", "target system", system="engines")
        fight.move("Foe", ACROSS)
    assert fight.ship("Foe").systems == {}
    with dice(19, 5):
        fight.next_phase()
        fight.fire("Hero", "gun", "Foe")
    assert fight.ship("Foe").systems == {"engines": "glitching"}


def test_a_free_shot_gives_a_hidden_ship_away():
    fight = duel(phase="helm")
    fight.edit_ship("Hero", hidden=True)
    with dice(2):
        fight.move("Foe", ACROSS)
    assert not fight.ship("Hero").hidden
