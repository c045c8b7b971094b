"""The app beside a bare Voila page with one canvas, in one run: `python -m tests.benchmarks.app`.

A time runs in the page's own clock, from the input event to the first frame after the last change that it causes.
Motion then plays on over the finished map, holding nothing up. It is waited out between clicks, and is not in the time.
"""

import compileall
import itertools
import math
import statistics
import subprocess
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

import nbformat
from playwright.sync_api import sync_playwright

import hazwidgets as hw
from hazwidgets.encounter import journal_of
from tests.browser.driving import BIN, CHROMIUM, GM, Server
from tests.workloads import workload

CLICKS, PHASES, LOADS, DRAGS = 120, 90, 7, 15
STOPWATCH = """
const now = () => performance.timeOrigin + performance.now();
let waiting = false;
const changed = (onCanvas, inMotion) => {
  window.stirred = now();
  if (inMotion) return;
  if (onCanvas) window.firstDrawn ??= performance.now();
  if (waiting) return;
  waiting = true;
  requestAnimationFrame(() => { waiting = false; window.painted = now(); });
};
for (const name of ["fill", "stroke"]) {
  const draw = CanvasRenderingContext2D.prototype[name];
  CanvasRenderingContext2D.prototype[name] = function (...more) {
    changed(true, this.canvas.className === "hw-overlay");
    return draw.apply(this, more);
  };
}
const isMotion = ({ attributeName, target }) =>
  attributeName === "data-playing" || (attributeName === "style" && target.matches("canvas.hw-layer"));
new MutationObserver((changes) => {
  const shown = changes.filter((each) => each.attributeName !== "aria-busy");
  if (shown.length) changed(false, shown.every(isMotion));
}).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
addEventListener("pointerup", () => (window.clicked = now()), true);
"""
BARE = """
from ipycanvas import Canvas, hold_canvas
canvas = Canvas(width=790, height=620)
def draw(x=50, y=50):
    with hold_canvas():
        canvas.clear()
        canvas.fill_circle(x, y, 12)
canvas.on_client_ready(draw)
canvas.on_mouse_up(draw)
canvas
"""
APP = "from hazwidgets.app.page import page\npage()"
OLD = """
import hazwidgets as hw
fight = hw.Encounter.load("start.json")
for number in range(5000):
    fight.check("Long Odds", "piloting", 15) if number % 2 else fight.edit_ship("Gnat", hull=1 + number % 9)
fight.autosave()
hw.EncounterApp(fight).add_class("hw-page")
"""


class Times(NamedTuple):
    median: float
    p95: float


def usual():
    fight = workload()
    fight.next_phase()
    return fight


def tenfold():
    """The usual ships, on ten times the hexes, with ten copies of each hazard that has hexes."""
    fight = usual()
    fight.edit(columns=96, rows=40)
    for hazard in [each for each in journal_of(fight).state.hazards if each.hexes]:
        for copy in range(1, 10):
            fight.add_hazard(hazard.unplaced(), [(c + 24 * (copy % 4), r + 13 * (copy // 4)) for c, r in hazard.hexes])
    return fight


@contextmanager
def served(browser, source, fight=None, preload=None):
    """The app has the lean kernel that its command gives it. Another page has the usual one, unless it preloads."""
    preload = preload or "hazwidgets" * ("hazwidgets" in source)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)]), folder / "page.ipynb")
        if fight:
            fight.save(folder / "start.json")
        given = f"'page.ipynb', 0, False, preload={preload!r}"
        launch = f"from hazwidgets.app.server import serve_notebook; serve_notebook({given})"
        server = Server([BIN / "python", "-c", launch], folder, HAZWIDGETS_FILE="start.json" if fight else "")
        context = browser.new_context(viewport={"width": 1440, "height": 900})
        context.add_init_script(STOPWATCH)
        gm = GM(context.new_page())
        gm.server = server
        try:
            load(gm)
            yield gm
        finally:
            context.close()
            server.stop()


def load(gm):
    gm.page.goto("about:blank")
    gm.page.wait_for_timeout(1000)
    gm.page.goto(gm.server.url, timeout=180_000)
    drawn = gm.page.wait_for_function("window.firstDrawn", timeout=180_000, polling=100).json_value()
    gm.page.wait_for_timeout(1000)
    return drawn


