import pytest

from tests.kit import advance, crew, dice, duel, gun, lines, offer, refused, shields, ship, total


def acted(action, d20, foe=None, **options):
    hero = {"crew": crew(ranks=12), "shields": {"forward": 1, "port": 14, "starboard": 4, "aft": 4}}
    fight = duel(gun(arc="turret"), hero=hero, foe={"weapons": [gun()], **(foe or {})}, phase="helm")
    with dice(d20):
        fight.act("Hero", action, **options)
    return fight


@pytest.mark.parametrize(("d20", "after"), [(13, (8, 5, 5, 5)), (12, (1, 14, 4, 4))])
def test_balancing_evenly_puts_the_remainder_forward(d20, after):
    assert shields(acted("balance", d20)) == after


def test_balance_moves_points_between_two_quadrants():
    assert shields(acted("balance", 13, source="port", to="forward", points=11)) == (12, 3, 4, 4)


def test_each_quadrant_keeps_a_tenth_of_the_total():
    fight = duel(hero={"shields": 40}, phase="helm")
    with refused(fight, "at least 10%"):
        fight.act("Hero", "balance", source="aft", to="forward", points=7)


@pytest.mark.parametrize(("d20", "count"), [(7, 0), (8, 1), (12, 1), (13, 2), (18, 3)])
def test_a_scan_learns_one_fact_and_one_more_for_each_5_over(d20, count):
    topics = [line.partition(":")[0] for line in lines(acted("scan", d20), "scan")]
    assert topics == ["Foe, basics", "Foe, defences", "Foe, weapon"][:count]


def test_a_second_scan_goes_on_from_the_first():
    fight = acted("scan", 8)
    advance(fight, "helm", round=2)
    with dice(8):
        assert "defences" in str(fight.act("Hero", "scan"))


def test_sensors_take_minus_2_an_increment_and_reach_five():
    scans = [offer(duel(hero={"sensor_range": 2}, at=(10, 6 + far), phase="helm"), "Scan") for far in (2, 3, 10, 11)]
    assert [scan.bonus for scan in scans[:3]] == [0, -2, -8]
    assert "beyond the sensors" in scans[3].refusal


@pytest.mark.parametrize(("d20", "systems"), [(19, {"engines": "glitching"}), (18, {})])
def test_target_system_makes_19_a_critical_on_the_named_system(d20, systems):
    fight = acted("target system", 8, system="engines")
    with dice(d20, 7):
        fight.next_phase()
        fight.fire("Hero", "gun", "Foe")
    assert (fight.ship("Foe").systems, fight.ship("Hero").conditions) == (systems, [])


def test_target_system_names_one_critical_and_further_ones_are_rolled():
    fight = acted("target system", 8, foe={"critical_threshold": 5}, system="engines")
    with dice(19, 7, ("d100", 11)):
        fight.next_phase()
        fight.fire("Hero", "gun", "Foe")
    assert fight.ship("Foe").systems == {"engines": "glitching", "sensors": "glitching"}


@pytest.mark.parametrize(("target", "round", "result"), [("Foe", 1, 7), ("Other", 1, 5), ("Foe", 2, 5)])
def test_lock_on_gives_gunners_2_against_that_ship_this_round(target, round, result):
    fight = acted("lock on", 8, target="Foe")
    fight.add_ship(ship("Other"), at=(12, 10))
    advance(fight, "gunnery", round)
    with dice(5):
        assert total(fight.fire("Hero", "gun", target)) == result


def test_improved_countermeasures_make_enemy_gunners_keep_the_worse_roll():
    fight = acted("improve countermeasures", 8)
    with dice(20, 4):
        fight.next_phase()
        assert total(fight.fire("Foe", "gun", "Hero")) == 4
