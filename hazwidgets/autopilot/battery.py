"""What a ship's gunners would fire, and at what: by its range cards where those hold, and else by aiming each shot."""

from typing import cast

from hazwidgets.autopilot import errands, shots
from hazwidgets.autopilot.range_cards import RangeCards
from hazwidgets.autopilot.shots import Choice, Weighed
from hazwidgets.errors import RuleError
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.fleeting import Fleeting
from hazwidgets.rules.base.hexes import Hex
from hazwidgets.rules.combat import aiming, prospects, sight
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.ships.roles import Role
from hazwidgets.rules.world.ships.ship import Ship

# The hooks and traits that bear on a shot, and of which a range card knows nothing.
_ODD_IN_A_FIRER = frozenset(("advantage", "fortunes", "refuses_shot", "rolled over", "strikes_in_passing", "tunes"))
_ODD_IN_A_TARGET = frozenset(
    ("defence", "duplicates", "guards", "hinders", "rerolls a hit", "screens", "shelters", "thwarts")
)
_BENDS_A_FLIGHT = frozenset(("carries", "slows", "step_cost", "stops_missiles"))
_ABOVE_ALL = 1e6


class _Line(Fleeting):
    """A target and the shots at it. Until it `is_checked`, these suppose that nothing is in the way."""

    target: Ship | Hazard
    shots: list[Weighed]
    is_checked: bool
    unconcealed: float = 1


def _unfired(line: _Line, fired: list[int]) -> list[Weighed]:
    return [each for each in line.shots if each.mount not in fired]


class Battery:
    """The weapons that a ship's gunners, or its science officers, have yet to fire. So many `gunners` are free."""

    def __init__(self, battle: Battle, ship: Ship, role: Role, gunners: int, cards: RangeCards) -> None:
        self._battle, self._ship, self._role, self._gunners, self._cards = battle, ship, role, gunners, cards
        self._lines: dict[object, _Line] = {}
        turn = ship.turn
        is_odd = role != "gunner" or not gunners or turn.volleys or turn.flyby or turn.rolled_over or ship.hidden
        self._guns = cards.guns(battle, ship)
        self._is_routine = self._guns.gunner and not is_odd and _ODD_IN_A_FIRER.isdisjoint(ship.effect_hooks)
        """Whether it can go by the cards."""

    def best(
        self, enemies: list[Ship], quarry: Ship | Hazard | None, gunners: int
    ) -> tuple[Ship | Hazard, Choice] | None:
        """The next of so many gunners' choice: at the quarry, or else at what is hurt and easy, but not finished."""
        ship, here, lines, fired = self._ship, self._ship.at, self._lines, self._ship.turn.fired
        keen: list[tuple[_Line, float]] = []
        for target in enemies:
            if target.hull > 0 and (there := target.position) and target.status == "active":
                if (line := lines.get(places := (target.id, there, here, ship.facing))) is None:
                    line = lines[places] = self._line(target, here, there)
                keen.append((line, _ABOVE_ALL if target is quarry else 2 - target.hull / target.max_hull))
        if quarry and isinstance(quarry, Hazard) and errands.stands(self._battle.state, quarry):
            mark = aiming.find_mark(self._battle, ship, quarry.name)
            if (places := (quarry.id, mark.at, here, ship.facing)) not in lines:
                lines[places] = self._aimed_line(mark)
            keen.append((lines[places], _ABOVE_ALL))
        while True:
            best, most = None, 0.0
            for line, keenness in keen:
                for shot in line.shots:
                    if (appeal := shot.worth * line.unconcealed * keenness) > most and shot.mount not in fired:
                        best, most = line, appeal
            if best is None:
                return None
            if best.is_checked or self._is_clear(best, here):
                return best.target, self._cards.choose(gunners, *(_unfired(best, fired) if fired else best.shots))

    def _line(self, target: Ship, here: Hex, there: Hex) -> _Line:
        if self._is_routine and not target.max_deflector and _ODD_IN_A_TARGET.isdisjoint(target.effect_hooks):
            return _Line(target, self._by_the_cards(target, here, there), False)  # its AC and TL are all there is to it
        return self._aimed_line(aiming.Mark(there, target))

    def _aimed_line(self, mark: aiming.Mark) -> _Line:
        jams = self._role != "gunner"
        mounts = [mount for mount, each in enumerate(self._ship.weapons) if (each.type == "ecm") == jams]
        return _Line(mark.target, self._aimed(mark, mounts), True)

    def _by_the_cards(self, target: Ship, here: Hex, there: Hex, cover: int = 0) -> list[Weighed]:
        battle, ship, guns, found = self._battle, self._ship, self._guns, []
        arcs, ac = hexes.arcs(here, ship.facing, there), battle.own_stat(target, "ac")
        for card in self._cards.bearing(ship, target, arcs, hexes.distance(here, there)):
            mount = card.mount
            if (gun := guns[mount]) and (ship.weapons[mount].is_always_ready or not aiming.cannot_fire(ship, mount)):
                (bonus, pushes), dc = gun, battle.own_stat(target, "tl") if card.tracks else ac
                found.append(card[dc + cover - bonus, pushes])
        return found

    def _is_clear(self, line: _Line, here: Hex) -> bool:
        """Look for what is in the way of a line that is about to be chosen, and allow for it."""
        battle, target, supposed = self._battle, cast(Ship, line.target), line.shots
        there, line.is_checked = target.at, True
        view = sight.sight(battle, here, there) if battle.state.hazards else sight.CLEAR
        launchers = []
        for each in supposed:
            if each.tracks:
                launchers.append(each.mount)
        if view is not sight.CLEAR or (launchers and self._may_stop_a_projectile(target)):
            guns = [] if view.blocked_by else supposed
            if guns and view.cover:
                guns = self._by_the_cards(target, here, there, view.cover)
            line.shots = [each for each in guns if not each.tracks] + self._aimed(aiming.Mark(there, target), launchers)
        if "miss_chance" in battle.hazard_hooks:
            line.unconcealed = 1 - sight.miss_chance(battle, here, there) / 100
        return line.shots is supposed and line.unconcealed == 1

    def _may_stop_a_projectile(self, target: Ship) -> bool:
        battle, here = self._battle, self._ship.at
        for each in target.weapons:
            if each.point_defence is not None and each.arc in ("turret", *aiming.facing_from(target, here)):
                return True
        if _BENDS_A_FLIGHT.isdisjoint(battle.hazard_hooks):
            return False
        return bool(battle.hazards_along([here, *hexes.lines(here, target.at)[0], target.at], _BENDS_A_FLIGHT))

    def _aimed(self, mark: aiming.Mark, mounts: list[int]) -> list[Weighed]:
        battle, ship, found = self._battle, self._ship, []
        arcs, has_spare = hexes.arcs(ship.at, ship.facing, mark.at), len(ship.weapons) > self._gunners
        for mount in mounts:
            if aiming.bearing_into(ship, ship.weapons[mount], arcs):
                try:
                    shot = aiming.aim(battle, ship, mount, mark)
                except RuleError:
                    continue
                pushes = has_spare and shots.may_push(battle, shot.attempt)
                found.append(shots.weigh(mount, prospects.of_shot(battle, shot), shot.distance, pushes))
        return found