def lag(gm, watched=None):
    """From the last release of the mouse button, once nothing more is changing."""
    page, clicked = (watched or gm).page, gm.page.evaluate("clicked")
    time.sleep(0.2)
    still = "performance.timeOrigin + performance.now() - Math.max(painted, stirred) > 80"
    page.wait_for_function(f"at => painted > at && {still} && !document.querySelector('[data-playing]')", arg=clicked)
    return page.evaluate("painted") - clicked


def clicker(gm, spot, watched=None):
    """A function that clicks a point or a button, and gives the lag."""
    if isinstance(spot, str):
        box = gm.button(spot).bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click():
        gm.page.mouse.click(*spot)
        return lag(gm, watched)

    return click


def phase_ender(gm):
    """Plays the first three rounds, takes them back, and plays them again."""
    click, counter = clicker(gm, "End engineering phase →"), itertools.count(1)

    def end_phase():
        waited = click()
        if next(counter) % 9 == 0:
            gm.click(*["Undo"] * 9)
            lag(gm)
        return waited

    return end_phase


def by_turns(*measures, count=CLICKS, warm_up=5):
    """Takes each measure in turn, so that a busy machine slows them all alike."""
    rounds = [[measure() for measure in measures] for _ in range(warm_up + count)][warm_up:]
    return [
        Times(statistics.median(times), statistics.quantiles(times, n=20)[-1]) for times in zip(*rounds, strict=True)
    ]


def drag(gm):
    (x, y), began = gm.spot((12, 8)), time.monotonic()
    gm.page.mouse.move(x + 200, y)
    gm.page.mouse.down()
    while (gone := time.monotonic() - began) < 2:
        gm.page.mouse.move(x + (200 - 60 * gone) * math.cos(5 * gone), y + (200 - 60 * gone) * math.sin(5 * gone))
    gm.page.mouse.up()
    waited = lag(gm)
    gm.click("Undo")
    lag(gm)
    return waited


def megabytes(gm):
    sizes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(max(gm.server.kernels()))], text=True)
    return int(sizes) / 1024


def report(what, ours, theirs, limit=None, unit="ms"):
    held_to = f"  (at most {limit})" if limit else ""
    print(f"{what:<44}{ours:7.0f} /{theirs:6.0f} {unit} = {ours / theirs:5.2f}{held_to}", flush=True)


def main(browser):
    compileall.compile_dir(Path(hw.__file__).parent, quiet=1)  # as an install does, and as the bare page's modules are
    with served(browser, BARE) as bare:
        bare_click = clicker(bare, (300, 300))
        with served(browser, APP) as fresh:
            with served(browser, BARE, preload="numpy") as lean:
                ours, floor, least = by_turns(
                    *(partial(load, each) for each in (fresh, bare, lean)), count=LOADS, warm_up=0
                )
                lean_size = megabytes(lean)
            report("Page request to first map, median", ours.median, floor.median, 1.5)
            report("  against a bare page on the lean kernel", ours.median, least.median)
            fresh.click("Asteroid")
            ours, floor = by_turns(partial(drag, fresh), bare_click, count=DRAGS, warm_up=1)
            report("Lag after a 2 s paint drag, median", ours.median, floor.median, 5)
        with served(browser, APP, usual()) as gm:
            compare_turns(browser, gm, bare_click)
            report("Kernel memory", megabytes(gm), megabytes(bare), 1.5, "MB")
            report("  against a bare page on the lean kernel", megabytes(gm), lean_size, unit="MB")
            ours, floor = by_turns(phase_ender(gm), bare_click, count=PHASES, warm_up=9)
            report("A click that ends a phase, p95", ours.p95, floor.p95, 3)
            report("  and its median", ours.median, floor.median, 3)
            (followed,) = by_turns(clicker(gm, "Turn right", watched=gm.open_screen()), count=40)
            print(f"The player screen follows in {followed.p95:.0f} ms (p95; at most 250)")


def compare_turns(browser, gm, bare_click):
    with served(browser, APP, tenfold()) as large_map, served(browser, OLD, usual()) as long_played:
        turns = [clicker(each, "Turn right") for each in (gm, large_map, long_played)]
        floor, ours, large, old = by_turns(bare_click, *turns)
        report("A click that turns a ship, p95", ours.p95, floor.p95, 2.5)
        report("  and its median", ours.median, floor.median, 2.5)
        report("Ten times the hexes and hazards, p95", large.p95, ours.p95, 2)
        report("After 5,000 commands, p95", old.p95, ours.p95, 1.5)
        print(f"  with the kernel at {megabytes(long_played):.0f} MB")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        main(playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"]))
