import pytest

from hazwidgets.hazards import Asteroid, GravityField
from tests.kit import duel, refused, ship

NEW = ship("New")
CASES = [
    (lambda f: f.damage("Heor", 1), "Did you mean “Hero”?"),
    (lambda f: f.damage("Hero", -1), "Damage cannot be negative."),
    (lambda f: f.damage("Hero", 10**9), "Damage cannot be over 1,000,000."),
    (lambda f: f.damage("Hero", 2.5), "Amount: it should be a whole number, or dice such as 2d6."),
    (lambda f: f.damage("Hero", "2d"), "is not a dice roll"),
    (lambda f: f.damage("Hero", 1, "left"), "no quadrant called “left”"),
    (lambda f: f.repair("Hero", 1), "hull is whole"),
    (lambda f: f.move("Hero", "FXF"), "“X” is none of them"),
    (lambda f: f.preview("Hero", 5), "“5” is none of them"),
    (lambda f: f.fire("Hero", "gnu", "Foe"), "no weapon on Hero called “gnu”"),
    (lambda f: f.fire("Hero", 3, "Foe"), "no such weapon"),
    (lambda f: f.fire("Hero", None, "Foe"), "Weapon: it should be a name, or a place in the list."),
    (lambda f: f.fire("Hero", "gun", 5), "Target: it should be a name, or a hex as (column, row)."),
    (lambda f: f.fire("Hero", "gun", (1, 1)), "nothing to shoot at"),
    (lambda f: f.act("Hero", "evad"), "Did you mean “Evade”?"),
    (lambda f: f.act("Hero", "scan", victim="Foe"), "no option of Scan called “victim”"),
    (lambda f: f.check("Hero", "piloting", "hard"), "DC: it should be a whole number."),
    (lambda f: f.roll_crisis("Hero", 2.5), "whole number from 00 to 99"),
    (lambda f: f.add_ship(ship("hero")), "already a ship called"),
    (lambda f: f.add_ship(NEW, at=(31, 1)), "off the map"),
    (lambda f: f.add_ship(NEW, at="3,4"), "At: it should be a hex on the map, as (column, row)."),
    (lambda f: f.add_ship(NEW, at=(10, 10)), "Hero is already in hex 10,10"),
    (lambda f: f.add_ship(NEW, at=(1, 1), facing="up"), "no facing called “up”"),
    (lambda f: f.add_ship(NEW, at=(1, 1), arrives=1), "a round that has not yet begun"),
    (lambda f: f.edit_ship("Hero", hul=3), "Did you mean “hull”?"),
    (lambda f: f.edit_ship("Hero", ac=12, hull=101), "above its maximum of 100"),
    (lambda f: f.edit_ship("Hero", name="foe"), "same name"),
    (lambda f: f.add_condition("Hero", "cursed"), "no condition called “cursed”"),
    (lambda f: f.remove_condition("Hero", 0), "no such condition"),
    (lambda f: f.add_hazard(Asteroid, at=(1, 1)), "write Asteroid()"),
    (lambda f: f.add_hazard({"kind": "kraken"}, at=(1, 1)), "no kind of hazard called “kraken”"),
    (lambda f: f.add_hazard(object()), "cannot be used here"),
    (lambda f: f.add_hazard(Asteroid()), "needs hexes"),
    (lambda f: f.add_hazard(Asteroid(), at=[(1, 2, 3)]), "a hex on the map as (column, row), or a list of them"),
    (lambda f: f.add_hazard(Asteroid(), at=[(1, 1), (0, 0)]), "off the map"),
    (lambda f: f.add_hazard(GravityField(), at=(1, 1)), "takes no hexes"),
    (lambda f: f.erase((1, 1)), "nothing to erase"),
    (lambda f: f.edit(columns=5), "would be off a map of 5 by 20"),
    (lambda f: f.note(" "), "a value is needed"),
    (lambda f: f.answer(3), "No roll is being waited for"),
]


@pytest.fixture(scope="module")
def fight():
    return duel(phase="helm")


@pytest.mark.parametrize(("command", "reason"), CASES, ids=[reason for _, reason in CASES])
def test_bad_input_gives_the_reason_and_changes_nothing(fight, command, reason):
    with refused(fight, reason):
        command(fight)
