"""What each station does, the four tactics, and auto-play."""

import pytest

import hazwidgets as hw
from hazwidgets import hazards
from hazwidgets.autopilot import autopilot
from hazwidgets.autopilot.navigator import Navigator
from hazwidgets.rules.base import hexes
from hazwidgets.rules.mechanics.layout import run
from tests.kit import advance, crew, duel, fight_with, gun, lines, refused, shields, ship, snapshot

SURE = {"crew": crew(30)}


def actions(fight, role):
    return fight.ship("Hero").turn.actions.get(role, [])


def armed(name="Hero", **changes):
    return ship(name, **{"weapons": [gun()], **SURE, **changes})


def played(fight, tactics, rounds=20, **more):
    outlook = hw.forecast(fight, 1, tactics=tactics, rounds=rounds, **more)
    return outlook, outlook.replay()


# Tactics and their endings


def test_engage_turns_closes_and_wins_when_the_enemy_is_beaten():
    outlook, end = played(fight_with(armed(), ship("Foe", max_hull=20), foe_at=(25, 18)), "engage")
    assert (outlook.party_wins, end.ship("Foe").status) == (1, "disabled")
    assert outlook.mean_rounds <= 6


def test_a_fight_is_lost_when_the_party_is_out_of_it():
    outlook, end = played(fight_with(ship(max_hull=10), armed("Foe")), "engage")
    assert outlook.party_loses == 1
    assert end.ship("Hero").status != "active"


def test_a_fight_that_nobody_can_win_is_unfinished():
    outlook, _ = played(fight_with(ship(), ship("Foe")), "engage", 4)
    assert (outlook.unfinished, outlook.mean_rounds) == (1, 4)


def test_an_enemy_that_has_yet_to_arrive_must_be_beaten_too():
    fight = fight_with(armed(), ship("Foe", max_hull=1))
    fight.add_ship(ship("Late", max_hull=1), (10, 2), arrives=6)
    outlook, _ = played(fight, "engage")
    assert outlook.party_wins == 1
    assert outlook.mean_rounds >= 6


@pytest.mark.parametrize("tactic", ["engage", "hold"])
def test_with_no_enemy_surviving_every_round_is_the_win(tactic):
    outlook, _ = played(fight_with(), tactic, 3)
    assert (outlook.party_wins, outlook.mean_rounds) == (1, 3)


def test_hold_stays_put_and_fires_at_what_bears():
    outlook, end = played(fight_with(armed(), ship("Foe", max_hull=20)), "hold", enemy_tactics="hold")
    assert (outlook.party_wins, end.ship("Hero").position, end.ship("Hero").facing) == (1, (10, 10), "N")


def test_hold_keeps_station_against_a_pull():
    outlook, end = played(fight_with(hazards=[(hazards.GravityField(), None)]), "hold")
    assert outlook.party_wins == 1
    assert hexes.distance(end.ship("Hero").position, (10, 10)) <= 2


def test_cross_wins_on_reaching_the_far_edge_by_the_gap_in_a_wall():
    fight = fight_with(hazards=[(hazards.MassiveAsteroid(), run((18, 1), "S", 17))])
    outlook, end = played(fight, "cross")
    assert (outlook.party_wins, end.ship("Hero").position[0], end.ship("Hero").hull) == (1, 30, 100)


def test_a_ship_nose_to_a_wall_turns_in_place_and_goes_round():
    wall = (hazards.MassiveAsteroid(), hexes.within((10, 8), 1))
    outlook, _ = played(fight_with(ship(maneuverability="poor"), hazards=[wall]), "cross", 6)
    assert outlook.party_wins == 1


def test_a_ship_that_is_knocked_off_course_flies_the_rest_of_its_move():
    rocks = (hazards.Asteroid(dc=99, damage="1", spray="1", hidden=True), hexes.ring((10, 10), 1))
    fight = fight_with(hazards=[rocks])
    assert hexes.distance(route(fight)[0], (10, 10)) > 4
    assert any("knocked off course" in line for line in lines(fight, "move"))


def test_cross_goes_through_a_zone_that_it_cannot_go_round():
    band = [at for column in range(12, 26) for at in run((column, 1), "S", 20)]
    outlook, _ = played(fight_with(hazards=[(hazards.DamagingZone(damage="10d6"), band)]), "cross", 6)
    assert outlook.party_wins == 1


def test_a_ship_on_the_run_diverts_to_its_engines_and_goes_to_full_power():
    fight = fight_with(ship(tier=6, **SURE), at=(3, 18), phase="engineering")
    fight.edit_ship("Hero", facing="NE")
    fight.autoplay("Hero", "cross")
    assert route(fight)[0][0] == 3 + (8 + 2) * 1.5


