import pytest

import hazwidgets as hw
from tests.kit import ship


def test_an_independent_forecast_of_a_surprise_is_in_the_band():
    fight = hw.surprise(hw.ready_ship("Long Odds"), "Graveyard", "hard", seed=2)
    assert 0.5 <= hw.forecast(fight, 400, seed=99).party_wins <= 0.7
    assert {"Derelict", "Battle debris"} <= {hazard.name for hazard in fight.hazards}
    assert (fight.phase, fight.log, fight.ship("Long Odds").side) == ("prep", [], "party")


def test_it_says_so_when_it_cannot_get_there():
    with pytest.warns(UserWarning, match=r"could not be made easy \(90% to 100%\)"):
        fight = hw.surprise(ship(tier="1/4", max_hull=1, ac=0, tl=0), "dying star", "easy", seed=1)
    assert "The party wins 0%" in fight.briefing


def test_a_wrong_theme_is_refused():
    with pytest.raises(hw.RuleError, match="Did you mean “the Drift”"):
        hw.surprise(ship(), "drift")
