"""What a release promises to keep: the public names and the save format.

`python -m tests.promises` pins today's in tests/fixtures/current. Each release's own are frozen beside that.
"""

import inspect
import json
import re
from pathlib import Path

from pydantic import BaseModel

import hazwidgets as hw
from hazwidgets import homebrew
from hazwidgets.app.cli import main
from hazwidgets.campaign.campaign import Odds
from hazwidgets.campaign.changes import Changes
from hazwidgets.campaign.ledger import CampaignFile
from hazwidgets.encounter.landing import LandingParty
from hazwidgets.files.saves import Saved
from hazwidgets.forecasting.charts import BarChart
from hazwidgets.forecasting.outlook import Outlook, ShipOutlook
from hazwidgets.journal import Outcome
from hazwidgets.picture.objectives import Objective
from hazwidgets.picture.player_view import Contact, KnownPlanet, OwnShip, PlayerView, Walker
from hazwidgets.rules.actions.menu import Offer
from hazwidgets.rules.base.events import Event
from hazwidgets.rules.base.signatures import UNSET
from hazwidgets.rules.combat.risks import Danger, Preview
from hazwidgets.rules.harm.damage import Hit
from hazwidgets.rules.mechanics.beat import Beat
from hazwidgets.rules.mechanics.condition import Condition
from hazwidgets.rules.mechanics.effects import is_running
from hazwidgets.rules.mechanics.hazard import Ordnance
from hazwidgets.rules.mechanics.referee import Check
from hazwidgets.rules.mechanics.roll_table import RollTable, TableRow
from hazwidgets.rules.mechanics.table import Question
from hazwidgets.rules.world.crisis_table import ROWS, Crisis
from hazwidgets.rules.world.orders import Orders
from hazwidgets.rules.world.planets.nova import Nova
from hazwidgets.rules.world.planets.outlook import Packing
from hazwidgets.rules.world.planets.rulings import Rulings
from hazwidgets.rules.world.planets.sky import Casting, GroundHit, Impact, Sighting, Storm
from hazwidgets.rules.world.state import Marker, Missile
from hazwidgets.seats.handle import Place, Request, Seats
from tests.gallery import gallery
from tests.kit import advance, ship, torpedo

FIXTURES = Path(__file__).parent / "fixtures"
CURRENT = FIXTURES / "current"

RESULTS = (
    homebrew.Attempt, homebrew.Battle, homebrew.Move, BarChart, Beat, Casting, Changes, Check, Contact, Crisis, Danger,
    Event, GroundHit, Hit, Impact, KnownPlanet, LandingParty, Marker, Missile, Nova, Objective, Odds, Offer, Orders,
    Outcome, Outlook, OwnShip, Packing, PlayerView, Preview, Question, RollTable, Rulings, ShipOutlook, Sighting,
    Storm, TableRow, Walker, Seats, Place, Request,
)  # fmt: skip
"""What a user is handed and never makes. Their members are promised, and their constructors are not."""

PLUMBING = {
    "Action": "dc_for implied last_resort offered_by only_skill open_to_all option_names ranked_by skill_for",
    "Attempt": "dice occasion science_helps situation take_ten unaided who",
    "Battle": "begin_action disturb effects feature has_hazard has_reactions hazards_along hazards_between "
    "hazards_with landed leave_to_gm mid_gunnery moved next_command own_stat reacting record reindex reveal "
    "triggers_with",
    "Bound": "close description open",
    "Beat": "clauses",
    "Clause": "area clauses drawn is_settled mentions phrases sorts_of unused",
    "Consequence": "brings held_back",
    "Trigger": "needs",
    "Check": "doubt modifiers roll",
    "Condition": "prompts dormant ends last_for",
    "Contact": "defences hull",
    "CrewMember": "resolve_spent specialities",
    "Dice": "throw total with_count",
    "Kind": "follows_missiles hooks is_built_in registry saved",
    "Effect": "bars diverts pressing_for screens",
    "Hazard": "irradiates on_hold unplaced zones",
    "Hit": "extra_criticals hull_cap least system threat threatens wear wear_all_round",
    "KnownPlanet": "terrain",
    "Missile": "can_reroll lowest_face mount penalty precise",
    "Move": "earlier met",
    "Nova": "day last_tried",
    "OwnShip": "ring",
    "Person": "modifiers protecting_level wounds_aboard",
    "PlayerView": "asked chart happening on_planet reports route stations viewport",
    "Question": "accept is_like",
    "Referee": "finish now tell test turn_to",
    "RollTable": "roll",
    "Risk": "odds veiled",
    "Ship": "actions_left arrival as_read began_in effect_hooks effects facing_out features find_member "
    "has_rare_roles lasting_severity on_hold once_only patch_work posts reacting_to roles ruled severities share_of "
    "system_rules turn upgrades usual_values",
    "Strike": "amount attacker bonus lowest_face mount precise rolled unaided volley",
    "Weapon": "is_a is_always_ready least_damage mean_damage point_defence projectile punch reach reroll rules tags",
}
"""Members that the package's own modules share, which have no underscore and are no promise."""


def schema():
    """The shape of everything that a file can hold, without its prose."""

    def bare(node):
        if isinstance(node, dict):
            prose = [key for key in ("title", "description") if isinstance(node.get(key), str)]
            return {key: bare(value) for key, value in node.items() if key not in prose}
        return [bare(each) for each in node] if isinstance(node, list) else node

    kinds = {"hazard": hw.hazards.KINDS, "ordnance": Ordnance.registry, "condition": Condition.registry}
    kinds |= {"trigger": hw.beats.Trigger.registry, "consequence": hw.beats.Consequence.registry}
    models = {f"{group} {name}": kind for group in kinds for name, kind in kinds[group].items() if kind.is_built_in()}
    shapes = {name: bare(model.model_json_schema()) for name, model in {"file": Saved, **models}.items()}
    campaign = bare(CampaignFile.model_json_schema())  # less what an encounter's file already pins
    campaign["$defs"] = {name: each for name, each in campaign["$defs"].items() if name not in shapes["file"]["$defs"]}
    return {**shapes, "campaign": campaign}


