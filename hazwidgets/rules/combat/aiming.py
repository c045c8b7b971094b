"""Whether a weapon can fire at a target, and on what terms. Nothing here changes the state."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from hazwidgets.errors import RuleError
from hazwidgets.rules.aboard.checks import Attempt
from hazwidgets.rules.actions import gunner, taking
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.fleeting import Fleeting
from hazwidgets.rules.base.hexes import BESIDE, QUADRANTS, Hex, Quadrant
from hazwidgets.rules.base.names import counted, match
from hazwidgets.rules.combat import sight
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.mechanics.referee import Modifiers
from hazwidgets.rules.world.ships.crew import usual_skill
from hazwidgets.rules.world.ships.roles import Role
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.ships.turn import Volley
from hazwidgets.rules.world.ships.weapons import Weapon

if TYPE_CHECKING:
    from hazwidgets.rules.play.battle import Battle

INCREMENT_PENALTY = 2
_ANY_GUNNERS = tuple(action.name for action in gunner.ACTIONS)


class Mark:
    """What is shot at: a ship, or one hex of a hazard. `ship` is the target if it is one."""

    __slots__ = ("at", "ship", "target")

    def __init__(self, at: Hex, target: Ship | Hazard) -> None:
        self.at, self.target, self.ship = at, target, target if isinstance(target, Ship) else None

    @property
    def name(self) -> str:
        """What the log calls it."""
        return self.target.name

    @property
    def ships(self) -> tuple[Ship, ...]:
        """The same, to be looped over."""
        return (self.ship,) if self.ship else ()


class Shot(Fleeting):
    """A shot that can be taken. It opens `volley` if the gunner has none open."""

    attempt: Attempt
    mount: int
    mark: Mark
    volley: Volley
    arc: Quadrant
    distance: int
    penalties: Modifiers
    """Those that do not depend on the target."""
    weapon: Weapon
    """As the ship's conditions leave it."""
    flyby: bool = False

    def quadrants(self, target: Ship) -> list[Quadrant]:
        """Those of a ship that it could strike."""
        return (
            list(QUADRANTS) if self.flyby and target is self.mark.target else facing_from(target, self.attempt.ship.at)
        )


def facing_from(target: Ship, origin: Hex) -> list[Quadrant]:
    """A ship's quadrants that face a hex."""
    found = []
    for arc in hexes.arcs(target.at, target.facing, origin):
        found.append(target.facing_out(arc))
    return found


def find_mark(battle: Battle, ship: Ship, target: str | Hex) -> Mark:
    """The ship or hazard that a name or a hex stands for. A hazard's nearest hex is the one shot at."""
    if isinstance(target, str) and (named := battle.state.find_ship(target)):
        return Mark(named.at, named)
    return _search_for_mark(battle, ship, target)


def _search_for_mark(battle: Battle, ship: Ship, target: str | Hex) -> Mark:
    state = battle.state
    if isinstance(target, str):
        targets: list[Ship | Hazard] = [*battle.hazards_with("defence"), *state.ships]
        named = {each.name: each for each in targets}
        found = named[match(target, named, "target")]
        if isinstance(found, Ship):
            return Mark(found.at, found)
        spots = [at for at in found.hexes if found.defence(at)]
        if not spots:
            raise RuleError(f"{found.label} cannot be shot at now.")
        return Mark(min(spots, key=lambda at: hexes.distance(ship.at, at)), found)
    there = state.ship_at(target, ship) or next(
        (each for each in battle.hazards_at(target) if each.defence(target)), None
    )
    if there is None:
        raise RuleError(f"There is nothing to shoot at in hex {hexes.label(target)}.")
    return Mark(target, there)


def cannot_fire(ship: Ship, mount: int) -> str | None:
    """Why a weapon cannot fire at anything."""
    weapon = ship.weapons[mount]
    if weapon.is_always_ready:
        return None
    for each in weapon.rules:
        if each.used_by:
            return f"Nobody aims the {weapon.name}: {each.used_by}."
    return unready(ship, mount)


def unready(ship: Ship, mount: int) -> str | None:
    """Why a weapon cannot be used in any way."""
    weapon = ship.weapons[mount]
    if not weapon.is_automated:
        return f"The {weapon.name} is left to the GM: use a free check and Damage."
    for each in weapon.rules:
        if reason := each.refusal(ship, weapon):
            return reason
    return None


def spared(weapon: Weapon, mark: Mark) -> str | None:
    """Why a weapon's properties rule out a mark."""
    for each in weapon.rules:
        if reason := each.spares(weapon, mark):
            return reason
    return None


