import pytest

import hazwidgets as hw
from hazwidgets.hazards import Asteroid, ProtonStorm, Wormhole
from tests.gallery import gallery
from tests.kit import advance, dice, duel, fight_with, lines, refused, shields, ship, snapshot, stat

EDITS = {
    "hull": lambda f: f.edit_ship("Hero", hull=30),
    "drag": lambda f: f.edit_ship("Hero", position=(2, 2), facing="sw"),
    "duplicate": lambda f: f.duplicate_ship("Hero"),
    "remove": lambda f: f.remove_ship("Hero"),
    "condition": lambda f: f.add_condition("Hero", "vortex", rounds=2),
    "hazard": lambda f: f.edit_hazard("Asteroid", speed=3),
    "remove hazard": lambda f: f.remove_hazard("asteroid"),
    "erase": lambda f: f.erase((3, 3)),
    "marker": lambda f: f.place_marker("Mine", (4, 4)),
    "encounter": lambda f: f.edit(title="Ambush", house_rules={"crisis_table": True}),
    "note": lambda f: f.note("A distress call"),
}


@pytest.mark.parametrize("edit", EDITS.values(), ids=list(EDITS))
def test_each_edit_is_logged_and_undoable(edit):
    fight = fight_with(hazards=[(Asteroid(), (3, 3))], phase="helm")
    before, logged = snapshot(fight), len(fight.log)
    edit(fight)
    assert len(fight.log) == logged + 1
    fight.undo()
    assert snapshot(fight) == before


def test_an_edit_says_what_changed_and_sets_off_no_criticals():
    fight = fight_with(ship(critical_threshold=10))
    with dice():
        assert "hull 100 → 0" in str(fight.edit_ship("Hero", hull=0))
    assert fight.ship("Hero").status == "disabled"


def test_numbers_that_follow_another_go_on_following_it():
    fight = fight_with(ship(critical_threshold=20))
    fight.edit_ship("Hero", max_hull=50, maneuverability="poor")
    hero = fight.ship("Hero")
    assert (hero.hull, hero.critical_threshold, hero.turn_distance) == (50, 10, 3)


def test_one_shield_or_system_can_be_edited_alone():
    fight = fight_with(ship(shields=40, systems={"engines": "wrecked", "sensors": "glitching"}))
    fight.edit_ship("Hero", shields={"Aft": 2}, systems={"engines": "working"})
    assert (shields(fight), fight.ship("Hero").systems) == ((10, 10, 10, 2), {"sensors": "glitching"})


def test_a_dragged_ship_meets_no_hazard():
    fight = fight_with(hazards=[(ProtonStorm(), (3, 3))])
    with dice():
        fight.edit_ship("Hero", position=(3, 3))


def test_a_condition_added_in_gunnery_applies_at_once():
    fight = fight_with(phase="gunnery")
    fight.add_condition("Hero", "vortex")
    assert stat(fight, "Hero", "speed") == 4


def test_a_duplicate_is_numbered_and_put_beside_its_original():
    fight = fight_with()
    fight.duplicate_ship("Hero")
    assert (fight.ship("Hero 2").position, fight.ship("Hero 2").side) == ((11, 11), "party")


@pytest.mark.parametrize(("phase", "lost"), [("prep", 7), ("helm", 0)])
def test_a_duplicate_shares_damage_that_was_prepared_and_none_from_the_fight(phase, lost):
    fight = duel(phase=phase)
    fight.edit_ship("Hero", hull=(whole := fight.ship("Hero").max_hull) - 7)
    fight.duplicate_ship("Hero")
    assert fight.ship("Hero 2").hull == whole - lost


def test_a_late_ship_is_out_of_play_until_its_round():
    fight = duel(phase="prep")
    fight.add_ship(ship("Late"), at=(10, 8), arrives=2)
    advance(fight, "gunnery")
    assert "Late" not in fight.helm_order
    with refused(fight, "Late is not on the map"):
        fight.fire("Hero", "gun", "Late")
    fight.next_phase()
    assert fight.ship("Late").position == (10, 8)


