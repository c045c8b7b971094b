"""The GM's commands over hazards and markers."""

from typing import Annotated, Any

from pydantic import Field

from hazwidgets.errors import RuleError
from hazwidgets.rules import hexes, limits
from hazwidgets.rules.battle import Battle
from hazwidgets.rules.commands.changes import differences, only
from hazwidgets.rules.commands.command import At, command
from hazwidgets.rules.hazard import AnyHazard, Hazard, UnknownHazard, read_hazard
from hazwidgets.rules.hexes import Hex
from hazwidgets.rules.layout import Layout
from hazwidgets.rules.model import Name, expecting
from hazwidgets.rules.names import counted, fold, unique
from hazwidgets.rules.state import Marker

Hexes = Annotated[
    list[Hex], Field(max_length=limits.MAP_SIDE**2), expecting("a hex on the map as (column, row), or a list of them")
]


def _tell(battle: Battle, headline: str, working: str = "") -> None:
    battle.tell("edit", headline, working, audience="gm")


def _warn(battle: Battle, hazard: Hazard) -> None:
    for warning in hazard.warnings(battle):
        battle.tell("warning", f"{hazard.label}: {warning}", audience="gm")


def _laid_out(battle: Battle, hazard: Hazard, at: list[Hex]) -> list[Hex]:
    """The hexes that a hazard takes when put down on `at`."""
    for each in at:
        battle.state.require_on_map(each)
    if hazard.placement == "pair" and (len(at) != 2 or at[0] == at[1]):
        raise RuleError(f"{hazard.label} needs exactly two different hexes.")
    taken = hazard.footprint(at[0]) if len(at) == 1 else at
    if hazard.impassable and (ship := next(filter(None, map(battle.state.ship_at, taken)), None)):
        raise RuleError(f"{ship.name} is in the way.")
    return taken


def _fresh(battle: Battle, hazard: Hazard) -> Hazard:
    """A copy with only the settings, for a place of its own."""
    if isinstance(hazard, UnknownHazard):
        raise RuleError(f"There is no kind of hazard called “{hazard.data['kind']}”.")
    if len(battle.state.hazards) >= limits.HAZARDS:
        raise RuleError(f"An encounter holds at most {limits.HAZARDS:,} hazards.")
    return hazard.unplaced()


@command
def add_hazard(battle: Battle, hazard: AnyHazard, at: Hexes | None = None, hidden: bool | None = None) -> None:
    at, hazard = (hazard.hexes or None) if at is None else at, _fresh(battle, hazard)
    hazard.hidden = hazard.hidden if hidden is None else hidden
    if at == [] or (at is None and not hazard.may_fill_map):
        raise RuleError(f"{hazard.label} needs hexes. Say where it goes, or scatter it.")
    if at and hazard.placement == "map":
        raise RuleError(f"{hazard.label} acts on the whole map, so it takes no hexes.")
    hazard.everywhere = at is None and hazard.fills_map()
    battle.spawn(hazard, _laid_out(battle, hazard, at) if at else [])
    _tell(battle, f"{hazard.label} is added", hazard.extent())
    _warn(battle, hazard)


def _alike(hazard: Hazard, other: Hazard) -> bool:
    same_name = fold(other.label).rstrip("0123456789") == fold(hazard.label).rstrip("0123456789")
    settings = [name for name in hazard.settings() if name != "name"]
    return (
        type(hazard) is type(other)
        and same_name
        and not other.everywhere
        and all(getattr(hazard, name) == getattr(other, name) for name in settings)
    )


@command
def paint(battle: Battle, hazard: AnyHazard, at: Hexes) -> None:
    """Add hexes to a hazard with the same settings, or start one."""
    paintable = hazard.placement in ("paint", "line")
    existing = next((each for each in battle.state.hazards if paintable and _alike(hazard, each)), None)
    if existing is None or not at:
        add_hazard(battle, hazard, at)
        return
    battle.reshape(existing, [*existing.hexes, *_laid_out(battle, existing, at)])
    _tell(battle, f"{existing.label} is painted", existing.extent())


