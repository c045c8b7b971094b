from tests.kit import crew, dice, fight_with, ship


def order(*script, hero=None, foe=None):
    fight = fight_with(ship(**hero or {}), ship("Foe", **foe or {}), phase="engineering")
    with dice(*script):
        fight.next_phase()
    return fight


def test_the_lowest_piloting_check_moves_first():
    assert order(18, 12).helm_order == ["Foe", "Hero"]
    assert order(12, 18).helm_order == ["Hero", "Foe"]


def test_a_printed_skill_is_the_whole_modifier():
    fight = order(7, 1, hero={"crew": crew(11), "maneuverability": "perfect", "speed": 4})
    assert next(event.total for event in fight.log if event.kind == "helm") == 18


def test_on_a_tie_fewer_ranks_move_first():
    assert order(9, 9, hero={"crew": crew(ranks=3)}).helm_order == ["Foe", "Hero"]


def test_a_tie_with_equal_ranks_is_rerolled_until_it_breaks():
    assert order(9, 9, 4, 4, 6, 5).helm_order == ["Foe", "Hero"]


def test_no_pilot_counts_as_zero():
    assert order(1, foe={"crew": []}).helm_order == ["Foe", "Hero"]
    assert order(1, hero={"crew": crew(-2)}, foe={"crew": []}).helm_order == ["Hero", "Foe"]


def test_the_order_is_shown_but_not_enforced():
    fight = order(18, 12)
    fight.move("Hero", "F")
    assert fight.ship("Hero").position == (10, 9)


def test_the_order_is_rolled_afresh_each_round():
    fight = order(18, 12)
    with dice(2, 3):
        for _ in range(3):
            fight.next_phase()
    assert (fight.round, fight.phase, fight.helm_order) == (2, "helm", ["Hero", "Foe"])
