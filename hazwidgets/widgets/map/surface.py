"""The GM's map."""

from collections.abc import Callable, Iterator
from typing import Any

from ipywidgets import Widget

from hazwidgets.encounter import Encounter
from hazwidgets.errors import RuleError
from hazwidgets.picture import drawing, geometry, planning
from hazwidgets.picture.chart import Chart, chart, token_of
from hazwidgets.picture.drawing import SIDE_COLORS, Spread
from hazwidgets.picture.viewport import Viewport
from hazwidgets.rules.base import hexes
from hazwidgets.rules.base.hexes import Hex
from hazwidgets.rules.combat import aiming
from hazwidgets.rules.combat.risks import Preview
from hazwidgets.rules.world.state import State
from hazwidgets.widgets.desk.desk import Tool
from hazwidgets.widgets.desk.panel import Panel
from hazwidgets.widgets.kit.sheet import Gesture, script
from hazwidgets.widgets.map import guides
from hazwidgets.widgets.map.group import GroupPart
from hazwidgets.widgets.map.layers import Layers
from hazwidgets.widgets.map.overview import Overview
from hazwidgets.widgets.map.pointer import Onlooker, Pointer
from hazwidgets.widgets.map.projector import Projector
from hazwidgets.widgets.map.scene import Scene, dangers_of, sketch

_ARC_LENGTH = 10
_SECONDS_BEFORE_FORESEEING = 0.06  # for the page to take in the scene
_SECONDS_BEFORE_REHEARSING = 0.3  # each rehearsal would hold up a click that came during it
_POINTING = ("click", "right_click", "stroke", "carry", "box")
_LOOKING = ("click", "dismiss")
_TOOLS: dict[str, Tool] = {"select": "select", "erase": "erase", "marker": "marker"}


def _hex(sent: list[int]) -> Hex:
    return sent[0], sent[1]


