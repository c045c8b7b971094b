"""The round: its phase, the helm order, what the selected ship's crew can do, and what is coming."""

from collections.abc import Mapping
from typing import Any

from hazwidgets.encounter import Encounter
from hazwidgets.rules.aboard.action import Action, Option
from hazwidgets.rules.actions import gunner, menu, minor, own, taking
from hazwidgets.rules.actions.menu import Offer
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.play.upcoming import coming_up
from hazwidgets.rules.systems.craft import can_fight
from hazwidgets.rules.world.ships.ship import Ship
from hazwidgets.widgets.desk.ahead import DrawnAhead
from hazwidgets.widgets.kit.forms import Control
from hazwidgets.widgets.kit.sheet import Gesture
from hazwidgets.widgets.panels.cues import CuePart
from hazwidgets.widgets.panels.fleet_part import FleetPart
from hazwidgets.widgets.panels.own_actions import OwnActions
from hazwidgets.widgets.panels.roles_part import RolesPart

_ROW_ORDER = {"pilot": 0, "chief mate": 2, "magic officer": 2, "captain": 3}


class TurnSheet(DrawnAhead):
    """The phase tracker, helm order, crew actions with their DCs, the table's dice and what is coming."""

    template, css_class = "turn.html", "hw-panel hw-turn"
    parts = (CuePart, OwnActions, FleetPart, RolesPart)

    def __init__(self, fight: Encounter, **kwargs: Any) -> None:
        self._opened: tuple[object, str] = None, ""
        self._options: dict[str, Any] = {}
        super().__init__(fight, **kwargs)

    def asks(self) -> bool:
        return not self.in_app

    def _moment(self) -> object:
        return self.desk.own_point, self.desk.ship_id

    def context(self) -> dict[str, Any]:
        ship, battle, aided = self.desk.ship, self.journal.battle, self.desk.aided
        totals = {result.ship: result.total for result in self.state.helm_order}
        context: dict[str, Any] = {
            "ship": ship,
            "totals": totals,
            "coming": coming_up(battle),
            "roles": {},
            "opened": None,
        }
        context |= super().context()
        context["fighting"] = {each.side for each in self.state.ships if can_fight(self.state, each)}
        if ship is None:
            return context
        actions = [each for each in menu.this_phase(battle, ship) if _applies(ship, each)]
        roles: dict[str, list[Offer]] = {}
        for action in sorted(actions, key=lambda each: _ROW_ORDER.get(_row(each), 1)):
            roles.setdefault(_row(action), []).append(menu.offer(battle, ship, action, computer=aided))
        if opened := next((each for each in actions if self._opened == (self._moment(), each.name)), None):
            context |= self._options_form(ship, opened)
        extra = *menu.added(battle, ship), *own.open_to(self.state, ship)
        added = [action.name for action in extra if not action.last_resort]
        shot = menu.offer(battle, ship, gunner.SHOOT) if "gunner" in roles else None
        return context | {"roles": roles, "shared": roles.pop("anyone", []), "added": added, "shot": shot}

    def _options_form(self, ship: Ship, action: Action) -> dict[str, Any]:
        options = dict(self._options)
        by = options.pop("by", None)
        offer = menu.offer(self.journal.battle, ship, action, by, self.desk.aided, options)
        controls, chosen = [], {}
        for option in _options(self.journal.battle, ship, action):
            choices = offer.options[option.name]
            chosen[option.name] = value = str(options.get(option.name, choices[0] if choices else ""))
            if not option.only_if or chosen.get(option.only_if[0]) in option.only_if[1]:
                controls.append(
                    Control(option.name, option.label, "select" if choices else "number", value, choices or ())
                )
        if len(crew := _candidates(ship, action)) > 1:
            controls.append(Control("by", "Who", "select", by or offer.by or crew[0], tuple(crew)))
        return {"opened": offer, "opened_in": _row(action), "controls": controls}

    def do_action(self, gesture: Gesture) -> None:
        """Take an action at once, or open its form if there is anything to choose."""
        ship, battle = self.selected, self.journal.battle
        action = menu.find(battle, ship, gesture.arg)
        choices = [
            len(option.choices(battle, ship)) if option.choices else 2 for option in _options(battle, ship, action)
        ]
        # A volley is fired on the map by the best gunner free, so a form left open would be passed by.
        asks_who = len(_candidates(ship, action)) > 1 and action.cost == "action" and action.name not in gunner.BY_NAME
        if max(choices, default=0) > 1 or asks_who:
            opening = self._moment(), action.name
            self._opened, self._options = (None, "") if opening == self._opened else opening, {}
        else:
            self._take(action.name, {})

    def do_options(self, gesture: Gesture) -> None:
        self._options = dict(gesture.form)

    def do_take(self, gesture: Gesture) -> None:
        self._options = dict(gesture.form)
        self._take(self._opened[1], gesture.form)

    def _take(self, name: str, form: Mapping[str, Any]) -> None:
        self.take_action(name, **form)
        self._opened = None, ""

    def do_autoplay(self, gesture: Gesture) -> None:
        self.fight.autoplay(self.selected.name)

    def do_computer(self, gesture: Gesture) -> None:
        self.desk.use_computer = gesture.form["computer"]


def _row(action: Action) -> str:
    """The role that an action is listed under. What anyone may do is folded away in one row."""
    is_shared = action in minor.ACTIONS or (action.anyone and action.role == "passenger")
    return "anyone" if is_shared or action.last_resort else action.role


def _options(battle: Battle, ship: Ship, action: Action) -> list[Option]:
    return [each for each in action.options if not each.when or each.when(battle, ship)]


def _candidates(ship: Ship, action: Action) -> list[str]:
    if action.cost == "free":
        return []
    open_to_all = action.anyone or action.cost == "minor"
    able = [each for each in ship.crew if ship.can_act(each) and (not action.open or taking.is_trained(each))]
    return [member.name for member in able if open_to_all or member.role == action.role]


def _applies(ship: Ship, action: Action) -> bool:
    """Whether anyone aboard could ever take it. The rest would only be clutter."""
    crew = [ship.member(name) for name in _candidates(ship, action)]
    return action.cost == "free" or any(ship.ranks(member) >= action.level for member in crew)
