"""The unnamed crews of the bundled ships."""

from hazwidgets.rules.ships.crew import CrewMember, ordinary_crew, ordinary_member


def gun_crew(tier: float, gunners: int, gunnery: int | None = None) -> list[CrewMember]:
    """An ordinary crew with so many gunners. One alone cannot outshoot the shields that a big ship restores."""
    crew = ordinary_crew(tier) + [ordinary_member("gunner", tier, f"Gunner {n}") for n in range(2, gunners + 1)]
    for member in crew:
        if member.role == "gunner" and gunnery is not None:
            member.skills = {"gunnery": gunnery}
    return crew