class Surface(Panel):
    """What lies over the canvases: the toolbar, the target card, and what the page needs to follow the pointer."""

    template, css_class = "map.html", "hw-surface"
    _esm = script("painter", "stage", "hexes", "camera", "sketch", "pointer", "effects", "names", "motion")
    parts = (GroupPart,)

    def __init__(
        self,
        fight: Encounter,
        clicked: Callable[[Hex], None],
        *,
        toolbar: bool = True,
        read_only: bool = False,
        **kwargs: Any,
    ) -> None:
        self.layers, self._clicked, self._toolbar, self._read_only = Layers(), clicked, toolbar, read_only
        self._projector = Projector(self.layers, self.send)
        self._click: Hex | None = None
        self._pointer: Pointer | None = None
        self._overview = Overview()
        self._staged: object = None
        self._edition = 0
        self._ghosts: dict[str, list[Spread]] = {}
        self._charted: tuple[State | None, Chart] = None, Chart(0, 0)
        super().__init__(fight, **kwargs)

    @property
    def stack(self) -> list[Widget]:
        """It, over its canvases."""
        return [*self.layers.canvases, self._overview, self]

    @property
    def pointer(self) -> Pointer:
        """The pointer's state."""
        kind = Onlooker if self._read_only else Pointer
        self._pointer = self._pointer or kind(self.fight, self.desk, self.require_same)
        return self._pointer

    @property
    def view(self) -> geometry.Box:
        """The part of the drawing that shows."""
        return self.layers.view(self.state.columns, self.state.rows, self.desk.viewport)

    def asks(self) -> bool:
        actor = self.desk.actor
        unclaimed = actor is None or (isinstance(actor, Surface) and actor._read_only)
        return not self.in_app and not self._read_only and (actor is self or unclaimed)

    def render(self, template: str, **variables: Any) -> str:
        return super().render(template, toolbar=self._toolbar, read_only=self._read_only, **variables)

    def subjects(self) -> dict[str, str]:
        return {**super().subjects(), "tool": self.pointer.drawing}

    # State to picture

    def context(self) -> dict[str, Any]:
        desk, pointer, ship, battle = self.desk, self.pointer, self.desk.ship, self.journal.battle
        state = desk.replay.state if desk.replay else self.state
        if self._charted[0] is not state:
            self._charted = state, chart(state, "gm", () if desk.replay else self.journal.newest_first())
        self._stage()
        frame = {"view": self.view, "bounds": geometry.map_bounds(state.columns, state.rows), "edition": self._edition}
        if desk.replay:
            self.layers.paint(self._charted[1], desk.viewport)
            return {**frame, "ship": None, "plan": None, "target": None, "preview": None, "at_stake": [], "grips": {}}
        plan, target = pointer.plan, self._target()
        preview = plan.preview(plan.plot) if plan and plan.plot.route else None
        under, over = self._under(preview), self._over(target)
        with self._projector.showing(self._charted[1], desk.viewport, desk.happening):
            self.layers.paint(self._charted[1], desk.viewport, under, over)
        return {
            **super().context(),
            **frame,
            "ship": ship,
            "pointer": pointer,
            "grips": {name: grip.hexes for name, grip in pointer.grips().items()},
            "at_stake": pointer.at_stake,
            "plan": plan,
            "preview": preview,
            "waits": ship is not None and planning.waits_to_begin(battle, ship),
            "target": target and ship and aiming.find_mark(battle, ship, target),
            "distance": target and ship and hexes.distance(ship.at, target),
            "shots": planning.shots(battle, ship, target, desk.aided) if ship and target else [],
            "dangers": dangers_of(preview) if preview else {},
        }

    def _stage(self) -> None:
        """Have a new scene sent ahead, if anything that it shows has changed."""
        desk = self.desk
        moment = self.journal.battle, desk.replay and desk.replay.at, desk.subjects()
        if (staged := (*moment, desk.tool, desk.brush, desk.route, desk.mines)) != self._staged:
            self._staged, self._edition = staged, self._edition + 1
            self._idle.start(self._send_ahead())

    def _send_ahead(self) -> Iterator[float]:
        pointer = Onlooker(self.fight, self.desk, self.require_same) if self.desk.replay else self.pointer
        scene = Scene(pointer, self._charted[1], self._edition)
        self.send(scene.message(self._ghosts))
        self._overview.follow(self.layers, self.desk.viewport)
        if self.state.round and not isinstance(pointer, Onlooker):
            yield _SECONDS_BEFORE_FORESEEING
            yield from pointer.foresee()
        yield _SECONDS_BEFORE_REHEARSING
        for message in scene.rehearsals():
            if message:
                self.send(message)
            yield 0

    def _target(self) -> Hex | None:
        """The target's hex, while there is still something there to shoot at."""
        at, ship = self.desk.target, self.desk.ship
        if at is None or ship is None or ship.position is None or self.state.phase != "gunnery" or self._read_only:
            return None
        shootable = self.state.ship_at(at, ship) or any(each.defence(at) for each in self.journal.battle.hazards_at(at))
        return at if shootable else None

    def _under(self, preview: Preview | None) -> list[Spread]:
        desk, plan, ship = self.desk, self.pointer.plan, self.desk.ship
        spreads = guides.heat(desk.heat) + ([guides.outlined(desk.hazard.hexes)] if desk.hazard else [])
        if desk.hex and not self.in_app:
            spreads.append(guides.outlined([desk.hex], opacity=0.8))
        for each, berth in desk.berths:
            alone = guides.outlined([berth], SIDE_COLORS[each.side], 0.9)
            spreads.append(guides.chosen(berth) if desk.group else alone)
        fights = self.state.phase in ("helm", "gunnery") and not desk.group
        if ship and ship.position and fights and ship.status != "destroyed":
            spreads.append(guides.arcs(ship, _ARC_LENGTH, shaded=plan is None))
        if plan:
            spreads.append(guides.tinted(filter(self.state.contains, plan.reach), SIDE_COLORS[plan.ship.side], 0.13))
        if plan and preview and (token := token_of(plan.ship)):
            dangers = [danger.at for danger in preview.dangers if danger.at]
            spreads += guides.route(token, plan.plot.entered, preview.facing, dangers, firm=True)
        return spreads

    def _over(self, target: Hex | None) -> list[Spread]:
        desk, pointer, ship, plan = self.desk, self.pointer, self.desk.ship, self.pointer.plan
        spreads = guides.crosshair(ship.at, target) if ship and target else []
        if plan and plan.plot.route:
            spreads.append(guides.mines(pointer.mines(plan, plan.plot)))
        elif pointer.drawing == "pair" and desk.brush and pointer.first_end:
            spreads += sketch(desk.brush, [pointer.first_end], self._charted[1])
        elif pointer.tool == "pick" and desk.picking:
            spreads.append(drawing.area_spread(desk.picking.hexes, guides.WARNING))
        elif pointer.tool == "erase":
            spreads.append(guides.erased(at for hazard in pointer.at_stake for at in hazard.hexes))
        return spreads

    # Gesture to command

    def handle(self, name: str, gesture: Gesture) -> None:
        if name == "resize":
            self.layers.resize(gesture.form)
            self.layers.text = min(11.5, max(8.5, self.layers.size[0] / 45))
            self._staged, self._ghosts = None, {}  # it may be a new page, which has no scene
            self.redraw()
        elif name == "look":
            x, y = gesture.form["middle"]
            self.desk.viewport = Viewport(max(1, round(gesture.form["zoom"], 9)), (x, y))
            with self.calling_back():
                self.desk.changed()
            self._overview.follow(self.layers, self.desk.viewport)
        elif not (self.desk.replay and name in _POINTING) and (not self._read_only or name in _LOOKING):
            super().handle(name, gesture)
            at, self._click = self._click, None
            if at:
                with self.calling_back():
                    self._clicked(at)

    def do_click(self, gesture: Gesture) -> None:
        self.require_same("phase")
        if self.state.contains(at := _hex(gesture.form["at"])):
            self._click = self.desk.hex = at
        self.pointer.click(at, gesture.form.get("adds", False))

    def do_stroke(self, gesture: Gesture) -> None:
        self.require_same("phase")
        self.require_same("tool")
        self.pointer.stroke([_hex(each) for each in gesture.form["path"]])

    def do_carry(self, gesture: Gesture) -> None:
        self.require_same("phase")
        self.pointer.carry(gesture.form["grip"], _hex(gesture.form["from"]), _hex(gesture.form["to"]))

    def do_right_click(self, gesture: Gesture) -> None:
        if self.desk.tool == "select" and not self.desk.route and not self.desk.group:
            self.pointer.face(_hex(gesture.form["at"]))
        else:
            self.do_escape(gesture)

    def do_step_replay(self, gesture: Gesture) -> None:
        if self.desk.replay:
            self.desk.replay.step(int(gesture.arg))

    def do_tool(self, gesture: Gesture) -> None:
        self.desk.tool = _TOOLS[gesture.arg]
        self.pointer.let_go()

    def do_settle_erasing(self, gesture: Gesture) -> None:
        self.pointer.settle_erasing(remove=bool(gesture.arg))

    def do_random_end(self, gesture: Gesture) -> None:
        if self.desk.brush and self.pointer.first_end:
            self.fight.add_hazard(self.desk.brush, self.pointer.first_end)
            self.pointer.first_end = None

    def do_name_marker(self, gesture: Gesture) -> None:
        self.pointer.marker_name = gesture.form["marker"].strip() or "Marker"

    def do_escape(self, gesture: Gesture) -> None:
        self.desk.select_ship(self.desk.ship_id)
        self.desk.hazard_id = None
        self.pointer.let_go()

    def do_turn(self, gesture: Gesture) -> None:
        """Add a turn to the route being plotted; otherwise turn the token itself."""
        ship, plan = self.selected, self.pointer.plan
        if plan is None:
            self.fight.edit_ship(ship.name, facing=hexes.turned(ship.facing, -1 if gesture.arg == "L" else 1))
        elif plan.plot.route.endswith("R" if gesture.arg == "L" else "L"):
            self.desk.route = plan.plot.route[:-1]
        elif isinstance(ahead := plan.after(gesture.arg), str):
            raise RuleError(f"{ship.name} {ahead}.")
        else:
            self.desk.route = ahead.route

    def do_fly(self, gesture: Gesture) -> None:
        self.require_same("ship")
        self.pointer.fly()

    def do_begin_turn(self, gesture: Gesture) -> None:
        self.fight.begin_turn(self.selected.name)

    def do_fire(self, gesture: Gesture) -> None:
        ship = self.selected
        if target := self._target():
            self.fight.fire(ship.name, int(gesture.arg), target, computer=self.desk.aided)
            self.desk.use_computer = False
