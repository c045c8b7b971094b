from functools import cache
from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st

import hazwidgets as hw
from hazwidgets import hazards
from hazwidgets.encounter import encounter_of, journal_of
from tests.kit import advance, ship
from tests.printing.reading import duel, soup, words

KINDS = [kind for kind in hazards.KINDS.values() if kind.is_built_in()]


def played():
    fight = duel(hazards=[(hazards.SolarFlare(), None)], crisis_table=True)
    fight.edit_planet(name="Cinder")
    advance(fight, "helm", 2)
    return journal_of(fight).saved()


def hide_hazard(fight, number):
    kind = KINDS[number % len(KINDS)]
    spots = {"map": None, "pair": [(11, 10), (3, 3)]}.get(kind.placement, [(25, 3)])
    fight.add_hazard(kind(name="Secret"), spots, hidden=True)


SECRETS = [
    hide_hazard,
    lambda fight, n: fight.edit(briefing=f"Secret {n}"),
    lambda fight, n: fight.note(f"Secret {n}", secret=True),
    lambda fight, n: fight.edit_ship("Foe", tier=n % 20 + 1, countermeasures=n, ac=n, hull=n + 1, shields=4 * n),
    lambda fight, n: fight.edit_ship("Foe", weapons=[hw.weapon("coilgun", bonus=n)]),
    lambda fight, n: fight.add_ship(
        ship(f"Lurker {len(fight.ships)}", tier=n % 20 + 1), (2 + len(fight.ships), 2), hidden=True
    ),
    lambda fight, n: fight.add_ship(ship(f"Late {len(fight.ships)}"), (2 + len(fight.ships), 4), arrives=n + 5),
    lambda fight, n: fight.place_marker(f"Mine {len(fight.markers)}", (n % 20 + 1, 5), hidden=True),
    lambda fight, n: fight.edit_planet(name=f"World {n}", gravity=("low", "high")[n % 2]),
]


@cache
def start():
    fight = encounter_of(saved := played())
    return saved, (fight.handout(), fight.recap(), fight.to_svg("players"))


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.sampled_from(SECRETS), st.integers(1, 90)), min_size=1, max_size=4), st.integers(3, 9))
def test_changing_secrets_leaves_the_players_pages_identical(changes, due):
    saved, pages = start()
    state = saved.state.model_copy(deep=True, update={"seed": due})
    state.hazards[0].due = due
    fight = encounter_of(saved.model_copy(update={"state": state}))
    for change, number in changes:
        change(fight, number)
    assert (fight.handout(), fight.recap(), fight.to_svg("players")) == pages


def test_no_hidden_kind_shows_on_the_players_pages():
    saved, pages = start()
    for number in range(len(KINDS)):
        hide_hazard(fight := encounter_of(saved), number)
        assert (fight.handout(), fight.recap()) == pages[:2], KINDS[number]


HOSTILE = """</title></style><img src=x onerror="f()">'{0}{{7*7}}&amp;\x01"""


def test_users_text_stays_text_and_nothing_is_fetched():
    crew = [hw.CrewMember(name=HOSTILE, role="gunner", skills={HOSTILE: 1})]
    fight = hw.Encounter(HOSTILE, seed=1, house_rules=hw.HouseRules(crisis_table=True))
    fight.add_ship(ship(HOSTILE, frame=HOSTILE, crew=crew, weapons=[hw.Weapon(name=HOSTILE)]), (5, 5), side="party")
    fight.add_hazard(hazards.GravityField(name=HOSTILE))
    fight.place_marker(HOSTILE, (9, 9))
    fight.edit(briefing=HOSTILE)
    fight.edit_planet(name=HOSTILE, revealed=["name"])
    fight.landing.bring_crew(HOSTILE)
    advance(fight, "gunnery")
    fight.note(HOSTILE)
    for page in map(soup, (fight.gm_pack(), fight.handout(), fight.recap())):
        assert words(page.h1) == HOSTILE
        assert not page.select("img, script, link, iframe, object, image, [src], [onerror]")
        assert all(each["href"].startswith("#") for each in page.select("[href]"))
        assert "url(" not in page.style.string and "@import" not in page.style.string
    assert not [each for each in ElementTree.fromstring(fight.to_svg()).iter() if each.tag.endswith("img")]
    assert fight.to_png(hex_size=10).startswith(b"\x89PNG")
