"""One ship's actions for a phase, on an errand."""

from collections.abc import Iterable, Iterator
from math import inf

from hazwidgets.autopilot import errands, firing, officers, ordnance, sharp, stations
from hazwidgets.autopilot.battery import Battery
from hazwidgets.autopilot.controls import Controls, Given
from hazwidgets.autopilot.errands import Errand
from hazwidgets.autopilot.navigator import Navigator
from hazwidgets.autopilot.range_cards import RangeCards
from hazwidgets.autopilot.shots import Choice
from hazwidgets.autopilot.stations import Wish
from hazwidgets.autopilot.survey import Memory, Survey
from hazwidgets.rules.aboard.checks import Attempt
from hazwidgets.rules.actions import menu, taking
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.tiers import tier_dc
from hazwidgets.rules.combat import helm
from hazwidgets.rules.combat.flight import Flight
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.ships.record import FOES
from hazwidgets.rules.world.ships.roles import ORDINARY_ROLES, Role
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.rules.world.ships.turn import Course, Leg
from hazwidgets.rules.world.state import Tactic

_RUNNING = ("cross", "flee")
_OUT_OF_REACH = 1e6
_WORTH_EVADING = 12
"""The highest d20 needed at which evading still gains more than it loses."""


class Autopilot:
    """Plays the ships of one battle through its controls. A command that the rules refuse is dropped."""

    def __init__(self, controls: Controls, navigator: Navigator | None = None) -> None:
        self.battle, self._controls, self._navigator = controls.battle, controls, navigator
        self._cards = navigator.cards if navigator else RangeCards(self.battle.state, lambda ship: ship)
        self._surveyed: tuple[int, Survey] = -1, ()
        self._seen: Memory = {}
        self._errand = Errand("engage")
        self._is_new = False
        """New players fly, shoot, mend, encourage and meet emergencies, and overlook the rest."""

    @property
    def navigator(self) -> Navigator:
        """The one that fits the map as beats have left it. Making one is dear, so its own waits for the helm."""
        state = self.battle.state
        self._navigator = first = self._navigator or Navigator(state.model_copy(deep=True))
        return first.under(state) if state.beats else first

    def launch(self, ship: Ship, errand: Errand) -> None:
        """As helm starts, send out the armed craft that no beat keeps back, unless it is running or has no enemy."""
        state, self._errand = self.battle.state, errand
        if state.phase == "helm" and ship.position and errand.tactic not in _RUNNING:
            for each in state.aboard(ship):
                if each.is_armed and self._enemies(ship) and not state.awaits_cue(each):
                    self._controls.give("launch", carrier=ship.name, craft=each.name)

    def play(self, ship: Ship, errand: Errand) -> None:
        """Take what remains of a ship's actions in this phase."""
        phase, self._errand, self._is_new = self.battle.state.phase, errand, errand.skill == "new"
        if ship.status != "active" or not (ship.position or ship.in_play):
            return
        if phase == "engineering":
            self._engineering(ship, errand.tactic)
            return
        if ship.has_rare_roles:
            self._press_rare_roles(ship)
        if phase == "helm":
            self._helm(ship, errand.tactic)
        elif ship.position and phase == "gunnery":
            if ship.features and any(each.type == "ecm" for each in ship.weapons):
                self._gunnery(ship, "science officer")
            self._gunnery(ship, "gunner")
            if "prompts" in ship.effect_hooks or (ship.features and ship.conditions):
                self._press(ship, "gunner")

    def _press_rare_roles(self, ship: Ship) -> None:
        """A rare role first does what hazards and crises ask of it."""
        for member in ship.crew:
            if member.role not in ORDINARY_ROLES:
                self._first_of(ship, [(name, {}) for _, name in stations.pressing(self.battle, ship, member.role)])

    def _engineering(self, ship: Ship, tactic: Tactic) -> None:
        battle, enemies, has_rare = self.battle, self._enemies(ship), ship.has_rare_roles
        if enemies and not self._is_new:
            for member in officers.idle(ship):
                self._first_of(ship, officers.open_actions(ship), member.name)
        if has_rare:
            self._press_rare_roles(ship)
            if ship.position and ship.in_role("magic officer"):
                self._man("magic officer", ship, officers.magic(battle, ship, enemies, tactic))
            if ship.position and ship.in_role("chief mate"):
                self._man("chief mate", ship, officers.mate_in_engineering(battle, ship, enemies, tactic))
        wishes = stations.engineering(battle, ship, bool(enemies), tactic in _RUNNING)
        self._man("engineer", ship, officers.through_open_panels(battle, ship, wishes) if has_rare else wishes)

    def _first_of(self, ship: Ship, wishes: Iterable[Wish], by: str | None = None) -> None:
        for action, options in wishes:
            if self._controls.act(ship, action, options, by):
                return

    def _man(self, role: Role, ship: Ship, wishes: Iterable[Wish]) -> None:
        """Go down a list of wishes until everyone in a role has acted."""
        acted = ship.turn.actions
        for action, options in wishes:
            if self._controls.act(ship, action, options):
                for each in ship.posts.get(role, ()):
                    if each.name not in acted:
                        break
                else:
                    return

    def _press(self, ship: Ship, role: Role) -> None:
        for _, action in stations.pressing(self.battle, ship, role):
            self._controls.act(ship, action)

    def _enemies(self, ship: Ship) -> list[Ship]:
        """Those in sight that are hostile, and whoever it has been sent after."""
        foes, quarry, found = FOES[ship.side], self._errand.quarry, []
        for other in self.battle.state.ships:
            if (
                other.status == "active"
                and (other.side in foes or (other is quarry and other is not ship))
                and other.position is not None
                and not other.hidden
            ):
                found.append(other)
        return found

    def _target(self, ship: Ship, enemies: list[Ship]) -> Ship | None:
        """Its quarry, or else an enemy that is hurt and near, and that it can harm if there is one."""
        quarry = self._errand.quarry
        if quarry and isinstance(quarry, Ship) and quarry.position:
            return quarry
        if len(enemies) == 1:
            return enemies[0]
        here, best, least = ship.at, None, inf
        for each in enemies:
            effort = 4 * hexes.distance(here, each.at) + 20 * each.hull / each.max_hull
            if effort < least and (effort := effort + _OUT_OF_REACH * (not firing.can_harm(ship, each))) < least:
                best, least = each, effort
        return best

    # Helm

    def _helm(self, ship: Ship, tactic: Tactic) -> None:
        battle = self.battle
        if not ship.turn.begun and battle.has_reactions(ship, "before_move"):
            self._controls.give("begin_turn", ship=ship.name)
        self._press(ship, "pilot")
        if ship.position and not helm.cannot_move(battle, ship):
            if "chief mate" in ship.posts and ship.in_role("chief mate"):
                self._man("chief mate", ship, officers.mate_at_helm(battle, ship, tactic))
            self._steer(ship, tactic)
        if "prompts" in ship.effect_hooks:
            self._press(ship, "pilot")
        if ship.features and ship.position and ordnance.needs_flak(battle, ship):
            self._controls.act(ship, "Fire flak")
        if ship.position and ship.status == "active":
            self._man("science officer", ship, self._science(ship))

    def _science(self, ship: Ship) -> Iterator[Wish]:
        """After the move: whatever a hazard calls for, then the shields."""
        for _, name in stations.pressing(self.battle, ship, "science officer"):
            yield name, {}
        target = self._errand.skill == "sharp" and ship.position and self._target(ship, self._enemies(ship))
        if target:
            yield from sharp.shields_towards(ship, target)
        if stations.needs_balance(ship):
            yield "Balance", {}
        if target and ship.position and target.position:
            yield from sharp.science(self.battle, ship, target)

    def _steer(self, ship: Ship, tactic: Tactic) -> None:
        enemies, route, navigator = self._enemies(ship), "", self.navigator
        stays = tactic == "hold" and not navigator.pulls
        evasion = self._evasion(ship) if enemies else None
        if evasion and stays:
            self._controls.take(evasion)
        flight = Flight(self.battle, ship, helm.course_ahead(self.battle, ship, None if stays else evasion))
        target = self._target(ship, enemies)
        if not (stays or flight.course.forced or flight.course is helm.STILL or ship.turn.leg):
            route, worth = navigator.best(flight, self._survey(), self._errand, target)
            spin = (
                worth < 0
                and not ship.turn.course
                and navigator.would_spin(flight, self._survey(), self._errand, target, worth)
            )
            closes = tactic == "engage" and not self._errand.shuns
            charge = ship.features and target and closes and ordnance.ram_for(self.battle, ship, target)
            if charge and target and self._controls.act(ship, "Ramming speed", {"target": target.name}):
                route = charge
            elif spin and self._controls.act(ship, "Turn in place"):
                route = spin
            elif sprint := tactic in _RUNNING and self._sprint(flight, worth):
                route = sprint
            elif evasion:
                self._controls.take(evasion)
        if not ship.position or helm.cannot_move(self.battle, ship):
            return
        if not ship.turn.leg and not (ship.features and route and self._fly_laying(ship, route, tactic)):
            self._fly(ship, route, target)
        while (leg := ship.turn.leg) is not None:  # a collision has knocked it off course
            self._fly(ship, "" if stays else self._replot(ship, 0, target), target)
            if ship.turn.leg == leg:
                break

    def _fly_laying(self, ship: Ship, route: str, tactic: Tactic) -> bool:
        """Make the move with Lay mines, if that is worth a gunner's action."""
        flight = Flight(self.battle, ship, helm.course_ahead(self.battle, ship))
        plan = ordnance.mines_for(flight, route, self._enemies(ship), tactic in _RUNNING)
        if not plan or not self._controls.act(ship, "Lay mines", {"weapon": plan[0]}):
            return False
        self._surveyed = -1, ()
        return self._controls.give("move", ship=ship.name, route=route, replan=True, mines=plan[1])

    def _fly(self, ship: Ship, route: str, target: Ship | None) -> None:
        """Routes are plotted for open space. If one is refused, plot again, and then for less and less speed."""
        drag = 0
        while not self._controls.move(ship, route) and route:
            refused = route
            while route == refused:
                route, drag = self._replot(ship, drag, target), drag + 1

    def _replot(self, ship: Ship, drag: int, target: Ship | None) -> str:
        """The best route for what is left of a move, less `drag`."""
        course, leg = helm.course_ahead(self.battle, ship), ship.turn.leg or Leg()
        flight = Flight(self.battle, ship, course)
        if (left := flight.currents.left(leg.spent, leg.slowed) - drag) <= 0 or course.forced:
            return ""
        flight = Flight(self.battle, ship, Course(pace=course.pace, turn_change=course.turn_change, turns=course.turns))
        target = target if target and target.position else None
        survey = self.navigator.survey(self.battle.state, self._seen) if ship.turn.leg else self._survey()
        return self.navigator.best(flight, survey, self._errand, target, left)[0]

    def _sprint(self, flight: Flight, flying: float) -> str:
        """Go to full power if the pilot can and it pays, and give the route."""
        if self._is_new or taking.refusal(self.battle, flight.ship, menu.find(self.battle, flight.ship, "Full power")):
            return ""
        route = self.navigator.would_sprint(flight, self._survey(), self._errand, flying)
        return route if route and self._controls.act(flight.ship, "Full power") else ""

    def _survey(self) -> Survey:
        state = self.battle.state
        if self._surveyed[0] != state.round:
            self._surveyed = state.round, self.navigator.survey(state, self._seen)
        return self._surveyed[1]

    def _evasion(self, ship: Ship) -> Attempt | None:
        """Evade, ready to be taken, if a pilot can and it is worth trying."""
        if not (self._is_new or ship.turn.course):
            needed = tier_dc(10, ship.check_tier) - _WORTH_EVADING
            for member in ship.posts.get("pilot", ()):
                if member.skills.get("piloting", 0) >= needed:
                    return self._controls.ready(ship, "Evade")
        return None

    # Gunnery

    def _gunnery(self, ship: Ship, role: Role) -> None:
        """Each gunner takes the best shot left, at a ship that this phase's hits have not already finished."""
        gunners, quarry, free = ship.in_role(role), self._errand.quarry, 0
        for member in gunners:
            free += member.name not in ship.turn.actions
        enemies, battery = self._enemies(ship), Battery(self.battle, ship, role, free, self._cards)
        for count in range(len(gunners) or 1):
            if not ship.position or not (best := battery.best(enemies, quarry, free - count)):
                return
            target, choice = best
            if gunners and not count and role == "gunner" and "captain" in ship.posts:
                self._lead(ship, target)
            self._shoot(ship, target, choice)

    def _shoot(self, ship: Ship, target: Ship | Hazard, choice: Choice) -> None:
        for action, mounts in () if self._is_new else choice.volleys:
            if self._controls.act(ship, action):
                for mount in mounts:
                    self._fire(ship, mount, target)
                return
        for shot in choice.shots:
            if self._fire(ship, shot.mount, target):
                return

    def _lead(self, ship: Ship, target: Ship | Hazard) -> None:
        if self._errand.skill == "sharp":
            self._man("captain", ship, sharp.captain(self.battle, ship, target if isinstance(target, Ship) else None))
        else:
            self._controls.act(ship, "Encourage")

    def _fire(self, ship: Ship, mount: int, target: Ship | Hazard) -> bool:
        computer = ship.computer_bonus > 0 and ship.turn.nodes_used < ship.computer_nodes and not self._is_new
        controls = self._controls
        return (computer and controls.fire(ship, mount, target, True)) or controls.fire(ship, mount, target, False)


def take_part(battle: Battle, ship: Ship, tactic: Tactic | None = None) -> Given:
    """Do what remains of a ship's part in this phase. Returns the commands that were given."""
    state, given = battle.state, Given()
    usual = errands.usual_tactic(ship.side, state.party_tactic, "engage")
    errand = errands.plain(state, ship, tactic) if tactic else errands.errand(battle, ship, usual)
    autopilot = Autopilot(Controls(battle, given))
    autopilot.launch(ship, errand)
    autopilot.play(ship, errand)
    return given
