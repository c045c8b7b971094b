"""A shot's odds of striking home, supposing that its target stays as it is. Nothing here changes the state."""

from __future__ import annotations

from math import prod
from typing import TYPE_CHECKING

from hazwidgets.rules.aboard import checks
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.hexes import Hex
from hazwidgets.rules.combat import missiles, sight
from hazwidgets.rules.combat.aiming import Shot, facing_from
from hazwidgets.rules.combat.attacks import Attack
from hazwidgets.rules.world.ships.ship import Ship

if TYPE_CHECKING:
    from hazwidgets.rules.play.battle import Battle


class Prospects:
    """An attack and what lies in its way. `rounds` is how many gunnery phases it takes, or 0 if it cannot arrive."""

    def __init__(self, attack: Attack, rounds: int = 1, shot_down: float = 0) -> None:
        self.attack, self.rounds = attack, rounds
        self.shot_down = shot_down
        """The chance that point defence stops a projectile that arrives."""
        self._concealed = attack.miss_chance
        real, target = 1.0, attack.mark.target
        if isinstance(target, Ship) and target.abilities:
            for each in target.ruled("duplicates"):
                real /= 1 + each.duplicates(target)
        self.foiled = 1 - real
        """The chance that a hit strikes a duplicate."""

    @property
    def chance(self) -> float:
        """The chance of a hit, all told."""
        if not self.rounds:
            return 0
        return self.attack.chance(self.rounds) * (1 - self.shot_down) * (1 - self._concealed) * (1 - self.foiled)


def of_shot(battle: Battle, shot: Shot) -> Prospects:
    """Every check that a shot must pass, and all that can stop it after that."""
    attack = Attack(battle, shot.attempt, shot.weapon, shot.mark)
    if shot.flyby:
        attack.against_weakest(hexes.QUADRANTS)
    if not attack.tracks:
        return Prospects(attack)
    rounds, came_from = _journey(battle, shot)
    if not rounds or not isinstance(target := shot.mark.target, Ship):
        return Prospects(attack, rounds)
    if sight.is_sheltered(battle, target, came_from):
        return Prospects(attack, 0)
    return Prospects(attack, rounds, _shot_down(battle, shot, target, came_from, rounds))


def _journey(battle: Battle, shot: Shot) -> tuple[int, Hex]:
    """The rounds that a projectile flies, or 0 if it never arrives, and the last hex before its mark."""
    at = came_from = shot.attempt.ship.at
    starts: set[Hex] = set()
    may_stop = battle.hazards_with("stops_missiles")
    while at not in starts:
        starts.add(at)
        for _, ahead in missiles.round_of_flight(battle, shot.weapon, at, shot.mark):
            came_from, at = at, ahead
            if may_stop and _is_stopped(battle, at):
                return 0, came_from
        if at == shot.mark.at:
            return len(starts), came_from
    return 0, came_from


def _is_stopped(battle: Battle, at: Hex) -> bool:
    for hazard in battle.hazards_at(at):  # noqa: SIM110 (this is much asked)
        if hazard.stops_missiles(at):
            return True
    return False


def _shot_down(battle: Battle, shot: Shot, target: Ship, came_from: Hex, rounds: int) -> float:
    if rounds == 1 and missiles.screen(battle, target, shot.weapon):
        return 1
    if all(each.point_defence is None for each in target.weapons):
        return 0
    dc, spent = missiles.point_defence_dc(shot.weapon), target.turn.intercepted if rounds == 1 else []
    sides, passing = facing_from(target, came_from), 0.0
    for side in sides:
        guns = missiles.point_defences(battle, target, side)
        passing += prod([1 - checks.odds(bonus, dc) for mount, bonus in guns if mount not in spent])
    return 1 - passing / len(sides)
