"""Builds the Dockerfile and plays in the container. It needs Docker, so it runs only when named."""

import json
import subprocess
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

ROOT = Path(__file__).parents[2]
PORT = 7860  # Not the default, to show that the server and its health check both obey SHUTBOX_PORT.


def docker(*arguments):
    return subprocess.check_output(["docker", *arguments], text=True).strip()


def address_once_healthy(container):
    while (health := docker("inspect", "--format={{.State.Health.Status}}", container)) == "starting":
        time.sleep(1)
    assert health == "healthy", docker("logs", container)
    return docker("port", container, str(PORT))


@pytest.fixture
def container():
    docker("build", "--tag=shutbox-test", ROOT)
    started = docker(
        "run", "--detach", f"--env=SHUTBOX_PORT={PORT}", f"--publish=127.0.0.1::{PORT}", "shutbox-test"
    )
    yield started
    docker("rm", "--force", "--volumes", started)


def test_it_plays_without_root_and_keeps_a_table_over_a_restart(container, browser):
    address = address_once_healthy(container)
    assert docker("exec", container, "id", "-u") == "1000"
    with connect(f"ws://{address}/_shutbox/table", proxy=None) as host:
        host.send("1 create " + json.dumps({"kind": "match", "name": "Ann", "secret": "a" * 64}))
        code = json.loads(host.recv(60).removeprefix("1 "))["code"]

    docker("stop", container)
    assert docker("inspect", "--format={{.State.ExitCode}}", container) == "0"
    docker("start", container)
    address = address_once_healthy(container)
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"http://{address}")
        page.get_by_role("button", name="Roll", exact=True).click()
        expect(page.get_by_role("status").filter(has_text="You rolled")).to_be_visible()
        page.goto(f"http://{address}/together?table={code}")
        page.get_by_label("Your name").fill("Ben")
        page.get_by_role("button", name="Join").click()
        expect(page.get_by_text("Waiting for Ann to start.")).to_be_visible()
