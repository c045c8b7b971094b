"""The map's gestures with 150 ms added to the websocket: `python -m tests.benchmarks.gestures`.

A move's lag runs in the page's own clock, from the input event until the frame that drew it has been handed on.
"""

import random
import statistics
import tempfile
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.driving import CHROMIUM, GM, Server, Tap, app_command
from tests.crowd import crowd

MOVES, FRAME_MS = 40, 1000 / 60
SLOW_SOCKET = """
window.WebSocket = class extends WebSocket {
  send(data) { setTimeout(() => super.send(data), 75); }
  set onmessage(handle) { super.onmessage = (event) => setTimeout(() => handle?.(event), 75); }
};
"""
STOPWATCH = """
let [began, frame, beganIn] = [null, 0, 0];
window.lags = [];
(function count() { frame++; requestAnimationFrame(count); })();
for (const type of ["pointermove", "wheel"])
  addEventListener(type, (event) => ([began, beganIn] = [event.timeStamp, frame]), true);
const clear = CanvasRenderingContext2D.prototype.clearRect;
CanvasRenderingContext2D.prototype.clearRect = function (...more) {
  if (began && this.canvas.matches(".hw-overlay")) {
    const [since, frames, after] = [began, frame - beganIn, new MessageChannel()];
    after.port1.onmessage = () => (lags.push([performance.now() - since, frames]), window.told?.());
    after.port2.postMessage(0);
    began = null;
  }
  return clear.apply(this, more);
};
addEventListener("pointerup", (event) => (window.released = event.timeStamp), true);
new MutationObserver(() => (window.answered = performance.now()))
  .observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
window.drawn = (count) => new Promise((done) => (window.told = () => lags.length >= count && done())());
"""
ARRIVALS = """() => {
  window.arrivals = [];
  (function count() { requestAnimationFrame(count); })();
  const note = (event) => (event.preventDefault(), arrivals.push(performance.now() - event.timeStamp));
  for (const type of ["pointermove", "wheel"]) addEventListener(type, note, { passive: false });
}"""
PICTURE = "document.querySelector('.hw-overlay').toDataURL()"


def page_seconds(gm):
    """The processor time of the page's main thread, which a busy machine does not stretch."""
    metrics = gm.devtools.send("Performance.getMetrics")["metrics"]
    return next(each["value"] for each in metrics if each["name"] == "ThreadTime")


def wheels_head_start(browser):
    """Chromium stamps a driven wheel event, then holds it for a frame. This is that wait, on an empty page."""
    page = browser.new_page()
    page.evaluate(ARRIVALS)
    medians = []
    for step in (partial(page.mouse.wheel, 0, -15), lambda: page.mouse.move(random.randint(1, 500), 100)):
        for _ in range(MOVES):
            step()
            page.wait_for_timeout(random.uniform(0, FRAME_MS))
        medians.append(statistics.median(page.evaluate("arrivals.splice(0)")))
    page.close()
    return medians[0] - medians[1]


def measure(gm, tap, what, steps, finish=lambda: None, head_start=0):
    """Each step must be drawn before the next is made, and the picture must have changed by the end."""
    page = gm.page
    before = page.evaluate(PICTURE)
    tap.take()
    page.evaluate("lags.length = 0")
    began = page_seconds(gm)
    for count, step in enumerate(steps, 1):
        step()
        page.evaluate("count => drawn(count)", count)
    work = 1000 * (page_seconds(gm) - began) / len(steps)
    during, (lags, frames) = len(tap.take()), zip(*page.evaluate("lags"), strict=True)
    assert page.evaluate(PICTURE) != before, what
    finish()
    page.wait_for_timeout(600)
    gm.settle()
    median, p95 = statistics.median(lags) - head_start, statistics.quantiles(lags, n=20)[-1] - head_start
    print(
        f"{what:<20} median {median:5.1f} ms, p95 {p95:5.1f} ms = {p95 / FRAME_MS:.1f} frames at 60 Hz (at most 2); "
        f"work {work:.1f} ms; drawn by frame {max(frames)}; messages: {during} during, {len(tap.take())} at the end",
        flush=True,
    )


def main(gm, tap):
    mouse, gm.devtools = gm.page.mouse, gm.page.context.new_cdp_session(gm.page)
    gm.devtools.send("Performance.enable")

    def moves(hexes):
        spots = [gm.spot(at) for at in hexes]
        return [partial(mouse.move, *spots[step % len(spots)]) for step in range(MOVES)]

    def dragging(what, start, hexes):
        gm.page.wait_for_timeout(600)
        gm.hover(start)
        mouse.down()
        measure(gm, tap, what, moves(hexes), mouse.up)

    row = [(column, 10) for column in range(9, 20)]
    gm.click_hex((4, 4))
    print(f"A click is answered in {gm.page.evaluate('answered - released'):.0f} ms")
    measure(gm, tap, "Hover", moves([(column, 8) for column in range(2, 23)]))
    dragging("A hazard's ghost", (4, 4), row)
    gm.click("Undo")
    dragging("A ship's ghost", (15, 8), row)
    gm.click("Undo", "Asteroid")
    dragging("A paint stroke", (8, 10), [*row, *((column, 11) for column in range(20, 1, -1))])
    gm.click("Done", "Undo")
    early = wheels_head_start(gm.page.context.browser)
    print(f"The driver holds a wheel event back for {early:.1f} ms, which is taken off the next row")
    gm.hover((12, 10))
    measure(gm, tap, "Zoom by the wheel", [lambda: mouse.wheel(0, -15)] * MOVES, head_start=early)
    dragging("Pan", (12, 10), [(11, 10), (10, 9), (11, 9), (13, 10), (14, 11), (13, 11)])
    gm.click("Fit", "Start the fight →", "End engineering phase →")
    gm.select_ship("Long Odds")
    gm.hover((8, 8))
    gm.page.locator("[data-id=route]").wait_for()
    measure(gm, tap, "The route", moves([(9, 8), (10, 7), (11, 7), (11, 8), (10, 8), (8, 8), (9, 7)]))


if __name__ == "__main__":
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        crowd().save(Path(folder) / "start.json")
        server = Server(app_command("start.json"), Path(folder))
        try:
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.add_init_script(SLOW_SOCKET + STOPWATCH)
            tap = Tap(page)
            main(GM(page).open(server.url), tap)
        finally:
            server.stop()