@command
def scatter(battle: Battle, hazard: AnyHazard) -> None:
    if hazard.placement == "map":
        add_hazard(battle, hazard)
        return
    placed = [battle.spawn(_fresh(battle, hazard), group) for group in hazard.scatter(Layout(battle)) if group]
    if not placed:
        raise RuleError(f"There is no room left on the map for {hazard.label}.")
    _tell(battle, f"{hazard.label} is scattered", counted(sum(len(each.hexes) for each in placed), "hex"))
    _warn(battle, placed[0])


@command
def erase(battle: Battle, at: Hexes) -> None:
    state, gone = battle.state, set(at)
    touched = [hazard for hazard in state.hazards if not gone.isdisjoint(hazard.hexes)]
    markers = [marker for marker in state.markers if marker.position in gone]
    if not touched and not markers:
        raise RuleError("There is nothing to erase there. A hazard over the whole map is removed from its card.")
    for hazard in touched:
        if hazard.placement in ("paint", "line"):
            battle.reshape(hazard, [each for each in hazard.hexes if each not in gone])
        else:
            battle.remove(hazard)
    state.markers = [marker for marker in state.markers if marker.position not in gone]
    _tell(battle, "Erased", ", ".join([each.name for each in touched] + [each.name for each in markers]))


@command
def edit_hazard(battle: Battle, hazard: str, changes: dict[str, Any]) -> None:
    old = battle.state.hazard(hazard)
    changes = only(changes, (name for name in type(old).model_fields if name not in ("id", "everywhere")), "setting")
    new = read_hazard({**old.saved(), **changes})
    others = [each for each in battle.state.hazards if each is not old]
    new.name = unique(new.label, (each.label for each in others))
    if "hexes" in changes:
        if not new.hexes or new.placement == "map":
            raise RuleError(f"{new.label} cannot be given those hexes.")
        new.hexes, new.everywhere = list(dict.fromkeys(_laid_out(battle, new, new.hexes))), False
    elif new.hexes and new.footprint(new.hexes[0]) != old.footprint(new.hexes[0]):
        new.hexes = new.footprint(new.hexes[0])
    new.hexes = [at for at in new.hexes if battle.state.contains(at)]
    battle.state.hazards = [new if each is old else each for each in battle.state.hazards]
    battle.reindex()
    new.on_edited(battle, old)
    _tell(battle, f"The GM edits {new.label}", differences(old, new, changes) or "no change")
    _warn(battle, new)


@command
def remove_hazard(battle: Battle, hazard: str) -> None:
    found = battle.state.hazard(hazard)
    battle.remove(found)
    _tell(battle, f"{found.label} is removed")


@command
def place_marker(battle: Battle, name: Name, at: At, hidden: bool | None = None) -> None:
    """Put down a marker, or move the one of that name."""
    state = battle.state
    state.require_on_map(at)
    marker = next((each for each in state.markers if fold(each.name) == fold(name)), None)
    if marker is None:
        state.markers.append(marker := Marker(name=name, position=at))
    marker.position, marker.hidden = at, marker.hidden if hidden is None else hidden
    _tell(battle, f"{marker.name} is placed in {hexes.label(at)}")


@command
def remove_marker(battle: Battle, name: str) -> None:
    marker = battle.state.marker(name)
    battle.state.markers.remove(marker)
    _tell(battle, f"{marker.name} is removed")


@command
def move_missile(battle: Battle, missile: int, to: At | None) -> None:
    """Drag a projectile, or with no hex take it off the map."""
    if not 0 <= missile < len(battle.state.missiles):
        raise RuleError("There is no such missile in flight.")
    if to is None:
        _tell(battle, f"The {battle.state.missiles.pop(missile).name} is removed")
        return
    battle.state.require_on_map(to)
    battle.state.missiles[missile].position = to
    _tell(battle, f"The {battle.state.missiles[missile].name} is moved to {hexes.label(to)}")
