from collections import Counter
from itertools import chain

import pytest

import hazwidgets as hw
from hazwidgets.autopilot.navigator import Navigator
from hazwidgets.encounter import journal_of
from hazwidgets.errors import HazwidgetsError
from hazwidgets.forecasting.run import Run, Terms
from tests.workloads import workload

SKILLS = ("new", "competent", "sharp")


def actions(skill):
    """What each side of the duel chose to do, over a few fights."""
    state = journal_of(workload("duel")).state
    terms, navigator = Terms(state.model_dump_json(), "engage", "engage", 20, 1, skill), Navigator(state)
    taken = {"party": Counter(), "enemy": Counter()}

    for index in range(3):
        Run(terms, index, navigator, steps := []).played()
        for name, arguments in chain(*steps):
            if name == "act":
                taken[state.ship(arguments["ship"]).side][arguments["action"]] += 1
    return taken


def test_skill_changes_what_the_party_does_and_not_the_enemy():
    new, competent, sharp = map(actions, SKILLS)
    assert "Evade" not in new["party"]
    assert "Evade" in set(competent["party"]) & set(new["enemy"])
    assert "Target system" in set(sharp["party"]) - set(sharp["enemy"]) - set(competent["party"])


def test_new_players_win_less_of_an_even_duel_and_the_outlook_says_which_was_assumed():
    outlooks = [hw.forecast(workload("duel"), 24, skill=skill, workers=1) for skill in SKILLS]
    new, competent, sharp = (each.party_wins for each in outlooks)
    assert new < min(competent, sharp)  # sharp's lead over competent needs thousands of fights to show
    for outlook, words in zip(outlooks, ("as new players do", "competently", "sharply"), strict=True):
        assert words in outlook.assumed


def test_an_unknown_skill_is_refused():
    with pytest.raises(HazwidgetsError, match="competent"):
        hw.forecast(workload("duel"), 1, skill="godlike")
