"""The verbs through which hazards and conditions change an encounter."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

from hazwidgets.rules import abilities as abilities  # which registers them
from hazwidgets.rules import systems as systems  # which registers them
from hazwidgets.rules.aboard import checks
from hazwidgets.rules.aboard.checks import Attempt
from hazwidgets.rules.aboard.conditions import radiation
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.dice import Dice
from hazwidgets.rules.base.events import Phase
from hazwidgets.rules.base.hexes import FACINGS, QUADRANTS, Facing, Hex, Quadrant
from hazwidgets.rules.base.names import counted, sentence, unique
from hazwidgets.rules.combat import aiming, gunnery, missiles, strikes
from hazwidgets.rules.combat.strikes import Strike
from hazwidgets.rules.harm import damage, movement, shields
from hazwidgets.rules.harm.damage import Hit, Struck
from hazwidgets.rules.mechanics.condition import Condition, Moment
from hazwidgets.rules.mechanics.effects import Stat
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.mechanics.referee import Check
from hazwidgets.rules.play.lookups import C
from hazwidgets.rules.play.reporter import Reporter
from hazwidgets.rules.systems import craft
from hazwidgets.rules.world.doses import Level
from hazwidgets.rules.world.lean import touch, twins_of
from hazwidgets.rules.world.ships.crew import skill_named
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.state import Missile, State

_PHASE_BOUNDS: dict[Phase, tuple[Moment, Moment]] = {
    "prep": ("round_end", "round_end"),
    "engineering": ("round_start", "engineering_end"),
    "helm": ("helm_start", "helm_end"),
    "gunnery": ("gunnery_start", "gunnery_end"),
}


class Battle(Reporter):
    """One command's view of an encounter. Its dice follow from the state's seed and step."""

    def stat(self, ship: Ship, stat: Stat) -> int:
        """A ship's speed, turn distance, AC or TL as it stands, and as the hazards known to be round it leave it."""
        value = self.own_stat(ship, stat)
        if stat == "speed" and ship.position:
            for hazard in self.hazards_with("halves_speed"):
                if hazard.halves_speed(ship.position) and not hazard.is_secret():
                    value //= 2
        return value

    def own_stat(self, ship: Ship, stat: Stat) -> int:
        """The same before any hazard halves its speed, which a move works out step by step."""
        value: int = ship.turn_distance if stat == "turn" else getattr(ship, stat)
        if stat in (hooks := ship.effect_hooks) or "stat_bonus" in self.hazard_hooks:
            for effect in self.effects(ship, "stat_bonus"):
                value += effect.stat_bonus(self, ship, stat)
        if stat == "speed" and ("immobile" in hooks or "half speed" in hooks or ship.features):
            value = 0 if ship.has_trait("immobile") else value // 2 if ship.has_trait("half speed") else value
            for feature in ship.features:
                value = min(value, feature.speed_limit(ship) or value)
        return value if value > 0 else 0

    def reveal(self, ship: Ship) -> None:
        """The hazard at work is no secret once it has struck the party or an ally."""
        if self.acting and ship.is_friendly and not ship.hidden:
            self.acting.on_discovered(ship.position)

    def landed(self, ship: Ship, hit: Hit) -> None:
        """A hit has been dealt. A forecast counts them."""

    def moved(self, ship: Ship, move: movement.Move) -> None:
        """A move has ended, even one of no hexes. A forecast notes where the party goes."""

    def disturb(self, ship: Ship) -> None:
        """Tell a ship's conditions that something from outside has affected it."""
        for condition in ship.reacting_to("on_disturbed") if "on_disturbed" in ship.effect_hooks else ():
            condition.on_disturbed(self, ship)

    def random_quadrant(self) -> Quadrant:
        """A quadrant by d4."""
        return self.pick(QUADRANTS, "quadrant")

    def random_facing(self, why: str = "facing", *, automatic: bool = False) -> Facing:
        """A facing or direction by d6."""
        return self.pick(FACINGS, why, automatic=automatic)

    def quadrant_facing(self, ship: Ship, source: Hex) -> Quadrant:
        """The quadrant that faces a hazard, at random on a border or within one hex."""
        return ship.facing_out(self.pick(hexes.arcs(ship.at, ship.facing, source), "quadrant"))

    def check(self, ship: Ship, skill: str, dc: int, why: str) -> Check:
        """A check forced on a ship, which costs no action. `why` reads on from "to", as in "avoid the rock"."""
        self.reveal(ship)
        skill = skill_named(skill)
        what = skill.capitalize()
        if reason := checks.helpless(ship, skill):
            self.record("checks", ship, None, f"no roll, since {reason}", what=what, detail=why, succeeded=False)
            return Check(0, min(0, dc - 1), dc)
        check = checks.make(self, Attempt(ship, ship.best_at(skill), skill), dc, f"{what} to {why}")
        self.record("checks", ship, None, check, what=what, detail=why)
        return check

    def chance_of(self, ship: Ship, skill: str, dc: int) -> float:
        """The chance that a ship would pass such a check."""
        return checks.chance(self, Attempt(ship, ship.best_at(skill := skill_named(skill)), skill), dc)

    def lowest_missed(self, ship: Ship, skill: str, dcs: Iterable[int], why: str) -> int | None:
        """One forced check against several DCs: the lowest that it does not meet."""
        total = self.check(ship, skill, min(dcs := list(dcs)), why).total
        return min((dc for dc in dcs if total < dc), default=None)

    def damage(
        self,
        ship: Ship,
        amount: Dice | str | int,
        quadrant: Struck = "spread",
        *,
        source: str = "",
        ripper: bool = False,
        past_shields: bool = False,
        ignores_threshold: bool = False,
        cause: Literal["hazard", "crisis"] = "hazard",
        halved: bool = False,
    ) -> Hit:
        """Damage from a hazard, through the whole pipeline: on a quadrant, "spread" evenly, or to the "hull"."""
        source = source or (self.acting.label if self.acting else "A hazard")
        total = amount if isinstance(amount, int) else self.roll(amount, f"{'half ' * halved}damage to {ship.name}")
        side, to_hull = damage.side_struck(self, quadrant)
        hit = Hit(total // (1 + halved), source, side, cause, ripper, past_shields or to_hull, ignores_threshold)
        return self._deal(ship, hit, amount, quadrant, halved)

    def _deal(self, ship: Ship, hit: Hit, amount: Dice | str | int, quadrant: Struck, halved: bool) -> Hit:
        """Land a hit. The rest is what it was rolled from, which a rehearsal needs."""
        return damage.deal(self, ship, hit)

    def attack(self, ship: Ship, bonus: int, strike: Strike, source: Facing | None = None, ac_bonus: int = 0) -> None:
        """A hazard's direct-fire attack on a ship: from a direction beyond the map, or else from all round."""
        strikes.hazard_attack(self, ship, bonus, strike, source, ac_bonus)

    def _aim(self, ship: Ship, mount: int, target: Ship, by: str | None) -> aiming.Shot:
        """For a crew action that fires, since actions lie below combat."""
        return aiming.aim(self, ship, mount, aiming.Mark(target.at, target), by)

    def _take_rolled(self, shot: aiming.Shot, check: Check, margin: int) -> None:
        gunnery.take_rolled(self, shot, check, margin)

    def destroy(self, ship: Ship, by: str = "") -> None:
        """The end of a ship. Its wreck stays in its hex."""
        ship.status, ship.conditions = "destroyed", []
        ship.hull = min(ship.hull, -ship.max_hull - 1)
        self.record("destroyed", None, ship, cause=by or None)

    def blast(self, centre: Hex, radius: int, dice: Dice, source: str) -> None:
        """One roll of damage to every ship within a radius, and to every hazard there that can be shot at."""
        amount = self.roll(dice, source)
        headline = f"{sentence(source)} deals {amount} within {counted(radius, 'hex')} of {hexes.label(centre)}"
        self.tell("hazard", headline, verb="blast", cause=source, amount=amount, at=centre)
        marks = [
            (hazard, at) for at in hexes.within(centre, radius) for hazard in self.hazards_at(at) if hazard.defence(at)
        ]
        for ship in self.still_afloat(self.ships_near(centre, radius)):
            self.damage(ship, amount, self.quadrant_facing(ship, centre), source=source, cause="crisis")
        done: list[int] = []
        for hazard, at in marks:
            for _ in self.reacting([hazard] if hazard.id not in done and hazard.covers(at) else []):
                hazard.on_shot(self, at, amount, centre)
                # A rock of separate hexes loses the one hit; a thing with one pool of hit points is hit once.
                done += [hazard.id] * (at in hazard.hexes)

    def drain(self, ship: Ship, points: Mapping[Quadrant, int], *, empties: bool = False) -> None:
        """Take shield points from some quadrants, and never any hull. A deflector loses 1 DV unless it `empties`."""
        left = shields.drained(ship, points, empties)
        shields.set_shields(
            self, ship, left, f"{self.acting.label if self.acting else 'A hazard'} drains {ship.name}'s shields"
        )

    def irradiate(self, ship: Ship, level: Level) -> None:
        """Expose a crew to radiation for 1d4 rounds."""
        radiation.irradiate(self, ship, level)

    def displace(self, ship: Ship, path: Iterable[Hex], cause: movement.Cause = "pushed") -> None:
        """Move a ship against its will through some hexes."""
        movement.displace(self, ship, list(path), cause)

    def launch(self, ship: Ship, *, last: bool = False) -> bool:
        """Send a carried craft out at once, whatever the phase. False if it is not aboard a ship that is on the map."""
        return craft.launch(self, ship, last=last)

    def drag_missiles(self, path: Callable[[Hex], list[Hex]]) -> None:
        """Move each missile along the path that starts from its hex."""
        for missile in list(self.state.missiles):
            if steps := path(missile.position):
                missiles.drag(self, missile, steps)

    def drag_markers(self, path: Callable[[Hex], list[Hex]]) -> None:
        """Move each marker along the path that starts from its hex."""
        for marker in list(self.state.markers):
            if steps := path(marker.position):
                marker.position, stays = steps[-1], self.state.contains(steps[-1])
                if not stays:
                    self.state.markers.remove(marker)
                where = f"is dragged to {hexes.label(steps[-1])}" if stays else "leaves the map"
                secret = marker.hidden or (self.acting and self.acting.is_secret())
                self.tell("hazard", f"{marker.name} {where}", audience="gm" if secret else "everyone")

    def destroy_missile(self, missile: Missile) -> None:
        """The hazard at work destroys a projectile."""
        missiles.lose(self, missile, f"is destroyed by {self.acting.label if self.acting else 'a hazard'}")

    def _new(self, kind: type[C], **fields: Any) -> C:
        """`kind(**fields)`, for a rule that makes many. A forecast copies one that it has made before."""
        return kind(**fields)

    def attach(self, ship: Ship, condition: C, rounds: int | None = None, *, at_once: bool = False) -> C:
        """Give a ship a condition: until this moment so many rounds on, or with 0 for the rest of this round.

        One that comes from damage in gunnery waits for the phase to end, unless `at_once`, and its rounds start then.
        """
        if self.acting:
            self.reveal(ship)
        waits = condition.from_damage and self.mid_gunnery and not at_once
        if rounds is not None:
            moment = "gunnery_end" if waits else self.moment or self._moment_for(ship)
            condition.last_for(rounds, (self.state.round + rounds, moment if rounds else "round_close"))
        key = condition.key
        for held in ship.conditions:
            if key is not None and held.key == key and isinstance(held, condition.__class__):
                held.renew(condition)
                held.dormant &= waits
                condition = held
                touch(ship, "conditions")
                break
        else:
            if condition.dormant != waits:
                condition.dormant = waits
            ship.conditions = [*ship.conditions, condition]
        self.attached.append(condition)
        condition.on_attached(self, ship)
        return condition

    def grant(self, ship: Ship, condition: Condition, more_rounds: int | None = 0) -> None:
        """Give a ship a condition, and say so: for this round and so many more, or with None until it is used."""
        condition.ends = None if more_rounds is None else (self.round + more_rounds, "round_close")
        self.attach(ship, condition)
        self.report("condition", f"{ship.name}: {condition.label}", condition.detail.rstrip("."), "", ship)

    def _moment_for(self, ship: Ship) -> Moment:
        """A phase is at its start for a ship that has yet to act in it, so that N rounds cover N of its turns."""
        start, end = _PHASE_BOUNDS[self.state.phase]
        return end if ship.turn.has_acted_in(self.state.phase) else start

    def afflict(self, ship: Ship, condition: Condition, rounds: Dice | str | int) -> None:
        """Give a ship a condition for a number of rounds, or a roll of them, and say so."""
        if ship.status == "destroyed":
            return
        count = rounds if isinstance(rounds, int) else self.roll(rounds, f"rounds of {condition.label}")
        self.attach(ship, condition, count)
        self.report("condition", f"{ship.name}: {condition.label} for {counted(count, 'round')}", "", "", ship)
        self.disturb(ship)

    def detach(self, ship: Ship, condition: Condition) -> None:
        """Take a condition off a ship."""
        kept = []
        for each in ship.conditions:
            if each is not condition:
                kept.append(each)
        ship.conditions = kept

    def spawn(self, hazard: Hazard, at: Iterable[Hex]) -> Hazard:
        """Put a new hazard on the map."""
        hazard.id = self.state.new_id()
        hazard.name = unique(hazard.label, (other.label for other in self.state.hazards))
        hazard.hexes = [each for each in dict.fromkeys(at) if self.state.contains(each)]
        self.state.hazards.append(hazard)
        self._present[id(hazard)] = hazard.id
        self.hazard_hooks |= hazard.hooks
        self._by_hook.note(hazard)
        self._by_hex.note(hazard, [], hazard.hexes)
        for _ in self.reacting([hazard]):
            hazard.on_placed(self)
        return hazard

    def reshape(self, hazard: Hazard, to: Iterable[Hex]) -> None:
        """Give a hazard other hexes. It is removed when none is left on the map."""
        kept = list(filter(self.state.contains, dict.fromkeys(to)))
        self._by_hex.note(hazard, hazard.hexes, kept)
        hazard.hexes = kept
        if not kept and not hazard.lingers():
            self.remove(hazard)

    def remove(self, hazard: Hazard) -> None:
        """Take a hazard off the map."""
        self.state.hazards = [other for other in self.state.hazards if other is not hazard]
        self._present.pop(id(hazard), None)
        self._by_hook.note(hazard)
        self._by_hex.note(hazard, hazard.hexes, [])


class Unlogged(Battle):
    """Plays as any other, and words nothing."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.keeps_log, self.skips_rolls = False, True

    def tell(self, *line: object, **more: object) -> None:
        pass

    def begin_action(self) -> None:
        pass

    def _new(self, kind: type[C], **fields: Any) -> C:
        make: Callable[[], C] = twins_of(kind, **fields)
        return make()

    report = record = _log = tell
