"""Commands over the planet."""

from typing import Any

from hazwidgets.rules.battle import Battle
from hazwidgets.rules.commands.changes import differences
from hazwidgets.rules.commands.command import command
from hazwidgets.rules.planets import world
from hazwidgets.rules.planets.world import Planet, Trait


@command
def roll_planet(battle: Battle, keep: list[Trait]) -> None:
    battle.state.planet = world.roll_planet(battle, battle.state.planet, keep)
    battle.tell("planet", str(battle.state.planet), audience="gm")


@command
def edit_planet(battle: Battle, changes: dict[str, Any]) -> None:
    old = battle.state.planet or Planet()
    new = battle.state.planet = old.changed(changes)
    battle.tell("planet", f"The GM edits {new.name}", differences(old, new, changes) or "no change", audience="gm")
