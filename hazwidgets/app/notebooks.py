"""The example notebooks, which ship in the package."""

from importlib.resources import files
from pathlib import Path

from hazwidgets.errors import FileError
from hazwidgets.files import disk


def copy_to(folder: Path) -> list[Path]:
    """Copy them all, or none if that would overwrite one that has been changed."""
    shipped = Path(str(files(__package__))) / "examples"
    # An editable install has no copy in the package, and reads the repository's.
    source = shipped if shipped.is_dir() else Path(__file__).parents[2] / "notebooks"
    copies = {folder / each.name: each.read_bytes() for each in sorted(source.glob("*.ipynb"))}
    for path, data in copies.items():
        if path.exists() and not (path.is_file() and path.read_bytes() == data):
            raise FileError(f"{path} is already there, and differs. Move it, or choose another folder.")
    for path, data in copies.items():
        disk.write(path, data, make_folder=True)
    return list(copies)
