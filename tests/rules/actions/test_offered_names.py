from random import Random

import pytest

from hazwidgets.encounter import journal_of
from hazwidgets.rules.aboard.action import Action
from hazwidgets.rules.actions import menu
from hazwidgets.rules.mechanics.condition import Condition
from hazwidgets.rules.play.battle import Battle
from tests.random_play import whole_ships


@pytest.mark.parametrize("seed", range(5))
def test_an_action_is_found_as_it_is_listed(seed):
    battle = Battle(journal_of(whole_ships(Random(seed))).state)
    for ship in battle.state.ships:
        for name, listed in menu.known(battle, ship).items():
            assert menu.find(battle, ship, name).offered_by is listed.offered_by


def test_a_homebrew_offer_takes_the_place_of_a_core_action(monkeypatch):
    monkeypatch.setattr(Condition, "registry", dict(Condition.registry))

    class Slippery(Condition):
        def offers(self, battle, ship):
            yield Action("Evade", "pilot", "helm", "It needs no check.", lambda battle, attempt: None)

    battle = Battle(journal_of(whole_ships(Random(0))).point.state())
    slippery = battle.attach(ship := battle.state.ships[0], Slippery())
    assert menu.find(battle, ship, "Evade").offered_by is slippery
