"""The chance to hit, held against shots fired, for every property, hazard and condition that could change it."""

import random
from contextlib import suppress
from itertools import product
from unittest import mock

import pytest

import hazwidgets as hw
from hazwidgets.autopilot.battery import Battery
from hazwidgets.autopilot.range_cards import RangeCards
from hazwidgets.encounter import journal_of
from hazwidgets.hazards import KINDS, PRESETS, VoidAsteroid
from hazwidgets.picture.planning import shots
from hazwidgets.rules.aboard.conditions.modifiers import Modifier
from hazwidgets.rules.base.dice import Dice
from hazwidgets.rules.base.hexes import within
from hazwidgets.rules.combat import aiming, gunnery, missiles, prospects, strikes
from hazwidgets.rules.combat.aftermath.spinal import SpinalCharge
from hazwidgets.rules.combat.properties import AUTOMATED
from hazwidgets.rules.harm.damage import Hit
from hazwidgets.rules.mechanics.condition import Condition
from hazwidgets.rules.mechanics.layout import run
from hazwidgets.rules.mechanics.weapon_property import Property
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.copying import copier
from tests.kit import crew, duel, gun, torpedo

HERO, BETWEEN, FOE = (10, 12), (10, 9), (10, 6)
HOOKS = {
    *("stat_bonus", "check_bonus", "advantage", "before_action", "system_shift", "shelters", "defence"),
    *("blocks_fire", "cover", "miss_chance", "stops_missiles", "on_missile", "step_cost", "slows", "carries"),
}
WEAPONS = [gun(range=4), torpedo("quantum", speed=4, range=4)]
HAZARDS = {name: kind() for name, kind in KINDS.items() if kind.is_built_in()} | PRESETS
CONDITIONS = {name: kind for name, kind in Condition.registry.items() if kind.is_built_in() and kind.hooks & HOOKS}
SETTINGS = {
    "modifier": [{"applies_to": "AC and TL", "amount": 4}, {"amount": -3}, {"keeps": "better"}, {"keeps": "worse"}],
    "shut_down": [{"fitting": "Countermeasures", "draw": 5, "runs": "countermeasures"}],
    "aimed": [{"carrier": 1, "bonus": 9}],
    "dulled": [{"member": "Gunner", "points": 4}],
    "time_drained": [{"ganglion": 3}],
    "numbed": [{"members": ["Gunner"]}],
    "hacked": [{"penalty": 3, "checks": 1}],
    "fooled": [{"by": 2}],
    "harrying": [{"target": 2}],
    "boosted": [{"amount": 2}],
    "dazed": [{"round": 1, "chance": 25}],
    "gripped": [{"name": "Bite", "other": 2, "dc": 20}],
    "gripping": [{"name": "Bite", "other": 2}],
    "landed": [{"body": 3}],
}
"""For the conditions that need some, or would otherwise do little. 3 is the id of a rock beside the foe."""


def position(weapon, *defences, at=HERO, hazards=()):
    """Gunnery +4 against AC 12 and TL 10."""
    hero, foe = {"crew": crew(4), "shields": 40}, {"ac": 12, "armor": 4, "countermeasures": 2, "weapons": defences}
    return duel(weapon, hero=hero, foe=foe, at=at, foe_at=FOE, phase="prep", hazards=hazards)


def in_gunnery(fight):
    """Its state as gunnery starts, with nothing moved or harmed on the way."""
    state = journal_of(fight).state.model_copy(deep=True)
    state.round, state.phase = 1, "gunnery"
    battle = Battle(state)
    for hazard in battle.hazards_with("before_action"):
        hazard.at_gunnery_start(battle)
    return state


def aim(battle, at):
    hero = battle.state.ship("Hero")
    return aiming.aim(battle, hero, 0, aiming.find_mark(battle, hero, at))


class Unlogged(Battle):
    def tell(self, *line, **more):
        pass

    report = tell


def share_that_hit(state, at, count):
    """From shot to shot each die walks over its faces at its own stride, which errs far less than free dice do."""
    rng, fresh, hits = random.Random(1), copier(state), set()
    walks = [
        (0.5 / count, 1 / count),
        *[(rng.random(), prime**0.5) for prime in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31)],
    ]

    def throw(dice, _):
        return [int(next(draws) % 1 * dice.sides) + 1 for _ in range(dice.count)]

    def land(battle, target, *more):
        strike = next(each for each in more if isinstance(each, strikes.Strike))
        if strike.weapon.type == state.ship("Hero").weapons[0].type:  # and not a drone's own shot
            hits.add(number)
        return Hit(0, "")

    with (
        mock.patch.object(Dice, "throw", throw),
        mock.patch.object(strikes, "land", land),
        mock.patch.object(missiles, "hit_hazard", land),
    ):
        for number in range(count):
            battle, draws = Unlogged(fresh()), iter([start + number * stride for start, stride in walks])
            gunnery.take(battle, aim(battle, at))
            for _ in range(7):
                missiles.fly_on(battle)
    return len(hits) / count


