"""Where a move can go."""

from collections import defaultdict
from heapq import heappop, heappush

from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.hexes import FACINGS, Facing, Hex
from hazwidgets.rules.combat.flight import STEPS, TURNS, Flight, Plot, Slowed

_Way = tuple[int, int, str, Hex, Facing, int, Slowed, int]
"""Movement spent, turns made and route; its hex, facing, hexes towards a turn, hazards' drags and early turns left."""
_NEVER = (10**9, 0)


def reach(flight: Flight, start: Plot) -> dict[Hex, Plot]:
    """The cheapest way on from `start` to each hex, with the fewest turns."""
    plots: dict[str, Plot | str] = {start.route: start}

    def flown(route: str) -> Plot | str:
        if route not in plots:
            before = flown(route[:-1])
            plots[route] = before if isinstance(before, str) else flight.step(before, route[-1])
        return plots[route]

    if start.closed:
        return {}
    wheels = (
        ["", "L", "R"] + ["LL", "RR"] * (flight.turn_distance <= flight.early_turns) if flight.turns != "none" else [""]
    )
    opening = [each for each in wheels if isinstance(plot := flown(start.route + each), Plot) and not plot.closed]
    # The search only proposes routes. Each is then flown by the rules, which is too slow to do for every branch.
    ends = (flown(route) for route in _search(flight, start, opening, wheels))
    return {plot.at: plot for plot in ends if isinstance(plot, Plot)}


def _search(flight: Flight, start: Plot, opening: list[str], wheels: list[str]) -> list[str]:
    """The best route to each hex, in legs of any turns and then one step."""
    battle, currents, needed = flight.battle, flight.currents, flight.turn_distance
    walls = {at for hazard in battle.state.hazards if hazard.impassable and not hazard.on_hold for at in hazard.hexes}
    first, turning, ahead_only = (_legs(each, flight.course.steps) for each in (opening, wheels, [""]))
    best, tethered = dict[Hex, str](), bool(flight.tethers)
    exits: defaultdict[object, dict[object, tuple[int, int]]] = defaultdict(dict)
    # Places that have been left in every direction, so that a dearer way in leads nowhere.
    exhausted = set[object]()
    spare = flight.early_turns - start.early_turns
    queue: list[_Way] = [
        (start.spent, start.turns, start.route, start.at, start.facing, start.straight, start.slowed, spare)
    ]
    while queue:
        spent, turns, route, at, facing, straight, slowed, spare = heappop(queue)
        best.setdefault(at, route)
        if currents.left(spent, slowed) <= 0 or not battle.state.contains(at):
            continue
        flown = start.flown + 1 + sum(each in STEPS for each in route[len(start.route) :]) if tethered else 0
        sliding = route[-1] if route.endswith(("P", "S")) else ""
        taken = exits[place := (at, slowed, spare)]
        legs = first if route == start.route else turning if straight + spare >= needed else ahead_only
        for wheel, way, steps in legs[facing]:
            early = (straight < needed) + len(wheel) - 1 if wheel and needed else 0
            if early and early > spare:
                continue
            run, price = needed and (1 if wheel else min(needed, straight + 1)), (spent, turns + len(wheel))
            if taken.get(leaving := (way, run, early), _NEVER) <= price:
                continue
            taken[leaving] = price
            for letter, direction in steps:
                stride = currents.stride(at, direction, spent, slowed) if sliding in ("", letter) else None
                if stride and stride[0][0] not in walls and not (tethered and flight.barred(at, stride, flown)):
                    spots, paid, drags = stride
                    if (spots[-1], drags, left := spare - early) not in exhausted:
                        heappush(queue, (paid, price[1], route + wheel + letter, spots[-1], way, run, drags, left))
        if needed <= 1 and spare <= 0 and len(taken) == len(FACINGS):
            exhausted.add(place)
    return list(best.values())


def _legs(wheels: list[str], letters: str) -> dict[Facing, list[tuple[str, Facing, list[tuple[str, Facing]]]]]:
    """From each facing: each run of turns, the facing after it, and the direction of each step from there."""
    return {
        facing: [
            (wheel, way, [(letter, hexes.turned(way, STEPS[letter])) for letter in letters])
            for wheel in wheels
            for way in [hexes.turned(facing, sum(TURNS[turn] for turn in wheel))]
        ]
        for facing in FACINGS
    }
