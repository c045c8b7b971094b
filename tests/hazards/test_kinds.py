import re
from random import Random

import pytest

import hazwidgets as hw
from hazwidgets.hazards import KINDS
from hazwidgets.rules import hexes
from tests.kit import advance, fight_with

every_kind = pytest.mark.parametrize("kind", list(KINDS.values()), ids=list(KINDS))


@every_kind
def test_a_kind_works_with_no_arguments_and_describes_itself(kind):
    hazard = kind()
    assert kind.kind == re.sub(r"(?<=.)([A-Z])", r"_\1", kind.__name__).lower()
    assert all(hazard.summary(tier) for tier in (0.25, 1, 20))
    assert hazard.stamp(Random(1))
    assert hazard.icon()
    assert kind.rulings


@every_kind
def test_a_kind_scatters_clear_of_ships_plays_and_is_saved_whole(kind, tmp_path):
    fight = fight_with()
    fight.scatter(kind())
    assert all(hexes.distance((10, 10), at) > 1 for hazard in fight.hazards for at in hazard.hexes)
    advance(fight, "helm", round=2)
    fight.save(tmp_path / "fight.json")
    assert hw.Encounter.load(tmp_path / "fight.json").hazards == fight.hazards
