import nbformat
from nbclient import NotebookClient

START = """
import gc
import hazwidgets as hw
from ipywidgets import HBox
from ipywidgets.widgets.widget import _instances
fight, kept = hw.example(seed=1), []
def held():
    gc.collect()
    return len(_instances), len(canvas._desk._watchers), len(canvas._desk._listeners)
"""
AGAIN = "canvas = hw.HexCanvas(fight)\nhw.ShipPanel(fight)"
KEEP = "kept.append(HBox([hw.LogPanel(fight)]))"


def test_running_a_cell_again_closes_what_it_made_unless_a_variable_leads_to_it(tmp_path):
    check = "assert held() == before, (held(), before)\nassert all(box.children[0].comm for box in kept)"
    cells = [START, KEEP, KEEP, AGAIN, "before = held()", *[AGAIN] * 10, check, "assert canvas.comm"]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    assert "Long Odds" in notebook.cells[3].outputs[0].data["text/html"]


def test_a_page_can_still_be_reloaded_after_a_box_or_a_link_was_made_again(tmp_path):
    again = "import ipywidgets as w\nbox = w.HBox([hw.LogPanel(fight), w.Label()])\n"
    again += "w.jsdlink((box, 'box_style'), (box.children[0], 'box_style'))"
    cells = [START, again, again, "w.Widget.get_manager_state()\nassert len(box.children) == 2"]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
