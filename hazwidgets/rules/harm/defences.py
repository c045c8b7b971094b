"""What stands between a hit and the hull, outermost first. Play, previews and the forecast all go through it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hazwidgets.rules.base.hexes import BESIDE, QUADRANTS, Quadrant
from hazwidgets.rules.world.ships.plating import BULKHEAD_PERCENT
from hazwidgets.rules.world.ships.record import balanced
from hazwidgets.rules.world.ships.ship import Ship

if TYPE_CHECKING:
    from hazwidgets.rules.harm.damage import Hit
    from hazwidgets.rules.play.battle import Battle

Shares = dict[Quadrant, int]
Figure = tuple[str, str, int | str]


class Layer:
    """One defence. What it is worth is a field of the ship."""

    wears = ""
    """The field that `absorb` changes, if any: a number, or one for each quadrant."""
    needs = ""
    """A field without which a ship has no such layer, so that `absorb` is not called."""

    def absorb(self, battle: Battle, ship: Ship, hit: Hit, coming: Shares, steps: list[str]) -> None:
        """Take its part out of what is `coming` at each quadrant, and add its words for the log to `steps`."""
        raise NotImplementedError

    def follow(self, battle: Battle, ship: Ship, hit: Hit, before: Shares, steps: list[str]) -> None:
        """What else a hit does to it once it has really landed, which may roll. `before` is how the shields were."""

    def figures(self, ship: Ship) -> list[Figure]:
        """Its label, full name and value, for cards, scans and printed sheets."""
        return []

    def refit(self, ship: Ship) -> None:
        """Make it whole between encounters, unless it is mended point by point as hull is."""


def _worst(coming: Shares) -> Quadrant | None:
    if len(coming) == 1:
        return next(iter(coming))
    worst = [quadrant for quadrant, past in coming.items() if past == max(coming.values())]
    return worst[0] if len(worst) == 1 else None


class Protection(Layer):
    """Shielded quadrants take nothing while an effect protects them, as aligned shields do."""

    def absorb(self, battle: Battle, ship: Ship, hit: Hit, coming: Shares, steps: list[str]) -> None:
        protected = hit.aligned
        for each in battle.effects(ship, "protects"):
            protected = protected or each.protects(battle, ship, hit)
        if protected and not hit.past_shields:
            for quadrant in list(filter(ship.working_shield, coming)):
                hit.amount -= coming[quadrant]
                steps.append(f"{quadrant} is aligned, and turns aside {coming.pop(quadrant)}")


class Resistance(Layer):
    """An ability turns aside a share of some weapons' damage. What is left is rounded down."""

    needs = "abilities"

    def absorb(self, battle: Battle, ship: Ship, hit: Hit, coming: Shares, steps: list[str]) -> None:
        if not hit.weapon:
            return
        shares = [(each.share_of_damage(hit.weapon), each.label) for each in ship.ruled("share_of_damage")]
        share, label = min(shares, default=(1, ""))
        for quadrant, points in coming.items() if share < 1 else ():
            coming[quadrant] = int(points * share)
            steps.append(f"{label} cuts {points} to {coming[quadrant]}")


