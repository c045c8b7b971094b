"""Every kind in the registry, unlisted: a route's preview against the mean of flying it with seeded dice."""

from random import Random

import numpy as np
import pytest

import hazwidgets as hw
from hazwidgets import hazards
from hazwidgets.encounter import journal_of
from hazwidgets.homebrew import Hazard
from hazwidgets.picture.planning import Plan
from hazwidgets.rules.base import branching, hexes
from hazwidgets.rules.combat import helm
from hazwidgets.rules.harm import defences
from hazwidgets.rules.play import timetable
from hazwidgets.rules.play.battle import Unlogged
from hazwidgets.rules.world.copying import copier
from tests.kit import crew, fight_with, ship

FLIGHTS = 200
KINDS = [kind for kind in hazards.KINDS.values() if kind.is_built_in()]
MIDDLE = (10, 10)
ROUTES = {
    "into": ((10, 13), "FFF"),
    "through": ((10, 13), "FFFFFF"),
    "out of": (MIDDLE, "FFF"),
    "beside": ((12, 13), "FFF"),
}


def flown(fight, route, flights=FLIGHTS):
    """For each flight to the end of the round: the shields and hull lost, and whether anything else befell the ship."""
    state, results = journal_of(fight).state, []
    fresh, before = copier(state), state.ship("Hero")
    for seed in range(flights):
        battle = Unlogged(fresh())
        battle.state.seed, hero = seed, battle.state.ship("Hero")
        battle.next_command()
        helm.fly(battle, hero, route)
        timetable.catch_up(battle)
        timetable.next_phase(battle)
        timetable._end_round(battle)
        swallowed = hero.status == "destroyed" and hero.hull == -hero.max_hull - 1
        hull = before.hull if swallowed else before.hull - hero.hull
        touched = battle.attached or hero.systems != before.systems or hero.position is None
        results.append((sum(before.shields.values()) - sum(hero.shields.values()), hull, bool(touched)))
    return np.array(results, float)


def check(fight, route):
    """Hold a preview to the flights, within four standard errors, and return it."""
    preview, results = fight.preview("Hero", route), flown(fight, route)
    spread = results[:, :2].std(0) * np.sqrt(1 / FLIGHTS + (not preview.exact) / branching.PLAYS / 2)
    shown, mean = (preview.expected_shield_loss, preview.expected_hull_loss), results[:, :2].mean(0).clip(0)
    assert (abs(shown - mean) <= 4 * spread + 0.05).all(), f"shown {shown}, flown {mean}"
    assert preview.dangers or not results.any(), "something happens, and no danger is named"
    return preview


def meeting(kind, start, rng):
    """The kind in the middle of the map, in the helm phase, with a ship and switches that the seed varies."""
    switches = [name for name in kind.settings() if kind.model_fields[name].annotation is bool and name != "hidden"]
    hazard = kind(**{name: rng.random() < 0.7 for name in switches})
    painted = hexes.within(MIDDLE, 1) if kind.placement == "paint" else [MIDDLE, (10, 9)]
    at = {"map": None, "pair": [MIDDLE, (20, 5)], "spot": MIDDLE}.get(kind.placement, painted)
    guards = {"shields": rng.choice((0, 10, 40)), "damage_threshold": rng.choice((0, 0, 5))}
    hero = ship(max_hull=5000, critical_threshold=9000, crew=crew(rng.choice((0, 8))), **guards)
    fight = fight_with(hero, at=(10, 12) if kind.impassable else start, phase="engineering")
    fight.add_hazard(hazard, at=at)
    fight.next_phase()
    return fight


@pytest.mark.parametrize("way", ROUTES)
@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.kind)
def test_a_preview_agrees_with_flying_the_route(kind, way):
    start, route = ROUTES[way]
    fight = meeting(kind, start, Random(f"{kind.kind} {way}"))
    while route:
        try:
            fight.preview("Hero", route)
            break
        except hw.RuleError:  # the hazard bars the way or slows the ship
            route = route[:-1]
    check(fight, route)


def course(*placed, at=MIDDLE, **hero):
    """The hazards appear once the helm phase has begun."""
    fight = fight_with(ship(**{"max_hull": 1000, **hero}), at=at, phase="helm")
    for hazard, where in placed:
        fight.add_hazard(hazard, at=where)
    return fight


