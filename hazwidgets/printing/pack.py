"""The GM's pack."""

from typing import Any

from markupsafe import Markup

from hazwidgets.beats import AddHazard
from hazwidgets.journal import Journal
from hazwidgets.picture.chart import chart
from hazwidgets.picture.objectives import objectives
from hazwidgets.picture.svg import Style, to_svg
from hazwidgets.printing import terms
from hazwidgets.printing.checklist import checklist
from hazwidgets.printing.hazard_cards import hazard_cards
from hazwidgets.printing.pages import render
from hazwidgets.printing.sheets import sheet
from hazwidgets.rules.aboard.conditions import radiation
from hazwidgets.rules.aboard.interior import cargo, ruptures
from hazwidgets.rules.aboard.interior.people import CRISIS_SAVE_DC
from hazwidgets.rules.actions import menu, taking
from hazwidgets.rules.combat import aiming
from hazwidgets.rules.harm import criticals
from hazwidgets.rules.play import script
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world import crisis_table, doses
from hazwidgets.rules.world.planets import nova, perils, starfinder
from hazwidgets.rules.world.planets.landing import span
from hazwidgets.rules.world.planets.rulebook import rulebook
from hazwidgets.rules.world.ships import systems, weapons
from hazwidgets.rules.world.ships.record import SIDES
from hazwidgets.rules.world.state import State

ROUNDS_TO_TICK = 8
_RULES = {
    "aiming": aiming,
    "cargo": cargo,
    "criticals": criticals,
    "nova": nova,
    "perils": perils,
    "radiation": doses,
    "ruptures": ruptures,
    "systems": systems,
    "starfinder": starfinder,
    "taking": taking,
    "terms": terms,
    "weapons": weapons,
}
"""The modules from which the templates read their numbers."""


def _tiers(state: State) -> dict[float, list[str]]:
    """The names of the ships of each tier, the party's first."""
    tiers: dict[float, list[str]] = {}
    for ship in sorted(state.ships, key=lambda ship: SIDES.index(ship.side)):
        tiers.setdefault(ship.tier, []).append(ship.name)
    return tiers or {state.tier: []}


def _reference(state: State) -> dict[str, Any]:
    """Which of the rules this encounter can call on."""
    ships = sorted(state.ships, key=lambda ship: SIDES.index(ship.side))
    carried = {each.name: each for ship in ships for weapon in ship.weapons for each in weapon.rules}
    roles = {member.role for ship in ships for member in ship.crew}
    ranks = max((ship.ranks(member) for ship in state.ships for member in ship.crew), default=0)
    return {
        "actions": [action for action in menu.CORE if action.level <= ranks and menu.is_usual(action, roles)],
        "tiers": _tiers(state),
        "properties": [(each, each.dcs(ships)) for _, each in sorted(carried.items())],
        "irradiated": any(each.irradiates or not each.is_built_in() for each in state.hazards)
        or any(each.inflicts is radiation.Radiation for each in carried.values())
        or any(isinstance(each, radiation.Radiation) for ship in state.ships for each in ship.conditions),
        "crisis_rows": crisis_table.ROWS,
        "crisis_save_dc": CRISIS_SAVE_DC,
    }


def _story(battle: Battle) -> dict[str, Any]:
    """The objectives, what the beats need beside them, and the notes."""
    state = battle.state
    brought = {
        beat.name: [each.hazard for each in beat.then if isinstance(each, AddHazard) and not beat.fired]
        for beat in state.beats
    }
    hazards = [*state.hazards, *(each for added in brought.values() for each in added)]
    notes = [(each.name, each.notes) for each in state.ships] + [(each.label, each.notes) for each in hazards]
    notes += [(each.name, each.notes) for each in state.markers]
    return {
        "objectives": objectives(state.beats, battle, for_players=False),
        "flaws": script.flaws(battle),
        "brought": brought,
        "notes": [(name, text) for name, text in notes if text.strip()],
    }


def gm_pack(journal: Journal) -> str:
    """The page, for the encounter as it stands."""
    state, battle, first = journal.state, journal.battle, max(1, journal.state.round)
    drawn = chart(state, "gm", journal.newest_first())
    return render(
        "pack.html",
        state=state,
        areas=drawn.areas,
        map=Markup(to_svg(drawn, state.title, Style(paper=True))),
        hazards=list(hazard_cards(battle)),
        checklist=checklist(battle),
        rounds=range(first, first + ROUNDS_TO_TICK),
        sheets=[sheet(battle, ship, gm=True) for ship in sorted(state.ships, key=lambda ship: SIDES.index(ship.side))],
        span=span,
        **_story(battle),
        book=rulebook(state),
        **_reference(state),
        **_RULES,
    )
