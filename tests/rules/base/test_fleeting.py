import pickle
from dataclasses import asdict, fields, replace

from hazwidgets.homebrew import Move


def test_what_was_a_dataclass_in_release_1_is_still_taken_for_one():
    move = Move("flown", (1, 1), [(1, 2)], 1)
    assert replace(move, cause="pushed") == Move("pushed", (1, 1), [(1, 2)], 1)
    assert [each.name for each in fields(move)][:3] == ["cause", "start", "entered"]
    assert asdict(move)["entered"] == [(1, 2)]
    assert pickle.loads(pickle.dumps(move)) == move


def test_each_has_lists_of_its_own():
    Move("flown", (1, 1)).entered.append((1, 2))
    assert Move("flown", (1, 1)).entered == []
