from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize(
    "path", sorted([*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("binder/*.ipynb")]), ids=lambda path: path.stem
)
def test_the_notebook_runs_and_shows_widgets(path, tmp_path, monkeypatch):
    monkeypatch.setenv("HAZWIDGETS_HOME", str(tmp_path))
    notebook = NotebookClient(nbformat.read(path, 4), timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert any("application/vnd.jupyter.widget-view+json" in output.get("data", {}) for output in outputs)
