from statistics import fmean, stdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hazwidgets as hw
from hazwidgets.encounter import journal_of
from hazwidgets.printing.pack import gm_pack
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.planets.starfinder_clock import clock_of
from tests.kit import crew, dice, fight_with, lines, refused, ship

PASS, FAIL = ("1d20", 20), ("1d20", 1)
FLARE, TREMOR, RAIN = ("1d6", 3), ("1d6", 5), ("1d6", 6)


def party(person=None, rulings=None, **world):
    fight = hw.Encounter(seed=1, house_rules={"starfinder_landings": True})
    fight.edit_planet(name="Cinder", **world)
    fight.landing.add(hw.Person(**{"name": "Ada", "hit_points": 100, "fortitude": 5, "reflex": 3, **(person or {})}))
    if rulings:
        fight.landing.edit_rulings(**rulings)
    return fight


def landed(*rolls, **setting):
    fight = party(**setting)
    with dice(*rolls):
        fight.landing.next_scene()
    return fight


def wait(fight, minutes, *rolls):
    """The (total, DC) of each save made."""
    with dice(*rolls):
        return [(each.total, each.dc) for each in fight.landing.pass_time(minutes=minutes) if each.dc]


def ada(fight):
    return fight.landing.person("Ada")


def test_high_gravity_fatigues_after_a_day_even_in_shelter_and_low_gravity_never():
    fight = landed(gravity="high", person={"sheltered": True, "armor_level": 5, "gravity_rating": "stomper"})
    wait(fight, 24 * 60 - 1)
    assert not ada(fight).fatigued
    wait(fight, 1)
    assert (ada(fight).fatigued, ada(fight).strain, ada(fight).protection_used) == (True, 0, 0)
    wait(fight := landed(gravity="low"), 3000)
    assert (ada(fight).fatigued, ada(fight).move_lost) == (False, 0)


def test_thin_air_rises_by_one_each_hour_until_it_fatigues_and_rest_starts_it_again():
    fight = landed(atmosphere="thin")
    assert wait(fight, 600, 10, 11, 11) == [(15, 15), (16, 16), (16, 17)]
    assert (ada(fight).fatigued, ada(fight).wounds) == (True, 0)
    assert "(DC 15 + 2 earlier saves)" in lines(fight, "landing")[-3]
    assert fight.player_view().planet.people[0].troubles == ("fatigued",)
    fight.landing.tend("Ada", "rest")
    assert wait(fight, 60, PASS) == [(25, 15)]


def test_cold_and_heat_fall_each_ten_minutes_and_heat_is_worse_in_armour():
    fight = landed(temperature="extreme cold")
    assert wait(fight, 29, 10, 10, ("1d6", 4)) == [(15, 15), (15, 16)]
    assert (ada(fight).wounds, ada(fight).fatigued) == (4, True)
    assert "takes 4 nonlethal from severe cold" in lines(fight, "landing")[-2]
    fight = landed(temperature="extreme heat", person={"armor_level": 3}, rulings={"armor_covers_temperature": False})
    assert wait(fight, 10, 13, ("1d4", 2)) == [(14, 15)]
    assert "+ 5 − 4 in armour = 14 against DC 15" in lines(fight, "landing")[-3]
    assert wait(landed(temperature="extreme heat"), 10, 13) == [(18, 15)]


def test_toxic_air_keeps_its_interval_and_harm_and_one_short_is_a_failure():
    fight = landed(9, ("1d6", 5), atmosphere="toxic")
    assert wait(fight, 120, 13, 12) == [(16, 16), (17, 17)]
    assert ada(fight).wounds == 5


def test_acid_has_no_save_and_only_shelter_stops_it():
    suited = {"armor_level": 10, "gear": ["vacuum suit"]}
    fight = landed(RAIN, atmosphere="corrosive", weather="active", person=suited, rulings={"rain_damage": "1d4+1"})
    assert wait(fight, 60, ("2d6", 7), ("2d6", 3)) == []
    with dice(("3d4+3", 6)):
        fight.landing.acid_rain(3)
    fight.landing.edit("Ada", sheltered=True)
    wait(fight, 600)
    assert (ada(fight).wounds, ada(fight).protection_used) == (19, 0)


def test_protections_last_a_day_a_level_are_spared_in_shelter_and_are_spent_by_the_hour():
    fight = landed(atmosphere="thin", temperature="extreme cold", person={"armor_level": 2})
    assert wait(fight, 48 * 60 + 10, PASS) == [(25, 15)]
    assert any("Day 3, 0:00 The protections of Ada's armour run out" in each for each in lines(fight, "landing"))
    fight.landing.tend("Ada", "recharge")
    wait(fight, 61)
    fight.landing.edit("Ada", sheltered=True)
    wait(fight, 600)
    fight.landing.lift_off()
    assert ada(fight).protection_left == 46 * 60


