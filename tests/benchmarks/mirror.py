"""How well the autopilot plays, in duels of one ship against its like: `python -m tests.benchmarks.mirror`.

Release 1's autopilot is taken from its commit and flies under today's rules, with only some names changed.
"""

import argparse
import re
import sys
from collections import Counter
from importlib import import_module
from math import sqrt

from hazwidgets.autopilot.navigator import Navigator
from hazwidgets.encounter import journal_of
from hazwidgets.forecasting.run import Run, Terms
from hazwidgets.rules.commands.command import unchecked
from hazwidgets.rules.world.state import State
from tests.benchmarks.speed import RELEASE_1, installed
from tests.workloads import workload

MOVED = {
    r"hazwidgets\.autopilot": "first_autopilot",
    r"rules import hexes": "rules.base import hexes",
    r"rules\.(hexes|tiers) ": r"rules.base.\1 ",
    r"rules\.(state|ships)\b": r"rules.world.\1",
    r"rules\.battle": "rules.play.battle",
    r"rules\.hazard": "rules.mechanics.hazard",
    r"combat\.movement": "harm.movement",
    r"combat import checks": "aboard import checks",
    r"aiming, shields, sight": "aiming, sight\nfrom hazwidgets.rules.harm import shields",
    r"sight\.is_blocked\(battle, here, there\)": "bool(sight.sight(battle, here, there).blocked_by)",
    r"@command\n": "",
    r"from hazwidgets\.rules\.combat\.aiming import reach\n": "",
    r"(aiming\.)?reach\(weapon\)": "weapon.reach",
}


def first_autopilot():
    """Release 1's `Autopilot` and `Navigator`."""
    with installed(RELEASE_1) as folder:
        for path in (folder / "hazwidgets/autopilot").rename(folder / "first_autopilot").glob("*.py"):
            source = path.read_text(encoding="utf-8")
            for old, new in MOVED.items():
                source = re.sub(old, new, source)
            path.write_text(source, encoding="utf-8")
        sys.path.append(str(folder))
        return import_module("first_autopilot").Autopilot, import_module("first_autopilot.navigator").Navigator


def duels():
    """The `duel` workload, and the same with both ships replaced by each kind of ship in `five_ships`."""
    duel = journal_of(workload("duel")).state
    yield "duel", duel
    for ship in {each.frame: each for each in journal_of(workload("five_ships")).state.ships}.values():
        seats = [each.model_dump(include={"id", "name", "side", "position", "facing"}) for each in duel.ships]
        yield ship.frame, State.model_validate({**duel.model_dump(), "ships": [ship.model_dump() | at for at in seats]})


def against_first(state, fights, seed, old_autopilot, old_navigator):
    """The endings for today's autopilot, which takes each side in half the fights."""
    ours, theirs, endings = Navigator(state), old_navigator(state), Counter()
    terms = Terms(state.model_dump_json(), "engage", "engage", 50, seed)

    class Mixed(Run):
        was_mixed = False

        def _take_turn(self, autopilot, ship):
            if ship.side == side:
                super()._take_turn(autopilot, ship)
            else:
                old_autopilot(self.battle, theirs, self._give).play(ship, "engage")
                self._end_part()

        def _give(self, name, arguments):
            unchecked(name)(self.battle, **arguments)
            self._controls.were_used = self.was_mixed = True

    for index in range(fights):
        side = ("party", "enemy")[index % 2]
        ending = (run := Mixed(terms, index, ours).played()).ending
        if not run.was_mixed:
            raise RuntimeError("Release 1's autopilot gave no command.")
        endings[ending if side == "party" else {"won": "lost", "lost": "won"}.get(ending, ending)] += 1
    return endings


def with_skill(state, fights, seed, skill):
    terms, navigator = Terms(state.model_dump_json(), "engage", "engage", 50, seed, skill), Navigator(state)
    return Counter(Run(terms, index, navigator).played().ending for index in range(fights))


def show(what, endings):
    decided = endings["won"] + endings["lost"]
    share = endings["won"] / decided
    counts = f"{endings['won']} won, {endings['lost']} lost, {endings.total() - decided} neither"
    print(f"{what:28}{share:5.1%} ± {196 * sqrt(share * (1 - share) / decided):.1f}   {counts}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=300, help="for each ship")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--skills", action="store_true", help="each skill against competent play, not release 1's")
    given, states = parser.parse_args(), dict(duels())
    # On shared dice the ships' results would not be independent, and the margin of their sum would be too narrow.
    cases = [(*each, seed) for seed, each in enumerate(states.items(), given.seed * len(states))]
    if given.skills:
        for skill in ("new", "competent", "sharp"):
            show(skill, sum((with_skill(each, given.fights, seed, skill) for _, each, seed in cases), Counter()))
        return
    old, together = first_autopilot(), Counter()
    for name, state, seed in cases:
        together += (endings := against_first(state, given.fights, seed, *old))
        show(name, endings)
    show("together", together)


if __name__ == "__main__":
    main()
