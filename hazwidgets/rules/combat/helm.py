"""The helm phase: who moves first, and flying a route."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from hazwidgets.errors import RuleError
from hazwidgets.rules.aboard import checks
from hazwidgets.rules.aboard.checks import Attempt
from hazwidgets.rules.aboard.conditions.teamwork import HELM_ORDER
from hazwidgets.rules.actions import pilot, taking
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.names import counted
from hazwidgets.rules.combat import gunnery
from hazwidgets.rules.combat.flight import Flight, Plot, read_route
from hazwidgets.rules.combat.ordnance import ramming
from hazwidgets.rules.harm import movement
from hazwidgets.rules.harm.movement import Move
from hazwidgets.rules.world.ships.crew import CrewMember
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.ships.turn import Course, Leg
from hazwidgets.rules.world.state import HelmResult

if TYPE_CHECKING:
    from hazwidgets.rules.play.battle import Battle

DRIFT = Course(name="Drift", pace=0.5, turns="none", forced=True)
STILL = Course(name="Stay", limit=0, turns="none")


def roll_order(battle: Battle) -> None:
    """A Piloting check for each ship; the lowest moves first."""
    ships, totals = [], {}
    for ship in battle.state.ships:
        if ship.in_play:
            ships.append(ship)
            totals[ship.id] = _piloting(battle, ship, HELM_ORDER)
    for ship in ships:
        if ship.abilities:
            for rule in ship.ruled("share_helm"):
                rule.share_helm(battle, ship, totals)
    battle.state.helm_order = [HelmResult(ship.id, totals[ship.id]) for ship in _break_ties(battle, ships, totals)]


def join_order(battle: Battle, ship: Ship, last: bool = False) -> None:
    """Give a latecomer its place: by a check, ahead of any that it ties with, or else `last`."""
    order = battle.state.helm_order
    total = max(each.total for each in order) if last else _piloting(battle, ship, HELM_ORDER)
    place = len(order) if last else sum(each.total < total for each in order)
    order.insert(place, HelmResult(ship=ship.id, total=total))


def _pilot_ranks(ship: Ship) -> int:
    pilots = ship.in_role("pilot")
    return ship.ranks(pilots[0]) if pilots else 0


def _pilot(ship: Ship) -> CrewMember | None:
    best = None if checks.is_adrift(ship) else ship.best_at("piloting")
    return best if best and best.role == "pilot" else None


def _piloting(battle: Battle, ship: Ship, why: str) -> int:
    if (member := _pilot(ship)) is None:
        if battle.keeps_log:
            battle.report("helm", f"{ship.name}: {why}", "no pilot at the helm, so it counts as 0", "", ship)
        return 0
    attempt = Attempt(ship, member, "piloting")
    attempt.occasion = why
    check = checks.make(battle, attempt, 0, why, "")
    if battle.keeps_log:
        battle.report("helm", f"{ship.name}: {why}", check, "", ship)
    return check.total


def _break_ties(battle: Battle, ships: list[Ship], totals: dict[int, int]) -> list[Ship]:
    """Lowest first; then fewer Piloting ranks; then by rolling again."""
    rolled = list(totals.values())
    standings: dict[tuple[int, int], list[Ship]] = {}
    for ship in ships:
        total = totals[ship.id]
        standings.setdefault((total, _pilot_ranks(ship) if rolled.count(total) > 1 else 0), []).append(ship)
    ranked: list[Ship] = []
    for standing in sorted(standings):
        tied = standings[standing]
        if len(tied) > 1 and any(map(_pilot, tied)):
            tied = _break_ties(battle, tied, {ship.id: _piloting(battle, ship, "helm tie-break") for ship in tied})
        ranked += tied
    return ranked


def cannot_move(battle: Battle, ship: Ship) -> str | None:
    """Why a ship cannot make its move now."""
    if battle.state.phase != "helm":
        return "Ships move in the helm phase."
    if not ship.in_play:
        return f"{ship.name} is {'not on the map' if ship.status in ('active', 'disabled') else ship.status}."
    if ship.turn.moved:
        return f"{ship.name} has already moved this round."
    if ship.position is None and ship.turn.begun:
        return f"{ship.name} is not on the map."
    return None


def _plain_flying(battle: Battle, ship: Ship) -> Attempt | None:
    """The pilot's Fly, or failing that someone's Glide."""
    for action in (pilot.FLY, pilot.GLIDE):
        try:
            return taking.prepare(battle, ship, action)
        except RuleError:
            continue
    return None


def course_ahead(battle: Battle, ship: Ship, attempt: Attempt | None = None) -> Course:
    """The course that a move would take now or, in another phase, with plain flying.

    An `attempt` is one with a normal move that the pilot is about to make.
    """
    if "frozen" in ship.effect_hooks and ship.has_trait("frozen"):
        return STILL
    if checks.is_adrift(ship):
        return DRIFT
    if battle.state.phase != "helm":
        return pilot.NORMAL if ship.in_role("pilot") else pilot.GLIDING
    if ship.turn.course:
        return ship.turn.course
    attempt = attempt or _plain_flying(battle, ship)
    return STILL if attempt is None else pilot.GLIDING if attempt.action is pilot.GLIDE else pilot.NORMAL


def fly(battle: Battle, ship: Ship, route: str, replan: bool = False) -> None:
    """Make a ship's move. With `replan` it pauses when knocked off course, to be plotted afresh."""
    route = read_route(route)
    if reason := cannot_move(battle, ship):
        raise RuleError(reason)
    set_off(battle, ship, route, replan, strict=True)