def _signature(function):
    signature = inspect.signature(function)
    hidden = PLUMBING.get(function.__name__, "").split()
    parameters = [
        each.replace(annotation=each.empty)
        for name, each in signature.parameters.items()
        if name not in hidden and not name.startswith("_") and each.default is not UNSET  # a model pins those
    ]
    return re.sub(r" at 0x\w+", "", str(signature.replace(parameters=parameters, return_annotation=signature.empty)))


def _is_ours(thing):
    return getattr(thing, "__module__", "").startswith("hazwidgets")


def _members(kind):
    """The names that a class declares or inherits from the product, less the plumbing."""
    bases = [base for base in kind.__mro__ if _is_ours(base)]
    names = {name for base in bases for name in (*vars(base), *inspect.get_annotations(base))}
    hidden = {name for base in bases for name in PLUMBING.get(base.__name__, "").split()}
    hidden |= {"changed"} if kind in RESULTS else set()
    return sorted(name for name in names - hidden if not name.startswith(("_", "model_")))


def _class(name, kind):
    """A class: how to make one, if a user does, and what can be read from it."""
    yield name, kind
    if issubclass(kind, Exception):
        return
    if kind.__module__.startswith("hazwidgets.widgets"):
        yield name + _signature(kind.__init__), kind
        for member in _members(kind):
            yield from _entries(f"{name}.{member}", getattr(kind, member))
        return
    members, arguments = _members(kind), []
    is_built_in_clause = kind.__module__.startswith("hazwidgets.beats.")
    if kind not in RESULTS and issubclass(kind, BaseModel):
        arguments = [field for field, info in kind.model_fields.items() if field in members and not is_running(info)]
        yield from ((f"{name}({field}=)", None) for field in arguments)
    elif kind not in RESULTS:
        yield name + _signature(kind), kind
    if (
        not name.startswith("hazwidgets.hazards.") and not is_built_in_clause
    ):  # of a built-in kind, only the settings are its own promise
        for member in (each for each in members if each not in arguments):
            yield from _entries(f"{name}.{member}", getattr(kind, member, None))


def _entries(name, thing):
    """The lines for a name, each with the function, property or class behind it, if it has one."""
    if inspect.ismodule(thing):
        for member in thing.__all__:
            yield from _entries(f"{name}.{member}", getattr(thing, member))
    elif inspect.isclass(thing) and _is_ours(thing):
        yield from _class(name, thing)
    elif inspect.isroutine(thing):
        yield name + _signature(thing), thing
    else:
        yield name, thing if isinstance(thing, property) else None


def promised():
    """Each public name with its arguments, and what is behind it."""
    found = dict([*_entries("hazwidgets", hw), *_entries("hazwidgets.homebrew", homebrew)])
    for kind in RESULTS:
        if kind.__name__ not in homebrew.__all__:
            found.update(_class(kind.__name__, kind))
    return found


def surface():
    """A line for each public name, argument, command and flag."""
    lines = list(promised())
    for name, command in main.commands.items():
        lines += [f"$ hazwidgets {name} {flag}" for parameter in command.params for flag in parameter.opts]
    return sorted(lines)


def everything():
    """An encounter that uses every feature, stopped at an open roll."""
    fight = gallery()
    fight.edit(house_rules={"crisis_table": True}, briefing="Everything at once.", party_tier=3)
    fight.add_ship(ship("Hulk", max_hull=5000, weapons=[torpedo(speed=2)], shields=400), (30, 22), "NW")
    fight.add_ship(ship("Latecomer"), (2, 2), hidden=True, arrives=5)
    fight.edit_ship("Long Odds", max_hull=5000, systems={"sensors": "glitching"})
    fight.place_marker("Mine", (20, 12), hidden=True)
    advance(fight, "gunnery")
    fight.edit_ship("Hulk", position=(30, 22), facing="NW")
    fight.edit_ship("Long Odds", position=(22, 18))
    while not fight.missiles:
        fight.fire("Hulk", "torpedo", "Long Odds")
        if not fight.missiles:
            fight.undo()
            fight.note("The torpedo is reloaded.", secret=True)
    for row in ROWS:
        fight.roll_crisis("Hulk", row.low)
    fight.add_modifier("Long Odds", "Hard turn", 2, rounds=2)
    fight.add_condition("Long Odds", "radiation", level="high", rounds=3)
    fight.edit(crisis_table=hw.parse_table("1-3 Sparks\n4-6 Smoke"))
    fight.edit_planet(name="Cinder", gravity="high", atmosphere="toxic", weather="catastrophic")
    fight.landing.bring_crew("Long Odds")
    fight.landing.edit("Mara", gear=["exosuit"])
    fight.landing.start_nova()
    fight.landing.next_scene()
    fight.landing.sky("EM storm", minutes=500)
    fight.landing.pass_time(1)
    fight.damage("Long Odds", "2d6", "random")
    fight.reroll(by_hand=True)
    fight.answer(7)
    return fight


if __name__ == "__main__":
    (CURRENT / "public.txt").write_text("\n".join(surface()) + "\n")
    lines = (f"{json.dumps(name)}: {json.dumps(shape, sort_keys=True)}" for name, shape in sorted(schema().items()))
    (CURRENT / "schema.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