def fired_by(weapon: Weapon) -> tuple[str, ...]:
    """The actions that can fire a weapon, the usual one first."""
    allowed = _ANY_GUNNERS
    for each in weapon.rules:
        if each.fired_by:
            allowed = tuple(name for name in each.fired_by if name in allowed) or each.fired_by
    return allowed


def barred(ship: Ship, weapon: Weapon, mark: Mark) -> str | None:
    """Why the ship's own abilities rule out a mark."""
    if not ship.abilities:
        return None
    target, distance = mark.ship, hexes.distance(ship.at, mark.at)
    return next(
        filter(None, [each.refuses_shot(ship, weapon, target, distance) for each in ship.ruled("refuses_shot")]), None
    )


def line_up(battle: Battle, ship: Ship, weapon: Weapon, mark: Mark, distance: int) -> int | str:
    """The cover that a mark has from a weapon, or why range, terrain or the weapon rules out the shot."""
    if distance > weapon.reach:
        return f"{mark.name} is {counted(distance, 'hex')} away, and the {weapon.name} reaches {weapon.reach}."
    if ship.abilities and (reason := barred(ship, weapon, mark)):
        return reason
    if (target := mark.ship) and "shelters" in target.effect_hooks and sight.is_sheltered(battle, target, ship.at):
        return f"{mark.name} has total cover from there."
    view = sight.sight(battle, ship.at, mark.at) if distance > 1 and battle.state.hazards else sight.CLEAR
    if view.blocked_by and weapon.type in ("direct", "ecm"):
        return f"{view.blocked_by.label} blocks the line of fire."
    return (weapon.rules and spared(weapon, mark)) or view.cover


