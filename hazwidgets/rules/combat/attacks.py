"""The terms of an attack roll. Play rolls them; the shot card and the autopilot ask for their odds."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from hazwidgets.rules.aboard import checks
from hazwidgets.rules.actions.gunner import SHOOT
from hazwidgets.rules.combat import aiming, sight, strikes
from hazwidgets.rules.harm import defences
from hazwidgets.rules.mechanics.referee import Check
from hazwidgets.rules.world.ships.ship import Ship

if TYPE_CHECKING:
    from hazwidgets.rules.base.hexes import Hex, Quadrant
    from hazwidgets.rules.mechanics.hazard import Hazard
    from hazwidgets.rules.play.battle import Battle
    from hazwidgets.rules.world.ships.crew import CrewMember
    from hazwidgets.rules.world.ships.weapons import Weapon
    from hazwidgets.rules.world.state import Missile


def tracking(ship: Ship, member: CrewMember | None, mount: int, mark: aiming.Mark, penalty: int) -> checks.Attempt:
    """The check that keeps a ship's projectile on its mark in a later round."""
    target, weapon = mark.ship, mount if mount < len(ship.weapons) else None
    return checks.Attempt(ship, member, "gunnery", SHOOT, target, weapon, {}, [(penalty, "at launch")], unaided=True)


