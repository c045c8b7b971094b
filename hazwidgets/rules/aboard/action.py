"""What a crew action is. Roles, hazards and conditions all declare theirs in this one shape."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, TypeVar, cast

from hazwidgets.rules.base.events import Phase
from hazwidgets.rules.base.names import match, unique
from hazwidgets.rules.base.tiers import tier_dc
from hazwidgets.rules.world.ships.crew import best_of, usual_skill
from hazwidgets.rules.world.ships.roles import ROLES, Role

if TYPE_CHECKING:
    from hazwidgets.rules.aboard.checks import Attempt
    from hazwidgets.rules.mechanics.effects import Effect
    from hazwidgets.rules.play.battle import Battle
    from hazwidgets.rules.world.ships.ship import Ship
    from hazwidgets.rules.world.ships.weapons import Weapon

    Step = Callable[[Battle, Attempt], None]
    Difficulty = Callable[[Battle, Attempt], int | None]

E = TypeVar("E", bound="Effect")
F = TypeVar("F", bound=Callable[..., "Action"])


@dataclass(frozen=True, slots=True)
class Option:
    """Something to choose before acting: one of `choices`, the first unless given, or with none a number."""

    name: str
    label: str
    choices: Callable[[Battle, Ship], Sequence[str]] | None = None
    none_left: str = "There is nothing to use it on."
    only_if: tuple[str, tuple[str, ...]] | None = None
    """Another option's name, and the values of it with which this one applies."""
    told: Callable[[str], str] = str
    """A choice as the log words it; nothing leaves it out."""
    when: Callable[[Battle, Ship], bool] | None = None
    """Whether it applies to a ship just now."""


# Not frozen, which would make it five times dearer to build, and some are built afresh each time they are offered.
@dataclass(slots=True, eq=False)
class Action:
    """A crew action. `perform` runs on a success, or always if there is no DC; with no `phase` it suits any."""

    name: str
    role: Role
    phase: Phase | None
    summary: str
    perform: Step
    _: KW_ONLY
    dc: int | Difficulty | None = None
    dc_words: str = ""
    """How another ship sets the DC, for print, if not by its tier and countermeasures."""
    skill: str | tuple[str, ...] | Callable[[Attempt], str] = ""
    """Of several, the crew member's best. Unless given, the role's own, or in a role that has none their best."""
    natural_20: str = ""
    """What more a natural 20 does, under that house rule. `perform` then finds the attempt `brilliant`."""
    on_failure: Step | None = None
    verify: Step | None = None
    """Raises a RuleError if the action cannot be taken with these options."""
    options: tuple[Option, ...] = ()
    push: bool = False
    level: int = 0
    """The ranks that it needs. Such an action also costs a Resolve Point."""
    cost: Literal["action", "minor", "free"] = "action"
    once_a_round: str = ""
    """Actions that share this key, which is saved and never shown, can be tried once a round between them."""
    steers: bool = False
    """It sets how the ship moves, so it comes before the move."""
    before_move: bool = False
    """It must come before the move, though it does not steer."""
    turns: bool = False
    """It does nothing but change the facing, so a ship that cannot turn cannot take it."""
    implied: bool = False
    """Moving or firing takes it, so it needs no button."""
    listed: Callable[[Battle, Ship], bool] | None = None
    """Whether it is worth a button just now, if it is not always."""
    uses_sensors: bool = False
    ignores_damage: bool = False
    powered: bool = True
    anyone: bool = False
    """Any crew member may take it; `role` says who is asked first."""
    open: bool = False
    """An open action: for anyone trained, before the rest of engineering."""
    last_resort: bool = False
    """It is always there and hardly ever wanted, so it is folded away with what anyone may do."""
    volley_penalty: int = 0
    """What each shot takes, in an action that fires several."""
    urgency: int | Callable[[Battle, Ship], int] = 2
    """How much an autopilot wants one that a hazard or condition adds: 0 never, 1 when idle, 2 and up at once."""
    offered_by: Effect | None = field(default=None, compare=False, repr=False)
    """The hazard or condition that adds it, which the menu fills in."""
    open_to_all: bool = field(init=False, repr=False)
    ranked_by: str = field(init=False, repr=False)
    """The skill by which the crew are asked, if it is the same for them all."""
    only_skill: str = field(init=False, repr=False)
    """What is rolled, if that is always the same."""
    option_names: Sequence[str] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self.role = self.role if self.role in ROLES else match(self.role, ROLES, "role")
        self.open_to_all = self.anyone or self.cost == "minor"
        skill, post = self.skill, ROLES[self.role]
        usual = post.skills[0] if post.skills and not post.chooses else ""
        self.only_skill = skill or usual if isinstance(skill, str) else ""
        self.ranked_by = usual if callable(skill) else self.only_skill
        self.option_names = [each.name for each in self.options] if self.options else ()

    def skill_for(self, attempt: Attempt) -> str:
        """What an attempt rolls."""
        named = self.skill(attempt) if callable(self.skill) else self.skill
        if isinstance(named, tuple):
            return best_of(named, attempt.member)
        return named or usual_skill(self.role, attempt.member)

    def dc_for(self, battle: Battle, attempt: Attempt) -> int | None:
        """What an attempt must meet; None needs no check."""
        dc = self.dc(battle, attempt) if callable(self.dc) else self.dc
        if dc is not None and attempt.ship.abilities:
            return _by_abilities(attempt, dc)
        return dc


