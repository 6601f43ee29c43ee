"""Firefox and WebKit under Selenium, from the system's own packages."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

PATIENCE_SECONDS = 60

# Firefox would otherwise call its maker's services.
QUIET = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "toolkit.telemetry.enabled": False,
}


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.fail(f"{names[0]} is not on PATH. `.ci/run browsers` installs it.", pytrace=False)
    return str(path)


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    for name, value in QUIET.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(program("geckodriver"), env=os.environ | {"HOME": str(home)})
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(home):
    """WebKitGTK's MiniBrowser, on a display and a message bus of its own."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    display = [program("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1400x1000x24"]
    command = [*display, program("dbus-run-session"), "--", program("WebKitWebDriver"), f"--port={port}"]
    options = webdriver.WebKitGTKOptions()
    options.binary_location = program("MiniBrowser", *Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    options.add_argument("--automation")
    with (home / "webkit.log").open("w") as log:
        process = subprocess.Popen(
            command, env=os.environ | {"HOME": str(home)}, stdout=log, stderr=log, start_new_session=True
        )
    try:
        wait_for_port(port, process, home / "webkit.log")
        url = f"http://127.0.0.1:{port}"
        with webdriver.Remote(RemoteConnection(client_config=ClientConfig(url)), options=options) as driver:
            yield driver
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGTERM)
        process.wait(PATIENCE_SECONDS)


def wait_for_port(port, process, log):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    pytest.fail(f"WebKitWebDriver did not start:\n{log.read_text()}", pytrace=False)