def drifting():
    fight = course((hazards.Asteroid(damage="8d6"), (10, 8)))
    fight.edit_ship("Hero", hull=0)
    return fight


ROW = [(10, 9), (10, 8), (10, 7), (10, 6)]
CASES = {
    "gravity's free hex": (
        lambda: course((hazards.GravityField(edge="north"), None), (hazards.MassiveAsteroid(), (10, 8))),
        "FF",
    ),
    "spun among rocks": (lambda: course((hazards.Asteroid(), [*ROW, (11, 8), (9, 7)]), shields=20), "FFFFF"),
    "adrift": (drifting, ""),
    "starting in a storm": (lambda: course((hazards.ElectromagneticStorm(), MIDDLE)), "FF"),
    "ganglion": (lambda: course((hazards.TimeEaterGanglion(), (10, 8)), shields=40), "FFFF"),
    "planar nebula": (lambda: course((hazards.PlanarEnergyNebula(), ROW), shields=80), "FF"),
    "electric nebula": (lambda: course((hazards.Nebula(electric=True), ROW), shields=8), "FF"),
}


@pytest.mark.parametrize("case", CASES)
def test_a_cost_that_is_easily_overlooked_is_counted(case):
    make, route = CASES[case]
    preview = check(make(), route)
    assert preview.expected_shield_loss + preview.expected_hull_loss > 1


def test_a_ship_that_leaves_the_map_escapes_a_quasar():
    preview = check(course((hazards.Quasar(), None), at=(10, 1)), "F")
    assert (preview.expected_hull_loss, [each.source for each in preview.dangers]) == (0, ["Edge of the map"])


def test_starting_in_a_rift_is_named_and_its_drift_is_counted():
    placed = (hazards.TemporalRift(), MIDDLE), (hazards.ProtonStorm(damage="4d6"), (10, 7))
    preview = check(fight_with(phase="helm", hazards=placed), "FR")
    assert "the pilot may lose the move" in preview.dangers[0].text
    assert preview.expected_hull_loss == pytest.approx(14 / 4)


def test_players_are_not_told_that_a_flare_is_due():
    fight = course((hazards.SolarFlare(interval="1"), None), (hazards.DamagingZone(), (10, 9)))
    battle = journal_of(fight).battle
    plan = Plan(battle, battle.state.ship("Hero"), "F")
    told = [{each.source for each in plan.preview(plan.plot, for_players).dangers} for for_players in (False, True)]
    assert told == [{"Solar flare", "Damaging zone"}, {"Damaging zone"}]


def test_a_homebrew_kind_needs_no_risks_and_a_slip_in_it_is_named():
    class Thorn(Hazard):
        sound: bool = True

        def on_contact(self, battle, ship, move):
            battle.damage(ship, "2d6" if self.sound else 1 / 0, "hull")

    try:
        sound, broken = (course((Thorn(sound=each), (10, 9))).preview("Hero", "F") for each in (True, False))
    finally:
        del Hazard.registry[Thorn.kind]
    assert (sound.expected_hull_loss, sound.exact, sound.dangers[0].text) == (7, True, "2d6 to the hull")
    assert (broken.exact, broken.dangers[0].text) == (False, "not worked out, since homebrew code failed")


def test_a_new_layer_of_defence_is_previewed_with_no_further_change(monkeypatch):
    class Plating(defences.Layer):
        wears = "armor"

        def absorb(self, battle, ship, hit, coming, steps):
            for quadrant, share in coming.items():
                taken = min(share, ship.armor)
                coming[quadrant], ship.armor = share - taken, ship.armor - taken

    layers = [*defences.LAYERS[:-1], Plating(), defences.LAYERS[-1]]
    monkeypatch.setattr(defences, "LAYERS", layers)
    monkeypatch.setattr(defences, "ABSORBING", [(layer.needs, layer.absorb) for layer in layers])
    fight = course((hazards.ProtonStorm(damage="4d6"), ROW[:2]), armor=4)
    assert check(fight, "FFF").expected_hull_loss == pytest.approx(2 * 14 - 4)
