"""Where a move can go."""

from heapq import heappop, heappush

from hazwidgets.rules import hexes
from hazwidgets.rules.combat.flight import STEPS, TURNS, Flight, Plot, Slowed
from hazwidgets.rules.hexes import FACINGS, Facing, Hex

_Price = tuple[int, int, str]
"""The movement spent, the turns made, and the route."""
_Place = tuple[Hex, Facing, int, Slowed]
"""A hex, a facing, the hexes flown towards the next turn, and each hazard's drag."""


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
    wheels = ["", "L", "R"] + ["LL", "RR"] * (not flight.turn_distance) if flight.turns != "none" else [""]
    opening = [each for each in wheels if isinstance(plot := flown(start.route + each), Plot) and not plot.closed]
    # The search only proposes routes. Each is then flown by the rules, which is too slow to do for every branch.
    ends = (flown(route) for route in _search(flight, start, opening, wheels))
    return {plot.at: plot for plot in ends if isinstance(plot, Plot)}


def _search(flight: Flight, start: Plot, opening: list[str], wheels: list[str]) -> list[str]:
    """The best route to each hex, in legs of any turns and then one step."""
    battle, needed = flight.battle, flight.turn_distance
    turned = {(way, each): hexes.turned(way, sum(map(TURNS.__getitem__, each))) for way in FACINGS for each in wheels}
    best: dict[Hex, str] = {}
    cheapest: dict[_Place, _Price] = {}
    left_at: dict[object, tuple[int, int]] = {}
    queue: list[tuple[_Price, _Place]] = [
        ((start.spent, start.turns, start.route), (start.at, start.facing, start.straight, start.slowed))
    ]
    while queue:
        price, place = heappop(queue)
        (spent, turns, route), (at, facing, straight, slowed) = price, place
        if cheapest.get(place, price) < price:
            continue
        best.setdefault(at, route)
        if not battle.state.contains(at) or flight.currents.left(spent, slowed) <= 0:
            continue
        for wheel in opening if route == start.route else wheels if straight >= needed else [""]:
            way, run = turned[facing, wheel], min(needed, 1 if wheel else straight + 1)
            if left_at.get(leaving := (at, way, run, slowed), (spent + 1, 0)) <= (spent, turns + len(wheel)):
                continue
            left_at[leaving] = spent, turns + len(wheel)
            for letter in route[-1] if route.endswith(("P", "S")) else flight.course.steps:
                stride = flight.currents.stride(at, hexes.turned(way, STEPS[letter]), spent, slowed)
                if stride and not any(each.impassable for each in battle.hazards_at(stride.entered[0])):
                    ahead = stride.entered[-1], way, run, stride.slowed
                    further = stride.spent, turns + len(wheel), route + wheel + letter
                    if ahead not in cheapest or further < cheapest[ahead]:
                        cheapest[ahead] = further
                        heappush(queue, (further, ahead))
    return list(best.values())
