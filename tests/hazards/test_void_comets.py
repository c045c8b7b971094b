import pytest

from hazwidgets.hazards import VoidComet
from tests.kit import advance, crew, dice, duel, fight_with, gun, shields, ship, torpedo


def comet(at, hero=None, **settings):
    return fight_with(hero, phase="helm", hazards=[(VoidComet(**{"heading": "S", **settings}), at)])


def test_it_moves_10_with_a_tail_of_the_last_6_hexes():
    fight = comet((5, 2))
    fight.next_phase()
    assert fight.hazards[0].hexes == [(5, row) for row in range(12, 5, -1)]


@pytest.mark.parametrize(
    ("piloting", "rolled"),
    [(14, "3d10x10"), (15, "2d10x10"), (24, "2d10x10"), (25, "1d10x10"), (34, "1d10x10"), (35, "")],
)
def test_each_10_from_dc_15_takes_a_d10_off_the_collision(piloting, rolled):
    fight = comet((10, 9), ship(crew=crew(piloting - 10)))
    with dice(10, *([(rolled, 5), 1] if rolled else [])):
        outcome = fight.move("Hero", "F")
    assert "against DC 15" in str(outcome)
    assert fight.ship("Hero").hull == (50 if rolled else 100)


@pytest.mark.parametrize(("rolled", "head", "heading"), [(20, (10, 10), "N"), (21, (10, 12), "S")])
def test_only_a_ship_that_survives_deflects_it(rolled, head, heading):
    fight = comet((10, 2))
    with dice(1, rolled, 1):
        fight.next_phase()
    assert (fight.hazards[0].hexes[0], fight.hazards[0].heading) == (head, heading)


def test_a_ship_in_the_tail_takes_3d8_spread_at_the_end_of_the_round():
    fight = fight_with(ship(shields=40), phase="gunnery")
    fight.add_hazard(VoidComet(heading="S"), at=(10, 16))
    with dice(("3d8", 10)):
        fight.next_phase()
    assert shields(fight) == (7, 7, 8, 8)


@pytest.mark.parametrize("head", [(10, 15), (10, 1), (10, 11)], ids=["attacker", "target", "both"])
@pytest.mark.parametrize(("script", "hull"), [((10, 50), 100), ((10, 51, 7), 93)])
def test_attacks_into_or_out_of_the_tail_have_one_50_percent_miss_chance(head, script, hull):
    fight = duel()
    fight.add_hazard(VoidComet(heading="N" if head == (10, 1) else "S"), at=head)
    with dice(*script):
        fight.fire("Hero", "gun", "Foe")
    assert fight.ship("Foe").hull == hull


@pytest.mark.parametrize("weapon", [gun(damage="1d1000"), torpedo(damage="1d1000")], ids=["direct", "tracking"])
@pytest.mark.parametrize(("script", "headings"), [((11,), ["SE"]), ((12, 199), ["N"]), ((12, 200), [])])
def test_it_has_ac_and_tl_12_and_200_hit_points_is_turned_by_damage_and_never_splits(weapon, script, headings):
    fight = duel(weapon)
    fight.add_hazard(VoidComet(), at=(10, 8))
    with dice(*script):
        fight.fire("Hero", 0, "Void comet")
    assert [each.heading for each in fight.hazards] == headings


def test_the_tail_bends_where_it_was_deflected():
    fight = duel(foe_at=(25, 6))
    fight.add_hazard(VoidComet(heading="SE", speed=2, tail=3), at=(10, 8))
    with dice(12, 7):
        fight.fire("Hero", "gun", "Void comet")
    advance(fight, "gunnery", 2)
    assert fight.hazards[0].hexes == [(10, 6), (10, 7), (10, 8), (9, 8)]
