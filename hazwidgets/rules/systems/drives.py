"""Systems and bays that move a ship, or keep others from leaving."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar

from hazwidgets.errors import RuleError
from hazwidgets.rules.aboard.action import Action, Option, usual_dc
from hazwidgets.rules.aboard.conditions.modifiers import Modifier
from hazwidgets.rules.actions import pilot
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.dice import D4
from hazwidgets.rules.base.hexes import FACINGS, Hex
from hazwidgets.rules.base.tiers import tier_dc
from hazwidgets.rules.harm import movement
from hazwidgets.rules.mechanics.condition import Condition, When
from hazwidgets.rules.mechanics.effects import Stat, Upcoming
from hazwidgets.rules.world.lean import touch
from hazwidgets.rules.world.ships.equipment import Equipment
from hazwidgets.rules.world.ships.record import SIZES
from hazwidgets.rules.world.ships.ship import Ship

if TYPE_CHECKING:
    from hazwidgets.rules.aboard.checks import Attempt
    from hazwidgets.rules.play.battle import Battle


def _jump(battle: Battle, ship: Ship, to: Hex) -> None:
    """Teleport to a hex. One that is taken, or off the map, gives way to the nearest that is not."""
    movement.teleport(battle, {ship.id: to if to == ship.at else movement.nearest_free(battle, to, ship.at)})


class ThrustersPrimer(Equipment):
    """Speed +2 in round 1, as if power were diverted to the engines."""

    is_bay = True
    named = r"thrusters? primer"

    def at_round_start(self, battle: Battle, ship: Ship) -> None:
        if battle.round == 1 and ship.status == "active":
            battle.attach(ship, Modifier(name="Power to engines", amount=2, applies_to="speed"), 0)
            battle.report("condition", f"{ship.name}'s thrusters primer gives speed +2 this round", "", "", ship)


class Boosted(Condition):
    """Its booster thrusters add to its speed, and make stunts as much harder."""

    title = "Boosters"
    amount: int

    @property
    def is_helpful(self) -> bool:
        return True

    def stat_bonus(self, battle: Battle, ship: Ship, stat: Stat) -> int:
        return self.amount if stat == "speed" else 0

    def check_bonus(self, battle: Battle, attempt: Attempt) -> int:
        action = attempt.action
        return -self.amount if action and action.steers and action.push else 0


class BoosterThrusters(Equipment):
    """Once a fight, for 5 rounds: speed and the DC of stunts rise by a quarter of the booster's speed."""

    named = r"(?:(?:sc|[tsmlhgc])\d{1,2} )?(?:booster thruster|thruster booster)"
    examples = ("booster thrusters (speed 8)",)

    @property
    def boost(self) -> int:
        """What it adds."""
        speed = re.search(r"(?:speed |\b(?:sc|[tsmlhgc]))(\d{1,2})\b", f"{self.name} {self.aside}")
        return int(speed[1]) // 4 if speed else 0

    def offers(self, battle: Battle, ship: Ship) -> Iterable[Action]:
        if self.boost and self.kind not in ship.once_only.used:
            summary = f"Speed +{self.boost} for 5 rounds, with stunts as much harder. It costs no action."
            yield Action("Fire boosters", "pilot", "helm", summary, self._fire, cost="free", urgency=0)

    def _fire(self, battle: Battle, attempt: Attempt) -> None:
        attempt.ship.once_only.used.append(self.kind)
        battle.afflict(attempt.ship, Boosted(amount=self.boost), 5)

    def left_to_gm(self, ship: Ship) -> Iterable[str]:
        return () if self.boost else ("booster thrusters of no stated speed",)

    def unforecast(self, ship: Ship) -> Iterable[str]:
        return ("its booster thrusters",)


def _is_unsound(ship: Ship) -> bool:
    return bool(ship.lasting_severity("power core") or ship.lasting_severity("engines"))


class Accelerating(Condition):
    """No shields and no fire. It escapes as gunnery ends, unless its core or engines take a critical."""

    traits = frozenset({"shields offline"})

    def forbids(self, battle: Battle, attempt: Attempt) -> str | None:
        firing = attempt.action and attempt.action.role == "gunner"
        return f"{attempt.ship.name}'s accelerator takes all its power." if firing else None

    def upcoming(self, battle: Battle, ship: Ship) -> Iterable[Upcoming]:
        yield Upcoming(f"{ship.name} escapes", When("gunnery_end"))

    def at_gunnery_end(self, battle: Battle, ship: Ship) -> None:
        battle.detach(ship, self)
        if _is_unsound(ship) or ship.hull <= 0:
            battle.report(
                "status", f"{ship.name}'s emergency accelerator fails", "it is too damaged", "", ship, inward=True
            )
            return
        ship.systems["power core"] = "glitching"
        ship.patches.pop("power core", None)
        touch(ship, "systems")
        battle.report("status", f"{ship.name} escapes by emergency accelerator", "power core glitching", "", ship)
        ship.position = None


def _verify_sound(battle: Battle, attempt: Attempt) -> None:
    if _is_unsound(attempt.ship):
        raise RuleError("The accelerator needs a sound power core and engines.")


def _accelerate(battle: Battle, attempt: Attempt) -> None:
    battle.attach(attempt.ship, Accelerating(), 0)


