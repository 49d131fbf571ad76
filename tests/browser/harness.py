"""The real app on a free loopback port, and a real browser. The benchmarks use these too."""

import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
STREAMLIT_RUN = (sys.executable, "-m", "streamlit", "run", "app.py")


class Server(NamedTuple):
    url: str
    port: int
    pid: int


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serve(*flags, command=STREAMLIT_RUN, cwd=ROOT, base="", port=None):
    port = port or free_port()
    url = f"http://127.0.0.1:{port}/{base}".rstrip("/")
    # With an address set, Streamlit does not look up the machine's public one.
    where = [f"--server.port={port}", "--server.address=127.0.0.1", f"--server.baseUrlPath={base}"]
    arguments = [*command, *where, "--server.headless=true", *flags]
    with subprocess.Popen(arguments, cwd=cwd, stdout=subprocess.DEVNULL) as process:
        try:
            wait_until_healthy(url, process)
            yield Server(url, port, process.pid)
        finally:
            process.kill()


class RestartableServer(ExitStack):
    def __init__(self, **options):
        super().__init__()
        self._options = options | {"port": free_port()}
        self.restart()

    def restart(self):
        self.close()
        self.url = self.enter_context(serve(**self._options)).url


def wait_until_healthy(url, process):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(600):
        if process.poll() is not None:
            raise RuntimeError(f"The server ended with status {process.returncode}.")
        try:
            direct.open(f"{url}/_stcore/health", timeout=5).close()
            return
        except OSError:
            time.sleep(0.1)
    raise TimeoutError("The server did not start within a minute.")


def system_browser():
    # The shell is Chromium without its windows, and opens a page a fifth sooner.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    """The system's Chromium, or else the one that `playwright install chromium` fetched."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        # Students' browsers drop changes of the address that come too fast, so this one must too.
        browser = playwright.chromium.launch(
            executable_path=system_browser(),
            ignore_default_args=["--disable-ipc-flooding-protection"],
        )
        yield browser
        browser.close()
