"""What a plotted route stands to cost, found by rehearsing it with the very code that flies it."""

from dataclasses import replace
from typing import Any

import numpy as np

from hazwidgets.rules.base import branching
from hazwidgets.rules.base.branching import Branch, Work, distribution
from hazwidgets.rules.base.dice import Dice
from hazwidgets.rules.base.hexes import QUADRANTS
from hazwidgets.rules.combat import helm
from hazwidgets.rules.combat.flight import Flight, Plot
from hazwidgets.rules.combat.risks import Preview, Risk
from hazwidgets.rules.harm import damage, movement
from hazwidgets.rules.harm.damage import Hit, Struck
from hazwidgets.rules.mechanics.beat import Beat
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.play import cues, dangers, timetable
from hazwidgets.rules.play.rehearsal import Rehearsal
from hazwidgets.rules.world.copying import copier
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.state import State

_MOST_TOTALS = 128
_FAILED = "not worked out, since homebrew code failed"
Known = dict[str, Any]


class _Costed(Rehearsal):
    """Counts each hit at its mean over every roll and quadrant, though it plays on with one of them."""

    def __init__(self, state: State, ship: Ship, branch: Branch, known: Known) -> None:
        super().__init__(state, ship, branch)
        self._known, self._is_hit, self._aligned = known, False, False
        self._had = np.array(damage.reserves(ship), float)
        """What it began with, less what each roll cost above its mean."""

    def lost(self) -> list[float]:
        """Its shields, its hull and its ablative armour."""
        return list(self._had - damage.reserves(self.ship))

    def _deal(self, ship: Ship, hit: Hit, amount: Dice | str | int, quadrant: Struck, halved: bool) -> Hit:
        hit.aligned = self._aligned
        if ship is self.ship and ship.status != "destroyed" and not isinstance(amount, int):
            totals, odds = distribution(Dice.parse(str(amount)))
            totals, sides = totals // (1 + halved), QUADRANTS if quadrant == "random" else (hit.quadrant,)

            def cost(total: int) -> Any:
                hits = (replace(hit, amount=int(total), quadrant=side) for side in sides)
                return np.sum([damage.cost(self, ship, each) for each in hits], 0) / len(sides)

            key = repr((amount, halved, replace(hit, amount=0, quadrant=sides[0]), sides, damage.standing(ship)))
            if key not in self._known and not self._is_hit and len(totals) <= _MOST_TOTALS:
                self._known[key] = odds @ [cost(total) for total in totals]
            if (mean := self._known.get(key)) is None:
                # There are too many cases to work out, so the roll is paired with its opposite.
                mean = (cost(hit.amount) + cost(totals[-1 - totals.searchsorted(hit.amount)])) / 2
            self._had += mean - damage.cost(self, ship, replace(hit))
            self._is_hit = True
        return super()._deal(ship, hit, amount, quadrant, halved)

    def destroy(self, ship: Ship, by: str = "") -> None:
        hull = ship.hull
        super().destroy(ship, by)
        self._had[1] += (max(0, hull) - (hull - ship.hull)) * (ship is self.ship)

    def act_out(self, risk: Risk) -> None:
        """Do what a risk says."""
        ship, losses, harmed = self.ship, risk.losses or {}, True
        if risk.odds < 1 and not self.chance(round(100 * risk.odds), ""):
            return
        missed = self.lowest_missed(ship, risk.skill, losses, "") if risk.skill and losses else None
        if risk.strips and (missed is not None or not risk.skill):
            self.drain(ship, ship.shields, empties=True)
        for loss in (loss for dc in losses if dc == missed or not risk.skill for loss in losses[dc]):
            if harmed or not loss.if_harmed:
                how = {name: getattr(loss, name) for name in ("ripper", "halved", "ignores_threshold")}
                self._aligned = loss.aligned
                hit = self.damage(ship, loss.dice, loss.quadrant, **how)
                harmed, self._aligned = bool(hit.absorbed or hit.damaged_hull), False
        if risk.fatal:
            self.destroy(ship)


def preview(flight: Flight, plot: Plot, for_players: bool = False) -> Preview:
    """What a route would cost by the end of the round, if no other ship moved or fired."""
    return branching.finished(previewing(flight, plot, for_players))


def previewing(flight: Flight, plot: Plot, for_players: bool = False) -> Work[Preview]:
    """The same, a play at a time."""
    plot, state = flight.as_far_as(plot.route) if flight.course.forced else plot, flight.battle.state
    said, hazards = dangers.declared(flight, plot), state.hazards
    beats = [] if for_players else state.beats
    try:
        lost, exact, plays, cued = yield from _rehearse(flight, plot, hazards, beats, [])
    except Exception:  # a slip in a GM's own code must not take the map down. Flying the route will report it.
        hazards = [each for each in hazards if each.is_built_in()]
        beats = [beat for beat in beats if all(each.is_built_in() for each in beat.when.clauses())]
        lost, exact, plays, cued = yield from _rehearse(flight, plot, hazards, beats, [])
        said += [(each, Risk(each.label, _FAILED)) for each in state.hazards if not each.is_built_in()]
    # A homebrew kind may speak of harm that its reactions do not deal in this round. It is taken at its word.
    acted = {brush.hazard.id for _, brushes in plays for brush in brushes}
    if unplayed := [risk for hazard, risk in said if hazard.id not in acted and (risk.losses or risk.fatal)]:
        lost, exact, _, cued = yield from _rehearse(flight, plot, hazards, beats, unplayed)
    named, facing = dangers.on_route(flight, plot, said, plays, for_players), flight.facing_after(plot)
    shields, hull, ablative = (max(0.0, round(each, 9)) for each in lost)
    exact = hazards is state.hazards and exact
    sure = tuple(beat.name for beat in beats if all(beat.name in each for each in cued))
    maybe = tuple(beat.name for beat in beats if beat.name not in sure and any(beat.name in each for each in cued))
    route = plot.route, plot.entered, facing, plot.spent, flight.speed
    return Preview(*route, named, shields, hull, exact, ablative, sets_off=sure, may_set_off=maybe)


def _rehearse(
    flight: Flight, plot: Plot, hazards: list[Hazard], beats: list[Beat], risks: list[Risk]
) -> Work[tuple[list[float], bool, list[dangers.Play], list[set[str]]]]:
    """The mean loss, whether it is exact, and for each play what the ship met and the beats that it set off."""
    state, known, plays, cued = flight.battle.state, Known(), [], []
    fresh = copier(
        state.model_copy(update={"hazards": hazards, "beats": beats, "missiles": [], "markers": [], "phase": "helm"})
    )

    def play(branch: Branch) -> list[float]:
        run = _Costed(fresh(), flight.ship, branch, known)
        if state.phase == "gunnery":
            run.state.round = state.round + 1
            run.ship.turn.start_next()
        cues.would_fire(run)  # those that are due before the fight has begun are not the route's doing
        helm.set_off(run, run.ship, plot.route)
        movement.clear_rocks(run)
        for risk in risks:
            run.act_out(risk)
        plays.append((run.ship.position, run.brushes))
        at_once = cues.would_fire(run)
        timetable.let_hazards_end_round(run)
        cued.append(at_once | cues.would_fire(run))
        return run.lost()

    lost, exact = yield from branching.mean(play)
    return lost, exact, plays, cued