class Ghostly(Condition):
    """It neither takes nor draws free shots. Speed −2, and turn distance +1."""

    title = "Ghost drive"
    traits = frozenset({"no free shots"})

    def stat_bonus(self, battle: Battle, ship: Ship, stat: Stat) -> int:
        return {"speed": -2, "turn": 1}.get(stat, 0)


def _fade(battle: Battle, attempt: Attempt) -> None:
    battle.attach(attempt.ship, Ghostly(), 0)


def _skip(battle: Battle, attempt: Attempt) -> None:
    ship = attempt.ship
    _jump(battle, ship, hexes.neighbour(ship.at, ship.facing, battle.roll("1d3+2", "hexes skipped", ship)))


def _within_reach(battle: Battle, ship: Ship) -> dict[str, Hex]:
    """The hexes that a gambit can reach, by label, in the map's order."""
    near = hexes.within(ship.at, min(battle.stat(ship, "speed"), 20)) if ship.position else ()
    return {hexes.label(at): at for at in sorted(near) if battle.state.contains(at) and not battle.state.ship_at(at)}


def _verify_small(battle: Battle, attempt: Attempt) -> None:
    if SIZES.index(attempt.ship.size) > SIZES.index("large"):
        raise RuleError("A telelith matrix works only in a Large or smaller ship.")


_WHERE_TO = (
    Option("to", "To hex", lambda battle, ship: list(_within_reach(battle, ship)), "No hex is in reach."),
    Option("facing", "Facing", lambda battle, ship: FACINGS),
)


class Wormhole(Condition):
    """If it ends this move where the wormhole opened, its pilot can try the same gambit."""

    at: Hex

    @property
    def label(self) -> str:
        return f"Wormhole in {hexes.label(self.at)}"

    @property
    def is_helpful(self) -> bool:
        return True

    @property
    def key(self) -> object:
        return self.kind, self.at

    def offers(self, battle: Battle, ship: Ship) -> Iterable[Action]:
        if ship.position == self.at and ship.turn.moved:
            summary = f"Piloting DC {tier_dc(20, ship.check_tier)}. {TelelithMatrix.action.summary}"
            yield Action(
                "Follow through", "pilot", "helm", summary, self._follow, options=_WHERE_TO, cost="free", urgency=0
            )

    def _follow(self, battle: Battle, attempt: Attempt) -> None:
        battle.detach(attempt.ship, self)
        check = battle.check(
            attempt.ship, "piloting", tier_dc(20, attempt.ship.check_tier), "follow through the wormhole"
        )
        attempt.margin = check.margin
        (_teleport if check else _misjump)(battle, attempt)


def _open_wormhole(battle: Battle, attempt: Attempt) -> None:
    for other in battle.state.afloat():
        if other is not attempt.ship and not other.turn.moved and not attempt.ship.hidden:
            battle.attach(other, Wormhole(at=attempt.ship.at, ends=(battle.round, "helm_end")))
    (_teleport if attempt.margin >= 0 else _misjump)(battle, attempt)


def _teleport(battle: Battle, attempt: Attempt) -> None:
    ship, to = attempt.ship, _within_reach(battle, attempt.ship).get(attempt.options["to"], attempt.ship.at)
    ship.facing, ship.turn.moved = attempt.options["facing"], True
    _jump(battle, ship, to)


def _misjump(battle: Battle, attempt: Attempt) -> None:
    ship = attempt.ship
    ship.turn.course = pilot.NORMAL
    if attempt.margin <= pilot.BADLY:
        to = hexes.neighbour(ship.at, battle.random_facing("direction"), battle.roll(D4, "hexes", ship))
        ship.facing, ship.turn.moved = battle.random_facing(), True
        _jump(battle, ship, to)


class _Worked(Equipment, abstract=True):
    """Adds one action, which only a GM takes."""

    action: ClassVar[Action]

    @property
    def detail(self) -> str:
        return f"The {self.action.role}'s action in {self.action.phase}. {self.action.summary}"

    def offers(self, battle: Battle, ship: Ship) -> Iterable[Action]:
        return (self.action,)

    def unforecast(self, ship: Ship) -> Iterable[str]:
        return (f"its {self.title.lower()}",)


class EmergencyAccelerator(_Worked):
    """Leaves the fight."""

    action = Action(
        "Emergency accelerator", "engineer", "engineering", Accelerating.__doc__ or "", _accelerate,
        verify=_verify_sound, urgency=0,
    )  # fmt: skip


class GhostDrive(_Worked):
    """Passes through other ships."""

    action = Action(
        "Ghost drive", "science officer", "helm", Ghostly.__doc__ or "", _fade,
        dc=usual_dc(10), before_move=True, urgency=0,
    )  # fmt: skip


class QuickSkip(_Worked):
    """A short jump."""

    title, named = "Quick-skip module", r"quick ?skip(?: module)?"
    action = Action(
        "Quick-skip", "science officer", "helm", "Jump 1d3+2 hexes straight ahead.", _skip,
        dc=usual_dc(10), once_a_round="skip", urgency=0,
    )  # fmt: skip


class TelelithMatrix(_Worked):
    """A gambit through a wormhole."""

    is_bay = True
    action = Action(
        "Telelith gambit", "pilot", "helm",
        "Teleport up to its speed, with any facing. Failing by 5: 1d4 hexes, in a random direction and facing.",
        _open_wormhole, dc=usual_dc(20), on_failure=_open_wormhole, verify=_verify_small, steers=True, urgency=0,
        options=_WHERE_TO,
    )  # fmt: skip
