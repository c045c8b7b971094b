"""The one timetable: the phases of a round, and what happens by itself between them."""

from hazwidgets.rules.aboard.conditions.expiry import concerned, expire, has_lapsed
from hazwidgets.rules.combat import helm, missiles
from hazwidgets.rules.harm import damage, explosions, movement
from hazwidgets.rules.mechanics.condition import MOMENTS, Moment
from hazwidgets.rules.play import cues
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.systems import craft
from hazwidgets.rules.world.lean import touch
from hazwidgets.rules.world.planets import shore

_AFTER_MOVES: tuple[Moment, ...] = ("helm_last", "terrain_move", "helm_end")
_HOOKS = {moment: f"at_{moment}" for moment in MOMENTS}
_PHASE_ENDS = frozenset(("engineering_end", "helm_end", "round_end", "round_close"))


def next_phase(battle: Battle) -> None:
    """End the present phase and begin the next."""
    phase = battle.state.phase
    if phase == "engineering":
        _pass(battle, "engineering_end")
        _begin_helm(battle)
    elif phase == "helm":
        _end_helm(battle)
        _begin_gunnery(battle)
    else:
        if phase == "gunnery":
            _end_round(battle)
            cues.fire_due(battle)  # so that a beat belongs to the round that brought it about
        _begin_round(battle)
    battle.moment = None


def catch_up(battle: Battle) -> None:
    """What follows every command: beats fire, conditions and missiles lapse, rocks clear, ship and shore agree."""
    state = battle.state
    for ship in state.ships:
        if ship.berth:
            craft.share_fate(battle, ship)
    if state.beats:
        cues.fire_due(battle)
    for ship in state.ships:
        if "lapsed" in ship.effect_hooks and has_lapsed(battle, ship):
            expire(battle, ship)
    if state.missiles:
        missiles.drop_aimless(battle)
    if "encloses" in battle.hazard_hooks:
        movement.clear_rocks(battle)
    if "at_fight_end" in battle.hazard_hooks and (waiting := battle.hazards_with("at_fight_end")) and _is_over(battle):
        for hazard in battle.reacting(waiting):
            hazard.at_fight_end(battle)
    if state.landing.people:
        shore.agree(state)


def _is_over(battle: Battle) -> bool:
    """Whether a beat has decided the fight, or the party or the enemy is out."""
    state = battle.state
    return state.phase != "prep" and (state.result is not None or state.is_out("party") or state.is_out("enemy"))


def let_hazards_end_round(battle: Battle) -> None:
    """What the hazards alone do once every ship has moved. Previews look this far ahead."""
    for moment in (*_AFTER_MOVES, "gunnery_start", "gunnery_end", "round_end"):
        battle.state.phase, battle.moment = "helm" if moment in _AFTER_MOVES else "gunnery", moment
        _let_hazards_act(battle, _HOOKS[moment])


def _let_hazards_act(battle: Battle, hook: str) -> None:
    for hazard in battle.reacting(battle.hazards_with(hook)):
        battle.begin_action()
        getattr(hazard, hook)(battle)


def _pass(battle: Battle, *moments: Moment) -> None:
    """At each moment let hazards and then conditions act, and end the conditions that last until it."""
    state = battle.state
    for moment in moments:
        battle.moment, hook = moment, _HOOKS[moment]
        if hook in battle.hazard_hooks:
            _let_hazards_act(battle, hook)
        if state.beats:
            for trigger in battle.triggers_with(hook):
                getattr(trigger, hook)(battle)
        for ship in concerned(battle, moment, hook):
            battle.begin_action()
            if hook in ship.effect_hooks and ship.in_play and not ship.has_trait("frozen"):
                for condition in ship.reacting_to(hook):
                    if id(condition) in map(id, ship.effects):
                        getattr(condition, hook)(battle, ship)
            expire(battle, ship)
        if moment in _PHASE_ENDS:
            explosions.go_off(battle)
        if battle.keeps_log:
            battle.begin_action()


def _begin_round(battle: Battle) -> None:
    state = battle.state
    state.round, state.phase, state.helm_order = state.round + 1, "engineering", []
    battle.tell("phase", f"Round {state.round}: engineering")
    for ship in state.ships:
        ship.turn.start_next()
        if ship.arrives and ship.arrives <= state.round and ship.entry:
            movement.arrive(battle, ship, ship.entry)
        if ship.began_in is None:
            ship.began_in = ship.position
    if state.beats:
        cues.follow_up(battle)
    _pass(battle, "round_start")


def _begin_helm(battle: Battle) -> None:
    battle.state.phase = "helm"
    battle.tell("phase", f"Round {battle.state.round}: helm")
    battle.moment = "helm_start"
    helm.roll_order(battle)
    _pass(battle, "helm_start")


def _end_helm(battle: Battle) -> None:
    battle.moment = "helm_end"
    for ship in battle.state.in_helm_order():
        if not ship.turn.moved and not helm.cannot_move(battle, ship):
            battle.begin_action()
            helm.fly(battle, ship, "")
    _pass(battle, *_AFTER_MOVES)


def _begin_gunnery(battle: Battle) -> None:
    battle.state.phase = "gunnery"
    battle.tell("phase", f"Round {battle.state.round}: gunnery")
    _pass(battle, "gunnery_start")
    battle.moment = None
    missiles.fly_on(battle)


def _end_round(battle: Battle) -> None:
    _pass(battle, "gunnery_end")
    battle.moment = "round_end"
    for ship in battle.state.ships:
        turn = ship.turn
        if turn.fresh_criticals or turn.fresh_casualties:
            turn.fresh_criticals, turn.fresh_casualties = {}, []
            touch(ship, "turn")
        for condition in ship.conditions:
            if condition.dormant:
                condition.dormant = False
                touch(ship, "conditions")
        damage.settle(battle, ship)
    _pass(battle, "round_end", "round_close")
