import math
from dataclasses import replace

import pytest

import hazwidgets as hw
from hazwidgets import hazards
from hazwidgets.encounter import journal_of
from hazwidgets.picture import drawing, geometry, regions, tokens
from hazwidgets.picture.chart import Token, chart
from hazwidgets.picture.hulls import CONTACT, HULLS, hull_for
from hazwidgets.picture.trails import Trail, trails
from hazwidgets.rules.base.events import Event
from hazwidgets.rules.base.hexes import FACINGS, ring, within
from hazwidgets.rules.world.ships.frames import FRAMES
from hazwidgets.rules.world.ships.record import SIDES, SIZES
from hazwidgets.shapes import Circle, Ink
from tests.kit import advance, duel, ship


def seen(fight, viewer="players"):
    journal = journal_of(fight)
    return chart(journal.state, viewer, journal.newest_first())


def test_each_frame_has_its_own_silhouette_and_any_other_goes_by_size():
    assert [hull_for(name.title(), frame.size) for name, frame in FRAMES.items()] == list(FRAMES)
    assert len(set(HULLS.values())) == len(HULLS)
    assert hull_for("biomechanical explorer", "medium") == "explorer"
    assert [hull_for("barge", size) for size in ("tiny", "large", "supercolossal")] == ["light", "middling", "heavy"]


def test_sides_differ_without_their_colours():
    drawn = (drawing.ship_figures(Token("A", (1, 1), "N", side)) for side in SIDES)
    assert len({tuple(replace(figure, ink=Ink()) for figure in each) for each in drawn}) == len(SIDES)


@pytest.mark.parametrize("status", ["active", "destroyed"])
def test_a_ship_is_drawn_within_its_reach(status):
    for place, hull in enumerate(HULLS):
        token = Token("A", (1, 1), FACINGS[place % 6], SIDES[place % 4], status, hull=hull, size=SIZES[place % 8])
        token = replace(token, number=place % 3 * 44)
        for each in drawing.ship_figures(token):
            circle = isinstance(each, Circle)
            far = math.hypot(*each.centre) + each.radius if circle else max(math.hypot(*at) for at in each.points)
            assert far <= tokens.reach(token), hull


def test_players_see_a_frame_only_once_it_is_scanned():
    small, huge = (duel(foe={"frame": frame, "size": FRAMES[frame].size}) for frame in ("racer", "dreadnought"))
    assert small.to_svg("players") == huge.to_svg("players") and small.to_svg() != huge.to_svg()
    huge.edit_ship("Foe", scanned=1)
    foe = seen(huge).tokens[1]
    assert (foe.hull, foe.size, foe.shields) == ("dreadnought", "colossal", None)
    huge.edit_ship("Foe", equipment=["reconfiguration system (small shuttle)"])
    assert seen(huge).tokens[1].hull == "shuttle"


def test_numbers_follow_names_and_never_count_a_hidden_sibling():
    def numbers(viewer="players"):
        return {each.name: each.number for each in seen(fight, viewer).tokens}

    fight = hw.Encounter()
    fight.add_ship(ship("Wasp"), (2, 2))
    fight.add_ship(ship("Wasp 3"), (6, 2), hidden=True)
    fight.add_ship(ship("Wasp 2"), (4, 2), arrives=3)
    assert numbers() == {"Wasp": 0} and numbers("gm") == {"Wasp": 1, "Wasp 2": 2, "Wasp 3": 3}
    fight.edit_ship("Wasp 3", hidden=False)
    fight.edit_ship("Wasp", status="destroyed")
    assert numbers() == {"Wasp": 1, "Wasp 3": 3}


def test_a_trail_is_the_route_flown_in_sight_and_lasts_the_round():
    fight = duel(phase="helm")
    fight.move("Hero", "FFRF")
    fight.edit_ship("Foe", hidden=True)
    fight.move("Foe", "F")
    fight.edit_ship("Foe", hidden=False)
    assert fight.player_view().chart.trails == (Trail("Hero", "party", ((10, 10), (10, 9), (10, 8), (11, 8))),)
    assert [each.ship for each in seen(fight, "gm").trails] == ["Hero", "Foe"]
    advance(fight, "engineering", 2)
    assert not seen(fight, "gm").trails


def test_a_ship_that_leaves_the_map_leaves_its_trail():
    fight = duel(phase="helm")
    fight.edit_ship("Foe", position=(3, 2), facing="N")
    fight.move("Foe", "FF")
    (trail,) = fight.player_view().chart.trails
    assert (fight.ship("Foe").position, trail.side, trail.hexes[:2]) == (None, "enemy", ((3, 2), (3, 1)))
    fight.edit_ship("Foe", hidden=True)
    assert not fight.player_view().chart.trails


def test_a_push_that_is_cut_short_leaves_only_what_was_covered():
    push = Event("move", "", verb="is moved", whom="A", start=(1, 1), route=((1, 2), (1, 3), (1, 4)))
    assert trails([push], 0, {"A": (1, 2)}, gm=True) == (Trail("A", "neutral", ((1, 1), (1, 2))),)


def test_a_region_covers_just_its_hexes_with_holes_and_islands():
    spots = (*ring((6, 6), 1), *within((12, 5), 1), (1, 1))
    outline = regions.region(spots, Ink("#ffffff"), "#ffffff")[0].points

    def is_filled(x, y):
        sides = zip(outline, outline[1:] + outline[:1], strict=True)
        crossing = ((a, b) for a, b in sides if (a[1] > y) != (b[1] > y))
        return sum(
            1 if b[1] > a[1] else -1 for a, b in crossing if x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])
        )

    every = [(column, row) for column in range(1, 15) for row in range(1, 10)]
    assert {at for at in every if is_filled(*geometry.centre(at))} == set(spots)
    assert len(regions.borders(spots)) == 4


def test_a_nebula_is_not_drawn_as_tiles():
    (fight := hw.Encounter()).add_hazard(hazards.Nebula(), within((6, 6), 2))
    figures = [each for spread in drawing.terrain_layer(seen(fight)) for each in spread.figures]
    assert figures and not any(map(regions.is_tint, figures))


def test_outlines_give_the_players_a_strangers_shape_and_nothing_more():
    fight = duel()
    fight.edit_ship("Foe", frame="carrier", size="gargantuan")
    fight.add_ship(ship("Lurker"), at=(3, 3), hidden=True)
    hero, foe = seen(fight).tokens
    assert (foe.hull, foe.size) == (CONTACT, "medium")
    fight.edit(outlines=True)
    assert seen(fight).tokens == (hero, replace(foe, hull="carrier", size="gargantuan"))
    assert not [each for each in seen(hw.example()).tokens if each.hull == CONTACT]
