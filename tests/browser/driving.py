"""Starting servers, and driving their pages as a GM would."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
from playwright.sync_api import expect

from hazwidgets.picture.geometry import centre

CHROMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
CHROMIUM = os.environ.get("HAZWIDGETS_CHROMIUM") or next(filter(None, map(shutil.which, CHROMES)), None)
BIN = Path(sys.executable).parent
SCREENSHOTS = Path(os.environ.get("HAZWIDGETS_SCREENSHOTS", "screenshots")).resolve()
PAINTED = """canvas => canvas.width && canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height)
    .data.reduce((count, value, at) => count + (at % 4 === 3 && value > 0), 0)"""
DROP = """(target, text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "dropped.json"));
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
SLOW_LOAD = "[anywidget] Failed to initialize model"  # on a busy machine; the sheet's script recovers

expect.set_options(timeout=30_000)


class Server:
    """A server process on loopback, with its own data folder. `url` is the one that it printed."""

    def __init__(self, command, folder, **variables):
        self.output = folder / f"server-{time.monotonic_ns()}.log"
        homes = {"HAZWIDGETS_HOME": folder / "home", "JUPYTER_CONFIG_DIR": folder / "jupyter", **variables}
        with self.output.open("w") as output:
            self.process = subprocess.Popen(
                [str(part) for part in command],
                cwd=folder,
                env={**os.environ, **{name: str(value) for name, value in homes.items()}},
                stdout=output,
                stderr=output,
            )
        while not (found := re.search(r"http://127\.0\.0\.1:\d+/\S*token=\w+", self.printed)):
            assert self.process.poll() is None, self.printed
            time.sleep(0.1)
        self.url = found[0]

    @property
    def printed(self):
        return self.output.read_text(encoding="utf-8", errors="replace")

    def _family(self):
        try:
            return [server := psutil.Process(self.process.pid), *server.children(recursive=True)]
        except psutil.NoSuchProcess:
            return []

    def kernels(self):
        """Their ids. On Windows each is the child of a launcher with the same arguments, which is left out."""
        parents = {}
        for each in self._family():
            with suppress(psutil.Error):
                if {"ipykernel_launcher", "lean_kernel"} & {Path(word).stem for word in each.cmdline()}:
                    parents[each.pid] = each.ppid()
        return [pid for pid in parents if pid not in parents.values()]

    def kill(self):
        """As a dying laptop would."""
        for each in self._family():
            with suppress(psutil.NoSuchProcess):
                each.kill()
        self.process.wait()

    def stop(self):
        if os.name == "nt" and self.process.poll() is None:
            self.kill()  # there, terminating the server would leave its kernels
        self.process.terminate()
        self.process.wait(30)


def app_command(*arguments):
    return [os.environ.get("HAZWIDGETS_COMMAND", BIN / "hazwidgets"), *arguments, "--port", "0", "--no-browser"]


class Tap:
    """Notes what a page sends to its kernel: a gesture by its name, and anything else as "other"."""

    def __init__(self, page):
        self._page, self._sent = page, []
        page.on("websocket", lambda socket: socket.on("framesent", self._note))

    def _note(self, data):
        found = re.search(r'"do":"(\w+)"', data if isinstance(data, str) else data.decode("latin-1"))
        self._sent.append(found[1] if found else "other")

    def take(self):
        """All since the last time."""
        self._page.evaluate("new Promise(requestAnimationFrame)")
        sent, self._sent = self._sent, []
        return sent


