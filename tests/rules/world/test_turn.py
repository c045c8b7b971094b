from dataclasses import fields

from hazwidgets.rules.world.ships.turn import Turn


def test_the_next_round_keeps_only_the_doses_that_ended():
    turn = Turn()
    for each in fields(Turn):
        held = getattr(turn, each.name)
        setattr(turn, each.name, type(held)({"used": 1}) if isinstance(held, list | dict) else "used")
    turn.doses_ended = {"high": ["Navasi"]}
    turn.start_next()
    assert turn == Turn(doses_before={"high": ["Navasi"]})
