"""What is on the map for one audience. It holds what is drawn and nothing more, so the players' has no secrets."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from random import Random
from typing import Annotated, Literal

from pydantic import Field

from hazwidgets.picture.hulls import CONTACT, LIVING, hull_for
from hazwidgets.picture.trails import Trail, trails
from hazwidgets.rules.base.events import Event
from hazwidgets.rules.base.hexes import QUADRANTS, Edge, Facing, Hex, distance
from hazwidgets.rules.base.model import Picture
from hazwidgets.rules.base.names import fold, unnumbered
from hazwidgets.rules.harm.facts import disguise, hull_is_known
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.world.orders import Orders
from hazwidgets.rules.world.ships.record import SIZES, Side, Size, Status
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.state import State
from hazwidgets.shapes import Figure

Viewer = Literal["gm", "players"]
VIEWERS: tuple[Viewer, ...] = ("gm", "players")
Stamp = tuple[Figure, ...]
VARIANTS = 4
_HIGHEST_NUMBER = 99


@dataclass(frozen=True, slots=True)
class Patch:
    """Hexes that are drawn alike, each with one of a few variants."""

    hexes: tuple[Hex, ...]
    stamps: tuple[Stamp, ...]


@dataclass(frozen=True, slots=True)
class Terrain:
    """A hazard as it is drawn."""

    name: str
    color: str
    patches: tuple[Patch, ...]
    icon: Stamp
    everywhere: bool = False
    side: Facing | Edge | None = None
    course: tuple[Facing, int] | None = None
    hidden: bool = False
    labelled: bool = True

    @property
    def hexes(self) -> list[Hex]:
        """Every hex that it is drawn in."""
        return list(dict.fromkeys(at for patch in self.patches for at in patch.hexes))


@dataclass(frozen=True, slots=True)
class Token:
    """A ship as it is drawn. `shields` is each quadrant's share of full strength, if it is known."""

    name: str
    at: Hex
    facing: Facing
    side: Side
    status: Status = "active"
    shields: tuple[float, ...] | None = None
    remark: str = ""
    faint: bool = False
    plates: tuple[float, ...] = ()
    hull: str = CONTACT
    size: Size = "medium"
    number: Annotated[int, Field(ge=0, le=_HIGHEST_NUMBER)] = 0
    picture: Picture = ""


@dataclass(frozen=True, slots=True)
class Dart:
    """A missile as it is drawn."""

    at: Hex
    facing: Facing
    side: Side


@dataclass(frozen=True, slots=True)
class Pin:
    """A marker as it is drawn."""

    name: str
    at: Hex
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class Area:
    """Hexes that a beat or an order is about. Only an objective's are `known` to the players."""

    name: str
    hexes: tuple[Hex, ...]
    known: bool


@dataclass(frozen=True, slots=True)
class Errand:
    """A ship's orders, as an arrow."""

    start: Hex
    end: Hex
    side: Side


@dataclass(frozen=True, slots=True)
class Chart:
    """A whole map."""

    columns: int
    rows: int
    terrain: tuple[Terrain, ...] = ()
    tokens: tuple[Token, ...] = ()
    darts: tuple[Dart, ...] = ()
    pins: tuple[Pin, ...] = ()
    areas: tuple[Area, ...] = ()
    errands: tuple[Errand, ...] = ()
    trails: tuple[Trail, ...] = ()
    background: Picture = ""

    @property
    def pictures(self) -> list[str]:
        """The keys of the GM's pictures that are on it."""
        return [key for key in dict.fromkeys((self.background, *(each.picture for each in self.tokens))) if key]

    def showing(self, at_hand: Container[str]) -> "Chart":
        """It with only some of its pictures. Silhouettes and stars stand in for the rest."""
        if all(key in at_hand for key in self.pictures):
            return self
        tokens = tuple(each if each.picture in at_hand else replace(each, picture="") for each in self.tokens)
        return replace(self, tokens=tokens, background=self.background * (self.background in at_hand))


def chart(state: State, viewer: Viewer, newest_first: Iterable[Event] = ()) -> Chart:
    """The map as the GM or the players see it. The round's trails are read from the log."""
    gm = viewer == "gm"
    terrain = [terrain_of(hazard, gm) for hazard in state.hazards if gm or not hazard.is_secret()]
    drawn = (token_of(ship, gm, state.orders_of(ship) if gm else None, state.outlines) for ship in state.ships)
    tokens = [token for token in drawn if token]
    numbers = _numbers([ship.name for ship in state.ships if gm or _has_been_seen(ship)])
    tokens = [replace(each, number=numbers[each.name]) if each.name in numbers else each for each in tokens]
    ends = {ship.name: ship.position for ship in state.ships if gm or not ship.hidden}
    flown = trails(newest_first, state.round, ends, gm)
    sides = {ship.id: ship.side for ship in state.ships}
    darts = [Dart(each.position, each.facing, sides.get(each.firer, "neutral")) for each in state.missiles]
    pins = [Pin(each.name, each.position, each.hidden) for each in state.markers if gm or not each.hidden]
    staged = _areas(state, gm), tuple(_errands(state)) if gm else ()
    return Chart(
        state.columns,
        state.rows,
        tuple(terrain),
        tuple(tokens),
        tuple(darts),
        tuple(pins),
        *staged,
        flown,
        state.background,
    )


def _has_been_seen(ship: Ship) -> bool:
    return not ship.hidden and (ship.position is not None or ship.status == "lost")


