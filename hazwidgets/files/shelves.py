"""What the GM keeps between encounters, in their data folder."""

import hashlib
import json
import logging
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

from platformdirs import user_data_path

from hazwidgets.errors import FileError, HazwidgetsError
from hazwidgets.files import disk
from hazwidgets.files.saves import VERSION, parse_json
from hazwidgets.rules.hazard import Hazard, read_hazard
from hazwidgets.rules.names import fold

T = TypeVar("T")


def home() -> Path:
    """The data folder: `HAZWIDGETS_HOME`, or the usual one for the user."""
    return Path(os.environ.get("HAZWIDGETS_HOME") or user_data_path("hazwidgets", appauthor=False))


class Shelf(Generic[T]):
    """Named things, a file each, so that two pages never overwrite each other's."""

    def __init__(self, folder: str, read: Callable[[Any], T]) -> None:
        self._folder, self._read = folder, read
        self._cache: dict[Path, tuple[int, tuple[str, T] | None]] = {}

    def _path(self, name: str) -> Path:
        digest = hashlib.sha256(fold(name).encode()).hexdigest()[:8]
        return home() / self._folder / f"{disk.slug(fold(name))}-{digest}.json"

    def items(self) -> dict[str, T]:
        """Everything on it, by name. A file that cannot be read is passed over, and left as it is."""
        entries = (self._load(path) for path in sorted((home() / self._folder).glob("*.json")))
        return dict(entry for entry in entries if entry)

    def _load(self, path: Path) -> tuple[str, T] | None:
        changed = path.stat().st_mtime_ns
        if self._cache.get(path, (None,))[0] != changed:
            try:
                data = parse_json(disk.read(path))
                if data["version"] > VERSION:
                    raise FileError("It is from a newer hazwidgets.")
                self._cache[path] = changed, (data["item"]["name"], self._read(data["item"]))
            except (HazwidgetsError, ValueError, KeyError, TypeError) as error:
                logging.getLogger("hazwidgets").warning("%s is passed over: %s", path, error)
                self._cache[path] = changed, None
        return self._cache[path][1]

    def keep(self, item: dict[str, Any]) -> None:
        """Put a thing's data on it, replacing any of the same name."""
        data = {"format": f"hazwidgets {self._folder}", "version": VERSION, "item": item}
        path = self._path(item["name"])
        disk.write(path, json.dumps(data, indent=1).encode(), make_folder=True)
        self._cache.pop(path, None)

    def discard(self, name: str) -> None:
        """Take a thing off it."""
        self._path(name).unlink(missing_ok=True)


PRESETS: Shelf[Hazard] = Shelf("presets", read_hazard)
SETTINGS: Shelf[str] = Shelf("settings", lambda item: str(item["value"]))
