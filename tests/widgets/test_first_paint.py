import os
import subprocess
import sys

from tests.kit import duel


def test_opening_a_fight_imports_nothing_that_only_a_later_click_needs(tmp_path):
    duel().save(tmp_path / "fight.json")
    source = "import sys; from hazwidgets.app.page import page; page(); print(*sys.modules)"
    variables = {**os.environ, "HAZWIDGETS_FILE": str(tmp_path / "fight.json")}
    loaded = set(subprocess.check_output([sys.executable, "-c", source], env=variables, text=True).split())
    assert "hazwidgets.widgets.panels.turn_panel" in loaded
    later = (
        "autopilot.navigator",
        "files.stat_blocks",
        "forecasting.tuning",
        "printing",
        "seats",
        "widgets.desk.door",
        "widgets.panels.story_panel",
    )
    assert not loaded & {"bs4", "markdown_it", *(f"hazwidgets.{name}" for name in later)}