def _numbers(names: list[str]) -> dict[str, int]:
    """A number for each ship that shares its name with another: the one that its name ends in, or else 1."""
    families: dict[str, dict[int, str]] = {}
    for name in sorted(names, key=len):
        stem = unnumbered(name)
        families.setdefault(fold(stem), {})[int(name[len(stem) :] or 1)] = name
    alike = (family for family in families.values() if len(family) > 1)
    return {name: number for family in alike for number, name in family.items() if number <= _HIGHEST_NUMBER}


def _areas(state: State, gm: bool) -> tuple[Area, ...]:
    areas: dict[tuple[Hex, ...], Area] = {}
    waiting = [(bool(beat.objective) and not beat.secret, beat) for beat in state.beats if not beat.fired]
    for known, beat in sorted(waiting, key=lambda each: not each[0]):
        told = list(beat.when.clauses()) * known
        for clause in beat.clauses() if gm else told:
            name, spots = clause.drawn(state)
            if inside := tuple(filter(state.contains, spots)):
                is_told = any(each is clause for each in told)
                areas.setdefault(inside, Area(name or ("Objective" if is_told else beat.name), inside, is_told))
    for orders in state.orders if gm else ():
        inside = tuple(filter(state.contains, orders.to))
        if inside and not any(set(inside).issubset(each) for each in areas):
            areas[inside] = Area("", inside, False)
    return tuple(areas.values())


def _errands(state: State) -> Iterator[Errand]:
    for ship in state.ships:
        orders, start = state.orders_of(ship), ship.position or ship.entry
        if orders and start and ship.status == "active":
            ends = state.hexes_of(orders.target) if orders.target else orders.to
            if ends and start not in ends:
                yield Errand(start, min(ends, key=partial(distance, start)), ship.side)


def shield_shares(ship: Ship) -> tuple[float, ...]:
    """Each quadrant's working shield as a share of a quarter of the total, or of a deflector's full value."""
    quarter = ship.max_deflector or max(1, ship.max_shields // 4)
    return tuple(min(1, ship.working_shield(quadrant) / quarter) for quadrant in QUADRANTS)


def plate_shares(ship: Ship) -> tuple[float, ...]:
    """What is left of each quadrant's ablative armour, or nothing for a ship without any."""
    shares = (ship.ablative[quadrant] / max(1, most) for quadrant, most in ship.max_ablative.items())
    return tuple(shares) if any(ship.max_ablative.values()) else ()


def silhouette(ship: Ship, gm: bool, outlines: bool = False) -> tuple[str, Size]:
    """Its hull and size as an audience knows them.

    A scan tells its frame, or its disguise, and so do `outlines`. The eye tells only its size.
    """
    if not (gm or ship.is_friendly):
        if not (ship.scanned or outlines):
            glimpsed = any(topic == "basics" for topic, _ in ship.once_only.glimpsed)
            return (hull_for("", ship.size), ship.size) if glimpsed else (CONTACT, "medium")
        if cover := disguise(ship):
            size = next((each for each in SIZES if each in cover.lower().split()), ship.size)
            return hull_for(cover, size), size
    return LIVING if ship.is_living else hull_for(ship.frame, ship.size), ship.size


def token_of(ship: Ship, gm: bool = True, orders: Orders | None = None, outlines: bool = False) -> Token | None:
    """A ship's token, if that audience sees one."""
    at = ship.position or ship.entry
    secret = ship.hidden or ship.position is None
    if at is None or (secret and not gm):
        return None
    known = gm or hull_is_known(ship)
    remarks = [ship.arrival.removeprefix("in "), "hidden" if ship.hidden else ""]
    remark = ", ".join(
        filter(None, [*remarks, (orders.task if orders else "") if ship.status == "active" else ship.status])
    )
    shields, plates = (shield_shares(ship), plate_shares(ship)) if known else (None, ())
    return Token(
        ship.name,
        at,
        ship.facing,
        ship.side,
        ship.status,
        shields,
        remark,
        secret,
        plates,
        *silhouette(ship, gm, outlines),
        0,
        ship.picture,
    )


class _Look:
    """A hazard that is equal to any other of its class and settings, so that their drawings are shared."""

    def __init__(self, hazard: Hazard) -> None:
        self.hazard = hazard
        self._key = type(hazard), *(repr(getattr(hazard, name)) for name in hazard.settings() if name != "name")

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Look) and other._key == self._key


@lru_cache(maxsize=512)
def _stamps(look: _Look, part: str) -> tuple[Stamp, ...]:
    draw = getattr(look.hazard, part)
    return (tuple(draw()),) if part == "icon" else tuple(tuple(draw(Random(seed))) for seed in range(VARIANTS))


def icon_of(hazard: Hazard) -> Stamp:
    """A hazard's drawing for the palette."""
    return _stamps(_Look(hazard), "icon")[0]


def terrain_of(hazard: Hazard, gm: bool = True) -> Terrain:
    """A hazard's drawing."""
    look, shown = _Look(hazard), None if gm or not hazard.hidden else set(hazard.seen_hexes())
    parts = {part: tuple(at for at in spots if shown is None or at in shown) for part, spots in hazard.parts().items()}
    return Terrain(
        hazard.label,
        hazard.ink,
        tuple(Patch(spots, _stamps(look, part)) for part, spots in parts.items() if spots),
        _stamps(look, "icon")[0],
        hazard.everywhere,
        hazard.glowing_side(),
        hazard.course(),
        gm and (hazard.hidden or hazard.on_hold),
        hazard.labelled or not hazard.label.startswith(hazard.title) or (gm and (hazard.hidden or hazard.on_hold)),
    )
