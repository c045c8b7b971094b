import pickle
from copy import deepcopy
from functools import cache
from inspect import getattr_static
from random import Random

import pytest

from hazwidgets.autopilot.controls import Controls
from hazwidgets.autopilot.navigator import Navigator
from hazwidgets.encounter import journal_of
from hazwidgets.forecasting.run import Run, Terms
from hazwidgets.rules.aboard.conditions.tractor import Held
from hazwidgets.rules.mechanics.condition import Condition
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.rules.play.battle import Battle, Unlogged
from hazwidgets.rules.world.copying import copier
from hazwidgets.rules.world.lean import derived, full
from hazwidgets.rules.world.ships.ship import Ship
from tests.random_play import whole_ships
from tests.workloads import FIRST_EXAMPLES, SPEED, workload


def state_of(name):
    return journal_of(workload(name)).state


def test_a_twin_passes_for_its_model():
    state = state_of("hazards")
    twin = copier(state, lean=True)()
    assert type(twin.ships[0]) is not Ship
    assert isinstance(twin.ships[0], Ship)
    assert twin == state == twin
    assert twin.model_dump_json() == state.model_dump_json()
    assert deepcopy(twin) == copier(twin)() == pickle.loads(pickle.dumps(twin)) == state
    assert twin.ships[0].changed(speed=3).speed == 3
    assert repr(twin.hazards) == repr(state.hazards)
    assert type(type(twin.hazards[0])()) is type(state.hazards[0])


def test_a_forecasts_conditions_are_those_of_play_and_each_is_its_own():
    state = state_of("duel")
    first, second = (Unlogged(state)._new(Held, by=2) for _ in range(2))
    first.dormant = True
    assert second == Battle(state)._new(Held, by=2) == Held(by=2)


def test_a_twin_changes_nothing_else_and_what_it_derives_follows_its_fields():
    fresh = copier(state_of("duel"), lean=True)
    member, weapon = fresh().ships[0].crew[0], fresh().ships[0].weapons[0]
    member.wounds, weapon.properties = member.hit_points, ("ripper",)
    assert member.is_down
    assert not member.is_able
    assert weapon.has("ripper")
    assert weapon.model_copy(update={"properties": ("line",)}).has("line")
    assert fresh().ships[0].crew[0].is_able


def test_a_twin_knows_the_hooks_and_traits_of_its_conditions_as_they_come_and_go():
    battle = Battle(copier(state_of("duel"), lean=True)())
    ship, held = battle.state.ships[0], Held(by=2)
    battle.attach(ship, held)
    assert ship.has_trait("immobile")
    assert battle.effects(ship, "offers") == [held]
    battle.detach(ship, held)
    assert not ship.effect_hooks


def test_a_twin_notices_a_homebrew_condition_that_is_put_straight_into_its_list(monkeypatch):
    monkeypatch.setattr(Condition, "registry", dict(Condition.registry))

    class Becalmed(Condition):
        traits = frozenset({"immobile"})

    ship = copier(state_of("duel"), lean=True)().ships[0]
    ship.conditions.append(Becalmed())
    assert ship.has_trait("immobile")


def test_a_twin_notices_what_a_homebrew_hazard_changes_in_place(monkeypatch):
    monkeypatch.setattr(Hazard, "registry", dict(Hazard.registry))

    class Gremlins(Hazard):
        pass

    state = state_of("duel").model_copy(update={"hazards": [Gremlins()]})
    ship = copier(state, lean=True)().ships[0]
    ship.systems["engines"] = "wrecked"
    assert ship.severities == {"engines": 3}


@cache
def derived_of(kind):
    names = [name for name in dir(kind) if isinstance(getattr_static(kind, name), derived)]
    assert names
    return names


def stale(twin):
    """The names of the derived properties that a twin has kept, and its model would now work out otherwise."""
    model = full(twin)
    return [name for name in derived_of(type(model)) if getattr(twin, name) != getattr(model, name)]


@pytest.mark.parametrize("fight", [*dict.fromkeys([*SPEED, *FIRST_EXAMPLES]), *range(5)])
def test_what_twins_keep_is_never_stale_and_what_they_share_never_changes(fight, monkeypatch):
    watched = []

    def watch(state):
        watched.append(state.step)
        for ship in state.ships:
            assert [stale(each) for each in (ship, *ship.crew, *ship.weapons) if stale(each)] == []
        assert state.ships[0].posts is state.ships[0].posts

    class Watched(Run):
        def _end_step(self, given):
            super()._end_step(given)
            watch(self.state)

    def give(controls, name, unwatched=Controls.give, **arguments):
        if allowed := unwatched(controls, name, **arguments):
            watch(controls.battle.state)
        return allowed

    monkeypatch.setattr(Controls, "give", give)
    for registry in (Condition.registry, Hazard.registry):  # with another test's homebrew, ships would keep nothing
        for name in [name for name, kind in registry.items() if not kind.is_built_in()]:
            monkeypatch.delitem(registry, name)
    state = state_of(fight) if isinstance(fight, str) else journal_of(whole_ships(Random(fight))).state
    state = state.model_copy(update={"house_rules": state.house_rules.changed(crisis_table=True)})
    terms, navigator = Terms(state.model_dump_json(), "engage", "engage", 20, 1), Navigator(state)
    for index in range(2):
        Watched(terms, index, navigator, []).played()  # recorded, so that every command goes through `give`
    assert len(watched) > len(set(watched))
    assert terms.start(0, lean=True).model_dump_json() == terms.start(0).model_dump_json()


@pytest.mark.parametrize("name", SPEED)
def test_a_fight_on_twins_ends_exactly_as_on_the_models(name):
    class OnModels(Terms):
        def start(self, index, lean=False):
            return super().start(index)

    state = state_of(name)
    given, navigator = (state.model_dump_json(), "engage", "engage", 20, 1), Navigator(state)
    for index in range(3):
        lean, plain = (Run(kind(*given), index, navigator).played().state for kind in (Terms, OnModels))
        assert lean.model_dump_json() == plain.model_dump_json()