def reckoned(state):
    """The damage that the autopilot expects of its best shot at the foe."""
    battery = Battery(Battle(state), state.ship("Hero"), "gunner", 1, RangeCards(state, lambda ship: ship))
    best = battery.best([state.ship("Foe")], None, 1)
    return best[1].shots[0].worth if best else 0


def hold(state, at=FOE):
    """Whether there is a shot. If 40 leave any doubt about its odds, 300 must settle it."""
    battle = Battle(state)
    try:
        chance = prospects.of_shot(battle, aim(battle, at)).chance
    except hw.RuleError:
        return False
    if at == FOE and (weapon := state.ship("Hero").weapons[0]).type != "ecm":
        # A range card leaves out what befalls every weapon alike, and that a penalty may not last a whole flight.
        is_alike = battle.hazard_hooks & {"fortunes", "miss_chance"}
        leeway = 0.16 if is_alike or (weapon.type == "tracking" and state.ship("Hero").conditions) else 0.011
        assert reckoned(state) / weapon.punch == pytest.approx(chance, abs=leeway)
    if abs(share_that_hit(state, at, 40) - chance) > 0.025:
        assert share_that_hit(state, at, 300) == pytest.approx(chance, abs=0.03)
    return True


@pytest.mark.parametrize("name", [name for name in AUTOMATED if not Property.registry[name].used_by])
def test_each_property(name):
    printed = next(each for each in (f"{name} 8", f"{name} 1d8", name) if gun(each).has(name))
    weapons, places, held = [gun(printed), torpedo(printed, speed=4)], [HERO, (15, 9)], []
    places = [(10, 7)] if Property.registry[name].point_blank else places
    for each, at in product([gun(type="ecm")] if name == "ecm" else weapons, places):
        state = in_gunnery(position(each, gun(printed), at=at))
        state.ship("Hero").conditions += [SpinalCharge(to_go=0)] * (name == "spinal")
        state.ship("Foe").shields["forward"] = state.ship("Hero").shields["forward"] = 5
        held.append(hold(state))
    assert any(held)


@pytest.mark.parametrize("name", [name for name, hazard in HAZARDS.items() if hazard.hooks & HOOKS])
def test_each_hazard(name):
    hazard, held = HAZARDS[name], []
    for weapon, at in product(WEAPONS, [None] if hazard.placement == "map" else [HERO, BETWEEN, FOE]):
        fight = position(weapon)
        shapes = at and {"paint": within(at, 1), "line": run(at, "N", 3), "pair": [at, (20, 9)], "spot": [at]}
        with suppress(hw.RuleError):  # a solid one cannot be put on a ship
            fight.add_hazard(hazard, at and shapes[hazard.placement])
        if fight.hazards:
            held += [hold(in_gunnery(fight), target) for target in ([FOE, at] if at == BETWEEN else [FOE])]
    assert any(held)


@pytest.mark.parametrize("name", CONDITIONS)
def test_each_condition(name):
    held = []
    for weapon, bearer, settings in product(WEAPONS, ["Hero", "Foe"], SETTINGS.get(name, [{}])):
        state = in_gunnery(position(weapon, hazards=[(VoidAsteroid(), (10, 5))]))
        state.ship(bearer).conditions.append(CONDITIONS[name](**settings))
        held.append(hold(state))
    assert any(held)


@pytest.mark.parametrize(
    ("weapon", "ac_bonus", "chance"),
    [(gun(), 0, 0.65), (gun("array"), 0, 0.45), (gun(), 4, 0.45), (gun(bonus=0), 0, 0.45)],
)
def test_the_card_the_autopilot_and_play_agree(weapon, ac_bonus, chance):
    state = in_gunnery(position(weapon))
    hero, foe = state.ships
    foe.conditions.append(Modifier(applies_to="AC", amount=ac_bonus))
    assert shots(Battle(state), hero, FOE, False)[0].chance == pytest.approx(chance)
    assert reckoned(state) == pytest.approx(7 * chance)
    assert share_that_hit(state, FOE, 20) == pytest.approx(chance)
