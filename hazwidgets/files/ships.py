"""Ships from pasted text and from files, and back to text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pydantic import ValidationError

from hazwidgets.errors import FileError, RuleError, explain, field_words
from hazwidgets.files import disk
from hazwidgets.rules.base.names import joined
from hazwidgets.rules.base.signatures import takes
from hazwidgets.rules.world.ships.design import memory_of
from hazwidgets.rules.world.ships.ship import Ship

# The readers are slow to import, and every page load is a new kernel, so each function imports its own.
if TYPE_CHECKING:
    from hazwidgets.files.stat_blocks import Reading


class IncompleteShip(FileError):
    """A ship that reads well but lacks the required fields in `missing`. Read it again with those given."""

    def __init__(self, message: str, missing: list[str] | None = None) -> None:
        super().__init__(message)
        self.missing: list[str] = missing or []


@takes(Ship)
def parse_ship(text: str, **given: object) -> Ship:
    """The ship in a stat block, a Foundry actor or a Starship Builder export, with every guess in its `import_notes`.

    `given` supplies or overrides its fields.

    >>> parse_ship("Speed 8; Maneuverability good; AC 14; TL 13; HP 40", name="Gnat", tier=1).max_hull
    40
    """
    from hazwidgets.files.builder import is_export, read_export
    from hazwidgets.files.foundry import find_json, one_document, read_actor
    from hazwidgets.files.stat_blocks import read_block

    if not isinstance(text, str):
        raise FileError("A stat block is text. To read a file, use read_ship.")
    disk.require_small(len(text))
    try:
        found, tier = find_json(text), given.get("tier")
        if not found:
            return _ship(read_block(text, tier), given)
        document = one_document(found)
        return _ship((read_export if is_export(document) else read_actor)(document, tier), given)
    except ValidationError as error:
        raise FileError(f"That ship cannot be read. {explain(error)}") from error
    except RuleError as error:
        raise FileError(f"That ship cannot be read. {error}") from error


@takes(Ship)
def read_ship(path: disk.PathLike, **given: object) -> Ship:
    """The ship in the file at `path`. `given` supplies or overrides its fields."""
    return parse_ship(disk.read(path), **given)


def stat_block(ship: Ship) -> str:
    """A ship as a book would print it. `parse_ship` reads it back.

    It leaves out the deck plan, the crew's saves and Hit Points, and what has happened in play, other than lost hull
    and shield points. A name that would be misread is put between « and ».

    >>> gnat = Ship(name="Gnat", tier=1, speed=8, maneuverability="good", ac=14, tl=13, max_hull=40)
    >>> stat_block(gnat).splitlines()[:3]
    ['Gnat, Tier 1', 'Medium', 'Speed 8; Maneuverability good (turn 1)']
    """
    from hazwidgets.files.stat_blocks import writing

    if not isinstance(ship, Ship):
        raise RuleError("A stat block is made from a Ship, such as the one that Encounter.ship gives for a name.")
    return writing.write(ship, parse_ship)


def _ship(reading: Reading, given: dict[str, object]) -> Ship:
    fields = {**reading.fields, "import_notes": reading.notes(settled=given), "unread": reading.unread(settled=given)}
    if "shields" in given:
        fields.pop("max_shields", None)
    if given.get("shields") or "deflector" in given:
        for name in ("deflector", "max_deflector", "deflector_ac", "deflector_tl"):
            fields.pop(name, None)
    if given.get("deflector"):
        fields |= {"shields": 0, "max_shields": 0}
    if "ablative" in given:
        fields.pop("max_ablative", None)
    if "max_hull" in given:
        fields.pop("hull", None)
    fields |= given
    missing = [name for name, field in Ship.model_fields.items() if field.is_required() and name not in fields]
    if missing:
        raise IncompleteShip(_ask_for(missing, reading), missing)
    ship = Ship.model_validate(fields)
    if reading.fittings and "deck" not in given:
        ship.deck = ship.deck.changed({"fittings": reading.fittings})
    ship.as_read = memory_of(ship)
    return ship


def _ask_for(missing: list[str], reading: Reading) -> str:
    wanted = joined("HP" if name == "max_hull" else field_words(name) for name in missing)
    causes = [note for name in missing for note in reading.notes_on(name)]
    return " ".join([*causes, f"Supply the ship's {wanted}, which could not be found."])
