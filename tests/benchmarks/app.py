"""The app beside a bare Voila page with one canvas, in one run: `python -m tests.benchmarks.app`.

A time runs in the page's own clock, from the input event to the first frame after the last change that it causes.
"""

import math
import statistics
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

import hazwidgets as hw
from hazwidgets.encounter import journal_of
from tests.browser.driving import BIN, CHROMIUM, GM, Server

CLICKS, LOADS, DRAGS = 120, 5, 5
STOPWATCH = """
const now = () => performance.timeOrigin + performance.now();
let waiting = false;
const changed = (onCanvas) => {
  if (onCanvas) window.firstDrawn ??= performance.now();
  if (waiting) return;
  waiting = true;
  requestAnimationFrame(() => { waiting = false; window.painted = now(); });
};
for (const name of ["fill", "stroke"]) {
  const draw = CanvasRenderingContext2D.prototype[name];
  CanvasRenderingContext2D.prototype[name] = function (...more) { changed(true); return draw.apply(this, more); };
}
new MutationObserver((changes) => changes.some((each) => each.attributeName !== "aria-busy") && changed(false))
  .observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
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


def usual():
    fight = hw.example(seed=1)
    fight.next_phase()
    return fight


def tenfold():
    """The example's ships, on ten times the hexes, with ten copies of each hazard that has hexes."""
    fight = usual()
    fight.edit(columns=96, rows=40)
    for hazard in [each for each in journal_of(fight).state.hazards if each.hexes]:
        for copy in range(1, 10):
            fight.add_hazard(hazard.unplaced(), [(c + 24 * (copy % 4), r + 13 * (copy // 4)) for c, r in hazard.hexes])
    return fight


@contextmanager
def served(browser, source, fight=None):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)]), folder / "page.ipynb")
        if fight:
            fight.save(folder / "start.json")
        launch = "from hazwidgets.app.server import serve_notebook; serve_notebook('page.ipynb', 0, False)"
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
    page.wait_for_function(
        "at => painted > at && performance.timeOrigin + performance.now() - painted > 80", arg=clicked
    )
    return page.evaluate("painted") - clicked


def clicks(gm, spot, count=CLICKS, watched=None):
    """The median and the 95th percentile."""
    times = []
    for _ in range(count + 5):
        gm.page.mouse.click(*spot)
        times.append(lag(gm, watched))
    return statistics.median(times[5:]), statistics.quantiles(times[5:], n=20)[-1]


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def turns(gm, **options):
    return clicks(gm, middle_of(gm.button("Turn right")), **options)


def drag(gm):
    (x, y), began = gm.spot((12, 8)), time.monotonic()
    gm.page.mouse.move(x + 200, y)
    gm.page.mouse.down()
    while (gone := time.monotonic() - began) < 2:
        gm.page.mouse.move(x + (200 - 60 * gone) * math.cos(5 * gone), y + (200 - 60 * gone) * math.sin(5 * gone))
    gm.page.mouse.up()
    waited = lag(gm)
    gm.click("Undo")
    return waited


def megabytes(gm):
    sizes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(max(gm.server.kernels()))], text=True)
    return int(sizes) / 1024


def report(what, ours, theirs, limit, unit="ms"):
    print(f"{what:<44}{ours:7.0f} /{theirs:6.0f} {unit} = {ours / theirs:5.2f}  (at most {limit})", flush=True)


def main(browser):
    with served(browser, BARE) as bare, served(browser, APP) as fresh:
        loads = [(load(fresh), load(bare)) for _ in range(LOADS)]
        report("Page request to first map", *map(statistics.median, zip(*loads, strict=True)), 1.5)
        floor, bare_memory = clicks(bare, (300, 300)), megabytes(bare)
        fresh.click("Asteroid")
        report("Lag after a 2 s paint drag, median", statistics.median(drag(fresh) for _ in range(DRAGS)), floor[0], 5)
    with served(browser, APP, usual()) as gm:
        click = turns(gm)
        report("A click that turns a ship, p95", click[1], floor[1], 3)
        report("  and its median", click[0], floor[0], 3)
        report("Kernel memory", megabytes(gm), bare_memory, 1.5, "MB")
        report("A click that ends a phase, p95", phases(gm)[1], floor[1], 3)
        print(
            f"The player screen follows in {turns(gm, count=40, watched=gm.open_screen())[1]:.0f} ms (p95; at most 250)"
        )
    with served(browser, APP, tenfold()) as gm:
        report("Ten times the hexes and hazards, p95", turns(gm)[1], click[1], 2)
    with served(browser, OLD, usual()) as gm:
        report("After 5,000 commands, p95", turns(gm)[1], click[1], 1.5)
        print(f"  with the kernel at {megabytes(gm):.0f} MB")


def phases(gm):
    """The first three rounds, taken back and played again."""
    times, spot = [], middle_of(gm.button("End engineering phase →"))
    for _ in range(7):
        for _ in range(9):
            gm.page.mouse.click(*spot)
            times.append(lag(gm))
        gm.click(*["Undo"] * 9)
    return statistics.median(times[9:]), statistics.quantiles(times[9:], n=20)[-1]


if __name__ == "__main__":
    with sync_playwright() as playwright:
        main(playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"]))
