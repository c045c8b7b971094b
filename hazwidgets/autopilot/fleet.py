"""The commands that have ships played. Each of the GM's ships has dice of its own, so that one can be taken out."""

from typing import Any

from pydantic_core import to_jsonable_python

from hazwidgets.errors import RuleError
from hazwidgets.rules.commands.command import Command, Part, command, perform
from hazwidgets.rules.play import timetable
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.play.due import due
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.state import Tactic


def _take_part(battle: Battle, ship: Ship, tactic: Tactic | None = None) -> list[tuple[str, dict[str, Any]]]:
    from hazwidgets.autopilot.autopilot import take_part  # a page opens sooner without it

    return take_part(battle, ship, tactic)


@command
def autoplay(battle: Battle, ship: str, tactic: Tactic | None = None) -> None:
    """Everything that the autopilot would do with a ship in this phase, as one command."""
    _take_part(battle, found := battle.state.ship(ship), tactic)
    if not battle.events:
        raise RuleError(f"{found.name} has nothing more to do in this phase.", code="nothing to do")


@command
def play_ships(battle: Battle) -> list[Part]:
    parts = []
    while (now := due(battle)).automatic:
        parts.append(_play(battle, now.automatic[0]))
    if not parts:
        waits = now.by_hand and battle.state.phase == "helm"
        reason = (
            f"{now.by_hand.name} is to move next." if waits and now.by_hand else "None of your ships is left to play."
        )
        raise RuleError(reason, code="nothing to do")
    if not battle.events:
        battle.tell("note", "Your ships have nothing to do in this phase", audience="gm")
    return parts


@command
def replay_ships(battle: Battle, parts: list[Part], overruled: list[str]) -> list[Part]:
    """Those parts again, without the ships that the GM has taken over."""
    for name in overruled:
        battle.state.ship(name).turn.overruled_in = battle.state.phase
        battle.tell("note", f"The GM plays {name} by hand", audience="gm")
    ships = ((battle.state.ship(part.ship), part.steps) for part in parts)
    return [_play(battle, ship, steps) for ship, steps in ships if ship.in_play]


@command
def hold_back(battle: Battle, ship: str, held: bool = True) -> None:
    seating, found = battle.state.seating, battle.state.ship(ship)
    if found.side == "party":
        raise RuleError(f"{found.name} is the party's, so it is never played with your ships.")
    seating.held = [each for each in seating.held if each != found.id] + [found.id] * held
    battle.tell("edit", f"{found.name} is played {'by hand' if held else 'with the others'}", audience="gm")


def _play(battle: Battle, ship: Ship, script: list[Command] | None = None) -> Part:
    """Follow the script for as long as the rules allow, and leave the rest to the autopilot."""
    battle.turn_to(ship.id)
    first_roll, steps = len(battle.table.rolls), []
    for step in script or ():
        battle.begin_action()
        try:
            perform(battle, step)
        except RuleError:
            break
        steps.append(step)
    if steps != script or ship.turn.leg:
        steps += [Command(name=name, arguments=to_jsonable_python(how)) for name, how in _take_part(battle, ship)]
    ship.turn.played_in = battle.state.phase
    timetable.catch_up(battle)
    return Part(ship=ship.name, steps=steps, rolls=(first_roll, len(battle.table.rolls)))