@pytest.mark.parametrize(
    ("level", "armor", "save", "dose"),
    [("low", 0, (25, 13), 3), ("low", 1, None, 0), ("medium", 6, (29, 17), 7), ("medium", 7, None, 0),
     ("high", 7, (31, 22), 12)],
)  # fmt: skip
def test_a_flare_is_radiation_as_it_is_aboard(level, armor, save, dose):
    rolls = [PASS] * bool(save)
    fight = landed(FLARE, *rolls, weather="active", person={"armor_level": armor}, rulings={"flare_level": level})
    assert (wait(fight, 60, *rolls), ada(fight).wounds) == ([save] * len(rolls), dose)


def test_a_tremor_is_reflex_less_fatigue_and_catastrophic_weather_adds_two():
    fight = landed(TREMOR, 14, weather="catastrophic", atmosphere="thin", person={"fatigued": True})
    assert "+ 3 − 1 fatigued = 16 against DC 17" in lines(fight, "landing")[-2]
    assert ada(fight).prone
    fight.landing.tend("Ada", "rest")
    assert wait(fight, 60, PASS) == [(25, 17)]


def test_a_crew_use_their_own_saves_and_armour_and_take_radiation_back_aboard():
    fight = fight_with(ship(crew=crew(fortitude=7, armor_level=2)[:1]))
    fight.edit_planet(weather="active")
    fight.landing.bring_crew("Hero")
    fight.edit(house_rules={"starfinder_landings": True})
    with dice(FLARE):
        fight.landing.next_scene()
    fight.landing.edit("Captain", armor_level=0)
    assert wait(fight, 600, *[FAIL] * 4) == [(8, 13), (6, 13), (4, 13), (4, 13)]
    fight.landing.lift_off()
    (member,) = fight.ship("Hero").crew
    assert (member.armor_level, member.radiation, member.wounds, member.is_able) == (0, "unconscious", 12, False)


def test_what_does_not_belong_is_refused():
    fight = landed()
    with refused(fight, "rules have no drugs"):
        fight.landing.tend("Ada", "drugs")
    with refused(fight, "less than 0"):
        fight.landing.edit_rulings(toxic_damage="1d4-3")
    fight.edit(house_rules={"starfinder_landings": False})
    with refused(fight, "rules have no recharge"):
        fight.landing.tend("Ada", "recharge")


def test_the_card_and_the_pack_follow_the_rule_and_it_is_saved(tmp_path):
    party(rulings={"toxic_dc": 18}, atmosphere="toxic", weather="active").save(tmp_path / "saved.json")
    fight = hw.Encounter.load(tmp_path / "saved.json")
    fight.landing.next_scene()
    planet = fight.planet
    for page in (gm_pack(journal_of(fight)), planet._repr_html_()):
        assert ("DC 18" in page, "TN 12" in page) == (True, False)
    fight.edit(house_rules={"starfinder_landings": False})
    assert fight.planet == planet
    for page in (gm_pack(journal_of(fight)), fight.planet._repr_html_()):
        assert ("each earlier save" in page, "TN 12" in page) == (False, True)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(0, 999), st.integers(1, 179), st.integers(1300, 1440))
def test_a_span_in_two_parts_has_the_same_saves_as_the_whole(seed, first, used):
    def saves(*spans):
        world = hw.generate_planet(seed).model_dump(include={"gravity", "atmosphere", "temperature"})
        fight = party({"fortitude": 99, "hit_points": 999, "armor_level": 1, "protection_used": used}, **world)
        fight.landing.next_scene()
        for minutes in spans:
            fight.landing.pass_time(minutes=minutes)
        return [each.headline for each in fight.log if each.dc], ada(fight).protection_used

    assert saves(first, 180 - first) == saves(180)


@pytest.mark.parametrize(
    ("person", "setting"),
    [
        ({}, {"atmosphere": "toxic", "temperature": "extreme heat", "weather": "catastrophic"}),
        ({"armor_level": 1, "protection_used": 1380}, {"atmosphere": "toxic", "temperature": "extreme heat"}),
        ({"armor_level": 1, "protection_used": 1380}, {"weather": "active", "rulings": {"flare_level": "medium"}}),
    ],
)
def test_expected_damage_is_the_mean_of_landings_played(person, setting):
    fight, harm = party({"hit_points": 999, "fortitude": 9, **person}, **setting), []
    for seed in range(600):
        battle = Battle(journal_of(fight).point.state())
        battle.state.seed = seed
        battle.next_command()
        (clock := clock_of(battle)).next_scene()
        clock.pass_time(150)
        harm.append(battle.state.landing.people[0].wounds)
    assert fight.landing.expected_damage(2.5)["Ada"] == pytest.approx(fmean(harm), abs=3.5 * stdev(harm) / 600**0.5)
