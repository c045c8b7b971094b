"""The pilot's actions. Each sets the course that the ship's move must then keep to."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from hazwidgets.errors import RuleError
from hazwidgets.rules.aboard.action import TARGET, Action, Option, enemy_dc, usual_dc
from hazwidgets.rules.aboard.conditions.modifiers import modify
from hazwidgets.rules.aboard.conditions.systems import RolledOver
from hazwidgets.rules.world.ships.record import SIZES
from hazwidgets.rules.world.ships.turn import Course

if TYPE_CHECKING:
    from hazwidgets.rules.aboard.checks import Attempt
    from hazwidgets.rules.play.battle import Battle
    from hazwidgets.rules.world.ships.ship import Ship

BADLY = -5
NORMAL = Course()
GLIDING = Course(name="Glide", pace=0.5, turn_change=2)
HALF = Course(pace=0.5)
STRAIGHT = Course(turns="none")
_HALF_STRAIGHT = Course(pace=0.5, turns="none")
_IN_PLACE = Course(name="Turn in place", limit=0, turns="free at the end")
_SPIN_PENALTY = {"poor": -2, "clumsy": -4}


class Result(NamedTuple):
    """How a pilot's action turns out: the course, and the change to AC and TL for this round."""

    course: Course = NORMAL
    defence: int = 0


PLAIN = Result()


def _named(result: Result, name: str) -> Result:
    return Result(replace(result.course, name=name), result.defence)


def _steer(battle: Battle, attempt: Attempt, result: Result) -> None:
    """The course bears the action's name."""
    assert attempt.action
    ship, (course, defence) = attempt.ship, result
    ship.turn.course = course
    if attempt.action.push and not attempt.action.level:
        ship.turn.stunted = True
    if defence:
        modify(battle, ship, course.name, defence, "AC and TL")


def flying(
    name: str, summary: str, success: Result, failure: Result = PLAIN, bad: Result | None = None, **more: Any
) -> Action:
    """An action with one result on a success, one on a failure and one on failing by 5 or more."""
    also = more.pop("also", None)
    success, failure, worst = (_named(each, name) for each in (success, failure, bad or failure))

    def succeed(battle: Battle, attempt: Attempt) -> None:
        _steer(battle, attempt, success)
        if also:
            also(battle, attempt)

    def fail(battle: Battle, attempt: Attempt) -> None:
        _steer(battle, attempt, worst if attempt.margin <= BADLY else failure)

    return Action(name, "pilot", "helm", summary, succeed, on_failure=fail, steers=True, **more)


def _verify_roll(battle: Battle, attempt: Attempt) -> None:
    if SIZES.index(attempt.ship.size) > SIZES.index("large"):
        raise RuleError("Only a Large or smaller ship can barrel roll.")


def _roll_over(battle: Battle, attempt: Attempt) -> None:
    battle.attach(attempt.ship, RolledOver(), 0)


def _fly_by(battle: Battle, attempt: Attempt) -> None:
    attempt.ship.turn.flyby = attempt.target.id if attempt.target else None


def _spin(battle: Battle, attempt: Attempt) -> None:
    _steer(battle, attempt, Result(_IN_PLACE, _SPIN_PENALTY.get(attempt.ship.maneuverability, 0)))


def ramming_course(battle: Battle, ship: Ship, target: Ship) -> Course:
    """Turn distance +2, to at most 4, and into the target's hex."""
    return Course(turn_change=max(0, min(2, 4 - battle.stat(ship, "turn"))), rams=target.id)


def _charge(battle: Battle, attempt: Attempt) -> None:
    assert attempt.target
    course = ramming_course(battle, attempt.ship, attempt.target)
    _steer(battle, attempt, Result(replace(course, name=attempt.name, fumbled=attempt.margin < 0)))


def _rammable(battle: Battle, ship: Ship) -> list[str]:
    return [each.name for each in battle.state.afloat() if each.turn.moved and each.is_hostile_to(ship)]


RAMMING_SPEED = Action(
    "Ramming speed", "pilot", "helm",
    "Turn distance +2. Fly into an enemy that has moved and roll gunnery: a d4 for each 2 of speed and each step of "
    "size, of which you take half. Failure: it gets a free shot.",
    _charge, on_failure=_charge, dc=usual_dc(15), push=True, steers=True,
    options=(Option("target", "Target", _rammable, "No enemy has moved yet."),),
)  # fmt: skip
FLY = flying("Fly", "A normal move.", Result(), implied=True)
GLIDE = flying(
    "Glide", "Anyone flies at half speed with turn distance +2, if no pilot acts.", Result(GLIDING), cost="minor"
)
EVADE = flying(
    "Evade", "A normal move with +2 AC and TL. Failing by 5 gives −2.",
    Result(defence=2), bad=Result(defence=-2), dc=usual_dc(10), push=True,
)  # fmt: skip
TURN_IN_PLACE = Action(
    "Turn in place", "pilot", "helm", "Take any facing without moving. AC and TL −2 if poor, −4 if clumsy.",
    _spin, push=True, steers=True, turns=True,
)  # fmt: skip
ACTIONS = (
    FLY,
    EVADE,
    flying("Maneuver", "A normal move with turn distance −1.", Result(Course(turn_change=-1)), dc=usual_dc(15)),
    flying(
        "Back off", "Reverse up to half speed. Failure: 1 hex; by 5: none, and −4 AC and TL.",
        Result(Course(pace=0.5, steps="B", turns="none")), Result(Course(limit=1, steps="B", turns="none")),
        Result(Course(limit=0, turns="none"), -4), dc=usual_dc(10), push=True,
    ),
    flying(
        "Barrel roll", "Half speed, with port and starboard swapped this round. Failing by 5 gives −4 AC and TL.",
        Result(HALF), Result(HALF), Result(HALF, -4),
        also=_roll_over, verify=_verify_roll, dc=usual_dc(10), push=True,
    ),
    flying(
        "Flip and burn", "Up to half speed straight ahead, then face about.",
        Result(Course(pace=0.5, turns="none", flips=True)), Result(_HALF_STRAIGHT),
        dc=usual_dc(15), push=True, turns=True,
    ),
    flying(
        "Flyby", "Cross an enemy with no free shot. One arc then fires at range 1 on any quadrant.",
        Result(), also=_fly_by, dc=enemy_dc(15), options=(TARGET,), push=True,
    ),
    flying(
        "Slide", "Move along a forward diagonal and keep the facing. Failure: half speed straight ahead.",
        Result(Course(steps="PS", turns="none")), Result(_HALF_STRAIGHT), dc=usual_dc(10), push=True,
    ),
    TURN_IN_PLACE,
    RAMMING_SPEED,
    flying(
        "Full power", "1½ × speed with turn distance +2.", Result(Course(pace=1.5, turn_change=2)), push=True, level=6
    ),
    flying(
        "Audacious gambit", "Turn distance −2, no free shots, and any final facing.",
        Result(Course(turn_change=-2, turns="free at the end", draws_fire=False)), dc=usual_dc(20), level=12,
    ),
    GLIDE,
)  # fmt: skip
