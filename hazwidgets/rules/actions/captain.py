"""The captain's actions, which suit any phase."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hazwidgets.errors import RuleError
from hazwidgets.rules.aboard.action import TARGET, Action, Option, enemy_dc, usual_dc
from hazwidgets.rules.aboard.conditions.modifiers import Modifier, modify
from hazwidgets.rules.base.dice import D4
from hazwidgets.rules.base.events import Phase
from hazwidgets.rules.world.ships.crew import usual_skill
from hazwidgets.rules.world.ships.roles import ROLES

if TYPE_CHECKING:
    from hazwidgets.rules.aboard.checks import Attempt
    from hazwidgets.rules.play.battle import Battle
    from hazwidgets.rules.world.ships.ship import Ship


def _crew(battle: Battle, ship: Ship) -> list[str]:
    """The others aboard. Those whose phase it is come first, unless they have acted."""
    phase = battle.state.phase
    theirs: list[str] = []
    rest: list[str] = []
    done: list[str] = []
    for member in ship.crew:
        if member.role != "captain" and (member.is_able or ship.can_act(member)):
            group = done if member.name in ship.turn.actions else theirs if ROLES[member.role].phase == phase else rest
            group.append(member.name)
    return theirs + rest + done


def _undemanded(battle: Battle, ship: Ship) -> list[str]:
    return [name for name in _crew(battle, ship) if name not in ship.once_only.demanded]


def _bonus(attempt: Attempt, skill: str) -> int:
    return attempt.member.skills.get(skill, 0) if attempt.member else 0


def _their_skill(attempt: Attempt) -> str:
    member = attempt.ship.member(attempt.options["member"])
    return usual_skill(member.role, member) or "diplomacy"


def _boost(battle: Battle, attempt: Attempt, name: str, amount: int) -> None:
    modify(battle, attempt.ship, name, amount, "all checks", attempt.options["member"])


def _note_demand(battle: Battle, attempt: Attempt) -> None:
    attempt.ship.once_only.demanded.append(attempt.options["member"])


def _verify_demand(battle: Battle, attempt: Attempt) -> None:
    if attempt.options["member"] not in _undemanded(battle, attempt.ship):
        raise RuleError(f"{attempt.options['member']} has already had a demand in this fight.")


def _demand(battle: Battle, attempt: Attempt) -> None:
    _note_demand(battle, attempt)
    _boost(battle, attempt, "Demand", 4)


def _encouraging_skill(attempt: Attempt) -> str:
    """Their own skill at DC 10 or Diplomacy at DC 15, whichever is likelier."""
    theirs = _their_skill(attempt)
    return theirs if _bonus(attempt, theirs) + 5 >= _bonus(attempt, "diplomacy") else "diplomacy"


def _verify_taunt(battle: Battle, attempt: Attempt) -> None:
    if attempt.target and attempt.target.id in attempt.ship.once_only.taunted:
        raise RuleError(f"{attempt.target.name} has already been taunted in this fight.")


def note_taunt(battle: Battle, attempt: Attempt) -> None:
    """A taunt is used up, pass or fail."""
    if attempt.target:
        attempt.ship.once_only.taunted.append(attempt.target.id)


def taunting_skill(attempt: Attempt) -> str:
    """The better of Bluff and Intimidate."""
    return max(("bluff", "intimidate"), key=lambda skill: _bonus(attempt, skill))


def taunt(battle: Battle, attempt: Attempt, *also: Phase) -> None:
    """A taunt has struck home, in the phase chosen and any others."""
    note_taunt(battle, attempt)
    rounds = battle.roll(D4, "rounds of the taunt")
    for phase in (attempt.options["phase"], *also):
        if attempt.target:
            battle.afflict(
                attempt.target, Modifier(name=f"Taunted in {phase}", amount=-2, push_amount=-4, phase=phase), rounds
            )


def _speech(battle: Battle, attempt: Attempt) -> None:
    speech = Modifier(name="Moving speech", amount=0, keeps="better", phase=battle.state.phase, from_crew=True)
    battle.attach(attempt.ship, speech, 0)


TAUNT_DC, PHASES = 15, ("gunnery", "helm", "engineering")
PHASE = Option("phase", "Phase", lambda battle, ship: PHASES)
_ALONE = "The captain has no crew to turn to."
_MEMBER = Option("member", "Crew member", _crew, _ALONE)
_FRESH_MEMBER = Option(
    "member",
    "Crew member",
    lambda battle, ship: list(dict.fromkeys(_undemanded(battle, ship) + _crew(battle, ship))),
    _ALONE,
)

ACTIONS = (
    Action(
        "Encourage", "captain", None, "+2 to one crew member's next check this round.",
        lambda battle, attempt: _boost(battle, attempt, "Encourage", 2),
        dc=lambda battle, attempt: 15 if attempt.skill == "diplomacy" else 10, skill=_encouraging_skill,
        options=(_MEMBER,),
    ),
    Action(
        "Demand", "captain", None, "+4 to one crew member's next check this round; once for each of them in a fight.",
        _demand, dc=usual_dc(15), skill="intimidate", on_failure=_note_demand, verify=_verify_demand,
        options=(_FRESH_MEMBER,),
    ),
    Action(
        "Taunt", "captain", None, "An enemy takes −2 in one phase (−4 on push actions) for 1d4 rounds; once an enemy.",
        taunt, dc=enemy_dc(TAUNT_DC), skill=taunting_skill,
        on_failure=note_taunt, verify=_verify_taunt, push=True,
        options=(TARGET, PHASE),
    ),
    Action(
        "Orders", "captain", None, "One crew member takes a second, different action this round.",
        lambda battle, attempt: attempt.ship.turn.ordered.append(attempt.options["member"]),
        dc=usual_dc(15), skill=_their_skill, options=(_MEMBER,), push=True, level=6,
    ),
    Action(
        "Moving speech", "captain", None, "The crew keeps the better of two rolls for the rest of this phase.",
        _speech, dc=usual_dc(20), skill="diplomacy", level=12,
    ),
)  # fmt: skip
