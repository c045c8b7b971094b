"""Running the fight."""

from hazwidgets.autopilot import fleet
from hazwidgets.encounter.history import History
from hazwidgets.errors import RuleError
from hazwidgets.journal import Outcome
from hazwidgets.rules.actions import menu
from hazwidgets.rules.actions.menu import Offer
from hazwidgets.rules.base.dice import Dice
from hazwidgets.rules.base.hexes import Hex
from hazwidgets.rules.base.signatures import takes_by_case
from hazwidgets.rules.combat import helm
from hazwidgets.rules.combat.flight import Flight, read_route
from hazwidgets.rules.combat.risks import Preview
from hazwidgets.rules.mechanics.table import Rolls
from hazwidgets.rules.play.preview import preview

_OPTIONS = {
    action.name: {option.name: "" if option.choices else "int" for option in action.options}
    for action in menu.CORE
    if action.options
}


class Playing(History):
    """An illegal command raises a RuleError and changes nothing."""

    def next_phase(self) -> Outcome:
        """End this phase, with everything that then happens by itself."""
        return self._journal.run("next_phase")

    @property
    def helm_order(self) -> list[str]:
        """This round's ships, first to move first. It is shown, not enforced."""
        names = {ship.id: ship.name for ship in self._journal.state.ships}
        return [names[result.ship] for result in self._journal.state.helm_order if result.ship in names]

    def actions(self, ship: str) -> list[Offer]:
        """What a ship's crew can do in this phase, with DCs and odds, or the reason that it cannot."""
        battle, found = self._journal.battle, self._journal.state.ship(ship)
        return [menu.offer(battle, found, action) for action in menu.this_phase(battle, found)]

    @takes_by_case(_OPTIONS)
    def act(
        self,
        ship: str,
        action: str,
        *,
        by: str | None = None,
        computer: bool = False,
        rolls: Rolls | None = None,
        **options: object,
    ) -> Outcome:
        """Take a crew action, such as `act("Long Odds", "divert", to="engines")`.

        A stunt is rolled here and then flown with `move`; a gunner's volley is opened here and fired with `fire`.
        `actions(ship)` gives each option's choices, and the options of whatever a hazard or condition offers.
        """
        return self._journal.run_with(rolls, "act", ship=ship, action=action, by=by, computer=computer, options=options)

    def change_role(self, ship: str, crew: str, role: str, *, overrule: bool = False) -> Outcome:
        """Give one of a crew another role as a round starts, or with `overrule` whatever the rules say.

        A new captain or pilot changes places with the old one.
        """
        return self._journal.run("change_role", ship=ship, crew=crew, role=role, overrule=overrule)

    def begin_turn(self, ship: str) -> Outcome:
        """Resolve what comes before a ship's move, such as leaving a wormhole, so as to plot from the result."""
        return self._journal.run("begin_turn", ship=ship)

    def preview(self, ship: str, route: str) -> Preview:
        """What a route risks, from now to the end of the round. It changes nothing, and leaves the dice alone."""
        battle, found = self._journal.battle, self._journal.state.ship(ship)
        if battle.state.phase == "helm" and (reason := helm.cannot_move(battle, found)):
            raise RuleError(reason)
        flight = Flight(battle, found, helm.course_ahead(battle, found))
        return preview(flight, flight.plot(read_route(route)))

    def move(
        self, ship: str, route: str, *, replan: bool = False, mines: list[Hex] | None = None, rolls: Rolls | None = None
    ) -> Outcome:
        """Fly a route: F is a hex ahead, L and R turn; B backs off, and P or S slides.

        A ship knocked off course flies the rest from its new facing, or with `replan` waits for another `move`.
        After Lay mines, `mines` are the hexes of the route to leave them in.
        """
        return self._journal.run_with(rolls, "move", ship=ship, route=route, replan=replan, mines=mines)

    def fire(
        self,
        ship: str,
        weapon: str | int,
        target: str | Hex,
        *,
        by: str | None = None,
        computer: bool = False,
        quadrant: str | None = None,
        rolls: Rolls | None = None,
    ) -> Outcome:
        """Fire a weapon at a ship, a hazard or a hazard's hex. `quadrant` picks the one struck on a border."""
        return self._journal.run_with(
            rolls, "fire", ship=ship, weapon=weapon, target=target, by=by, computer=computer, quadrant=quadrant
        )

    def launch(self, carrier: str, craft: str, at: Hex | None = None) -> Outcome:
        """Send a carried craft into a free hex beside its carrier: in prep, or in helm before the carrier moves."""
        return self._journal.run("launch", carrier=carrier, craft=craft, at=at)

    def dock(self, craft: str, carrier: str) -> Outcome:
        """Try to take a craft aboard a ship beside it, which ends its move. In prep it needs no check."""
        return self._journal.run("dock", craft=craft, carrier=carrier)

    def autoplay(self, ship: str, tactics: str | None = None) -> Outcome:
        """Have the forecast's autopilot take what remains of a ship's actions in this phase, as one step.

        Unless given `tactics` it follows its orders. With none, a ship of the party pursues the objective or else
        follows `party_tactic`, and any other engages.
        """
        return self._journal.run(fleet.autoplay.__name__, ship=ship, tactic=tactics)

    def play_ships(self) -> Outcome:
        """Auto-play every ship but the party's and those held back, as one step.

        In helm it goes by the helm order, and stops where one of those is to move.
        """
        return self._journal.run(fleet.play_ships.__name__)

    def hold_back(self, ship: str, held: bool = True) -> Outcome:
        """Leave a ship out of `play_ships` from now on, or put it back."""
        return self._journal.run(fleet.hold_back.__name__, ship=ship, held=held)

    def overrule(self, ship: str) -> Outcome:
        """Straight after `play_ships`, take back one ship's part so as to play it by hand.

        The others do what they did, with the same dice, wherever the rules still allow it.
        """
        return self._journal.overrule(ship)

    def check(
        self,
        ship: str,
        skill: str,
        dc: int,
        *,
        by: str | None = None,
        bonus: int = 0,
        why: str = "",
        rolls: Rolls | None = None,
    ) -> Outcome:
        """A free check against any DC, for whatever is not automated."""
        return self._journal.run_with(rolls, "check", ship=ship, skill=skill, dc=dc, by=by, bonus=bonus, why=why)

    def damage(self, ship: str, amount: int | str | Dice, quadrant: str = "spread", *, ripper: bool = False) -> Outcome:
        """Put damage through the whole pipeline: on a quadrant, a "random" one, "spread" evenly, or to the "hull"."""
        return self._journal.run("damage", ship=ship, amount=amount, quadrant=quadrant, ripper=ripper)

    def repair(self, ship: str, amount: int | str | Dice, part: str = "hull") -> Outcome:
        """Restore the "hull" and then any ablative armour, the "shields" weakest first, or one quadrant's shield."""
        return self._journal.run("repair", ship=ship, amount=amount, part=part)

    def roll_crisis(self, ship: str, roll: int | str | None = None) -> Outcome:
        """Give a ship a crisis, rolled or typed in."""
        return self._journal.run("roll_crisis", ship=ship, roll=roll)
