"""The autopilot following orders and pursuing objectives."""

import pytest

import hazwidgets as hw
from hazwidgets import beats, hazards
from hazwidgets.autopilot import errands
from hazwidgets.encounter import journal_of
from hazwidgets.picture.planning import Plan
from hazwidgets.rules.base import hexes
from tests.kit import advance, crew, duel, fight_with, gun, ship

GATE = [(25, 3), (25, 4)]


def armed(name="Hero", **changes):
    return ship(name, **{"weapons": [gun(arc="turret")], "crew": crew(30), **changes})


def played(fight, rounds=8, **more):
    return hw.forecast(fight, 1, rounds=rounds, **more).replay()


def errand(fight, name="Hero"):
    journal = journal_of(fight)
    return errands.errand(journal.battle, journal.state.ship(name), "engage")


def test_auto_play_goes_where_it_is_sent_and_stays_there_until_its_orders_change():
    fight = fight_with(foe=ship("Foe"))
    fight.order("Foe", "go", to=GATE)

    def fly(round):
        advance(fight, "helm", round)
        fight.autoplay("Foe")
        return fight.ship("Foe").position

    *_, arrived, later = map(fly, range(1, 6))
    assert arrived == later
    assert arrived in GATE
    fight.order("Foe", "engage")
    fly(6)
    assert hexes.distance(fly(7), (10, 10)) < 8


def test_two_ships_sent_to_one_hex_end_side_by_side():
    fight = fight_with(foe=ship("Foe"))
    for name in ("Hero", "Foe"):
        fight.order(name, "go", to=GATE[0])
    assert sorted(hexes.distance(each.position, GATE[0]) for each in played(fight).ships) == [0, 1]


@pytest.mark.parametrize("side", ["ally", "neutral"])
def test_an_order_to_attack_passes_over_a_nearer_ship_and_then_gives_way(side):
    fight = fight_with(foe=armed("Foe"))
    fight.add_ship(ship("Mule", max_hull=20), (20, 4), side=side)
    fight.order("Foe", "attack", target="Mule")
    shots = [event.whom for event in played(fight, tactics="hold").log if event.kind == "attack"]
    assert shots == sorted(shots, reverse=True)
    assert set(shots) == {"Mule", "Hero"}


def test_orders_come_before_the_forecasts_tactics_and_a_tactic_given_to_auto_play_before_orders():
    fight = fight_with(foe=ship("Foe"))
    fight.order("Foe", "hold")
    fight.order("Hero", "cross")
    outlook = hw.forecast(fight, 1, tactics="hold", enemy_tactics="flee")
    end = outlook.replay()
    assert (end.ship("Foe").position, end.ship("Hero").position[0]) == ((10, 6), 30)
    assert outlook.endings == {"The party gets across": 1}
    advance(fight, "helm")
    fight.autoplay("Foe", "flee")
    assert fight.ship("Foe").position != (10, 6)


def test_a_guard_keeps_up_with_its_ward():
    fight = fight_with()
    fight.add_ship(ship("Mule", speed=4), (9, 11), "NE", "neutral")
    fight.order("Mule", "go", to=GATE)
    fight.order("Hero", "guard", target="Mule")
    end = played(fight)
    assert end.ship("Mule").position in GATE
    assert hexes.distance(end.ship("Hero").position, end.ship("Mule").position) <= 4


@pytest.mark.parametrize(
    "trigger",
    [
        beats.Reaches("Hero", GATE),
        beats.Reaches("Hero", (10, 10)),
        beats.Reaches("Hero", (10, 6)),
        beats.ReachesEdge("Hero", "west"),
        beats.Near("Hero", "Buoy", 2),
        beats.Beside("Hero", "Buoy", 2),
        beats.Destroyed("Rock"),
        beats.Out("Far"),
        beats.All(beats.Reaches("Hero", GATE), beats.Any(beats.Pressed(), beats.Beside("Hero", "Buoy", 1))),
    ],
    ids=str,
)
def test_the_party_pursues_each_kind_of_objective(trigger):
    fight = fight_with(armed(weapons=[gun(damage="10d6", range=5)]), ship("Foe", max_hull=5000))
    fight.place_marker("Buoy", (26, 17))
    fight.add_hazard(hazards.Asteroid(name="Rock"), at=(3, 18))
    fight.add_ship(ship("Far"), (29, 19))
    fight.add_beat(trigger, beats.Win())
    assert hw.forecast(fight, 1, rounds=10, enemy_tactics="hold").party_wins == 1


