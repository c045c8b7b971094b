"""The folder of autosaves. Each is a whole encounter file.

A save never replaces a file: it writes one with a new name, then deletes the one that it grew from. Two pages that
start from one file therefore end with a file each, and need no lock.
"""

import hashlib
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from hazwidgets.errors import FileError
from hazwidgets.files import disk, saves
from hazwidgets.files.saves import Saved
from hazwidgets.files.shelves import home

_NAME = re.compile(r".*\.(?P<key>[0-9a-f]{16})\.[0-9a-f]{8}\.json")


class Kept(NamedTuple):
    """An autosave. `key` stays the same from one save of an encounter to the next."""

    path: Path
    key: str
    when: datetime
    saved: Saved


def folder() -> Path:
    """Where they are."""
    return home() / "autosaves"


def origin_of(source: str) -> str:
    """How the key starts for anything played from that file's text or link."""
    return hashlib.sha256(source.encode(errors="replace")).hexdigest()[:8]


def new_key(origin: str = "") -> str:
    """A key that no autosave has."""
    return (origin[:8] or secrets.token_hex(4)) + secrets.token_hex(4)


def recent(prefix: str = "") -> Iterator[Kept]:
    """Those whose key starts so, newest first. One that cannot be read is passed over, and left as it is."""
    found = []
    with suppress(OSError):
        for path in folder().iterdir():
            with suppress(OSError):  # another page may just have deleted it
                if (name := _NAME.fullmatch(path.name)) and name["key"].startswith(prefix):
                    found.append((path.stat().st_mtime_ns, name["key"], path))
    for changed, key, path in sorted(found, reverse=True):
        with suppress(FileError, OSError, UnicodeError):
            yield Kept(path, key, datetime.fromtimestamp(changed / 1e9), saves.loads(path.read_text(encoding="utf-8")))


def is_gone(path: Path) -> bool:
    """Whether another page has superseded a file."""
    return not os.path.lexists(path)


def write(key: str, title: str, data: bytes, grown_from: Path | None) -> Path:
    """Add a file, and drop the one that it supersedes."""
    path = folder() / f"{disk.slug(title)}.{key}.{secrets.token_hex(4)}.json"
    disk.write(path, data, make_folder=True)
    if grown_from:
        with suppress(OSError):
            grown_from.unlink()
    return path
