"""What the players learn of a hidden hazard."""

import pytest

from hazwidgets.hazards import KINDS, Asteroid, GravityField, ParaforanSchool, SolarFlare, TimeEaterGanglion, Wormhole
from tests.kit import advance, dice, duel, fight_with, gun, ship, torpedo

BUILT_IN = {name: kind for name, kind in KINDS.items() if kind.is_built_in()}


def public(events):
    """The log as the players read it."""
    shown = (each.text if each.audience == "everyone" else each.headline for each in events if each.audience != "gm")
    return "\n".join(shown)


@pytest.mark.parametrize("kind", list(BUILT_IN.values()), ids=list(BUILT_IN))
def test_a_hidden_hazard_that_meets_only_the_enemy_is_never_named_to_the_players(kind):
    fight = fight_with(ship(shields=40, max_hull=5000), at=(10, 12))
    fight.edit_ship("Hero", side="enemy")
    at = {"map": None, "pair": [(10, 11), (20, 5)]}.get(kind.placement, (10, 9) if kind.impassable else (10, 11))
    fight.add_hazard(kind(name="Secret"), at=at, hidden=True)
    advance(fight, "helm")
    for each in fight.actions("Hero"):
        if each.name.startswith(("Analyse", "Align")) and not each.refusal:
            with dice(20):
                assert public(fight.act("Hero", each.name)) == ""
    if fight.ship("Hero").position:
        fight.move("Hero", "F")
    advance(fight, "engineering", 5)
    assert any("Secret" in event.text for event in fight.log)
    assert "Secret" not in public(fight.log)


def test_a_hidden_hazard_comes_to_light_when_it_strikes_the_party():
    fight = fight_with(phase="helm", hazards=[(Asteroid(hidden=True), (10, 9))])
    with dice(13):
        assert "avoid Asteroid" in public(fight.move("Hero", "F"))
    assert not fight.hazard("Asteroid").hidden


def test_a_hidden_hazard_comes_to_light_when_the_party_acts_against_it():
    fight = fight_with(phase="helm", hazards=[(SolarFlare(hidden=True), None)])
    with dice(13):
        assert "the next flare comes in round" in public(fight.act("Hero", "Analyse the star"))
    assert not fight.hazard("Solar flare").hidden


def test_the_party_finds_a_hidden_wormhole_one_end_at_a_time():
    fight = fight_with(phase="helm", hazards=[(Wormhole(hidden=True), [(10, 9), (20, 5)])])
    assert "vanishes into Wormhole" in public(fight.move("Hero", "F"))
    assert fight.hazard("Wormhole").seen_hexes() == [(10, 9)]


@pytest.mark.parametrize("weapon", [gun(), gun("line"), torpedo()], ids=["direct", "line", "tracking"])
@pytest.mark.parametrize("kind", [Asteroid, ParaforanSchool, TimeEaterGanglion])
def test_an_enemys_shot_at_a_hidden_hazard_is_for_the_gm(kind, weapon):
    fight = duel(foe={"weapons": [weapon]})
    fight.add_hazard(kind(hidden=True), at=(10, 8))
    fight.remove_ship("Hero")
    outcome = fight.fire("Foe", 0, kind.title)
    assert (kind.title in str(outcome), public(outcome)) == (True, "")


def test_the_players_see_the_damage_to_a_ganglion_but_not_its_hit_points():
    fight = duel()
    fight.add_hazard(TimeEaterGanglion(), at=(10, 8))
    with dice(15, 7):
        told = public(fight.fire("Hero", "gun", (10, 8)))
    assert ("takes 7" in told, "hit points" in told) == (True, False)


def test_a_hidden_pull_on_a_marker_is_for_the_gm():
    fight = fight_with(hazards=[(GravityField(hidden=True), None)])
    fight.remove_ship("Hero")
    fight.place_marker("Mine", (5, 5))
    assert public(fight.next_phase()) == "Round 1: engineering"
    assert fight.markers[0].position == (5, 6)