def test_it_follows_a_chain_of_beats_and_a_loop_of_them_ends():
    fight = fight_with()
    fight.add_beat(beats.Reaches("Hero", GATE), name="Gate")
    fight.add_beat(beats.Fired("Gate", 2), beats.Win(), name="Through")
    fight.edit_beat("Gate", when=beats.Any(beats.Fired("Through"), beats.Reaches("Hero", GATE)))
    assert hw.forecast(fight, 1).endings == {"Through": 1}


def test_it_knows_nothing_of_secret_objectives_or_hidden_things():
    fight = fight_with(foe=ship("Foe"), phase="helm")
    fight.edit_ship("Foe", hidden=True)
    fight.place_marker("Buoy", (26, 17), hidden=True)
    fight.add_beat(beats.Reaches("Hero", GATE), beats.Win(), objective="Find the gate", secret=True)
    fight.add_beat(beats.Reaches("Hero", (1, 1)), text="An ambush!")
    fight.add_beat(beats.Any(beats.Out("Foe"), beats.Beside("Hero", "Buoy")), beats.Win())
    assert errand(fight) == errands.Errand("engage")
    fight.place_marker("Buoy", (26, 17), hidden=False)
    assert errand(fight).goal == set(hexes.within((26, 17), 1))
    fight.order("Hero", "hold")
    assert errand(fight).tactic == "hold"


def test_it_guards_a_ship_whose_loss_loses_and_stops_one_whose_arrival_does():
    fight = fight_with(foe=ship("Foe"), phase="helm")
    fight.add_ship(ship("Mule"), (3, 3), side="ally")
    fight.add_beat(beats.Round(9), beats.Win())
    fight.add_beat(beats.Out("Mule"), beats.Lose())
    assert errand(fight).ward.name == "Mule"
    fight.edit_beat(1, when=beats.ReachesEdge("Foe"))
    assert errand(fight).quarry.name == "Foe"


def test_to_survive_it_keeps_away_from_what_it_cannot_beat():
    fight = fight_with(
        ship(max_hull=40, speed=12), armed("Foe", speed=4, crew=crew(), weapons=[gun(damage="6d6", range=5)])
    )
    fight.add_beat(beats.Round(7), beats.Win())
    wary = hw.forecast(fight, 60)
    fight.order("Hero", "hold")
    assert wary.party_wins > hw.forecast(fight, 60).party_wins + 0.15  # it gains about 0.3


def test_a_route_names_the_beats_that_it_would_set_off_but_not_to_the_players():
    fight = duel(phase="prep")
    fight.add_beat(beats.Reaches("Hero", (10, 8)), name="Tripwire")
    fight.add_beat(beats.Fired("Tripwire"), name="Alarm")
    advance(fight, "helm")
    assert fight.preview("Hero", "F").sets_off == ()
    assert fight.preview("Hero", "FFF").sets_off == ("Tripwire", "Alarm")
    assert not any(beat.fired for beat in fight.beats)
    journal = journal_of(fight)
    plan = Plan(journal.battle, journal.state.ship("Hero"), "FFF")
    assert plan.preview(plan.plot, for_players=True).sets_off == ()


def test_a_beat_that_hangs_on_the_dice_may_be_set_off():
    fight = fight_with(hazards=[(hazards.Asteroid(), (10, 8))], phase="helm")
    fight.add_beat(beats.HullBelow("Hero", 1), name="Scratched")
    route = fight.preview("Hero", "FFF")
    assert (route.sets_off, route.may_set_off) == ((), ("Scratched",))
