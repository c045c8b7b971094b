"""The ally side."""

import hazwidgets as hw
from hazwidgets.encounter import journal_of
from hazwidgets.picture.player_view import player_view
from tests.kit import advance, crew, duel, gun, lines, ship


def allied(phase="prep", at=(10, 9), **changes):
    """Hero in 10,10 and Foe in 10,6, with Friend between them."""
    fight = duel(phase="prep", foe={"weapons": [gun()]})
    fight.add_ship(ship("Friend", **{"weapons": [gun()], **changes}), at, "N", "ally")
    advance(fight, phase)
    return fight


def seen(fight):
    journal = journal_of(fight)
    return player_view(journal.state, journal.newest_first())


def test_an_ally_is_hostile_only_to_the_enemy():
    fight = allied()
    fight.add_ship(ship("Bystander"), (1, 1), side="neutral")
    names = ["Hero", "Friend", "Foe", "Bystander"]
    hostile = {(a, b) for a in names for b in names if fight.ship(a).is_hostile_to(fight.ship(b))}
    assert hostile == {("Hero", "Foe"), ("Foe", "Hero"), ("Friend", "Foe"), ("Foe", "Friend")}


def test_it_takes_a_free_shot_at_an_enemy_and_none_at_the_party():
    fight = allied("helm")
    assert [each.source for each in fight.preview("Foe", "FFFFF").dangers] == ["Friend", "Hero"]
    assert not fight.preview("Hero", "FF").dangers
    fight.move("Hero", "FF")
    assert not lines(fight, "attack")


def test_its_dice_are_the_gms():
    fight = allied("gunnery")
    fight.table_dice = "party"
    fight.fire("Friend", "gun", "Foe")
    assert len(lines(fight, "attack")) == 1


def test_the_players_see_its_hull_and_its_doings_but_not_its_scans_or_orders():
    fight = allied("helm", crew=crew(30))
    fight.order("Friend", "flee")
    fight.damage("Friend", 30, "hull")
    fight.repair("Friend", 5)
    fight.act("Friend", "Scan", target="Foe")
    view = seen(fight)
    foe, friend = view.contacts
    assert (friend.hull_share, friend.facts, foe.hull_share) == (0.75, (("damage", "hull 75 of 100"),), None)
    assert [event.hull_lost for event in view.log if event.hull_lost] == [30, -5]
    assert not {"scan", "order"} & {event.kind for event in view.log}
    assert "flee" not in view.model_dump_json()
    fight.edit_ship("Friend", hidden=True)
    assert [each.name for each in seen(fight).contacts] == ["Foe"]


def test_in_a_forecast_it_fights_and_is_shot_at_and_is_no_part_of_the_partys_sums():
    fight = allied(at=(10, 7))
    fight.edit_ship("Hero", position=(30, 20), facing="S")
    outlook = hw.forecast(fight, 4, tactics="hold", enemy_tactics="engage", rounds=4)
    assert min(outlook.ships["Friend"].mean_hull_lost, outlook.ships["Foe"].mean_hull_lost) > 0
    party_lost = sum(points * share for points, share in outlook.hull_lost.items())
    assert party_lost == outlook.ships["Hero"].mean_hull_lost
    assert (outlook.book_rating, hw.forecast(duel(), 1, rounds=1).book_rating) == ("challenging", "hard")
