"""The people aboard."""

from difflib import get_close_matches
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from hazwidgets.rules.base.model import Bonus, Count, Model, Name, Positive, Words
from hazwidgets.rules.base.tiers import tier_bonus
from hazwidgets.rules.world.lean import derived
from hazwidgets.rules.world.ships.roles import ORDINARY_ROLES, ROLES, SKILL_ROLES, Role

GUNNERY_WITH = "gunnery with "
"""How the name of a skill starts that stands in for gunnery with some weapons, as in "gunnery with lasers"."""
Save = Literal["fortitude", "reflex", "will"]
RadiationStep = Literal["healthy", "weakened", "impaired", "debilitated", "unconscious", "dead"]


@lru_cache(maxsize=256)
def skill_named(typed: str) -> str:
    """Any skill, in lower case. A near miss of one that a role uses, such as "pilot", is that one."""
    return next(iter(get_close_matches(typed.lower(), SKILL_ROLES, n=1, cutoff=0.75)), typed.lower())


Skill = Annotated[Name, AfterValidator(skill_named)]


class CrewMember(Model):
    """One person. A skill is the total modifier, and `ranks` defaults to the ship's tier."""

    name: Name
    role: Role = "passenger"
    skills: Annotated[dict[Skill, Bonus], Field(max_length=40)] = {}
    ranks: Count | None = None
    resolve: Count | None = Field(default=None, description="None spends the ship's Resolve Points")
    resolve_spent: Count = Field(default=0, description="of their own, which a rest gives back")
    fortitude: Bonus = 2
    reflex: Bonus = 2
    will: Bonus = 2
    hit_points: Positive = 20
    armor_level: Count = Field(default=0, description="0 is no armour")
    save_number: Positive | None = Field(
        default=None, description="the d20 to meet on a crisis's saves, if they have one"
    )
    vacuum_proof: bool = Field(default=True, description="sealed armour, a suit or void adaptation")
    zero_g_gear: bool = Field(default=False, title="Zero-g gear", description="jump jets, a jet pack or flight")
    life: Literal["living", "undead", "unliving"] = Field(
        default="living", description="a death field heals the undead"
    )
    room: Words = Field(default="", description="their role's station unless given")
    plight: Literal["none", "trapped", "adrift"] = "none"
    unnamed: bool = Field(default=False, description="the unnamed crew of a ship save against radiation as one")
    wounds: Count = 0
    radiation: RadiationStep = "healthy"
    id: Count = Field(default=0, description="who they are, whatever their name; the encounter gives it")
    ashore: bool = Field(default=False, description="on the ground with the landing party, which sets it")

    @derived
    def specialities(self) -> dict[str, int]:
        """Their gunnery with some weapons, by the words that such a weapon has in its name or properties."""
        return {
            skill.removeprefix(GUNNERY_WITH).removesuffix("s").removesuffix(" weapon"): bonus
            for skill, bonus in self.skills.items()
            if skill.startswith(GUNNERY_WITH)
        }

    @property
    def is_aboard(self) -> bool:
        """Whether they are inside the ship."""
        return self.plight != "adrift" and not self.ashore

    @derived
    def is_down(self) -> bool:
        """Whether wounds, sickness or their plight keep them from acting, wherever they are."""
        return self.plight != "none" or self.wounds >= self.hit_points or self.radiation in ("unconscious", "dead")

    @derived
    def is_able(self) -> bool:
        """Whether they can act aboard."""
        return not (self.ashore or self.is_down)


def best_of(skills: tuple[str, ...], member: CrewMember | None) -> str:
    """The one that a member is best at, or the first."""
    return max(skills, key=lambda skill: member.skills.get(skill, -1001)) if member else skills[0]


def usual_skill(role: Role, member: CrewMember | None) -> str:
    """What is rolled in a role. In one with no skill of its own, that is the member's best, if they have any."""
    if skills := ROLES[role].skills:
        return best_of(skills, member) if ROLES[role].chooses else skills[0]
    return max(member.skills, key=member.skills.__getitem__, default="") if member else ""


def ordinary_member(role: Role, tier: float, name: str = "") -> CrewMember:
    """An unnamed crew member of a ship of that tier."""
    level = int(tier)
    bonus = 4 + (level if role == "gunner" else tier_bonus(tier))
    save = 2 + level // 2
    return CrewMember(
        name=name or role.capitalize(),
        role=role,
        skills=dict.fromkeys(ROLES[role].skills, bonus),
        fortitude=save,
        reflex=save,
        will=save,
        hit_points=10 + 6 * level,
        unnamed=True,
    )


def ordinary_crew(tier: float) -> list[CrewMember]:
    """One unnamed member for each of the five roles."""
    return [ordinary_member(role, tier) for role in ORDINARY_ROLES]
