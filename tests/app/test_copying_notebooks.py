from pathlib import Path

from click.testing import CliRunner

from hazwidgets.app.cli import main

NOTEBOOKS = sorted(path.name for path in (Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))


def test_the_notebooks_are_copied_and_a_changed_one_is_never_overwritten(tmp_path):
    folder = tmp_path / "new" / "mine"
    assert CliRunner().invoke(main, ["notebooks", str(folder)]).exit_code == 0
    assert sorted(path.name for path in folder.iterdir()) == NOTEBOOKS
    (folder / NOTEBOOKS[0]).unlink()
    (folder / NOTEBOOKS[1]).write_text("my work")
    again = CliRunner().invoke(main, ["notebooks", str(folder)])
    assert "already there" in again.output
    assert ((folder / NOTEBOOKS[1]).read_text(), (folder / NOTEBOOKS[0]).exists()) == ("my work", False)
