"""The commands that an autopilot gives."""

from typing import Any

from hazwidgets.autopilot import stations
from hazwidgets.errors import RuleError
from hazwidgets.rules.aboard.checks import Attempt
from hazwidgets.rules.actions import menu, taking
from hazwidgets.rules.combat import aiming, gunnery, helm
from hazwidgets.rules.commands.command import unchecked
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.ships.ship import Ship

Given = list[tuple[str, dict[str, Any]]]
"""The names and arguments of some commands."""


class Controls:
    """Each says whether the rules allowed it. One that they refuse has changed nothing.

    Those allowed are added to `given`. With no such list, the commonest go straight to the rules that their
    commands call, which saves finding each ship again by its name.
    """

    def __init__(self, battle: Battle, given: Given | None = None) -> None:
        self.battle, self.given = battle, given
        self.were_used = False

    def give(self, name: str, **arguments: Any) -> bool:
        """Any command."""
        self.battle.begin_action()
        try:
            unchecked(name)(self.battle, **arguments)
        except RuleError:
            return False
        if self.given is not None:
            self.given.append((name, arguments))
        self.were_used = True
        return True

    def act(self, ship: Ship, action: str, options: dict[str, Any] | None = None, by: str | None = None) -> bool:
        """A crew action, if the ship can spare it."""
        battle = self.battle
        if ship.abilities and not stations.can_spare(battle, ship, action):
            return False
        if self.given is not None:
            return self.give("act", ship=ship.name, action=action, by=by, options=options or {})
        try:
            taking.carry_out(battle, taking.prepare(battle, ship, menu.find(battle, ship, action), by, False, options))
        except RuleError:
            return False
        self.were_used = True
        return True

    def ready(self, ship: Ship, action: str) -> Attempt | None:
        """A crew action with no options, if the ship could `take` it now. It holds until something changes."""
        battle = self.battle
        if ship.abilities and not stations.can_spare(battle, ship, action):
            return None
        try:
            return taking.prepare(battle, ship, menu.find(battle, ship, action))
        except RuleError:
            return None

    def take(self, attempt: Attempt) -> None:
        """One that is `ready`."""
        if self.given is not None:
            self.act(attempt.ship, attempt.name)
            return
        try:
            taking.carry_out(self.battle, attempt)
        except RuleError:
            return
        self.were_used = True

    def move(self, ship: Ship, route: str) -> bool:
        """A move, which pauses if the ship is knocked off course. With no route, one that has paused ends."""
        replan = route != "" or not ship.turn.leg
        if self.given is not None:
            return self.give("move", ship=ship.name, route=route, replan=replan)
        try:
            helm.fly(self.battle, ship, route, replan)
        except RuleError:
            return False
        self.were_used = True
        return True

    def fire(self, ship: Ship, mount: int, target: Ship | Hazard, computer: bool) -> bool:
        """One weapon's shot."""
        if self.given is not None or target.__class__ is not Ship:
            return self.give("fire", ship=ship.name, weapon=mount, target=target.name, computer=computer)
        try:
            shot = aiming.aim(self.battle, ship, mount, aiming.Mark(target.at, target), None, computer)
            gunnery.take(self.battle, shot)
        except RuleError:
            return False
        self.were_used = True
        return True