def set_off(battle: Battle, ship: Ship, route: str, replan: bool = False, strict: bool = False) -> None:
    """The move itself. Unless `strict`, it flies as much of the route as it can, even to where it may not stop."""
    surprised = movement.begin_turn(battle, ship)
    if ship.position is None or ship.status == "destroyed":
        ship.turn.moved = True
        return
    course = course_ahead(battle, ship)
    if not (route or course.forced or course.flips or ship.turn.leg):
        ship.turn.moved = True
        movement.finish(battle, ship, Move("flown", ship.position, [], 0, [], {}))
        return
    flight = Flight(battle, ship, course)
    plotted = _legal_plot(flight, route) if strict and route and not surprised else None
    if route and not ship.turn.course and not course.forced and (attempt := _plain_flying(battle, ship)):
        taking.carry_out(battle, attempt)
        flight, plotted = Flight(battle, ship, course_ahead(battle, ship)), None
    forced = flight.course.forced
    _follow(flight, "F" * flight.speed if forced else route, replan and not forced, plotted)


def _legal_plot(flight: Flight, route: str) -> Plot | None:
    """The route plotted, unless the ship is not being steered. One that it may not fly is refused."""
    ship = flight.ship
    if flight.course is DRIFT and route.strip("F"):
        raise RuleError(f"{ship.name} is adrift: it goes straight on at half speed.")
    if flight.course is STILL:
        raise RuleError(taking.refusal(flight.battle, ship, pilot.GLIDE) or f"{ship.name} cannot move this round.")
    if flight.course.forced:
        return None
    if reason := flight.cannot_stop(plot := flight.plot(route)):
        raise RuleError(f"{ship.name} {reason}.")
    return plot


def _cruise(flight: Flight, plot: Plot, route: str, move: Move, plotted: Plot | None) -> Plot:
    """Fly at once as much of a route as meets nothing. `plotted` is all of it, if that has been worked out."""
    ship, ahead = flight.ship, plotted or flight.advance(plot, route)[0]
    if halts := movement.eventful(flight.battle, ship, ahead.entered[len(plot.entered) :]):
        ahead = flight.advance(plot, route, halts)[0]
    ship.position, ship.facing, move.flown = ahead.at, ahead.facing, ahead.flown
    move.entered += ahead.entered[len(plot.entered) :]
    return ahead


