"""Bytes to and from the disk, and bytes to text."""

import os
import re
import tempfile
from pathlib import Path

from hazwidgets.errors import FileError
from hazwidgets.rules import limits

PathLike = str | os.PathLike[str]


def require_small(size: int, limit: int = limits.FILE_BYTES) -> None:
    """Refuse input past a size limit."""
    if size > limit:
        raise FileError(f"That is larger than the limit of {limit // 2**20} MB.")


def decode(data: bytes, limit: int = limits.FILE_BYTES) -> str:
    """A file's text, however it was saved."""
    from bs4 import UnicodeDammit  # slow to import, and a page that opens no file needs none

    require_small(len(data), limit)
    # A byte-order mark decides, and then these in order. Guessing by statistics garbles some valid UTF-8.
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup if data else ""
    if text is None or text.count("\0") > 3:
        raise FileError("That is not a text file. Save it as plain text, in UTF-8.")
    return text


def read(path: PathLike, limit: int = limits.FILE_BYTES) -> str:
    """The text of the file at `path`."""
    try:
        with Path(path).expanduser().open("rb") as file:
            return decode(file.read(limit + 1), limit)
    except OSError as error:
        raise FileError(f"{Path(path).name} cannot be read: {error.strerror}.") from error


def write(path: PathLike, data: bytes, make_folder: bool = False, durable: bool = True) -> None:
    """Replace a file whole, or leave it as it was. A `durable` one is on the disk when this returns."""
    target = Path(path).expanduser()
    try:
        if make_folder:
            target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".saving-") as folder:
            draft = Path(folder, target.name)
            with draft.open("wb") as file:
                file.write(data)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            draft.replace(target)
    except FileNotFoundError as error:
        raise FileError(f"{target.name} cannot be saved: there is no folder {target.parent}.") from error
    except OSError as error:
        raise FileError(f"{target.name} cannot be saved: {error.strerror}.") from error


def slug(name: str) -> str:
    """A name as it can safely be part of a file's."""
    return re.sub(r"\W+", "-", name.lower()).strip("-")[:40].rstrip("-") or "untitled"
