"""Shield points, or a deflector's defence value, gained, moved and drained outside the damage pipeline."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from hazwidgets.errors import RuleError
from hazwidgets.rules.base.hexes import QUADRANTS, Quadrant
from hazwidgets.rules.base.names import counted
from hazwidgets.rules.mechanics.condition import Condition
from hazwidgets.rules.world.ships.record import balanced
from hazwidgets.rules.world.ships.ship import Ship

if TYPE_CHECKING:
    from hazwidgets.rules.play.battle import Battle

Points = Mapping[Quadrant, int]
_PCU_FOR_A_DV = 150


class Suppressed(Condition):
    """Restoring the shields is harder."""

    from_damage = True
    amount: int = 5
    quadrant: Quadrant | None = None

    @property
    def label(self) -> str:
        return f"{self.quadrant.capitalize()} shield suspended" if self.quadrant else "Shields busted"

    @property
    def detail(self) -> str:
        return (
            f"+{self.amount} to the DC of a divert to {f'the {self.quadrant} shield' if self.quadrant else 'shields'}"
        )

    @property
    def key(self) -> object:
        return self.kind, self.quadrant

    def renew(self, newer: Suppressed) -> None:
        super().renew(newer)
        self.amount = max(self.amount, newer.amount)


def set_shields(battle: Battle, ship: Ship, points: Points, headline: str) -> None:
    """Set some quadrants' shields, and log each change."""
    battle.reveal(ship)
    before, unit = ship.shielding, " DV" * bool(ship.max_deflector)
    setattr(ship, "deflector" if ship.max_deflector else "shields", now := {**before, **points})
    if battle.keeps_log:
        changes = [f"{each}{unit} {before[each]} → {now[each]}" for each in QUADRANTS if before[each] != now[each]]
        battle.report("shields", headline, ", ".join(changes) or "no change", "", ship, shields_lost=lost(ship, before))
    if "on_disturbed" in ship.effect_hooks and sum(now.values()) < sum(before.values()):
        battle.disturb(ship)
    for quadrant in QUADRANTS if "on_shields_gained" in ship.effect_hooks else ():
        if now[quadrant] > before[quadrant]:
            for condition in ship.reacting_to("on_shields_gained"):
                condition.on_shields_gained(battle, ship, quadrant)


def lost(ship: Ship, before: Points) -> tuple[int, ...]:
    """How far each quadrant has fallen."""
    return tuple(before[each] - ship.shielding[each] for each in QUADRANTS)


def drained(ship: Ship, points: Points, empties: bool) -> dict[Quadrant, int]:
    """What a drain leaves. A deflector loses 1 in each quadrant, unless the drain is of a kind that empties it."""
    if ship.max_deflector:
        return {each: 0 if empties else max(0, ship.deflector[each] - 1) for each in points}
    return {each: max(0, ship.shields[each] - taken) for each, taken in points.items()}


def room(ship: Ship, quadrant: Quadrant | None = None) -> int:
    """How much could be regained: in all, or by one quadrant."""
    if ship.max_deflector:
        return sum(ship.max_deflector - dv for each, dv in ship.deflector.items() if quadrant in (None, each))
    return ship.max_shields - sum(ship.shields.values())


def full_divert(ship: Ship) -> int:
    """The most that a divert can give one quadrant: 5% of the core's PCU, or a deflector's 2 and its extra."""
    return 2 + ship.available_power // _PCU_FOR_A_DV if ship.max_deflector else ship.available_power // 20


def divertible(ship: Ship) -> int:
    """What a divert restores, up to the shields' maximum."""
    if ship.max_deflector:
        return sum(diverted(ship, {}).values()) - sum(ship.deflector.values())
    return min(full_divert(ship), lacking) if (lacking := room(ship)) > 0 else 0


def _deflector_diverts(ship: Ship) -> Iterator[dict[Quadrant, int]]:
    extra = full_divert(ship) - 2
    for gains in (dict.fromkeys(QUADRANTS, 1), *({each: 2} for each in QUADRANTS)):
        for favoured in QUADRANTS:
            yield {each: gains.get(each, 0) + extra * (each == favoured) for each in QUADRANTS}


def diverted(ship: Ship, split: Points) -> dict[Quadrant, int]:
    """The shields after a divert that gives each quadrant at least its part of `split`, or a RuleError."""
    if not ship.max_deflector:
        if sum(split.values()) > (points := divertible(ship)):
            raise RuleError(f"The divert restores only {counted(points, 'shield point')}.")
        return _regained(ship, points, split)
    ways = [
        {each: min(ship.max_deflector, dv + gains[each]) for each, dv in ship.deflector.items()}
        for gains in _deflector_diverts(ship)
        if all(gains[each] >= points for each, points in split.items())
    ]
    if not ways:
        raise RuleError(f"The divert restores {divert_words(ship)}.")
    return max(ways, key=lambda way: (sum(way.values()), sorted(way.values())))


def divert_words(ship: Ship) -> str:
    """What a divert gives a deflector."""
    extra = full_divert(ship) - 2
    return "2 DV to one quadrant or 1 to each" + f", and {extra} more to one" * bool(extra)


def divert_penalty(ship: Ship, split: Points) -> int:
    """What hits have added to the DC of such a divert."""
    if Suppressed.kind not in ship.effect_hooks:
        return 0
    held = [each for each in ship.conditions if isinstance(each, Suppressed) and not each.dormant]
    gains = {each for each, points in diverted(ship, split).items() if points > ship.shielding[each]}
    whole = sum(each.amount for each in held if each.quadrant is None)
    return whole + max((each.amount for each in held if each.quadrant in gains), default=0)


def divert(battle: Battle, ship: Ship, split: Points | None = None) -> None:
    """Restore the shields as a divert does."""
    set_shields(battle, ship, diverted(ship, split or {}), f"{ship.name} restores its shields")


def _regained(ship: Ship, points: int, split: Points) -> dict[Quadrant, int]:
    """The points that `split` leaves go one by one to the weakest quadrant, or the first of equals."""
    held = ship.shielding.copy()
    for quadrant, gained in split.items():
        held[quadrant] += gained
        points -= gained
    if points > 0:
        rising = sorted(held.values())
        while len(rising) * rising[-1] > points + sum(rising):
            rising.pop()
        level, odd = divmod(points + sum(rising), len(rising))
        for quadrant in QUADRANTS:
            if held[quadrant] <= level:
                held[quadrant], odd = level + (odd > 0), odd - 1
    return {each: min(dv, ship.max_deflector) for each, dv in held.items()} if ship.max_deflector else held


def restore(battle: Battle, ship: Ship, points: int, split: Points | None = None) -> None:
    """Regain shield points as `split` says, and the rest weakest first."""
    set_shields(battle, ship, _regained(ship, points, split or {}), f"{ship.name} restores its shields")


def evened(ship: Ship) -> dict[Quadrant, int]:
    """The shields shared evenly. A deflector's odd points go one to a quadrant."""
    total = sum(ship.shielding.values())
    if ship.max_deflector:
        return {each: total // 4 + (place < total % 4) for place, each in enumerate(QUADRANTS)}
    return balanced(total)


def require_balanced(ship: Ship, points: Points) -> None:
    """Refuse a way of sharing the shields that the rules forbid."""
    total = sum(points.values())
    if not ship.max_deflector:
        if 10 * min(points.values()) < total:
            raise RuleError(f"Each quadrant needs at least 10% of the {total} shield points.")
    elif min(points.values()) < 1 or max(points.values()) > ship.max_deflector:
        raise RuleError(f"Each quadrant must end with a defence value from 1 to {ship.max_deflector}.")
