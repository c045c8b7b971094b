"""The engineer's actions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hazwidgets.errors import RuleError
from hazwidgets.rules.aboard.action import Action, Option, usual_dc
from hazwidgets.rules.aboard.conditions.modifiers import modify
from hazwidgets.rules.aboard.conditions.systems import HeldTogether
from hazwidgets.rules.aboard.conditions.teamwork import PanelsOpen
from hazwidgets.rules.base.hexes import QUADRANTS, Quadrant
from hazwidgets.rules.base.tiers import tier_dc
from hazwidgets.rules.harm import shields
from hazwidgets.rules.world.ships.systems import SEVERITIES, SYSTEMS, System

if TYPE_CHECKING:
    from hazwidgets.rules.aboard.action import Difficulty
    from hazwidgets.rules.aboard.checks import Attempt
    from hazwidgets.rules.play.battle import Battle
    from hazwidgets.rules.world.ships.ship import Ship

_OUTLETS = ("shields", "engines", "weapons", "science")
_HASTE = ("no", "save 1 action", "save 2 actions")


def _split(attempt: Attempt) -> dict[Quadrant, int]:
    options, split = attempt.options, {}
    for quadrant in QUADRANTS if "aft" in options else ():
        if options[quadrant]:
            split[quadrant] = options[quadrant]
    return split


def _verify_split(battle: Battle, attempt: Attempt) -> None:
    if split := _split(attempt):
        shields.diverted(attempt.ship, split)


def _divert_dc(base: int) -> Difficulty:
    def dc(battle: Battle, attempt: Attempt) -> int:
        ship, options = attempt.ship, attempt.options
        feeds = "shields" in options.values() if "to" in options else options.get("without") != "shields"
        return tier_dc(base, ship.check_tier) + (shields.divert_penalty(ship, _split(attempt)) if feeds else 0)

    return dc


def _feed(battle: Battle, attempt: Attempt, outlet: str) -> None:
    ship = attempt.ship
    if outlet == "shields":
        shields.divert(battle, ship, _split(attempt))
    elif outlet == "engines":
        modify(battle, ship, "Power to engines", 2, "speed")
    elif outlet == "science":
        modify(battle, ship, "Power to science", 2, role="science officer")
    else:
        ship.turn.power_to_weapons = True


def _panels_open(battle: Battle, ship: Ship) -> bool:
    return battle.condition(ship, PanelsOpen) is not None


def _verify_divert(battle: Battle, attempt: Attempt) -> None:
    if attempt.options["to"] == attempt.options.get("also"):
        raise RuleError("With the panels open, name two different systems.")
    _verify_split(battle, attempt)


def _divert(battle: Battle, attempt: Attempt) -> None:
    for outlet in filter(None, (attempt.options["to"], attempt.options.get("also"))):
        _feed(battle, attempt, outlet)


def _overpower(battle: Battle, attempt: Attempt) -> None:
    for outlet in _OUTLETS:
        if outlet != attempt.options.get("without"):
            _feed(battle, attempt, outlet)


def hampered(battle: Battle, ship: Ship) -> list[System]:
    """The systems that act damaged, the worst first."""
    return sorted(damage := ship.severities, key=damage.__getitem__, reverse=True)


def _damaged(battle: Battle, ship: Ship) -> list[System]:
    broken = filter(ship.systems.__contains__, SYSTEMS)
    return sorted(filter(ship.lasting_severity, broken), key=ship.lasting_severity, reverse=True)


def _work_left(attempt: Attempt) -> tuple[int, int]:
    """The actions that a patch still needs, this one included, and those that haste saves."""
    ship, system = attempt.ship, attempt.options["system"]
    needed = max(1, ship.lasting_severity(system) - ship.patch_work.get(system, 0))
    saved = min(_HASTE.index(attempt.options["hurry"]), needed - 1)
    return needed - saved, saved


def _patch_dc(battle: Battle, attempt: Attempt) -> int | None:
    """The check comes with the last action that the patch needs."""
    ship, (left, saved) = attempt.ship, _work_left(attempt)
    return (
        tier_dc(5 + 5 * ship.lasting_severity(attempt.options["system"]) + 5 * saved, ship.check_tier)
        if left == 1
        else None
    )


def _patch(battle: Battle, attempt: Attempt) -> None:
    ship, system = attempt.ship, attempt.options["system"]
    if _work_left(attempt)[0] > 1:
        ship.patch_work[system] = ship.patch_work.get(system, 0) + 1
        done = f"{ship.patch_work[system]} of {ship.lasting_severity(system)} actions"
        battle.report("repair", f"{ship.name}: work on the {system} goes on", done, "", ship)
    else:
        _mend(battle, ship, system, 1)


def _mend(battle: Battle, ship: Ship, system: System, steps: int) -> None:
    ship.patches = {**ship.patches, system: ship.patches.get(system, 0) + steps}
    ship.patch_work.pop(system, None)
    battle.report("repair", f"{ship.name}: {system} now {SEVERITIES[ship.lasting_severity(system)]}", "", "", ship)


def _botch(battle: Battle, attempt: Attempt) -> None:
    attempt.ship.patch_work.pop(attempt.options["system"], None)


def _quick_fix(battle: Battle, attempt: Attempt) -> None:
    system = attempt.options["system"]
    _mend(battle, attempt.ship, system, attempt.ship.lasting_severity(system))


def _hold(battle: Battle, attempt: Attempt) -> None:
    battle.attach(attempt.ship, HeldTogether(system=attempt.options["system"]), 0)


def _split_options(name: str, values: tuple[str, ...]) -> tuple[Option, ...]:
    return tuple(Option(quadrant, f"Points {quadrant}", only_if=(name, values)) for quadrant in QUADRANTS)


_WHOLE = "No system is damaged."
_DAMAGED = Option("system", "System", _damaged, _WHOLE)

DIVERT = Action(
    "Divert", "engineer", "engineering",
    "Restore shields by 5% of the core's PCU, or a deflector by 2 DV or 1 all round (weakest first unless you say), "
    "or +2 speed, or +2 science, or damage dice count 1s as 2s.",
    _divert,
    dc=_divert_dc(10), verify=_verify_divert, once_a_round="divert",
    options=(
        Option("to", "To", lambda battle, ship: _OUTLETS),
        Option("also", "And to", lambda battle, ship: (*_OUTLETS[1:], "shields"), when=_panels_open),
        *_split_options("to", ("shields",)),
    ),
)  # fmt: skip
PATCH = Action(
    "Patch", "engineer", "engineering",
    "A system gets one step better for the fight. It takes 1, 2 or 3 actions; each one saved adds 5 to the DC.",
    _patch, dc=_patch_dc, on_failure=_botch, ignores_damage=True, powered=False,
    options=(_DAMAGED, Option("hurry", "Hurry", lambda battle, ship: _HASTE, told=lambda how: how * (how != "no"))),
)  # fmt: skip
HOLD = Action(
    "Hold it together", "engineer", "engineering", "A system acts two steps better this round.",
    _hold, dc=usual_dc(15), ignores_damage=True, powered=False, once_a_round="hold",
    options=(Option("system", "System", hampered, _WHOLE),),
)  # fmt: skip
ACTIONS = (
    DIVERT,
    PATCH,
    HOLD,
    Action(
        "Overpower", "engineer", "engineering", "Divert power to three systems at once.",
        _overpower, dc=_divert_dc(15), verify=_verify_split, push=True, level=6, once_a_round="divert",
        options=(
            Option(
                "without", "All but", lambda battle, ship: _OUTLETS[::-1], told="all but {}".format,
                when=lambda battle, ship: not _panels_open(battle, ship),
            ),
            *_split_options("without", _OUTLETS[1:]),
        ),
    ),
    Action(
        "Quick fix", "engineer", "engineering", "A system's critical damage is gone for an hour.",
        _quick_fix, dc=usual_dc(20), options=(_DAMAGED,), level=12, powered=False, once_a_round="quick_fix",
    ),
)  # fmt: skip
