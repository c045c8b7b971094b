"""What will happen by itself, in the order in which it will."""

import re
from operator import itemgetter

from hazwidgets.rules.battle import Battle
from hazwidgets.rules.combat import damage
from hazwidgets.rules.effects import Upcoming
from hazwidgets.rules.state import State

_PLACES = {
    "engineering": 1, "start of helm": 2, "its turn": 3, "its move": 3, "helm": 4, "end of gunnery": 6, "gunnery": 5,
    "end of round": 7,
}  # fmt: skip
"""Where in a round some words fall. The first that match count."""
_PHASE_BEGINS = {"prep": 0, "engineering": 0, "helm": 2, "gunnery": 5}


def coming_up(battle: Battle) -> list[Upcoming]:
    """What will happen by itself, secrets included."""
    state = battle.state
    coming = [each for hazard in battle.hazards_with("upcoming") for each in hazard.upcoming(battle)]
    for ship in state.ships:
        coming += [each for condition in ship.conditions for each in condition.upcoming(battle, ship)]
        if ship.arrives:
            coming.append(Upcoming(f"{ship.name} arrives", f"round {ship.arrives}"))
        elif ship.status == "active" and ship.hull <= 0:
            coming.append(Upcoming(f"{ship.name} is {damage.status_by_hull(ship)}", "end of gunnery"))
    for missile in state.missiles:
        target = state.ship_by_id(missile.target) or state.hazard_by_id(missile.target)
        coming.append(
            Upcoming(f"{missile.name.capitalize()} tracks {target.name if target else 'nothing'}", "start of gunnery")
        )
    return [each for _, each in sorted((_dated(state, each) for each in dict.fromkeys(coming)), key=itemgetter(0))]


def _dated(state: State, coming: Upcoming) -> tuple[tuple[int, int], Upcoming]:
    """Its round and its place in the round, read from its words. One whose moment has passed says "next round"."""
    what, when = coming
    place = next((place for words, place in _PLACES.items() if words in when), None)
    if named := re.search(r"round (\d+)", when):
        return (int(named[1]), place or 0), coming
    if place is not None and place <= _PHASE_BEGINS[state.phase]:
        return (state.round + 1, place), Upcoming(what, f"{when}, next round")
    return (max(1, state.round + ("next round" in when)), place or 0), coming
