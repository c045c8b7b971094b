"""Commands over who does what: whose dice are real, and who is in which role."""

from hazwidgets.errors import RuleError
from hazwidgets.rules.aboard import posts
from hazwidgets.rules.commands.command import command
from hazwidgets.rules.play.battle import Battle
from hazwidgets.rules.world.lean import touch
from hazwidgets.rules.world.ships.roles import Role


@command
def set_dice(battle: Battle, ship: str, real: bool, crew: str | None = None) -> None:
    seating, found = battle.state.seating, battle.state.ship(ship)
    if crew is None:
        seating.ship_dice[found.id], who = real, found.name
        for member in found.crew:
            seating.crew_dice.pop(member.id, None)
    else:
        member = found.member(crew)
        seating.crew_dice[member.id], who = real, f"{member.name} ({found.name})"
    battle.tell("edit", f"{who} rolls real dice" if real else f"The app rolls for {who}", audience="gm")


@command
def change_role(battle: Battle, ship: str, crew: str, role: Role, overrule: bool = False) -> None:
    found = battle.state.ship(ship)
    member = found.member(crew)
    if member.role == role:
        raise RuleError(f"{member.name} is in that role already.", code="nothing to do")
    objection = posts.too_late(battle.state, found) or posts.no_room(found, member, role)
    if objection and not overrule:
        raise RuleError(objection)
    ruling = objection and f"allowed by the GM. {objection.rstrip('.')}"
    for each, new in posts.moves(found, member, role):
        battle.report("action", f"{each.name} ({found.name}) is now {posts.title(new)}", ruling or "", "", found)
        if each.room == found.deck.station(each.role) and each.is_able:
            each.room = found.deck.station(new)
        each.role = new
    touch(found, "crew")