class Attack:
    """One weapon's check against a mark's AC or TL. A `dc` of None needs no roll."""

    __slots__ = ("_by_quadrant", "against", "attempt", "battle", "dc", "exposed", "mark", "reroll", "tracks", "weapon")

    def __init__(self, battle: Battle, attempt: checks.Attempt, weapon: Weapon, mark: aiming.Mark) -> None:
        self.battle, self.attempt, self.weapon, self.mark = battle, attempt, weapon, mark
        self.tracks = tracks = weapon.type == "tracking"
        self.against = weapon.against
        self.reroll = weapon.reroll if tracks else ""
        self.exposed = 0
        """What the quadrant's shields, or a fallen deflector, have taken off `dc`."""
        if target := mark.ship:
            self.dc: int | None = battle.own_stat(target, "tl" if self.against == "TL" else "ac")
            if target.abilities:
                for rule in target.ruled("defence"):
                    self.dc += rule.defence(weapon, self.against)
            if "guards" in target.effect_hooks:
                for each in target.conditions:
                    self.dc += each.guards(battle, attempt.ship)
            self._by_quadrant = target.max_deflector > 0 or weapon.type == "ecm"
        else:
            defence = cast("Hazard", mark.target).defence(mark.at)
            self.dc, self._by_quadrant = (defence or (None, None))[self.against == "TL"], False
        if self._by_quadrant:
            self.coming_from(attempt.ship.position)

    def against_weakest(self, quadrants: Iterable[Quadrant]) -> Attack:
        """Take its AC or TL from the least shielded of these quadrants, where that is by quadrant."""
        if self._by_quadrant and self.dc is not None:
            was, self.exposed = self.exposed, max(map(self._exposure, quadrants))
            self.dc += was - self.exposed
        return self

    def _exposure(self, quadrant: Quadrant) -> int:
        target = self.mark.ships[0]
        fallen = defences.exposure(target, quadrant, self.against == "TL") if target.max_deflector else 0
        return fallen - sum(each.defence_bonus(target, quadrant) for each in self.weapon.rules)

    def coming_from(self, origin: Hex | None) -> Attack:
        """The same for the quadrants that face a hex."""
        placed = self._by_quadrant and self.mark.ships[0].position
        return self.against_weakest(aiming.facing_from(self.mark.ships[0], origin)) if placed and origin else self

    @property
    def lasting_penalty(self) -> int:
        """The part of a launch's modifiers that stays with the projectile."""
        attempt, lasting = self.attempt, 0
        for amount, why in attempt.situation:
            if why not in ("range", "cover"):
                lasting += amount
        for each in attempt.ship.conditions:
            if each.follows_missiles:
                lasting += each.check_bonus(self.battle, attempt)
        return lasting

    @property
    def miss_chance(self) -> float:
        """The chance that concealment spoils a hit. It does not save a hazard from a projectile."""
        if "miss_chance" not in self.battle.hazard_hooks:
            return 0
        exposed = self.dc is None or (self.tracks and not self.mark.ships)
        return 0 if exposed else sight.miss_chance(self.battle, self.attempt.ship.at, self.mark.at) / 100

    @property
    def lost(self) -> float:
        """The chance that the gunner loses the action."""
        return checks.fortunes(self.battle, self.attempt).get("lost", 0)

    def chance(self, rounds: int = 1) -> float:
        """The chance that the gunner gets to fire, and passes the check of each round of the flight."""
        battle, first = self.battle, self.attempt
        if self.dc is None:
            return 1 - self.lost
        clean = checks.chance(battle, first, self.dc)
        rerolled = (1 - self.lost - clean) * self._second_chance(first) if self.reroll else 0
        if rounds > 1:
            later = tracking(first.ship, first.member, first.weapon or 0, self.mark, self.lasting_penalty)
            passes, again = checks.chance(battle, later, self.dc), self._second_chance(later)
            for _ in range(rounds - 1):
                clean, rerolled = clean * passes, rerolled * passes + clean * (1 - passes) * again
        if self.mark.ship and strikes.forces_reroll(self.mark.ship):
            return (clean + rerolled) * checks.odds(checks.total(battle, first), self.dc)
        return clean + rerolled

    def _second_chance(self, attempt: checks.Attempt) -> float:
        return checks.odds(checks.total(self.battle, attempt), self.dc or 0) if self.reroll else 0

    def check(self, why: str) -> Check:
        """Roll the die alone."""
        return checks.make(self.battle, self.attempt, self.dc or 0, why, self.against)

    def _judged(self, shared: Check) -> Check:
        """A check that was rolled for a whole line, with this mark's own cover and defence."""
        terms = [term for term in shared.modifiers if term[1] != "cover"]
        terms += [(amount, why) for amount, why in self.attempt.situation if amount and why == "cover"]
        change = sum(amount for amount, _ in terms) - sum(amount for amount, _ in shared.modifiers)
        return replace(shared, total=shared.total + change, dc=self.dc or 0, modifiers=terms)

    def roll(self, verb: str, missile: Missile | None = None, shared: Check | None = None) -> Check | None:
        """Roll and report it. None is a miss. A projectile's miss chance waits until it arrives."""
        battle, ship, mark = self.battle, self.attempt.ship, self.mark
        success = "locked on" if missile else "hit"
        if self.dc is None:
            self._record(verb, missile, "no attack roll needed", success, True)
            return Check(0, 0, 0)
        check = self.check(self._why(missile) if battle.keeps_log else "") if shared is None else self._judged(shared)
        if missile and missile.can_reroll and not check:
            missile.can_reroll = False
            self._record(verb, missile, check, f"{self.reroll} reroll", None)
            why = f"the {missile.name}'s reroll"
            check = battle.test(why, self.attempt.who, list(check.modifiers), self.dc, against=self.against)
        if (hits := check.total >= check.dc) and mark.ship and (evasion := strikes.forces_reroll(mark.ship)):
            battle.detach(mark.ship, evasion)
            self._record(verb, missile, check, strikes.FORCED_REROLL, None)
            why = f"the reroll for {mark.name}'s {evasion.label.lower()}"
            again = battle.test(why, self.attempt.who, list(check.modifiers), self.dc, against=self.against)
            hits = bool(check := min(check, again, key=lambda each: each.total))
        if hits and missile is None and "miss_chance" in battle.hazard_hooks:
            hits = not strikes.concealed(battle, ship.at, mark.at, ship)
        if battle.keeps_log:
            self._record(verb, missile, check, success if hits else "miss", hits)
        return check if hits else None

    def _why(self, missile: Missile | None) -> str:
        what = f"{missile.name}'s lock" if missile else f"{self.weapon.name}'s attack"
        return f"the {what} on {self.mark.name}"

    def _record(self, verb: str, missile: Missile | None, working: object, outcome: str, hit: bool | None) -> None:
        if not self.battle.keeps_log:
            return
        ship, member = self.attempt.ship, self.attempt.member
        facts = {
            "what": missile.name if missile and verb == "tracks" else self.weapon.name,
            "start": missile.position if missile else ship.position,
            "at": self.mark.at,
            "crew": member.name if member and verb == "fires" and ship.side == "party" else None,
            "detail": missile.name if missile else None,
        }
        self.battle.record(verb, ship, self.mark.target, working, outcome, succeeded=hit, **facts)
