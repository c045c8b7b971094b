import inspect
import json

import pytest

import hazwidgets as hw
from hazwidgets.files.saves import VERSION
from tests import promises
from tests.promises import FIXTURES


def is_documented(thing):
    """A class needs words of its own, and not the signature that a dataclass makes up. A method may inherit its."""
    words = thing.__doc__ if inspect.isclass(thing) else inspect.getdoc(thing)
    return bool(words) and not words.startswith(f"{getattr(thing, '__name__', '')}(")


def test_the_public_names_and_signatures_are_as_pinned():
    """To add a name or an optional argument, pin it with `python -m tests.promises`. None may go."""
    assert promises.surface() == (FIXTURES / "public.txt").read_text().splitlines()


def test_every_public_class_function_and_property_has_a_docstring():
    assert [name for name, thing in promises.promised().items() if thing and not is_documented(thing)] == []


def test_the_schema_is_that_of_its_version():
    """A change needs a decision: raise VERSION, migrate the old form in `saves.loads`, and pin the new version."""
    assert promises.schema() == json.loads((FIXTURES / f"schema-{VERSION}.json").read_text())


def test_this_versions_fixture_is_saved_again_unchanged(tmp_path):
    fixture = FIXTURES / f"everything-{VERSION}.json"
    hw.Encounter.load(fixture).save(tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_text()) == json.loads(fixture.read_text())


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_each_versions_fixture_opens_whole_and_plays_on(version):
    fight = hw.Encounter.load(FIXTURES / f"everything-{version}.json")
    assert len({hazard.kind for hazard in fight.hazards}) == 30
    assert (len(fight.ships), len(fight.missiles), len(fight.markers), len(fight.landing.people)) == (3, 1, 1, 5)
    assert (fight.planet.name, fight.landing.hours, fight.round, fight.phase) == ("Cinder", 1, 1, "gunnery")
    assert len({condition.kind for condition in fight.ship("Hulk").conditions}) >= 10
    assert "quadrant" in fight.question.text
    while fight.question:
        fight.answer()
    fight.next_phase()
    assert fight.round == 2
