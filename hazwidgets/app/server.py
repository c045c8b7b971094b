"""Serves the app with Voila: on loopback, behind a token, with no network, from this interpreter."""

import logging
import os
import signal
import sys
import tempfile
import threading
import webbrowser
from asyncio import Future
from importlib.resources import as_file, files
from pathlib import Path
from socket import socket
from typing import Any

import click
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server import DEFAULT_STATIC_FILES_PATH
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager, ServerKernelManager
from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop, PeriodicCallback
from tornado.netutil import bind_sockets
from traitlets import Unicode
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from hazwidgets.app import host
from hazwidgets.app.login import kept_login
from hazwidgets.app.page import FILE_VARIABLE
from hazwidgets.errors import HazwidgetsError
from hazwidgets.files.seat_keeper import TABLE, Keeper
from hazwidgets.files.seating import left_open

HOST = "127.0.0.1"
USUAL_PORTS = range(8866, 8886)
IDLE_SECONDS = 600
_SHORT_FOLDER = 30  # a socket's whole path must fit in 107 bytes
# Voila's page asks a CDN for fonts, and on bad wifi a request that hangs would block it.
_POLICY = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: ws://127.0.0.1:* ws://localhost:*; "
    "frame-ancestors 'self'"
)


class ThisInterpreter(KernelSpecManager):
    """Offers only the Python that hazwidgets is installed in, whatever kernels the user has registered."""

    preload = Unicode(help="What the page imports. With it, the kernel is a lean one.").tag(config=True)

    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": ""}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        lean = ["-P", "-Xno_debug_ranges", str(Path(__file__).with_name("lean_kernel.py")), self.preload]
        argv = [sys.executable, *(lean if self.preload else ["-m", "ipykernel_launcher"]), "-f", "{connection_file}"]
        argv += ["--HistoryManager.enabled=False", "--IPKernelApp.log_level=ERROR"]
        env = {"PYDANTIC_DISABLE_PLUGINS": "__all__"}  # looking for them reads every installed package's metadata
        return KernelSpec(argv=argv, env=env, language="python", display_name="Python")


class PatientKernelManager(ServerKernelManager):
    """Lets a kernel finish its step before it ends. An interrupt could fall between showing a step and saving it."""

    async def _async_interrupt_kernel(self) -> None:
        """One that is still busy after a few seconds is killed, as usual."""


class SparingKernels(AsyncMappingKernelManager):
    """Never culls the one kernel that has the crew's seats. Its page may be asleep while the phones play on."""

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        pid = getattr(self.get_kernel(kernel_id).provisioner, "pid", None)
        if not (left_open(TABLE) and pid in Keeper.read().processes()):
            await super().cull_kernel_if_idle(kernel_id)  # type: ignore[no-untyped-call]


class _Prompt(ZMQChannelsWebsocketConnection):
    """Sends each message at once. By default one can wait 40 ms for the browser to acknowledge the one before."""

    def connect(self) -> Future[None] | None:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


class _Page(TornadoVoilaHandler):
    """A page ends its kernel as it closes, with a request that must quote a cookie which Voila never sets."""

    async def get(self, path: str | None = None) -> None:
        self.xsrf_token  # noqa: B018, as reading it sets the cookie
        await super().get(path)


class _Server(Voila):
    ports: range = USUAL_PORTS
    opens_browser = True
    seats_at = ""

    def init_handlers(self) -> list[tuple[Any, ...]]:
        routes = super().init_handlers()
        return [(path, _Page if kind is TornadoVoilaHandler else kind, *rest) for path, kind, *rest in routes]

    def listen(self) -> None:
        """Voila's own neither prints the URL nor opens it with its token."""
        sockets = self._bind()
        HTTPServer(self.app).add_sockets(sockets)
        self.port, self.ioloop = sockets[0].getsockname()[1], IOLoop.current()
        url = f"http://{HOST}:{self.port}/?token={self.token}"
        if self.seats_at:
            Keeper(asked_at=self.seats_at).write()
            click.echo(f"The page will open the crew's seats at {self.seats_at}, and show the code to scan.")
        elif Keeper.read().asked_at:  # by an earlier run, in which no page was opened
            Keeper().write()
        click.echo(f"hazwidgets is running at {url}\nPress Ctrl+C to stop it.")
        if self.opens_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        for each in host.STOP_SIGNALS:
            signal.signal(each, self._handle_signal_stop)
        if sys.platform == "win32":  # where Ctrl+C is not noticed until the loop next wakes
            PeriodicCallback(lambda: None, 250).start()
        try:
            self.ioloop.start()
        except KeyboardInterrupt:
            click.echo("Stopping.")
        finally:
            self.stop()

    def _bind(self) -> list[socket]:
        for port in self.ports:
            try:
                return bind_sockets(port, HOST)
            except OSError as error:
                reason = error.strerror
        raise HazwidgetsError(f"Port {self.ports[-1]} cannot be used: {reason}. Choose another with --port.")


def serve(file: Path | None, port: int | None, open_browser: bool, seats_at: str = "") -> None:
    """Serve the app, on a file if one is given. Its first page opens the crew's seats if they are given a host."""
    os.environ[FILE_VARIABLE] = str(file.resolve()) if file else ""
    with as_file(files(__package__) / "hazwidgets.ipynb") as notebook:
        serve_notebook(str(notebook), port, open_browser, seats_at, preload="hazwidgets")


def serve_notebook(notebook: str, port: int | None, open_browser: bool, seats_at: str = "", preload: str = "") -> None:
    """Run until interrupted, and take the kernels down on the way out."""
    host.prepare_to_serve()
    config = Config()
    config.VoilaConfiguration.kernel_spec_manager_class = ThisInterpreter
    config.ThisInterpreter.preload = preload
    config.MappingKernelManager.kernel_manager_class = f"{__name__}.{PatientKernelManager.__name__}"
    config.Voila.kernel_websocket_connection_class = _Prompt
    config.VoilaConfiguration.theme = "dark"
    config.VoilaConfiguration.extension_denylist = ["@jupyterlab/mathjax-extension"]
    if sys.platform == "linux" and len(tempfile.gettempdir()) < _SHORT_FOLDER:
        # A TCP port chosen for a kernel is now and then taken before it binds, and its page then hangs.
        config.KernelManager.transport = "ipc"
    # Each page load is a kernel of its own, and a page that crashes leaves it behind.
    config.MappingKernelManager.cull_idle_timeout = IDLE_SECONDS
    config.MappingKernelManager.cull_interval = max(1, IDLE_SECONDS // 10)
    config.VoilaConfiguration.multi_kernel_manager_class = SparingKernels
    login = kept_login()
    server = _Server(config=config, log_level="ERROR", ip=HOST, token=login.token, notebook_path=notebook)
    server.cookie_secret = login.cookie_secret.encode()
    server.tornado_settings = {"headers": {"Content-Security-Policy": _POLICY}, "allow_remote_access": False}
    server.tornado_settings["static_path"] = DEFAULT_STATIC_FILES_PATH  # Jupyter's error pages fail without it
    # Tornado warns about Jupyter's ping timeout. Shortening that to please it drops the socket at every ping.
    # It also warns whenever a page from before a restart asks for its kernel.
    logging.getLogger("tornado").setLevel(logging.ERROR)
    server.ports = USUAL_PORTS if port is None else range(port, port + 1)
    server.opens_browser, server.seats_at = open_browser, seats_at
    server.initialize([])
    server.start()