class GM:
    """A page, worked by mouse. Requests that leave loopback are refused and recorded, as are script errors."""

    def __init__(self, page):
        self.page, self.outside, self.faults = page, [], []
        page.route(
            re.compile(r"^https?://(?!127\.0\.0\.1[:/])"),
            lambda route: (self.outside.append(route.request.url), route.abort()),
        )
        page.on("pageerror", lambda error: SLOW_LOAD in str(error) or self.faults.append(str(error)))

    def open(self, url):
        self.page.goto(url)
        return self.wait_for_map()

    def open_screen(self):
        """The players' window. Its `traffic` holds its page, and every websocket frame that it is sent."""
        with self.page.expect_popup() as popup:
            self.click("Player screen")
        tv = GM(popup.value)
        tv.traffic = []

        def note(data):
            tv.traffic.append(data if isinstance(data, str) else data.decode("latin-1"))

        tv.page.on("websocket", lambda socket: socket.on("framereceived", note))
        tv.page.set_viewport_size({"width": 1920, "height": 1080})
        tv.wait_for_map()
        note(tv.page.content())
        return tv

    def command(self, name):
        """Run one of JupyterLab's commands."""
        self.page.evaluate("name => window.jupyterapp.commands.execute(name).then(() => null)", name)

    def wait_for_map(self):
        self.page.locator("[data-surface]").first.wait_for(timeout=90_000)
        self.until(lambda: self.painted(0))
        self.settle()
        return self

    def until(self, condition, seconds=20):
        deadline = time.monotonic() + seconds
        while not (result := condition()):
            assert time.monotonic() < deadline, "it never came true"
            self.page.wait_for_timeout(50)
        return result

    def settle(self):
        """Wait until the kernel has dealt with every gesture."""
        self.page.wait_for_function("!document.querySelector('.hw[aria-busy], .hw[data-ahead]')")

    def painted(self, layer):
        """How many pixels of the grid (0), the hazards (1), the guides (2) or the pieces (3) are drawn."""
        return self.page.locator("canvas.hw-layer").nth(layer).evaluate(PAINTED)

    def button(self, name, within=None):
        modal = self.page.locator("dialog[open]")
        scope = within or (modal if modal.count() else self.page)
        return scope.get_by_role("button", name=name, exact=isinstance(name, str)).locator("visible=true").first

    def click(self, *names, within=None):
        for name in names:
            self.button(name, within).click()
            self.settle()

    def field(self, label):
        modal = self.page.locator("dialog[open]")
        return (modal if modal.count() else self.page).get_by_label(label, exact=True).locator("visible=true")

    def fill(self, label, value, row=0):
        field = self.field(label).nth(row)
        if field.evaluate("field => field.nodeName") == "SELECT":
            field.select_option(str(value))
        elif isinstance(value, bool):
            field.set_checked(value)
        else:
            field.fill(str(value))
            field.blur()
        self.settle()

    def upload(self, label, path):
        self.field(label).set_input_files(path)
        self.page.wait_for_timeout(300)
        self.settle()

    def drop(self, target, text):
        """As a file that is dragged in from the desktop."""
        target.evaluate(DROP, text)

    def download(self, name, folder):
        with self.page.expect_download() as download:
            self.click(name)
        download.value.save_as(path := folder / download.value.suggested_filename)
        return path

    def card(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def select_ship(self, name):
        self.page.locator("[data-do=select_ship].hw-item", has=self.page.get_by_text(name, exact=True)).locator(
            "visible=true"
        ).first.click()
        self.settle()

    def spot(self, at):
        surface = self.page.locator("[data-surface]").first
        box, (x, y) = surface.bounding_box(), centre(at)
        left, top, right, bottom = map(float, surface.get_attribute("data-view").split())
        return box["x"] + box["width"] * (x - left) / (right - left), box["y"] + box["height"] * (y - top) / (
            bottom - top
        )

    def hover(self, at):
        self.page.mouse.move(*self.spot(at))
        self.settle()

    def click_hex(self, *hexes, button="left"):
        for at in hexes:
            self.page.mouse.click(*self.spot(at), button=button)
            self.settle()

    def drag(self, *path):
        self.page.mouse.move(*self.spot(path[0]))
        self.page.mouse.down()
        for at in path[1:]:
            self.page.mouse.move(*self.spot(at), steps=4)
        self.page.mouse.up()
        self.settle()

    def type_roll(self, *rolls):
        for roll in rolls:
            self.field("What the dice show").fill(str(roll))
            self.click("Enter")

    def finish_rolls(self):
        if self.button("Roll the rest").count():
            self.click("Roll the rest")

    @property
    def log(self):
        return self.page.get_by_role("log")

    @property
    def hull(self):
        return int(self.page.locator("[data-id=hull]").inner_text().split("/")[0])

    @property
    def alert(self):
        return self.page.locator(".hw-error")

    def stop_clock(self):
        """Motion then moves only by `tick`."""
        self.page.evaluate("() => { window.time = performance.now(); performance.now = () => window.time }")

    def tick(self, milliseconds):
        """Let motion run on, and wait for it to be drawn."""
        frames = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
        self.page.evaluate(f"time => (window.time += time, {frames})", milliseconds)

    @property
    def playing(self):
        return self.page.locator("[data-playing]")

    def screenshot(self, name):
        self.page.wait_for_timeout(150)
        self.page.screenshot(path=SCREENSHOTS / f"{name}.png")
