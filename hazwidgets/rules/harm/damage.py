"""The one damage pipeline: the quadrant, each layer of defence, then what follows from it."""

from __future__ import annotations

from copy import copy
from typing import TYPE_CHECKING, Any, Literal, get_args

from hazwidgets.rules.aboard.interior import ruptures
from hazwidgets.rules.base.dice import Dice
from hazwidgets.rules.base.fleeting import Fleeting
from hazwidgets.rules.base.hexes import QUADRANTS, Quadrant
from hazwidgets.rules.base.names import match
from hazwidgets.rules.harm import crises, criticals, defences, shields
from hazwidgets.rules.world.lean import full
from hazwidgets.rules.world.ships.record import Status
from hazwidgets.rules.world.ships.ship import Ship

if TYPE_CHECKING:
    from hazwidgets.rules.mechanics.referee import Check
    from hazwidgets.rules.play.battle import Battle
    from hazwidgets.rules.world.ships.systems import System
    from hazwidgets.rules.world.ships.weapons import Weapon

Struck = Literal["forward", "port", "starboard", "aft", "spread", "random", "hull"]
_STRUCK: tuple[Struck, ...] = get_args(Struck)


class Hit(Fleeting):
    """Damage on its way to a ship. When it lands, `absorbed`, `hull_lost` and `struck` are filled in.

    `amount` then leaves out what protected shields turned aside.
    """

    amount: int
    source: str
    quadrant: Quadrant | Literal["spread"] = "spread"
    cause: Literal["weapon", "hazard", "crisis", "gm"] = "gm"
    ripper: bool = False
    past_shields: bool = False
    ignores_threshold: bool = False
    attacker: Ship | None = None
    attack: Check | None = None
    extra_criticals: int = 0
    threatens: tuple[int, ...] = ()
    """The faces of the attack's die that count as a natural 20: a critical if the hull is harmed."""
    system: str | None = None
    weapon: Weapon | None = None
    aligned: bool = False
    """Shielded quadrants take none of it, whatever protects the ship."""
    absorbed: int = 0
    hull_lost: int = 0
    struck: Quadrant | None = None
    contact: bool = False
    """A melee attack or a ram, against which a deflector counts double."""
    burrows: bool = False
    busts: bool = False
    least: int = 0
    """The weapon's minimum damage."""
    hull_cap: int | None = None
    """The most that can go on past the shields."""
    wear: int = 1
    """The defence value that a deflector loses if the hull is damaged, unless there are dice for `wear_all_round`."""
    wear_all_round: Dice | None = None
    ablative_lost: int = 0
    stopped: bool = False
    """Whether the damage threshold stopped it."""
    _held: int = 0
    """How much that stopped, with the rest of its pool."""

    def threat(self, battle: Battle) -> int | None:
        """The face that makes it a critical hit, if the die showed one."""
        return battle.natural(self.attack, *self.threatens) if self.attack is not None else None

    @property
    def damaged_hull(self) -> bool:
        """Whether it cost any Hull Points, temporary ones included."""
        return bool(self.hull_lost or self.ablative_lost)


def side_struck(battle: Battle, struck: str) -> tuple[Quadrant | Literal["spread"], bool]:
    """The quadrant that a word stands for, rolled if it is random, and whether the damage goes past the shields."""
    word = match(struck, _STRUCK, "quadrant")
    if word == "hull":
        return "spread", True
    return battle.random_quadrant() if word == "random" else word, False


def shares(amount: int, quadrant: Quadrant | Literal["spread"]) -> dict[Quadrant, int]:
    """What each quadrant takes. An even spread's remainder goes forward, port, starboard."""
    if quadrant != "spread":
        return {quadrant: amount}
    share, remainder = divmod(amount, 4)
    return {each: share + (place < remainder) for place, each in enumerate(QUADRANTS)}


def _absorb(battle: Battle, ship: Ship, hit: Hit) -> list[str]:
    steps: list[str] = []
    hit.struck = None if hit.quadrant == "spread" else hit.quadrant
    left = shares(hit.amount if hit.amount > 0 else 0, hit.quadrant)
    for needs, absorb in defences.ABSORBING:
        if not needs or getattr(ship, needs):
            absorb(battle, ship, hit, left, steps)
    return steps


def reserves(ship: Ship) -> tuple[int, int, int]:
    """Its shield points or defence value, its hull, and its ablative armour."""
    return sum(ship.shielding.values()), ship.hull, sum(ship.ablative.values())


