"""What every test may use: a real server, a real browser, and repeatable Hypothesis runs."""

import os
import random
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from importlib.resources import files

import pytest
from hypothesis import HealthCheck, settings
from support import made_up
from support.club import Club
from support.proxy import Proxy

settings.register_profile(
    "shutbox",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("shutbox")

BROWSERS = (
    "chromium-headless-shell",  # It has no window to build, so it takes less CPU time.
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    # macOS and Windows put none on PATH. Edge is a Chromium, and comes with Windows.
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
PATIENCE_SECONDS = 60
# The first two build an address bar for each context, at a third of a page's cost. The flag replaces
# Playwright's own list, so the rest is from that.
UNWANTED = """
WebUIOmniboxPopup WebUIOmniboxAimPopup
AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay MediaRouter
NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch ThirdPartyStoragePartitioning
"""
CHROMIUM_FLAGS = ["--disable-gpu", f"--disable-features={','.join(UNWANTED.split())}"]


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since tests also wait: for a server, a timeout or an animation."""
    return (os.cpu_count() or 1) + 1


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark tests by the fixtures that they use, and skip on Windows those that are for POSIX."""
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
        if {"server", "module_server", "own_server"} & set(item.fixturenames):
            item.add_marker("server")
        if {"browser", "server", "module_server", "own_server"} & set(item.fixturenames):
            item.add_marker("slow")
        if os.name != "posix" and item.get_closest_marker("posix"):
            item.add_marker(pytest.mark.skip(reason="for POSIX only"))


def lacking(advice):
    """Skip a test for want of a tool, except under CI, where nothing may go untested."""
    if os.environ.get("CI"):
        pytest.fail(advice, pytrace=False)
    pytest.skip(advice)


class Server:
    """The app in a process of its own, on a free loopback port: `url`, `start()`, `stop()`, `kill()`."""

    def __init__(self, folder):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.folder = folder
        self.command = [sys.executable, "-m", "shutbox", "--no-browser", "--port", str(self.port)]
        self.data = folder / "data"
        self.environment = {"SHUTBOX_DATA": str(self.data), "SHUTBOX_HOST": "", "PYTHONIOENCODING": "utf-8"}
        self.process = None

    def start(self):
        with (self.folder / "server.log").open("w") as log:
            self.process = subprocess.Popen(
                self.command,
                cwd=self.folder,
                env=os.environ | self.environment,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.url not in self.output():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                pytest.fail(f"The server did not start:\n{self.output()}", pytrace=False)
            time.sleep(0.05)

    def stop(self):
        if self.process is None:
            return
        self.process.terminate()
        try:
            self.process.wait(PATIENCE_SECONDS)
        finally:
            self.process.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def output(self):
        return (self.folder / "server.log").read_text(encoding="utf-8", errors="replace")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A running server shared by all tests. They can meet on it only by sharing a table's code.

    It also speaks the made-up language.
    """
    shared = Server(tmp_path_factory.mktemp("server"))
    shared.environment["SHUTBOX_LANGUAGES"] = str(made_up.write_to(shared.folder))
    shared.start()
    yield shared
    shared.stop()


@pytest.fixture(scope="module")
def module_server(tmp_path_factory):
    """A server, not yet started, for a module whose tests need it started in another way."""
    own = Server(tmp_path_factory.mktemp("server"))
    yield own
    own.stop()


@pytest.fixture
def own_server(tmp_path):
    """A server, not yet started, for a test that stops it or starts it in another way."""
    own = Server(tmp_path)
    yield own
    own.stop()


@pytest.fixture
def proxy_to():
    """Makes a `Proxy` in front of a server: a network that a test can slow down or cut."""
    with ExitStack() as proxies:
        yield lambda server: proxies.enter_context(Proxy(server.port))


@pytest.fixture
def new_club(tmp_path, monkeypatch):
    """Makes table servers, which have the same dice on every run."""
    monkeypatch.setattr(secrets, "randbits", random.Random(0).getrandbits)
    with ExitStack() as clubs:
        yield lambda folder=tmp_path / "data", **limits: clubs.enter_context(closing(Club(folder, **limits)))


@pytest.fixture
def club(new_club):
    return new_club()


@pytest.fixture(scope="session")
def launch_chromium():
    """Starts a Playwright browser, with any further flags."""
    named = os.environ.get("SHUTBOX_BROWSER")
    path = next(filter(None, map(shutil.which, [named] if named else BROWSERS)), None)
    if path is None and named:
        pytest.fail(f"SHUTBOX_BROWSER is {named!r}, which is not a program.", pytrace=False)
    if path is None:
        lacking(
            "No Chromium or Chrome was found. Install one (on Debian, `apt install chromium`) "
            "or put its path in SHUTBOX_BROWSER."
        )

    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_SECONDS * 1000 / 2)
    with sync_playwright() as playwright:
        yield lambda *flags: playwright.chromium.launch(executable_path=path, args=[*CHROMIUM_FLAGS, *flags])


@pytest.fixture(scope="session")
def browser(launch_chromium):
    """The browser that tests share. Each `browser.new_context()` has storage of its own."""
    with launch_chromium() as chromium:
        yield chromium


@pytest.fixture(scope="session")
def nginx():
    """The path of that program."""
    return shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin") or lacking("Install nginx.")


@pytest.fixture(scope="session")
def sqlite3_program():
    return shutil.which("sqlite3") or lacking("Install sqlite3.")


@pytest.fixture(scope="session")
def axe_source():
    """The text of axe-core, to run in a page."""
    return (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")