def _by_abilities(attempt: Attempt, dc: int) -> int:
    dc = next(filter(None, (each.own_dc(attempt) for each in attempt.ship.ruled("own_dc"))), dc)
    return dc + sum(each.dc_change(attempt) for each in attempt.ship.ruled("dc_change"))


def by_offerer(method: Callable[[E, Battle, Attempt], None]) -> Step:
    """A step that calls a method on whichever hazard or condition offered the action."""

    def perform(battle: Battle, attempt: Attempt) -> None:
        assert attempt.action
        method(cast(E, attempt.action.offered_by), battle, attempt)

    return perform


def built_once(build: F) -> F:
    """Keeps the actions that a function has built, by its arguments. Unlike a bare cache, it leaves them typed."""
    return cast(F, lru_cache(maxsize=512)(build))


@built_once
def answer(
    name: str,
    role: Role,
    phase: Phase,
    summary: str,
    method: Callable[[E, Battle, Attempt], None],
    dc: int,
    urgency: int = 2,
) -> Action:
    """An action to offer, which performs a `method` of whatever offers it. So it is built once, for every asking."""
    perform = by_offerer(method)
    return Action(name, role, phase, summary, perform, dc=lambda battle, attempt: dc, urgency=urgency)


def usual_dc(base: int) -> Difficulty:
    """`base` + 1½ × the acting ship's tier."""
    return lambda battle, attempt: tier_dc(base, attempt.ship.check_tier)


def enemy_dc(base: int) -> Difficulty:
    """`base` + 1½ × the target's tier."""
    return lambda battle, attempt: tier_dc(base, (attempt.target or attempt.ship).tier)


def other_ships(battle: Battle, ship: Ship) -> list[str]:
    """The other ships on the map, hostile ones first."""
    others = [other for other in battle.state.afloat() if other is not ship]
    return [other.name for other in sorted(others, key=lambda other: (not other.is_hostile_to(ship), other.hidden))]


def mounts_by_label(ship: Ship) -> dict[str, int]:
    """Each weapon's place, by a name that tells it from its like."""
    names, found = [each.name for each in ship.weapons], dict[str, int]()
    for mount, each in enumerate(ship.weapons):
        found[unique(each.name if names.count(each.name) == 1 else f"{each.name}, {each.arc}", found)] = mount
    return found


def weapon_option(suits: Callable[[Weapon], bool], none_left: str) -> Option:
    """A choice among the weapons that suit, whose place `mounts_by_label` gives."""

    def choices(battle: Battle, ship: Ship) -> list[str]:
        return [label for label, mount in mounts_by_label(ship).items() if suits(ship.weapons[mount])]

    return Option("weapon", "Weapon", choices, none_left)


TARGET = Option("target", "Target", other_ships, "There is no other ship on the map.")
