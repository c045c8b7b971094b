from random import Random

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hazwidgets as hw
from hazwidgets.rules.base.branching import distribution

SPELLINGS = [
    ("2d10 x 10", 20, 200), ("1d12 × 10", 10, 120), ("3d10x10x10", 300, 3000), ("1d10 x 1,000", 1000, 10000),
    ("(2d4)*10", 20, 80), ("4D6", 4, 24), ("d10", 1, 10), ("1d20–2", -1, 18), (" 2d6 + 3 ", 5, 15), ("d%", 1, 100),
    ("(2d6 + 3) x 10", 50, 150), ("7", 7, 7),
]  # fmt: skip


@pytest.mark.parametrize(("text", "lowest", "highest"), SPELLINGS)
def test_dice_are_read_as_the_books_spell_them(text, lowest, highest):
    dice = hw.Dice.parse(text)
    assert (dice.minimum, dice.maximum, dice.mean) == (lowest, highest, (lowest + highest) / 2)
    assert hw.Dice.parse(str(dice)) == dice


def test_percentile_dice_show_every_number_from_1_to_100():
    rng, dice = Random(1), hw.Dice.parse("d%")
    assert {dice.throw(rng)[0] for _ in range(2000)} == set(range(1, 101))


@pytest.mark.parametrize(
    ("text", "reason"),
    [("2d", "not a dice roll"), ("", "No dice"), ("1000000d6", "1 to 1,000 dice"), ("0d6", "1 to 1,000 dice"),
     ("2d6 + 3 x 10", "two ways"), ("1 0d6", "not a dice roll"), ("1d6 x 0", "at least 1"), (None, "short text")],
)  # fmt: skip
def test_bad_dice_are_refused_with_the_reason(text, reason):
    with pytest.raises(hw.RuleError, match=reason):
        hw.Dice.parse(text)


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.text("0123456789dD%x×*+-–(), ", max_size=12))
def test_any_text_is_dice_or_a_rule_error(text):
    try:
        dice = hw.Dice.parse(text)
    except hw.RuleError:
        return
    assert hw.Dice.parse(str(dice)) == dice


@pytest.mark.parametrize(("text", "oracle"), [("7d4", 7 @ icepool.d4), ("2d10 x 10", (2 @ icepool.d10) * 10)])
def test_exact_odds_match_icepool(text, oracle):
    totals, odds = distribution(hw.Dice.parse(text))
    assert list(totals) == list(oracle.outcomes())
    assert list(odds) == pytest.approx([float(each) for each in oracle.probabilities()])