def test_flee_wins_on_leaving_by_an_edge_other_than_the_one_that_pulls():
    outlook, end = played(fight_with(at=(15, 13), hazards=[(hazards.GravityField(), None)]), "flee")
    assert (outlook.party_wins, end.ship("Hero").position, end.ship("Hero").status) == (1, None, "active")


def test_an_enemy_that_flees_leaves_the_party_the_winner():
    outlook, end = played(fight_with(ship(), ship("Foe")), "engage", enemy_tactics="flee")
    assert (outlook.party_wins, end.ship("Foe").position) == (1, None)


# The pilot


def route(fight, tactic="cross"):
    advance(fight, "helm")
    fight.autoplay("Hero", tactic)
    return fight.ship("Hero").position, fight.ship("Hero").facing


def test_the_pilot_avoids_a_hazard_in_sight_and_knows_nothing_of_a_hidden_one():
    def behind_a_line(hidden):
        return fight_with(hazards=[(hazards.ProtonStorm(hidden=hidden), run((13, 6), "S", 8))])

    seen, unseen = behind_a_line(False), behind_a_line(True)
    assert route(unseen) == route(fight_with()) != route(seen)
    assert unseen.ship("Hero").hull < seen.ship("Hero").hull == 100


def test_a_hidden_ship_is_neither_chased_nor_shot_at():
    fight = fight_with(armed())
    fight.add_ship(ship("Foe"), (10, 6), hidden=True)
    assert route(fight, "engage") == route(fight_with(armed()), "engage")
    advance(fight, "gunnery")
    with refused(fight, "Hero has nothing more to do in this phase."):
        fight.autoplay("Hero")


@pytest.mark.parametrize("worn", ["port", "starboard"])
def test_the_pilot_brings_a_gun_to_bear_on_a_worn_shield(worn):
    foe = ship("Foe", shields={**dict.fromkeys(hexes.QUADRANTS, 20), worn: 0})
    fight = fight_with(armed(speed=12), foe, phase="helm")
    fight.move("Foe", "")
    route(fight, "engage")
    advance(fight, "gunnery")
    fight.autoplay("Hero")
    assert fight.ship("Foe").hull < 100


def test_the_pilot_turns_a_working_gun_to_the_enemy():
    fight = fight_with(armed(weapons=[gun(damage="9d6"), gun(arc="aft")]), ship("Foe"), phase="helm")
    fight.edit_ship("Hero", systems={"forward weapons": "wrecked"})
    fight.move("Foe", "")
    assert "aft" in hexes.arcs(*route(fight, "engage"), (10, 6))


# The other stations


def test_the_engineer_restores_shields_and_the_science_officer_balances_them():
    fight = fight_with(ship(shields=80, power=100, **SURE), phase="engineering")
    fight.damage("Hero", 20, "aft")
    fight.autoplay("Hero")
    assert shields(fight) == (20, 20, 20, 5)
    route(fight, "hold")
    assert shields(fight) == (17, 16, 16, 16)


def test_the_engineer_mends_the_guns_before_worse_damage_that_matters_less():
    fight = duel(hero=SURE, phase="engineering")
    fight.edit_ship("Hero", systems={"life support": "wrecked", "forward weapons": "glitching"})
    fight.autoplay("Hero")
    assert fight.ship("Hero").patches == {"forward weapons": 1}


def test_the_engineer_holds_a_wrecked_gun_together_under_fire():
    fight = duel(hero=SURE, phase="engineering")
    fight.edit_ship("Hero", systems={"forward weapons": "wrecked"})
    fight.autoplay("Hero")
    advance(fight, "gunnery")
    fight.autoplay("Hero")
    assert fight.ship("Foe").hull < 100


@pytest.mark.parametrize(("tactic", "action"), [("engage", "Divert"), ("flee", "Patch")])
def test_low_shields_come_before_a_malfunction_except_on_the_run(tactic, action):
    fight = duel(hero={"shields": 80, "power": 100, **SURE}, phase="engineering")
    fight.damage("Hero", 20, "aft")
    fight.edit_ship("Hero", systems={"power core": "malfunctioning"})
    fight.autoplay("Hero", tactic)
    assert actions(fight, "Engineer") == [action]


def test_the_engineer_vents_an_infestation():
    fight = fight_with(ship(**SURE), phase="engineering")
    fight.add_condition("Hero", "infestation")
    fight.autoplay("Hero")
    assert fight.ship("Hero").conditions == []


