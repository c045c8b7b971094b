"""Tractor beams: one ship holding another."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from hazwidgets.rules.aboard.action import Action, Option, answer, by_offerer
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.tiers import tier_dc
from hazwidgets.rules.mechanics.condition import Condition, When
from hazwidgets.rules.mechanics.effects import Upcoming
from hazwidgets.rules.world.ships.record import SIZES
from hazwidgets.rules.world.ships.ship import Ship

if TYPE_CHECKING:
    from hazwidgets.rules.aboard.checks import Attempt
    from hazwidgets.rules.play.battle import Battle

TOW = 2


def escape_dc(tier: float) -> int:
    """The Piloting DC to break the hold of a ship of that tier."""
    return tier_dc(15, tier)


def grab(battle: Battle, holder: Ship, target: Ship, mount: int) -> None:
    """Take hold of a ship no larger than the holder."""
    if SIZES.index(target.size) > SIZES.index(holder.size):
        battle.report("condition", f"{target.name} is too large for the tractor beam to hold", "", "", holder, target)
        return
    battle.attach(target, battle._new(Held, by=holder.id))
    battle.attach(holder, battle._new(Holding, target=target.id, mount=mount))
    battle.report("condition", f"{holder.name} holds {target.name} in its tractor beam", "", "", holder, target)


def _can_hold(holder: Ship, target: Ship) -> bool:
    return holder.status == "active" and holder.position is not None and target.position is not None


class Held(Condition):
    """A tractor beam stops the ship moving until its pilot breaks free."""

    title = "Tractor beam's grip"
    traits = frozenset({"immobile"})
    pressing_for = ("pilot", "helm")
    by: int

    @property
    def key(self) -> object:
        return self.kind, self.by

    def lapsed(self, battle: Battle, ship: Ship) -> bool:
        holder = battle.state.ship_by_id(self.by)
        for each in holder.conditions if holder and _can_hold(holder, ship) else ():
            if each.__class__ is Holding and each.target == ship.id:
                return False
        return True

    def offers(self, battle: Battle, ship: Ship) -> Iterable[Action]:
        if holder := battle.state.ship_by_id(self.by):
            summary, dc = "Break the tractor beam's hold.", escape_dc(holder.tier)
            yield answer("Escape", "pilot", "helm", summary, Held._escape, dc)

    def _escape(self, battle: Battle, attempt: Attempt) -> None:
        battle.detach(attempt.ship, self)
        battle.report("condition", f"{attempt.ship.name} breaks free", "", "", attempt.ship)


class Holding(Condition):
    """The tractor beam is busy. At the start of each helm phase it holds, pushes or pulls."""

    title = "Tractor beam"
    pressing_for = ()
    target: int
    mount: int
    mode: Literal["hold", "push", "pull"] = "hold"

    @property
    def label(self) -> str:
        return f"Tractor beam: {self.mode}"

    @property
    def is_helpful(self) -> bool:
        return True

    @property
    def key(self) -> object:
        return self.kind, self.target, self.mount

    def lapsed(self, battle: Battle, ship: Ship) -> bool:
        target = battle.state.ship_by_id(self.target)
        for each in target.conditions if target and _can_hold(ship, target) else ():
            if each.__class__ is Held and each.by == ship.id:
                return False
        return True

    def forbids(self, battle: Battle, attempt: Attempt) -> str | None:
        return "That weapon is busy holding a ship." if attempt.weapon == self.mount else None

    def offers(self, battle: Battle, ship: Ship) -> Iterable[Action]:
        yield _SET_BEAM

    def _set(self, battle: Battle, attempt: Attempt) -> None:
        if attempt.options["mode"] == "release":
            battle.detach(attempt.ship, self)
        else:
            self.mode = attempt.options["mode"]

    def upcoming(self, battle: Battle, ship: Ship) -> Iterable[Upcoming]:
        if self.mode != "hold":
            yield Upcoming(f"{ship.name}'s tractor beam will {self.mode}", When("helm_start"))

    def at_helm_start(self, battle: Battle, ship: Ship) -> None:
        target = battle.state.ship_by_id(self.target)
        if self.mode == "hold" or target is None or self.lapsed(battle, ship):
            return
        path = [target.at]
        for _ in range(TOW):
            ends = (path[-1], ship.at) if self.mode == "pull" else (ship.at, path[-1])
            ahead = hexes.neighbour(path[-1], hexes.directions(*ends)[0])
            if ahead != ship.at:
                path.append(ahead)
        if path[1:]:
            battle.displace(target, path[1:], "pulled" if self.mode == "pull" else "pushed")


_SET_BEAM = Action(
    "Set tractor beam", "gunner", None,
    f"Choose what the beam does at the start of helm: hold, push or pull {TOW} hexes, or let go.",
    by_offerer(Holding._set), cost="free", urgency=0,
    options=(Option("mode", "Beam", lambda battle, ship: ["hold", "push", "pull", "release"]),),
)  # fmt: skip
