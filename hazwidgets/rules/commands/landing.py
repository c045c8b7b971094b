"""Commands over the landing party."""

from typing import Annotated, Any, Literal

from pydantic import Field

from hazwidgets.errors import RuleError
from hazwidgets.rules import limits
from hazwidgets.rules.battle import Battle
from hazwidgets.rules.commands.changes import differences, only
from hazwidgets.rules.commands.command import command
from hazwidgets.rules.model import forgiving
from hazwidgets.rules.names import unique
from hazwidgets.rules.planets.clock import Clock
from hazwidgets.rules.planets.people import Gear, Person, from_crew
from hazwidgets.rules.planets.perils import DAY, HOUR, MEDICINE_TN

LONGEST_SPAN = 40 * DAY
_Care = Literal["medicine", "drugs", "rest", "treatment", "armour repair"]


def _clock(battle: Battle) -> Clock:
    planet = battle.state.planet
    if planet is None or planet.destroyed:
        raise RuleError("Roll a planet first." if planet is None else f"{planet.name} is gone.")
    return Clock(battle, planet, battle.state.landing)


def _set_people(battle: Battle, people: list[Person]) -> None:
    battle.state.landing = battle.state.landing.changed({"people": people})


@command
def add_person(battle: Battle, person: Person) -> None:
    _set_people(battle, [*battle.state.landing.people, person])
    battle.tell("landing", f"{person.name} joins the landing party", audience="gm")


@command
def bring_crew(battle: Battle, ship: str) -> None:
    found, people = battle.state.ship(ship), list(battle.state.landing.people)
    there = [each.name_aboard for each in people if each.ship == found.name]
    joining = [from_crew(member, found.name) for member in found.crew if member.is_able and member.name not in there]
    if not joining:
        raise RuleError(f"Nobody aboard {found.name} is left to bring.")
    for person in joining:
        person.name = unique(person.name, (each.name for each in people))
        people.append(person)
    _set_people(battle, people)
    battle.tell("landing", f"{found.name}'s crew join the landing party", audience="gm")


@command
def edit_person(battle: Battle, person: str, changes: dict[str, Any]) -> None:
    old, changes = battle.state.landing.person(person), only(changes, Person.model_fields, "detail of a person")
    new = old.changed(changes)
    _set_people(battle, [new if each is old else each for each in battle.state.landing.people])
    battle.tell("landing", f"The GM edits {new.name}", differences(old, new, changes) or "no change", audience="gm")


@command
def pack(battle: Battle, gear: Gear, people: list[str]) -> None:
    for person in map(battle.state.landing.person, people):
        person.gear = list(dict.fromkeys([*person.gear, gear]))
    battle.tell("landing", f"{gear.capitalize()} for {', '.join(people)}", audience="gm")


@command
def remove_person(battle: Battle, person: str) -> None:
    found = battle.state.landing.person(person)
    battle.state.landing.people.remove(found)
    battle.tell("landing", f"{found.name} leaves the landing party", audience="gm")


@command
def next_scene(battle: Battle) -> None:
    clock = _clock(battle)
    if not clock.landing.people:
        raise RuleError("Nobody is in the landing party yet.")
    if not clock.landing.scene:
        _share_wounds(battle)
    clock.next_scene()


def _share_wounds(battle: Battle) -> None:
    """A crew member and their self on the ground each take in what has befallen the other."""
    crews = {(ship.name, member.name): member for ship in battle.state.ships for member in ship.crew}
    for person in battle.state.landing.people:
        if member := crews.get((person.ship, person.name_aboard)):
            person.wounds = max(0, person.wounds + member.wounds - person.wounds_aboard)
            member.wounds = person.wounds_aboard = min(member.hit_points, person.wounds)


def _on_the_ground(battle: Battle) -> Clock:
    if not battle.state.landing.scene:
        raise RuleError("The party has not landed.")
    return _clock(battle)


@command
def end_scene(battle: Battle) -> None:
    _on_the_ground(battle).end_scene()


@command
def pass_time(battle: Battle, minutes: int) -> None:
    if not 0 < minutes <= LONGEST_SPAN:
        raise RuleError(f"The clock moves by 1 minute to {LONGEST_SPAN // DAY} days at a time.")
    _clock(battle).pass_time(minutes)


@command
def acid_rain(battle: Battle, rounds: Annotated[int, Field(ge=1, le=limits.DICE)], person: str | None) -> None:
    clock = _on_the_ground(battle)
    if clock.landing.weather != "acid rain":
        raise RuleError("No acid rain is falling.")
    clock.acid_rain(rounds, [clock.landing.person(person)] if person else clock.landing.standing)


@command
def tend(battle: Battle, person: str, care: Annotated[_Care, forgiving(_Care, "care")], by: str | None = None) -> None:
    clock = _clock(battle)
    landing, patient = clock.landing, clock.landing.person(person)
    if care == "medicine":
        able = [each for each in landing.people if not each.is_down]
        medic = landing.person(by) if by else max(able, key=lambda each: each.medicine, default=patient)
        if medic.is_down:
            raise RuleError(f"{medic.name} is down.")
        if clock.action_roll(medic, "medicine", MEDICINE_TN, f"to stabilise {patient.name}"):
            patient.stable_until = landing.minute + DAY
            clock.tell(f"Gravity does {patient.name} no further harm for 24 hours")
    elif care == "drugs":
        patient.drugged_until = landing.minute + HOUR
        clock.tell(f"{patient.name} takes combat drugs: +1 Health for an hour")
    elif care == "rest":
        patient.strain = patient.move_lost = patient.exposure["gravity"] = 0
        clock.tell(f"{patient.name} rests in suitable gravity, and is over its strain")
    elif care == "treatment":
        patient.temperature_failures = 0
        clock.tell(f"{patient.name} is treated for exposure")
    else:
        patient.armor_lost = 0
        clock.tell(f"{patient.name}'s armour is repaired")


@command
def lift_off(battle: Battle) -> None:
    """The party leaves the ground, and a ship's crew take their wounds back aboard."""
    _on_the_ground(battle).tell("The party lifts off")
    landing = battle.state.landing
    landing.scene, landing.weather = 0, None
    for person in landing.people:
        person.exposure, person.prone, person.air_failures = {}, False, 0
    _share_wounds(battle)