class Shields(Layer):
    """Each point absorbs one of damage, or two of a ripper's. The quadrant struck is where most gets past."""

    wears = "shields"

    def absorb(self, battle: Battle, ship: Ship, hit: Hit, coming: Shares, steps: list[str]) -> None:
        if hit.past_shields or ship.max_deflector:
            return
        worth = 2 if hit.ripper else 1
        for quadrant, share in coming.items():
            shield = ship.working_shield(quadrant)
            if under := share // 2 if hit.burrows and shield else 0:
                steps.append(f"{under} burrows past the shields")
                share -= under
            is_through = share > shield * worth
            coming[quadrant] = under + share - shield * worth if is_through else under
            if lost := shield if is_through else share // worth:
                ship.shields[quadrant] -= lost
                hit.absorbed += lost
                if battle.keeps_log:
                    steps.append(f"{quadrant if hit.quadrant == 'spread' else 'shields'} {shield} → {shield - lost}")
            if hit.busts:
                coming[quadrant] -= self._spill(ship, hit, BESIDE[quadrant], coming[quadrant] - under, steps)
        hit.struck = _worst(coming)

    def _spill(self, ship: Ship, hit: Hit, sides: tuple[Quadrant, ...], points: int, steps: list[str]) -> int:
        """How much of a buster's overflow two shields hold between them. The stronger takes an odd point."""
        taken = 0
        for place, side in enumerate(sorted(sides, key=ship.working_shield)):
            shield = ship.working_shield(side)
            if lost := min(shield, points - taken if place else points // 2):
                ship.shields[side] -= lost
                taken += lost
                steps.append(f"{side} {shield} → {shield - lost}")
        hit.absorbed += taken
        return taken

    def follow(self, battle: Battle, ship: Ship, hit: Hit, before: Shares, steps: list[str]) -> None:
        if hit.absorbed and battle.mid_gunnery and not ship.max_deflector:
            shot = ship.turn.shields_shot
            for quadrant, points in ship.shields.items():
                if points < before[quadrant]:
                    shot[quadrant] = shot.get(quadrant, 0) + before[quadrant] - points

    def refit(self, ship: Ship) -> None:
        if sum(ship.shields.values()) < ship.max_shields:
            ship.shields = balanced(ship.max_shields)


class Deflector(Layer):
    """Each quadrant's defence value comes off its damage: twice for a ripper, melee or ram; half for burrowing."""

    needs = "max_deflector"

    def absorb(self, battle: Battle, ship: Ship, hit: Hit, coming: Shares, steps: list[str]) -> None:
        if hit.past_shields:
            return
        times = 2 if hit.ripper or hit.contact else 1
        for quadrant, share in coming.items():
            if share and (dv := ship.working_shield(quadrant)):
                meets = (dv * times + 1) // 2 if hit.burrows else dv * times
                coming[quadrant] = max(0, share - meets)
                sum_ = f"{share} − {'2 × ' * (times > 1)}DV {dv}{f' halved to {meets}' * hit.burrows}"
                steps.append(f"{f'{quadrant} ' * (hit.quadrant == 'spread')}{sum_} leaves {coming[quadrant]}")
        hit.struck = _worst(coming)

    def figures(self, ship: Ship) -> list[Figure]:
        lends = f"+{ship.deflector_ac} AC and +{ship.deflector_tl} TL, which a quadrant at 0 loses"
        return (
            [("DV", f"Deflector's full defence value, with {lends}", ship.max_deflector)] if ship.max_deflector else []
        )


class Blunting(Layer):
    """Some weapons do less to a hull than to shields."""

    def absorb(self, battle: Battle, ship: Ship, hit: Hit, coming: Shares, steps: list[str]) -> None:
        if not hit.busts and hit.hull_cap is None:
            return
        for quadrant, share in coming.items():
            capped = share if hit.hull_cap is None else min(share, hit.hull_cap)
            coming[quadrant] = capped // (1 + hit.busts)
            if coming[quadrant] < share:
                steps.append(f"{share} is {'halved' if capped == share else 'cut'} to {coming[quadrant]}")


class Threshold(Layer):
    """Damage that does not beat the damage threshold, all quadrants together, does nothing."""

    def absorb(self, battle: Battle, ship: Ship, hit: Hit, coming: Shares, steps: list[str]) -> None:
        threshold = ship.damage_threshold
        if hit.weapon and ship.abilities:
            for each in ship.ruled("threshold"):
                threshold = max(threshold, each.threshold(hit.weapon))
        if not threshold and not ship.turn.pooled:
            return
        threshold //= 1 + hit.burrows
        total = sum(coming.values())
        if total and (pool := self._pool(hit)) in ship.turn.pooled:
            if (held := ship.turn.pooled[pool]) is None:
                steps += ["the pooled hits have beaten DT"] * (total <= threshold)
                return
            steps.append(f"{total} + {held} pooled = {total + held}")
            coming[max(coming, key=coming.__getitem__)] += held
            total += held
        if 0 < total <= threshold and not hit.ignores_threshold:
            steps.append(f"{total} does not beat DT {threshold}{' (halved)' * hit.burrows}")
            hit.stopped, hit._held = True, total
            coming.clear()

    def _pool(self, hit: Hit) -> str:
        """The name of the hits with which one counts as a single attack, if any."""
        by, weapon = hit.attacker, hit.weapon
        if by and weapon and by.abilities:
            for each in by.ruled("pools"):
                if each.pools(weapon):
                    return f"{by.side} {weapon.name}"
        return ""

    def follow(self, battle: Battle, ship: Ship, hit: Hit, before: Shares, steps: list[str]) -> None:
        if (pool := self._pool(hit)) and (hit.stopped or hit.damaged_hull):
            ship.turn.pooled[pool] = hit._held if hit.stopped else None

    def figures(self, ship: Ship) -> list[Figure]:
        return [("DT", "Damage threshold" + ", with adamantine alloy" * ship.adamantine_armor, ship.damage_threshold)]


class Searing(Layer):
    """An ability of the attacker adds to weapon damage that has got this far."""

    def absorb(self, battle: Battle, ship: Ship, hit: Hit, coming: Shares, steps: list[str]) -> None:
        if hit.weapon and hit.attacker and hit.attacker.abilities and any(coming.values()):
            for each in hit.attacker.ruled("extra_hull_damage"):
                coming[max(coming, key=coming.__getitem__)] += (extra := each.extra_hull_damage(hit.attacker))
                steps.append(f"{each.label} adds {extra}")


class DeflectorWear(Layer):
    """A deflector weakens where damage is to reach the hull, and under any hit that is blunted. A natural 20 adds 1."""

    wears, needs = "deflector", "max_deflector"

    def absorb(self, battle: Battle, ship: Ship, hit: Hit, coming: Shares, steps: list[str]) -> None:
        if hit.past_shields:
            return
        if hit.amount and (hit.busts or hit.hull_cap is not None) and hit.quadrant != "spread":
            self._weaken(ship, hit, [hit.quadrant], 2, steps)
        elif not hit.wear_all_round:
            self._weaken(ship, hit, [quadrant for quadrant, share in coming.items() if share], hit.wear, steps)

    def follow(self, battle: Battle, ship: Ship, hit: Hit, before: Shares, steps: list[str]) -> None:
        if hit.wear_all_round and hit.damaged_hull and ship.max_deflector and any(map(ship.working_shield, QUADRANTS)):
            self._weaken(ship, hit, list(QUADRANTS), battle.roll(hit.wear_all_round, "DV lost", hit.attacker), steps)

    def _weaken(self, ship: Ship, hit: Hit, quadrants: list[Quadrant], points: int, steps: list[str]) -> None:
        points += hit.attack is not None and hit.attack.natural == 20
        for quadrant in quadrants:
            if dv := ship.working_shield(quadrant):
                ship.deflector[quadrant] = left = max(0, dv - points)
                hit.absorbed += dv - left
                steps.append(f"{quadrant} DV {dv} → {left}")

    def refit(self, ship: Ship) -> None:
        ship.deflector = dict.fromkeys(QUADRANTS, ship.max_deflector)


class Ablative(Layer):
    """Each quadrant's temporary Hull Points are lost before real ones."""

    wears = "ablative"

    def absorb(self, battle: Battle, ship: Ship, hit: Hit, coming: Shares, steps: list[str]) -> None:
        for quadrant, share in coming.items():
            if (held := ship.ablative[quadrant]) and (lost := min(held, share)):
                ship.ablative[quadrant], coming[quadrant] = held - lost, share - lost
                hit.ablative_lost += lost
                steps.append(f"{f'{quadrant} ' * (hit.quadrant == 'spread')}ablative {held} → {held - lost}")


class Hull(Layer):
    """It takes whatever is left."""

    wears = "hull"

    def absorb(self, battle: Battle, ship: Ship, hit: Hit, coming: Shares, steps: list[str]) -> None:
        if total := sum(coming.values()):
            if battle.keeps_log:
                steps.append(f"hull {ship.hull} → {ship.hull - total}")
            ship.hull, hit.hull_lost = ship.hull - total, total

    def figures(self, ship: Ship) -> list[Figure]:
        fortified = f", with a fortified hull of {ship.fortified_hull}" * (ship.fortified_hull != "none")
        figures: list[Figure] = [("CT", f"Critical threshold{fortified}", ship.critical_threshold)]
        if ship.bulkheads:
            figures.append(("Bulkheads", "The chance to cancel a critical", f"{ship.bulkheads * BULKHEAD_PERCENT}%"))
        return figures


LAYERS = [
    Protection(),
    Resistance(),
    Shields(),
    Deflector(),
    Blunting(),
    Threshold(),
    Searing(),
    DeflectorWear(),
    Ablative(),
    Hull(),
]
ABSORBING = [(layer.needs, layer.absorb) for layer in LAYERS]
FOLLOWING = [layer.follow for layer in LAYERS if type(layer).follow is not Layer.follow]


def figures(ship: Ship) -> list[Figure]:
    """Every layer's, in order."""
    return [figure for layer in LAYERS for figure in layer.figures(ship)]


def by_quadrant(ship: Ship) -> list[tuple[str, Shares]]:
    """The name and present points of each defence that it holds by quadrant."""
    kinds = (
        ("Shields", ship.shields, ship.max_shields or any(ship.shields.values())),
        ("Deflector DV", ship.deflector, ship.max_deflector),
        ("Ablative armour", ship.ablative, any(ship.max_ablative.values())),
    )
    return [(name, points) for name, points, fitted in kinds if fitted]


def exposure(ship: Ship, quadrant: Quadrant, tracking: bool) -> int:
    """What comes off its AC, or with `tracking` its TL, in a quadrant whose deflector is down."""
    if not ship.max_deflector or ship.working_shield(quadrant):
        return 0
    return ship.deflector_tl if tracking else ship.deflector_ac
