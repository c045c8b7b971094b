"""What a release promises to keep: the public names and the save format.

`python -m tests.promises` writes them to tests/fixtures. Once a format version is released, its two files never change.
"""

import inspect
import json
import re
from pathlib import Path

from pydantic import BaseModel

import hazwidgets as hw
from hazwidgets import homebrew
from hazwidgets.app.cli import main
from hazwidgets.files.saves import VERSION, Saved
from hazwidgets.rules.condition import Condition
from hazwidgets.rules.interior.crisis_table import ROWS
from tests.gallery import gallery
from tests.kit import advance, ship, torpedo

FIXTURES = Path(__file__).parent / "fixtures"


def schema():
    """The shape of everything that a file can hold, without its prose."""

    def bare(node):
        if isinstance(node, dict):
            prose = [key for key in ("title", "description") if isinstance(node.get(key), str)]
            return {key: bare(value) for key, value in node.items() if key not in prose}
        return [bare(each) for each in node] if isinstance(node, list) else node

    kinds = {"hazard": hw.hazards.KINDS, "condition": Condition.registry}
    models = {f"{group} {name}": kind for group in kinds for name, kind in kinds[group].items() if kind.is_built_in()}
    return {name: bare(model.model_json_schema()) for name, model in {"file": Saved, **models}.items()}


def _signature(function):
    signature = inspect.signature(function)
    parameters = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    return re.sub(r" at 0x\w+", "", str(signature.replace(parameters=parameters, return_annotation=signature.empty)))


def _lines(name, thing, seen):
    """A name, with its arguments and members, and those of the product's own types that it returns."""
    is_ours = getattr(thing, "__module__", "").startswith("hazwidgets")
    if inspect.ismodule(thing):
        for member in thing.__all__:
            yield from _lines(f"{name}.{member}", getattr(thing, member), seen)
    elif inspect.isclass(thing) and is_ours and thing not in seen:
        seen.add(thing)
        is_widget = thing.__module__.startswith("hazwidgets.widgets")
        if issubclass(thing, BaseModel):
            yield from (f"{name}({field}=)" for field in thing.model_fields)
        elif not issubclass(thing, Exception):
            yield name + _signature(thing.__init__ if is_widget else thing)
        ours = [] if is_widget or name.startswith("hazwidgets.hazards") else thing.__mro__
        members = {each for base in ours if base.__module__.startswith("hazwidgets") for each in vars(base)}
        for member in sorted(each for each in members if not each.startswith(("_", "model_"))):
            yield from _lines(f"{name}.{member}", getattr(thing, member, None), seen)
        yield name
    elif inspect.isroutine(thing) or isinstance(thing, property):
        function = getattr(thing, "fget", thing)
        yield name + ("" if function is not thing else _signature(thing))
        returned = getattr(function, "__annotations__", {}).get("return")
        for each in getattr(returned, "__args__", [returned]) if not name.startswith("hazwidgets.homebrew") else ():
            if inspect.isclass(each) and each.__module__.startswith("hazwidgets") and each.__name__ not in hw.__all__:
                yield from _lines(each.__name__, each, seen)
    else:
        yield name


def surface():
    """A line for each public name, argument, command and flag."""
    seen = set()
    lines = [*_lines("hazwidgets.homebrew", homebrew, seen), *_lines("hazwidgets", hw, seen)]
    for name, command in main.commands.items():
        lines += [f"$ hazwidgets {name} {flag}" for parameter in command.params for flag in parameter.opts]
    return sorted(set(lines))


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
    (FIXTURES / "public.txt").write_text("\n".join(surface()) + "\n")
    lines = (f"{json.dumps(name)}: {json.dumps(shape, sort_keys=True)}" for name, shape in sorted(schema().items()))
    (FIXTURES / f"schema-{VERSION}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
    everything().save(FIXTURES / f"everything-{VERSION}.json")