@pytest.mark.parametrize(("hidden", "expected"), [(False, ["Analyse the star"]), (True, [])])
def test_the_science_officer_analyses_a_flare_that_the_crew_knows_of(hidden, expected):
    fight = fight_with(hazards=[(hazards.SolarFlare(hidden=hidden), None)])
    route(fight)
    assert actions(fight, "Science officer") == expected


def test_every_gunner_fires():
    gunners = [hw.CrewMember(name=name, role="gunner") for name in "ABC"]
    fight = duel(gun(), gun(), gun(arc="turret"), gun(arc="aft"), hero={"crew": gunners})
    fight.autoplay("Hero")
    assert sorted(fight.ship("Hero").turn.fired) == [0, 1, 2]


def test_a_gunner_fires_at_will_only_while_the_odds_and_the_guns_allow_it():
    def action(ac, **systems):
        fight = duel(gun(), gun(), hero=SURE, foe={"ac": ac})
        fight.edit_ship("Hero", systems=systems)
        fight.autoplay("Hero")
        return actions(fight, "Gunner"), len(fight.ship("Hero").turn.fired)

    assert action(12) == (["Fire at will"], 2)
    assert action(46) == (["Shoot"], 1)
    assert action(12, **{"forward weapons": "malfunctioning"}) == (["Shoot"], 1)


def test_two_gunners_do_not_spoil_two_good_guns_for_the_sake_of_a_poor_one():
    gunners = [hw.CrewMember(name=name, role="gunner", skills={"gunnery": 5}) for name in "AB"]
    fight = duel(gun(damage="4d6"), gun(damage="4d6"), gun(damage="1"), hero={"crew": gunners}, foe={"ac": 12})
    fight.autoplay("Hero")
    assert actions(fight, "A") == actions(fight, "B") == ["Shoot"]


def test_the_gunner_passes_over_a_hurt_enemy_behind_a_rock():
    fight = duel(gun(arc="turret"), hero=SURE, hazards=[(hazards.MassiveAsteroid(), hexes.within((10, 8), 1))])
    fight.damage("Foe", 90, "hull")
    fight.add_ship(ship("Other"), (10, 14))
    fight.autoplay("Hero")
    assert (fight.ship("Foe").hull, fight.ship("Other").hull < 100) == (10, True)


def test_a_pilot_whose_engines_are_wrecked_still_glides():
    fight = fight_with(ship(**SURE), at=(3, 10), phase="helm")
    fight.edit_ship("Hero", facing="SE", systems={"engines": "wrecked"})
    assert hexes.distance(route(fight)[0], (3, 10)) == fight.ship("Hero").speed // 2


# Auto-play


@pytest.mark.parametrize("phase", ["engineering", "helm", "gunnery"])
def test_autoplay_is_one_step_that_undoes_and_repeats(phase):
    fight = duel(gun(), gun(), hero=SURE, phase=phase)
    before = snapshot(fight), fight.log
    fight.autoplay("Hero")
    after = snapshot(fight), lines(fight, "attack")
    assert after[0] != before[0]
    fight.undo()
    assert (snapshot(fight), fight.log) == before
    fight.autoplay("Hero")
    assert (snapshot(fight), lines(fight, "attack")) == after


def test_autoplay_refuses_a_wrong_name_or_tactic():
    fight = duel()
    with refused(fight, "Did you mean “Hero”"):
        fight.autoplay("Heor")
    with refused(fight, "Did you mean “flee”"):
        fight.autoplay("Hero", "fleee")


def test_auto_play_keeps_crossing_to_one_edge_once_it_is_past_the_middle():
    fight = fight_with(at=(2, 10), phase="helm")
    for round in range(1, 7):
        advance(fight, "helm", round)
        fight.autoplay("Hero", "cross")
    assert fight.ship("Hero").position[0] == fight.columns


def test_auto_play_follows_the_partys_tactic():
    fight = duel(gun(arc="aft"), phase="helm")
    fight.edit(party_tactic="hold")
    fight.autoplay("Hero")
    assert (fight.ship("Hero").position, fight.ship("Hero").facing) == ((10, 10), "N")


@pytest.mark.parametrize(("phase", "charts"), [("engineering", 0), ("helm", 1), ("gunnery", 0)])
def test_only_the_helm_charts_the_map(monkeypatch, phase, charts):
    charted = []
    monkeypatch.setattr(autopilot, "Navigator", lambda start: charted.append(start) or Navigator(start))
    fight = fight_with(armed(), ship("Foe"), foe_at=(10, 8), phase=phase)
    fight.autoplay("Hero")
    assert len(charted) == charts
