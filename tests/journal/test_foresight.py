from random import Random
from unittest import mock

from hypothesis import given, settings
from hypothesis import strategies as st

from hazwidgets.encounter import journal_of
from hazwidgets.rules.mechanics.hazard import Hazard
from hazwidgets.widgets.desk.desk import desk_of
from hazwidgets.widgets.map.pointer import Pointer
from tests.kit import duel
from tests.random_play import play_one, random_encounter


@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.integers(0, 10**6))
def test_play_is_the_same_whether_or_not_each_phase_end_is_foreseen(seed):
    def played(foresees):
        journal = journal_of(fight := random_encounter(rng := Random(seed)))
        for step in range(40):
            if foresees:
                journal.foresee("next_phase")
            fight.undo() if step % 7 == 6 and journal.can_undo else play_one(fight, rng)
        return journal.point.snapshot, journal.log(), journal.point.maps

    assert played(True) == played(False)


def test_a_foreseen_step_and_its_first_move_are_taken_as_they_are_until_anything_changes():
    journal = journal_of(fight := duel(phase="engineering"))
    pointer = Pointer(fight, desk_of(fight), print)
    list(pointer.foresee())
    ahead = journal.foresee("next_phase").state
    assert (ahead.phase, fight.phase) == ("helm", "engineering")
    fight.next_phase()
    assert journal.state is ahead and "reach" in vars(pointer.plan)
    fight.undo()
    list(pointer.foresee())
    for name in ("Hero", "Foe"):
        fight.edit_ship(name, speed=1)
    fight.next_phase()
    assert {plot.spent for plot in pointer.plan.reach.values()} == {0, 1}


@mock.patch.dict(Hazard.registry)
def test_real_dice_and_homebrew_are_not_foreseen():
    journal = journal_of(fight := duel(phase="engineering"))
    fight.table_dice = "everybody"
    assert (journal.foresee("next_phase"), journal.pending) == (None, None)
    fight.table_dice, calls = "nobody", []

    class Bell(Hazard):
        def at_helm_end(self, battle):
            calls.append(battle.round)

    fight.add_hazard(Bell(), (2, 2))
    fight.next_phase()
    assert (journal.foresee("next_phase"), calls) == (None, [])
    fight.next_phase()
    assert calls == [1]