def _follow(flight: Flight, route: str, replan: bool, plotted: Plot | None) -> None:
    battle, ship, leg = flight.battle, flight.ship, flight.ship.turn.leg
    plot = flight.start()
    move = Move("flown", plot.at, [], plot.flown, leg.entered if leg else [], {})
    steered = plot.flown
    ship.turn.moved, ship.turn.leg = True, None
    while route:
        clear, plotted = _cruise(flight, plot, route, move, plotted), None
        plot, route = clear, route[len(clear.route) - len(plot.route) :]
        steered = steered if flight.course.forced else plot.flown
        if not route:
            break
        ahead, route = flight.step(plot, route[0]), route[1:]
        if isinstance(ahead, str):
            _stop_short(flight, plot, move, ahead)
            break
        entering, plot, move.flown = ahead.entered[len(plot.entered) :], ahead, ahead.flown
        steered = steered if flight.course.forced else plot.flown
        before = ship.status, len(battle.attached)
        if not _enter_all(flight, entering, move):
            break
        upset = ship.position != plot.at or ship.facing != plot.facing
        if upset:
            plot.at, plot.facing = ship.at, ship.facing
        if before != (ship.status, len(battle.attached)):
            # What has just befallen it binds the rest of this move.
            flight = Flight(battle, ship, course_ahead(battle, ship))
            route = "F" * flight.speed if flight.course.forced else route
            upset = upset or not flight.allows(plot, route)
        if upset and replan and not flight.course.forced and flight.currents.left(plot.spent, plot.slowed) > 0:
            _pause(flight, plot, move)
            return
    if ship.position is not None and ship.status != "destroyed":
        if flight.course.flips:
            ship.facing = flight.facing_after(replace(plot, facing=ship.facing))
        if battle.keeps_log and (plot.route or flight.course.flips):
            _report_arrival(flight, plot, move, steered)
    ship.turn.flown = plot.flown
    movement.finish(battle, ship, move)


def _stop_short(flight: Flight, plot: Plot, move: Move, reason: str) -> None:
    """A steered ship stops. One that drifts goes on into whatever wall is ahead, if it has the movement left."""
    battle, ship, wall = flight.battle, flight.ship, hexes.neighbour(plot.at, plot.facing)
    if not flight.course.forced:
        battle.report("move", f"{ship.name}'s route is cut short", f"it {reason}", "", ship)
    elif any(hazard.impassable for hazard in battle.hazards_at(wall)) and flight.currents.stride(
        plot.at, plot.facing, plot.spent, plot.slowed
    ):
        movement.enter(battle, ship, wall, move)


def _report_arrival(flight: Flight, plot: Plot, move: Move, steered: int) -> None:
    battle, ship = flight.battle, flight.ship
    if not move.entered:
        battle.record("turns", ship, None, facing=ship.facing)
        return
    legs = (("flies", steered), ("drifts", plot.flown - steered))
    how_far = " and ".join(f"{verb} {counted(count, 'hex')}" for verb, count in legs if count)
    if (extra := len(move.whole) - plot.flown) > 0:
        how_far += f", and is carried {extra} more,"
    headline = f"{ship.name} {how_far} to {hexes.label(ship.at)}, facing {ship.facing}"
    working = f"{plot.spent} of speed {flight.speed}" if plot.spent <= flight.speed else f"speed now {flight.speed}"
    _report_flight(flight, move, headline, working)


def _report_flight(flight: Flight, move: Move, headline: str, working: str) -> None:
    way: dict[str, Any] = {"start": move.start, "route": tuple(move.entered), "facing": flight.ship.facing}
    flight.battle.report("move", headline, working, "", flight.ship, verb="flies", **way)


def _enter_all(flight: Flight, entering: tuple[hexes.Hex, ...], move: Move) -> bool:
    battle, ship = flight.battle, flight.ship
    for at in entering:
        if not movement.enter(battle, ship, at, move):
            return False
        other = battle.state.ship_at(at, ship)
        if other and other.is_hostile_to(ship) and other.id not in ship.turn.crossed:
            ship.turn.crossed.append(other.id)
            if other.id == flight.course.rams and not flight.course.fumbled:
                if ramming.collide(battle, ship, other, move.previous):
                    return False
            elif flight.course.draws_fire and ship.turn.flyby != other.id:
                gunnery.free_shot(battle, other, ship)
        if ship.position != at:
            break
    return ship.position is not None and ship.status != "destroyed"


def _pause(flight: Flight, plot: Plot, move: Move) -> None:
    ship = flight.ship
    ship.turn.moved = False
    ship.turn.leg = Leg(
        spent=plot.spent,
        flown=plot.flown,
        straight=plot.straight,
        turns=plot.turns,
        slowed=plot.slowed,
        entered=move.whole,
        early_turns=plot.early_turns,
    )
    left = counted(flight.currents.left(plot.spent, plot.slowed), "hex")
    headline = f"{ship.name} flies {counted(plot.flown, 'hex')}, and is knocked off course in {hexes.label(ship.at)}"
    _report_flight(flight, move, headline, f"{left} left to plot")
