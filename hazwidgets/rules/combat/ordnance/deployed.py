"""Deployed drones, which are Tiny ships of their launcher's side."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from hazwidgets.rules.aboard.action import Action
from hazwidgets.rules.aboard.checks import Attempt
from hazwidgets.rules.base import hexes, limits
from hazwidgets.rules.base.model import Count
from hazwidgets.rules.base.names import unique
from hazwidgets.rules.combat import gunnery
from hazwidgets.rules.combat.ordnance import mounts
from hazwidgets.rules.combat.ordnance.mines import BASE_DEFENCE
from hazwidgets.rules.combat.strikes import Strike
from hazwidgets.rules.harm import movement
from hazwidgets.rules.mechanics.condition import Condition, When
from hazwidgets.rules.mechanics.effects import Upcoming
from hazwidgets.rules.world.lean import touch
from hazwidgets.rules.world.ships import muster
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.ships.weapons import Weapon

if TYPE_CHECKING:
    from hazwidgets.rules.play.battle import Battle

USES, ATTACKS, SPEED = 3, 3, 4
_OF_THE_LAUNCHER = ("deployed", "automated", "limited fire")
_ITS_ACTIONS = ("Fly", "Glide", "Shoot", "Snap shot")


def drone_of(ship: Ship, launcher: Weapon) -> Ship:
    """The drone that a weapon launches, before it is put on the map."""
    tier, kept = int(ship.tier), [each for each in launcher.properties if not each.startswith(_OF_THE_LAUNCHER)]
    properties = [*kept[:18], "close range", f"limited fire {ATTACKS}"]
    gun = launcher.changed({"arc": "turret", "bonus": None, "shots_fired": 0, "properties": properties})
    mind = {"name": "Its computer", "role": "pilot", "skills": {"piloting": tier, "gunnery": tier}, "ranks": 0}
    frame = {"size": "tiny", "frame": "drone", "speed": SPEED, "maneuverability": "good", "drift_engine": False}
    hull = {"ac": BASE_DEFENCE + tier, "tl": BASE_DEFENCE + tier, "max_hull": max(1, 2 * tier)}
    name = f"{ship.name[:30]}'s {launcher.name[:30]} drone"
    return Ship.model_validate({"name": name, "tier": ship.tier, "weapons": [gun], "crew": [mind], **frame, **hull})


class Deploying(Condition):
    """A drone appears beside it as the next round starts."""

    mount: Count = 0

    @property
    def is_helpful(self) -> bool:
        return True

    @property
    def key(self) -> object:
        return None

    def upcoming(self, battle: Battle, ship: Ship) -> Iterable[Upcoming]:
        yield Upcoming(f"{ship.name}'s drone appears", When("round_start", battle.round + 1))

    def at_round_start(self, battle: Battle, ship: Ship) -> None:
        state = battle.state
        battle.detach(ship, self)
        ways = (hexes.turned(ship.facing, sixths) for sixths in (1, -1, 0, 2, -2, 3))
        beside = [hexes.neighbour(ship.position, way) for way in ways] if ship.position else []
        at = next((each for each in beside if movement.is_free(battle, each)), None)
        if at is None or self.mount >= len(ship.weapons) or len(state.ships) >= limits.SHIPS:
            battle.report("move", f"{ship.name}'s drone finds no room, and is lost", "", "", ship)
            return
        drone = drone_of(ship, ship.weapons[self.mount])
        drone.name, drone.id = unique(drone.name, (each.name for each in state.ships)), state.new_id()
        drone.side, drone.position, drone.began_in, drone.facing = ship.side, at, at, ship.facing
        drone.conditions = [*drone.conditions, DeployedDrone()]
        muster.enrol(state, drone)
        state.ships.append(drone)
        battle.record("arrives", drone, None, facing=drone.facing)


class DeployedDrone(Condition):
    """It flies and takes a snap shot, or glides and shoots. It takes no criticals, and is spent after 3 attacks."""

    traits = frozenset({"no criticals"})

    @property
    def is_helpful(self) -> bool:
        return True

    def forbids(self, battle: Battle, attempt: Attempt) -> str | None:
        action = attempt.action
        own = action is None or action.name in _ITS_ACTIONS or action.cost == "free"
        return None if own else "A drone can only fly, glide, shoot or take a snap shot."

    def offers(self, battle: Battle, ship: Ship) -> Iterable[Action]:
        if ship.crew and not (ship.turn.actions or ship.turn.minor_actions):
            name = "Glide and shoot" if ship.crew[0].role == "pilot" else "Fly and snap shot"
            yield Action(name, "pilot", None, "Change how it acts.", self._switch, cost="free", urgency=0)

    def _switch(self, battle: Battle, attempt: Attempt) -> None:
        mind = attempt.ship.crew[0]
        mind.role = "gunner" if mind.role == "pilot" else "pilot"
        touch(attempt.ship, "crew")

    def at_round_end(self, battle: Battle, ship: Ship) -> None:
        if ship.status == "active" and all(each.shots_left == 0 for each in ship.weapons):
            ship.status = "disabled"
            battle.record("disabled", None, ship, "its energy is spent")


def launch(battle: Battle, ship: Ship, mount: int) -> None:
    """Send out a drone."""
    gunnery.discharge(battle, ship, Strike(ship.weapons[mount], ship, mount))
    battle.attach(ship, Deploying(mount=mount))


DEPLOY_DRONE = mounts.gunners_action(
    "Deploy drone", "gunnery", "A drone appears beside the ship as the next round starts.", "deployed",
    lambda battle, attempt, mount: launch(battle, attempt.ship, mount),
)  # fmt: skip