def test_a_late_ship_arrives_beside_a_hex_that_is_taken():
    fight = fight_with()
    fight.add_ship(ship("Late"), at=(10, 10), arrives=1)
    fight.next_phase()
    assert fight.ship("Late").position == (10, 9)


def test_a_hidden_ship_plays_but_only_the_gm_reads_of_it():
    fight = fight_with()
    fight.add_ship(ship("Ghost"), at=(3, 9), hidden=True)
    advance(fight, "helm")
    fight.move("Ghost", "FF")
    assert fight.ship("Ghost").position == (3, 7)
    assert {event.audience for event in fight.log if "Ghost" in event.text} == {"gm"}


def test_a_hidden_hazard_stays_secret_until_it_strikes_the_party():
    fight = duel(phase="helm", hazards=[(ProtonStorm(hidden=True), [(10, 7), (10, 9)])])
    assert {event.audience for event in fight.move("Foe", "F") if "Proton" in event.text} == {"gm"}
    assert fight.hazard("Proton storm").hidden
    fight.move("Hero", "F")
    assert not fight.hazard("Proton storm").hidden


def test_a_marker_is_placed_moved_and_removed_by_name():
    fight = fight_with()
    fight.place_marker("Lost container", (4, 4), hidden=True)
    fight.place_marker("lost container", (5, 5))
    assert [(each.name, each.position, each.hidden) for each in fight.markers] == [("Lost container", (5, 5), True)]
    fight.remove_marker("lost container")
    assert fight.markers == []


def test_a_second_hazard_of_a_kind_is_numbered():
    fight = fight_with(hazards=[(Asteroid(), (3, 3)), (Asteroid(), (4, 4))])
    assert [each.label for each in fight.hazards] == ["Asteroid", "Asteroid 2"]


def test_shrinking_the_map_trims_its_hazards():
    fight = fight_with(hazards=[(Asteroid(), [(3, 3), (25, 3)]), (Wormhole(), [(4, 4), (25, 4)])])
    fight.edit(columns=20)
    assert [each.hexes for each in fight.hazards] == [[(3, 3)]]
    assert "columns 30 → 20" in lines(fight, "edit")[-1]


def test_a_ship_keeps_its_own_side_place_and_secrecy_unless_they_are_given():
    fight, own = fight_with(), {"side": "neutral", "hidden": True, "facing": "S", "position": (2, 2)}
    fight.add_ship(ship("Own", **own))
    fight.add_ship(ship("Told", **own), (3, 3), "NE", "party", hidden=False)
    assert [(each.side, each.hidden, each.facing, each.position) for each in fight.ships[1:]] == [
        ("neutral", True, "S", (2, 2)),
        ("party", False, "NE", (3, 3)),
    ]


def test_a_hazard_copied_from_another_encounter_keeps_its_hexes():
    fight = hw.Encounter(columns=(source := gallery()).columns, rows=source.rows)
    for hazard in source.hazards:
        fight.add_hazard(hazard)
    assert [(each.hexes, each.everywhere) for each in fight.hazards] == [
        (each.hexes, each.everywhere) for each in source.hazards
    ]


def test_a_changed_ship_follows_its_changes_as_an_edited_one_does():
    changed = fight_with().ship("Hero").changed(max_hull=200, maneuverability="clumsy")
    assert (changed.hull, changed.turn_distance) == (200, 4)


@pytest.mark.parametrize(("skill", "total"), [("pilot", 17), ("Pilotting", 17), ("athletics", 10)])
def test_a_near_miss_of_a_skill_is_that_skill(skill, total):
    fight = fight_with(ship(crew=[hw.CrewMember(name="Mara", role="pilot", skills={"pilot": 7})]))
    with dice(10):
        outcome = fight.check("Hero", skill, 15)
    assert (outcome.events[0].total, outcome.succeeded) == (total, total >= 15)


def test_settings_can_be_read_back():
    fight = hw.Encounter(seed=3, house_rules={"crisis_table": True})
    fight.edit(party_tactic="flee", crisis_table=(table := hw.parse_table("1-3 Dark\n4-6 Light")))
    assert (fight.seed, fight.party_tactic, fight.crisis_table) == (3, "flee", table)
    assert fight.house_rules.crisis_table
