import re

import nbformat
import pytest
from ipywidgets import Widget
from playwright.sync_api import expect

import hazwidgets as hw
from tests.browser.driving import BIN, SCREENSHOTS

CELLS = [
    "import hazwidgets as hw\nfrom ipywidgets import HBox\nfight = hw.example(seed=1)\n"
    "HBox([hw.HexCanvas(fight), hw.ShipPanel(fight)])",
    "fight.damage('Long Odds', 15, 'port');",
]


@pytest.fixture
def lab(serve, new_gm, tmp_path):
    def start(cells, size=(1440, 1000)):
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
        nbformat.write(notebook, tmp_path / "table.ipynb")
        settings = tmp_path / "settings" / "@jupyterlab" / "apputils-extension"
        settings.mkdir(parents=True)
        (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false", "checkForUpdates": false}')
        (notebooks := settings.with_name("notebook-extension")).mkdir()
        (notebooks / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
        options = [
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            "--port=18888",
            "--LabApp.expose_app_in_browser=True",
        ]
        server = serve(
            command=[BIN / "python", "-m", "jupyterlab", *options, "--LabApp.extension_manager=readonly"],
            JUPYTERLAB_SETTINGS_DIR=tmp_path / "settings",
            JUPYTERLAB_WORKSPACES_DIR=tmp_path / "workspaces",
        )
        gm = new_gm(size)
        gm.page.goto(server.url.replace("/lab?", "/lab/tree/table.ipynb?"))
        gm.page.get_by_text("| Idle").wait_for(timeout=90_000)
        command(gm, "application:toggle-left-area")
        return gm

    return start


def command(gm, name):
    gm.page.evaluate("name => window.jupyterapp.commands.execute(name).then(() => null)", name)


def test_the_canvas_is_drawn_in_jupyterlab_and_again_after_a_reload(lab):
    gm = lab(CELLS)
    command(gm, "notebook:run-cell-and-select-next")
    gm.wait_for_map()
    gm.until(lambda: gm.painted(1) > 5000 and gm.painted(2) > 1000)
    command(gm, "notebook:run-cell")
    expect(gm.page.locator("[data-id=hull]")).to_have_text("50 / 55")
    gm.screenshot("lab")

    command(gm, "docmanager:save")
    gm.page.reload()
    gm.wait_for_map()
    gm.until(lambda: gm.painted(1) > 5000 and gm.painted(2) > 1000)
    gm.click("Undo")
    expect(gm.page.locator("[data-id=hull]")).to_have_text("55 / 55")
    gm.screenshot("lab-reloaded")


def test_each_widget_works_alone_in_both_themes(lab):
    widgets = [name for name in hw.__all__ if isinstance(kind := getattr(hw, name), type) and issubclass(kind, Widget)]
    start = "import hazwidgets as hw\nfight = hw.example(seed=1)\nfight.roll_planet()\nfight.next_phase();"
    gm = lab([start, *(f"hw.{name}(fight)" for name in widgets)], size=(1440, 1100))
    command(gm, "notebook:run-all-cells")
    for theme in ("Light", "Dark"):
        gm.page.evaluate(
            "theme => jupyterapp.commands.execute('apputils:change-theme', {theme})", f"JupyterLab {theme}"
        )
        expect(gm.page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")
        expect(gm.page.locator("#jupyterlab-splash")).to_have_count(0)
        for name in widgets:
            output = gm.page.locator(".jp-Cell", has_text=f"hw.{name}(fight)").locator(".jp-OutputArea-output")
            expect(output.locator(".hw").first).to_contain_text(re.compile(r"\w"), timeout=60_000)
            output.screenshot(path=SCREENSHOTS / f"lab-{theme.lower()}-{name}.png")
            assert output.evaluate("box => box.scrollWidth <= box.clientWidth + 1")
            assert "went wrong" not in output.inner_text()
