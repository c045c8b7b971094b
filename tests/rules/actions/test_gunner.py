import pytest

from tests.kit import crew, dice, duel, gun, lines, refused, total

BATTERY = gun(name="a"), gun(name="b"), gun(name="c", arc="turret"), gun("broad arc", name="d", arc="port")


def opened(action, foe=None, **options):
    fight = duel(*BATTERY, hero={"crew": crew(ranks=12)}, foe=foe)
    fight.act("Hero", action, **options)
    return fight


def totals(fight, weapons, **by):
    with dice(*[9] * len(weapons)):
        return [total(fight.fire("Hero", weapon, "Foe", **by)) for weapon in weapons]


def test_fire_at_will_is_any_two_weapons_at_minus_4():
    fight = opened("fire at will")
    assert totals(fight, "ac") == [5, 5]
    with refused(fight, "already acted"):
        fight.fire("Hero", "b", "Foe")


def test_broadside_is_one_arc_and_the_turrets_at_minus_2():
    fight = opened("broadside")
    assert totals(fight, "abc") == [7, 7, 7]
    with refused(fight, "already acted"):
        fight.fire("Hero", "d", "Foe")


def test_a_broadsides_arc_is_that_of_its_first_weapon_that_is_no_turret():
    fight = opened("broadside")
    assert totals(fight, "cd") == [7, 5]
    with refused(fight, "already acted"):
        fight.fire("Hero", "a", "Foe")


def test_a_push_cannot_use_a_malfunctioning_arc():
    fight = opened("fire at will")
    fight.edit_ship("Hero", systems={"forward weapons": "malfunctioning"})
    with refused(fight, "No push actions"):
        fight.fire("Hero", "a", "Foe")


@pytest.mark.parametrize(("shield", "criticals"), [(0, 1), (1, 0)])
def test_precise_targeting_adds_a_critical_on_a_quadrant_that_was_already_bare(shield, criticals):
    fight = opened("precise targeting", foe={"shields": {"forward": shield}})
    with dice(10, 7, *[11] * criticals):
        fight.fire("Hero", "a", "Foe")
    assert len(lines(fight, "critical")) == criticals


def test_with_no_gunner_someone_takes_one_snap_shot_at_minus_2_beside_their_own_action():
    fight = duel(*BATTERY, hero={"crew": crew()[:2]})
    with dice(1):
        fight.act("Hero", "encourage")
    assert totals(fight, "a", by="Captain") == [7]
    with refused(fight, "already stood in"):
        fight.fire("Hero", "b", "Foe")


def test_there_is_no_snap_shot_once_a_gunner_has_acted():
    fight = duel(*BATTERY)
    totals(fight, "a")
    with refused(fight, "no gunner acts"):
        fight.fire("Hero", "b", "Foe", by="Pilot")
