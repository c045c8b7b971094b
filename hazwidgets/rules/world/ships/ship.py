"""A starship, and all that the rules ask about it."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from operator import attrgetter, or_

from pydantic import ConfigDict

from hazwidgets.errors import RuleError
from hazwidgets.rules.base.hexes import Hex, Quadrant
from hazwidgets.rules.base.names import match
from hazwidgets.rules.base.shown import Shown
from hazwidgets.rules.base.tiers import tier_label
from hazwidgets.rules.mechanics.condition import Condition, Trait
from hazwidgets.rules.mechanics.feature import Feature
from hazwidgets.rules.world.lean import derived
from hazwidgets.rules.world.ships import leftovers
from hazwidgets.rules.world.ships.abilities import AbilityRule, Affliction, rules_of
from hazwidgets.rules.world.ships.crew import CrewMember
from hazwidgets.rules.world.ships.equipment import rules
from hazwidgets.rules.world.ships.record import CAMPS, FOES, FRIENDLY, ShipRecord
from hazwidgets.rules.world.ships.roles import ORDINARY_ROLES, SKILL_ROLES, Role
from hazwidgets.rules.world.ships.systems import SYSTEMS, WRECKED, Damage, System, patched
from hazwidgets.rules.world.ships.weapons import fittings

_is_able, _role = attrgetter("is_able"), attrgetter("role")
_NOTHING = frozenset[str]()
_union = lru_cache(maxsize=1024)(or_)
_OTHER_SIDE: dict[Quadrant, Quadrant] = {"port": "starboard", "starboard": "port"}


class Ship(Shown, ShipRecord):
    """A starship. Speed, AC and TL are its printed values; conditions adjust them in play and never change them.

    >>> Ship(name="Gnat", tier="1/2", speed=12, maneuverability="perfect", ac=13, tl=13, max_hull=30).hull
    30
    """

    def __repr__(self) -> str:
        facts = [f"tier {tier_label(self.tier)} {self.frame or self.size}", f"hull {self.hull}/{self.max_hull}"]
        facts += [f"shields {sum(self.shields.values())}/{self.max_shields}"] * bool(self.max_shields)
        facts += [f"deflector {self.max_deflector}"] * bool(self.max_deflector)
        facts += [f"at {self.position} facing {self.facing}"] * bool(self.position)
        facts += [self.status] * (self.status != "active")
        return f"<Ship {self.name!r}: {', '.join(facts)}>"

    @cached_property
    def features(self) -> tuple[Feature, ...]:
        """Its lasting effects, which follow from its data."""
        return (*fittings(self.weapons), *rules(self._items()), *rules_of(self.abilities))

    def _items(self) -> tuple[str, ...]:
        mounted = [each.name for each in self.weapons if not each.range]  # such as spines, which nobody fires
        return (*self.equipment, *self.bays, *mounted, *["biomechanical"] * ("biomechanical" in self.frame.lower()))

    @property
    def effects(self) -> list[Condition]:
        """Its conditions and its features."""
        return [*self.conditions, *self.features]

    @derived
    def effect_hooks(self) -> frozenset[str]:
        """Every kind, hook and trait of any of its effects, so that nobody need look through them for another."""
        found = _NOTHING
        if self.conditions or self.features:
            for each in self.effects if self.features else self.conditions:
                found = _union(found, each._in_use) if found else each._in_use
        return found

    def reacting_to(self, hook: str) -> list[Condition]:
        """Those of its effects that override a method, dormant or not."""
        found = []
        if hook in self.effect_hooks:
            for each in self.effects if self.features else self.conditions:
                if hook in each.hooks:
                    found.append(each)
        return found

    @property
    def system_rules(self) -> list[Feature]:
        """Those of its features that come from no ability."""
        return [each for each in self.features if not isinstance(each, AbilityRule)]

    def ruled(self, hook: str) -> Sequence[AbilityRule]:
        """The rules of its abilities that override a method."""
        if not self.abilities:
            return ()
        return [each for each in self.features if hook in each.hooks and isinstance(each, AbilityRule)]

    def share_of(self, affliction: Affliction) -> float:
        """How much it suffers of something other than damage: 0 if it is immune."""
        if not self.abilities:
            return 1
        return min([each.share_of(affliction) for each in self.ruled("share_of")], default=1)

    @derived
    def is_living(self) -> bool:
        """Whether it has a critical table of its own."""
        return bool(self.ruled("critical_row"))

    @derived
    def check_tier(self) -> float:
        """The tier that sets its own crew's DCs."""
        rules = self.ruled("check_tier") if self.abilities else ()
        return (rules and rules[0].check_tier()) or self.tier

    @property
    def actions_left(self) -> int | None:
        """How many more crew actions it can take this round, if an ability limits them."""
        if not self.abilities:
            return None
        limits = [each.actions_left(self) for each in self.ruled("actions_left")]
        return min((each for each in limits if each is not None), default=None)

    @property
    def left_to_gm(self) -> list[str]:
        """Whatever could change a fight and does not run by itself."""
        return list(dict.fromkeys(leftovers.left_to_gm(self)))

    @property
    def at(self) -> Hex:
        """Its hex, for rules that need it to be on the map."""
        if (position := self.position) is None:
            raise RuleError(f"{self.name} is not on the map.")
        return position

    @property
    def in_play(self) -> bool:
        """Whether rounds pass for it: on the map, or away and coming back."""
        return self.status in ("active", "disabled") and (self.position is not None or self.has_trait("away"))

    @property
    def is_due(self) -> bool:
        """Whether it has yet to arrive: in a later round, or on a cue."""
        return self.arrives is not None or self.on_hold

    @property
    def arrival(self) -> str:
        """When it is due, as "in round 3" or "on a cue"; otherwise nothing."""
        return f"in round {self.arrives}" if self.arrives else "on a cue" * self.on_hold

    @property
    def is_manned(self) -> bool:
        """Whether anyone aboard can act."""
        return any(map(_is_able, self.crew))

    @property
    def is_armed(self) -> bool:
        """Whether it has a weapon and anyone to fire it."""
        return bool(self.weapons) and self.is_manned

    @property
    def is_fighting(self) -> bool:
        """Whether it is active and manned, and is in play or still to arrive."""
        return self.status == "active" and (self.in_play or self.is_due) and self.is_manned

    @property
    def available_power(self) -> int:
        """Its PCU, less what its conditions have cost it."""
        power = self.power
        if "power_lost" in self.effect_hooks:
            for each in self.reacting_to("power_lost"):
                power -= each.power_lost(self)
        return power if power > 0 else 0

    def in_room(self, room: str) -> list[CrewMember]:
        """The crew who are in a room."""
        return [member for member in self.crew if member.room == room and member.is_aboard]

    def has_trait(self, trait: Trait) -> bool:
        """Whether any of its conditions has that trait."""
        if trait in self.effect_hooks:
            for each in self.effects if self.features else self.conditions:
                if each.has(trait) and not each.dormant:
                    return True
        return False

    @derived
    def is_friendly(self) -> bool:
        """Whether it is the party's, or fights beside it."""
        return self.side in FRIENDLY

    def is_hostile_to(self, other: "Ship") -> bool:
        """Whether the two are in opposite camps."""
        return other.side in FOES[self.side]

    def is_friend_of(self, other: "Ship") -> bool:
        """Whether the two are in one camp."""
        return CAMPS[self.side] == CAMPS[other.side]

    def facing_out(self, arc: Quadrant) -> Quadrant:
        """The quadrant that faces an arc: port and starboard swap during a barrel roll."""
        rolled = self.turn.rolled_over or ("rolled over" in self.effect_hooks and self.has_trait("rolled over"))
        return _OTHER_SIDE.get(arc, arc) if rolled else arc

    @derived
    def shielding(self) -> dict[Quadrant, int]:
        """Its deflector's defence values if it has one, and otherwise its shield points."""
        return self.deflector if self.max_deflector else self.shields

    def working_shield(self, quadrant: Quadrant) -> int:
        """The shield points, or the defence value, that would meet a hit there."""
        is_offline = "shields offline" in self.effect_hooks and self.has_trait("shields offline")
        return 0 if is_offline else self.shielding[quadrant]

    def lasting_severity(self, system: System) -> int:
        """A system's critical damage less its patches, from 0 to 3."""
        damage = self.systems.get(system)
        return patched(damage, self.patches.get(system, 0)) if damage else 0

    @derived
    def _criticals_in_force(self) -> Damage:
        """Critical damage less its patches, and less what is too fresh to tell yet."""
        systems, patches, fresh, found = self.systems, self.patches, self.turn.fresh_criticals, {}
        if systems:
            for system in SYSTEMS:
                if (
                    system in systems
                    and (steps := patched(systems[system], patches.get(system, 0)) - fresh.get(system, 0)) > 0
                ):
                    found[system] = steps
        return found

    @derived
    def severities(self) -> Damage:
        """How damaged each system acts right now, from 1 to 3, of those that are not working."""
        if "system_shift" in (hooks := self.effect_hooks) or "system_floor" in hooks:
            return self._shifted(self._criticals_in_force)
        return self._criticals_in_force

    def _shifted(self, damage: Damage) -> Damage:
        shifts = [each.system_shift for each in self.reacting_to("system_shift") if not each.dormant]
        floors, shifted = [each.system_floor for each in self.reacting_to("system_floor")], {}
        for system in SYSTEMS:
            steps, relief = damage.get(system, 0), 0
            for shift_of in shifts:
                if shift := shift_of(system):
                    steps, relief = (steps + shift, relief) if shift > 0 else (steps, relief - shift)
            for floor_of in floors:
                steps = max(steps, floor_of(system))
            if steps and (steps := min(WRECKED, steps) - relief) > 0:
                shifted[system] = steps
        return shifted

    def severity(self, system: System) -> int:
        """How damaged a system acts right now, from 0 to 3."""
        return self.severities.get(system, 0)

    def find_member(self, name: str) -> CrewMember | None:
        """The crew member of exactly that name, if there is one."""
        for member in self.crew:
            if member.name == name:
                return member
        return None

    def member(self, name: str) -> CrewMember:
        """The crew member of that name."""
        if found := self.find_member(name):
            return found
        crew = {member.name: member for member in self.crew}
        return crew[match(name, crew, f"crew member of {self.name}")]

    def can_act(self, member: CrewMember) -> bool:
        """Whether a crew member is fit to act. One struck down in gunnery sees that phase out."""
        return member.is_able or (member.name in self.turn.fresh_casualties and not member.ashore)

    @derived
    def posts(self) -> Mapping[Role, Sequence[CrewMember]]:
        """Those in each role that is filled, whether or not they can act."""
        found: dict[Role, list[CrewMember]] = {}
        for member in self.crew:
            found.setdefault(member.role, []).append(member)
        return found

    @derived
    def roles(self) -> tuple[Role, ...]:
        """Each crew member's."""
        return tuple(map(_role, self.crew))

    @derived
    def has_rare_roles(self) -> bool:
        """Whether any of its crew is in none of the five ordinary roles."""
        return not self.posts.keys() <= set(ORDINARY_ROLES)

    def in_role(self, role: Role) -> list[CrewMember]:
        """Those in a role who can act."""
        found = []
        if role in self.posts:
            for member in self.posts[role]:
                if member.is_able or self.can_act(member):
                    found.append(member)
        return found

    def best_at(self, skill: str) -> CrewMember | None:
        """Who makes a forced check: the best of those whose role it is, or else the best aboard."""
        theirs = self.in_role(SKILL_ROLES[skill]) if skill in SKILL_ROLES else []
        able = theirs or [member for member in self.crew if skill in member.skills and self.can_act(member)]
        return able[0] if len(able) == 1 else max(able, key=lambda member: member.skills.get(skill, 0), default=None)


class ShipSnapshot(Ship):
    """A ship as it stood when it was asked for. Change the real one with `Encounter.edit_ship`."""

    model_config = ConfigDict(frozen=True)
