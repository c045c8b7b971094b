"""What a ship could do on the map: the route being plotted, and the shots at a target."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from hazwidgets.errors import RuleError
from hazwidgets.rules.aboard import checks
from hazwidgets.rules.base.branching import Work, finished
from hazwidgets.rules.base.hexes import Hex
from hazwidgets.rules.base.names import signed
from hazwidgets.rules.combat import aiming, helm, prospects
from hazwidgets.rules.combat.flight import Flight, Plot
from hazwidgets.rules.combat.ordnance import laying
from hazwidgets.rules.combat.prospects import Prospects
from hazwidgets.rules.combat.reach import reach
from hazwidgets.rules.combat.risks import Preview
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.play.preview import previewing
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.ships.weapons import Weapon

_SPELT = {2: "two", 3: "three", 4: "four"}


class Plan:
    """A move being plotted."""

    def __init__(self, battle: Battle, ship: Ship, route: str) -> None:
        self.ship = ship
        self.flight = Flight(battle, ship, helm.course_ahead(battle, ship))
        self.plot = self.flight.as_far_as(route)
        self._previews: dict[tuple[str, bool], Preview] = {}

    @cached_property
    def reach(self) -> dict[Hex, Plot]:
        """The way on to each hex that the rest of the move can get to."""
        return {} if self.flight.course.forced else reach(self.flight, self.plot)

    def preview(self, plot: Plot, for_players: bool = False) -> Preview:
        """What a route risks."""
        return finished(self.previewing(plot, for_players))

    def previewing(self, plot: Plot, for_players: bool = False) -> Work[Preview]:
        """The same, a play at a time. It is kept, since every pan and zoom draws it again."""
        if (key := (plot.route, for_players)) not in self._previews:
            self._previews[key] = yield from previewing(self.flight, plot, for_players)
        return self._previews[key]

    def may_enter(self, other: Ship) -> bool:
        """Whether the move can be aimed at that ship's hex."""
        return other.status == "destroyed" or other.id == self.flight.course.rams

    def picks_mine(self, at: Hex) -> bool:
        """Whether a click there says where a mine goes."""
        return bool(self.plot.entered and laying.layings(self.ship)) and at in (self.ship.at, *self.plot.entered)

    def after(self, letter: str) -> Plot | str:
        """The route with one more letter, or why not."""
        return "is not being steered" if self.flight.course.forced else self.flight.step(self.plot, letter)


def plan_for(battle: Battle, ship: Ship, route: str) -> Plan | None:
    """A ship's move, if it has one to plot now."""
    ready = ship.position and not helm.cannot_move(battle, ship) and not waits_to_begin(battle, ship)
    return Plan(battle, ship, route) if ready else None


def yet_to_move(battle: Battle) -> list[Ship]:
    """The ships that can still move, in helm order."""
    return [ship for ship in battle.state.in_helm_order() if not helm.cannot_move(battle, ship)]


def waits_to_begin(battle: Battle, ship: Ship) -> bool:
    """Whether something happens before the ship's move that the pilot should see before plotting it."""
    if ship.turn.begun or helm.cannot_move(battle, ship):
        return False
    if any(each.ends == (battle.round, "turn_start") for each in ship.conditions):
        return True
    return ship.position is None or any(each.covers(ship.position) for each in battle.hazards_with("before_move"))


@dataclass(frozen=True, slots=True)
class ShotOffer:
    """One weapon against the target: its odds and their arithmetic, or why it cannot fire."""

    mount: int
    weapon: Weapon
    chance: float = 0
    working: str = ""
    refusal: str = ""


def shots(battle: Battle, ship: Ship, target: Hex, computer: bool) -> list[ShotOffer]:
    """Each of a ship's weapons against what is in a hex, those that bear first."""
    mark, offers = aiming.find_mark(battle, ship, target), []
    for mount, weapon in enumerate(ship.weapons):
        try:
            shot = aiming.aim(battle, ship, mount, mark, computer=computer)
        except RuleError as refusal:
            offers.append(ShotOffer(mount, weapon, refusal=str(refusal)))
            continue
        odds = prospects.of_shot(battle, shot)
        attack, terms = odds.attack, checks.modifiers(battle, shot.attempt)
        reasons = ", ".join(f"{signed(amount)} {why}" for amount, why in terms[1:])
        roll = f"{signed(sum(amount for amount, _ in terms))} against {attack.against} {attack.dc}" + (
            f" ({reasons})" * bool(reasons)
        )
        working = ", ".join(["no roll" if attack.dc is None else roll, *_caveats(odds)])
        offers.append(ShotOffer(mount, weapon, odds.chance, working))
    return sorted(offers, key=lambda offer: bool(offer.refusal))


def _caveats(odds: Prospects) -> Iterator[str]:
    """All else that is in a shot's odds."""
    if odds.attack.exposed < 0:
        yield f"{-odds.attack.exposed} higher for that shield"
    elif odds.attack.exposed:
        yield f"{odds.attack.exposed} lower with that deflector down"
    attack = odds.attack
    if keeps := checks.advantage(attack.battle, attack.attempt):
        yield f"{'better' if keeps > 0 else 'worse'} of two rolls"
    if not odds.rounds:
        yield "but it cannot get there"
    elif odds.rounds > 1:
        yield f"in each of {_SPELT.get(odds.rounds, odds.rounds)} rounds"
    if attack.reroll:
        yield f"with one {attack.reroll} reroll"
    if odds.shot_down:
        yield f"then {odds.shot_down:.0%} to be shot down"
    if attack.weapon.type == "direct" and any(attack.battle.effects(each, "diverts") for each in attack.mark.ships):
        yield "and a hit may be redirected"
    if attack.miss_chance:
        yield f"then {attack.miss_chance:.0%} to miss in concealment"
    if odds.foiled:
        yield f"then {odds.foiled:.0%} to strike a duplicate"
    if attack.lost:
        yield f"{attack.lost:.0%} to lose the action"
