"""The crew's roles. Each has one entry, which play, the readers and the printed pages all go by."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Literal

from hazwidgets.rules.base.events import Phase
from hazwidgets.rules.base.model import forgiving
from hazwidgets.rules.world.ships.systems import System

if TYPE_CHECKING:
    from hazwidgets.rules.world.ships.deck import Runs, Use

_Role = Literal["captain", "pilot", "engineer", "gunner", "science officer", "chief mate", "magic officer", "passenger"]
Role = Annotated[_Role, forgiving(_Role, "role")]


@dataclass(frozen=True, slots=True)
class Post:
    """What goes with a role. The first of its `skills` is the usual one."""

    skills: tuple[str, ...] = ()
    phase: Phase | None = None
    station: "Use" = "bridge"
    system: System | None = None
    """Damage to it hampers the role. A shot is hampered by its weapon's arc instead."""
    needs: "Runs | None" = None
    """With this shut down, the role cannot act."""
    actions: str = ""
    """The module of `rules.actions` that lists its `ACTIONS`."""
    ordinary: bool = True
    """An ordinary crew has one."""
    only_one: bool = False
    chooses: bool = False
    """A member rolls whichever of its skills they are best at."""


ROLES: dict[Role, Post] = {
    "captain": Post(("diplomacy", "intimidate", "bluff"), system="life support", actions="captain", only_one=True),
    "pilot": Post(("piloting",), "helm", system="engines", needs="thrusters", actions="pilot", only_one=True),
    "engineer": Post(("engineering",), "engineering", "engineering", system="power core", actions="engineer"),
    "gunner": Post(("gunnery",), "gunnery", "gunnery", needs="weapons", actions="gunner"),
    "science officer": Post(("computers",), "helm", system="sensors", needs="sensors", actions="science"),
    "chief mate": Post(
        ("athletics", "acrobatics"), station="engineering", actions="chief_mate", ordinary=False, chooses=True
    ),
    "magic officer": Post(("mysticism",), "engineering", actions="magic_officer", ordinary=False),
    "passenger": Post(station="quarters", actions="open_actions", ordinary=False),
}
ORDINARY_ROLES = tuple(role for role, post in ROLES.items() if post.ordinary)
SKILL_ROLES = {skill: role for role, post in ROLES.items() for skill in post.skills}