def situation(attempt: Attempt, weapon: Weapon, mark: Mark, distance: int, cover: int = 0) -> Modifiers:
    """The modifiers that depend on the weapon and its target."""
    terms = []
    if weapon.rules:
        for each in weapon.rules:
            terms.append((each.attack_bonus(attempt, mark), each.name))
    if distance > weapon.range:
        terms.append((-INCREMENT_PENALTY * ((distance - 1) // (weapon.range or 1)), "range"))
    if cover:
        terms.append((-cover, "cover"))
    return terms


def unaided(ship: Ship, mount: int, mark: Mark) -> Attempt:
    """The best gunner's attempt at point-blank range, with no help."""
    attempt = best_hand(ship, mount)
    attempt.target = mark.ships[0]
    attempt.situation = situation(attempt, ship.weapons[mount], mark, 0)
    return attempt


def best_hand(ship: Ship, mount: int) -> Attempt:
    """The unaided attempt of the most skilled of those who work a weapon."""
    action = gunner.BY_NAME[fired_by(ship.weapons[mount])[0]]
    skill, crew = usual_skill(action.role, None), ship.in_role(action.role) or ship.crew
    member = max(crew, key=lambda each: each.skills.get(skill, 0), default=None)
    return Attempt(ship, member, skill, action, None, mount, unaided=True)


def aim(battle: Battle, ship: Ship, mount: int, mark: Mark, by: str | None = None, computer: bool = False) -> Shot:
    """The shot that one weapon has at a mark, or a RuleError that says why it has none."""
    weapon = ship.weapons[mount]
    if "tunes" in ship.effect_hooks:
        for condition in ship.conditions:
            weapon = condition.tunes(mount, weapon)
    if battle.state.phase != "gunnery":
        raise RuleError("Ships fire in the gunnery phase.")
    at, foe = mark.at, mark.ship
    if foe is ship:
        raise RuleError(f"{ship.name} cannot fire at itself.")
    if foe and foe.status == "destroyed":
        raise RuleError(f"{mark.name} is already destroyed.")
    if mount in ship.turn.fired:
        raise RuleError(f"The {weapon.name} has already fired this round.")
    here, flyby = ship.at, _flyby_arc(ship, weapon, mark) if ship.turn.crossed or ship.abilities else None
    distance, arcs = 1 if flyby else hexes.distance(here, at), hexes.arcs(here, ship.facing, at)
    cover = cannot_fire(ship, mount) or line_up(battle, ship, weapon, mark, distance)
    if isinstance(cover, str):
        raise RuleError(cover)
    if (bears := (flyby, []) if flyby else bearing_into(ship, weapon, arcs)) is None:
        assert weapon.arc != "turret"
        own = ship.facing_out(weapon.arc)
        raise RuleError(f"{mark.name} is in the {' or '.join(arcs)} arc, and the {weapon.name} points {own}.")
    arc, penalties = bears
    volley, attempt = _volley(battle, ship, mount, by, computer)
    if volley.penalty:
        penalties.append((volley.penalty, volley.action.lower()))
    attempt.target, attempt.situation = foe, penalties + situation(attempt, weapon, mark, distance, cover)
    return Shot(attempt, mount, mark, volley, arc, distance, penalties, weapon, flyby is not None)


def _flyby_arc(ship: Ship, weapon: Weapon, mark: Mark) -> Quadrant | None:
    """After a flyby one arc, the first to fire, shoots as it passed."""
    turn = ship.turn
    for rule in ship.ruled("strikes_in_passing"):
        if mark.ships and rule.strikes_in_passing(ship, weapon, mark.ships[0]):
            return "forward" if weapon.arc == "turret" else weapon.arc
    if turn.flyby not in turn.crossed or not mark.ships or mark.target.id != turn.flyby:
        return None
    if weapon.arc == "turret":
        return turn.flyby_arc or "forward"
    return weapon.arc if turn.flyby_arc in (None, weapon.arc) else None


def bearing(ship: Ship, weapon: Weapon, mark: Mark) -> tuple[Quadrant, Modifiers] | None:
    """The arc fired into, and the penalty if it is not the weapon's own. None if the weapon does not bear."""
    return bearing_into(ship, weapon, hexes.arcs(ship.at, ship.facing, mark.at))


def bearing_into(ship: Ship, weapon: Weapon, arcs: tuple[Quadrant, ...]) -> tuple[Quadrant, Modifiers] | None:
    """The same for a mark that lies in these arcs."""
    if weapon.arc == "turret":
        return arcs[0], []
    own = ship.facing_out(weapon.arc)
    if own in arcs:
        return own, []
    for each in weapon.rules:
        if each.off_arc is not None and (beside := next(filter(BESIDE[own].__contains__, arcs), None)):
            return beside, [(-each.off_arc, each.name)]
    return None


def _volley(battle: Battle, ship: Ship, mount: int, by: str | None, computer: bool) -> tuple[Volley, Attempt]:
    """An open volley that this weapon fits, or else a new Shoot, or with no gunner a snap shot."""
    weapon, passed_over = ship.weapons[mount], False
    allowed = fired_by(weapon) if weapon.rules else _ANY_GUNNERS
    usual = gunner.BY_NAME[allowed[0]]
    for volley in ship.turn.volleys:
        if not volley.shots or not volley.admits(weapon.arc):
            continue
        if volley.action not in allowed:
            passed_over |= volley.role == usual.role
            continue
        member = ship.find_member(volley.gunner)
        if member and (not by or member is ship.member(by)):
            action = gunner.BY_NAME[volley.action]
            attempt = Attempt(ship, member, usual_skill(action.role, member), action, None, mount, {}, [], computer)
            attempt.take_ten = volley.take_ten
            if reason := taking.hindrance(battle, attempt):
                raise RuleError(reason)
            return volley, attempt
    manned = ship.member(by).role == usual.role if by else _is_manned(ship, usual.role)
    action = gunner.SNAP_SHOT if not manned and gunner.SNAP_SHOT.name in allowed else usual
    if passed_over and taking.refusal(battle, ship, action):
        raise RuleError(f"The {weapon.name} is fired only by {' or '.join(allowed)}.")
    attempt = taking.prepare(battle, ship, action, by, computer, None, mount)
    return gunner.volley(attempt), attempt


def _is_manned(ship: Ship, role: Role) -> bool:
    for member in ship.posts.get(role, ()):
        if member.is_able or ship.can_act(member):
            return not ship.abilities or ship.actions_left != 0
    return False


def sweep(battle: Battle, shot: Shot, ships: list[Ship]) -> list[tuple[Attempt, Mark]]:
    """The attempts at a shot's own mark and at those of `ships` that it can reach, nearest first."""
    ship, found = shot.attempt.ship, {shot.mark.target.id: (shot.attempt, shot.mark)}
    for other in ships:
        mark, distance = Mark(other.at, other), hexes.distance(ship.at, other.at)
        if other is not ship and isinstance(cover := line_up(battle, ship, shot.weapon, mark, distance), int):
            attempt = replace(shot.attempt, target=other, computer=False)
            attempt.situation = shot.penalties + situation(attempt, shot.weapon, mark, distance, cover)
            found.setdefault(other.id, (attempt, mark))
    return sorted(found.values(), key=lambda each: hexes.distance(ship.at, each[1].at))
