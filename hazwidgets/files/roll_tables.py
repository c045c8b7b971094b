"""Roll tables as people paste or upload them."""

from hazwidgets.files import disk
from hazwidgets.files.disk import PathLike
from hazwidgets.rules.roll_table import RollTable


def parse_table(text: str) -> RollTable:
    """A table from Foundry's JSON, CSV, Markdown or plain lines."""
    raise NotImplementedError


def read_table(path: PathLike) -> RollTable:
    """The table in a file."""
    return parse_table(disk.read(path))