def cost(battle: Battle, ship: Ship, hit: Hit) -> tuple[int, ...]:
    """How much of each of its `reserves` a hit would take. The ship is left as it was."""
    fields, before = vars(ship := full(ship)), reserves(ship)
    held = {layer.wears: fields[layer.wears] for layer in defences.LAYERS if layer.wears}
    fields.update({name: copy(value) for name, value in held.items()})
    _absorb(battle, ship, hit)
    lost = tuple(had - left for had, left in zip(before, reserves(ship), strict=True))
    fields.update(held)
    return lost


def standing(ship: Ship) -> object:
    """All that the `cost` of a hit turns on and that can change in a round."""
    outer = [getattr(ship, layer.wears) for layer in defences.LAYERS[:-1] if layer.wears]
    return outer, [each.kind for each in ship.conditions], ship.turn.pooled


def deal(battle: Battle, ship: Ship, hit: Hit) -> Hit:
    """Land a hit."""
    if ship.status == "destroyed":
        return hit
    if battle.acting:
        battle.reveal(ship)
    if hit.amount > 0 and "intercepts" in ship.effect_hooks:
        for condition in ship.conditions:
            condition.intercepts(battle, ship, hit)
    hit.amount = coming = hit.amount if hit.amount > 0 else 0
    before = ship.shielding.copy()
    steps = _absorb(battle, ship, hit)
    for follow in defences.FOLLOWING:
        follow(battle, ship, hit, before, steps)
    battle.landed(ship, hit)
    if battle.keeps_log:
        _report(battle, ship, hit, coming, before, steps)
    if ship.hull >= -ship.max_hull and (hit.damaged_hull or hit.extra_criticals) and not ship.has_trait("no criticals"):
        struck = criticals.after_hit(battle, ship, hit)
        crises.after_hit(battle, ship, hit)
        if battle.state.house_rules.hull_ruptures and _ruptures(battle, ship, hit, struck):
            ruptures.rupture(battle, ship, hit.struck)
    if "on_damaged" in ship.effect_hooks or "on_damaged" in battle.hazard_hooks:
        for effect in battle.reacting(battle.effects(ship, "on_damaged")):
            effect.on_damaged(battle, ship, hit)
    if "on_disturbed" in ship.effect_hooks:
        battle.disturb(ship)
    if not battle.mid_gunnery:
        settle(battle, ship)
    return hit


def _ruptures(battle: Battle, ship: Ship, hit: Hit, struck: list[System | None]) -> bool:
    """A critical to life support holes the hull, and so does a hazard's damage that passes a critical threshold."""
    if "life support" in struck and not ship.is_living:
        return True
    passed = criticals.thresholds_passed
    return hit.cause == "hazard" and passed(battle, ship, ship.hull) > passed(battle, ship, ship.hull + hit.hull_lost)


def _report(battle: Battle, ship: Ship, hit: Hit, coming: int, before: defences.Shares, steps: list[str]) -> None:
    where = "to the hull" if hit.past_shields else "spread evenly" if hit.quadrant == "spread" else f"to {hit.quadrant}"
    cause = None if hit.cause == "gm" else hit.source
    verb, words = "takes", f" takes {hit.amount}{' ripper' if hit.ripper else ''} {where}"
    if coming and not hit.amount:
        verb, words, steps = "turns aside", f"'s aligned shields turn aside {coming}", []
    headline = ship.name + words + (f" from {cause}" if cause else "")
    quadrant = None if hit.past_shields or hit.quadrant == "spread" else hit.quadrant
    facts: dict[str, Any] = {
        "verb": verb,
        "what": hit.cause,
        "cause": cause,
        "amount": hit.amount,
        "quadrant": quadrant,
    }
    losses: dict[str, Any] = {"shields_lost": shields.lost(ship, before), "hull_lost": hit.hull_lost}
    battle.report("damage", headline, ", ".join(steps), "", hit.attacker, ship, **facts, **losses)


def status_by_hull(ship: Ship) -> Status:
    """Disabled at 0 hull; destroyed once damage exceeds twice its Hull Points."""
    return "destroyed" if ship.hull < -ship.max_hull else "disabled" if ship.hull <= 0 else "active"


def settle(battle: Battle, ship: Ship) -> None:
    """Let a ship's status catch up with its hull."""
    status, was = status_by_hull(ship), ship.status
    if status == "destroyed" and ship.status != status:
        battle.destroy(ship)
    elif status == "disabled" and ship.status == "active":
        ship.status = status
        battle.record("disabled", None, ship, f"hull {ship.hull}")
    if was == "active" != ship.status:
        for feature in ship.features:
            feature.on_wrecked(battle, ship)
