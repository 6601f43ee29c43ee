"""The server's own routes, as a program meets them."""

import gzip
import io
import json
import re
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from PIL import Image
from support.trial_server import BASE_PATH, command
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from shutbox._base.progress import report
from shutbox._play.channel import MESSAGE_LIMIT
from shutbox.app.server import files, workers
from shutbox.app.server.document import document

PATIENCE = 60


@pytest.fixture(scope="module")
def trial(module_server):
    module_server.command = command(module_server)
    module_server.start()
    return module_server


def channel(server, query="", **options):
    url = f"ws://127.0.0.1:{server.port}/{BASE_PATH}/_shutbox/channel{query}"
    return connect(url, proxy=None, open_timeout=PATIENCE, **options)


def ask(socket, text):
    socket.send(text)
    return socket.recv(PATIENCE)


def get(url, **headers):
    return build_opener(ProxyHandler({})).open(Request(url, headers=headers), timeout=PATIENCE)


def test_replies_come_in_order_and_a_failure_gives_nothing_away(trial):
    with channel(trial) as socket:
        for request in ('1 echo "é"', "2 fail 0", "3 nothing 0", "echo", "4 echo []"):
            socket.send(request)
        assert [socket.recv(PATIENCE) for _ in range(5)] == [
            '1 "é"',
            '2 {"refused":"Something went wrong, and nothing was changed.","cause":"request"}',
            '3 {"refused":"There is nothing called nothing. Reload the page.","cause":"request"}',
            '0 {"refused":"That is not a request.","cause":"request"}',
            "4 []",
        ]
    assert "a secret" in trial.output()


@pytest.mark.parametrize("origin", ["http://example.org", "http://127.0.0.1:1", "null", "", "http://["])
def test_a_page_of_another_site_is_turned_away(trial, origin):
    with pytest.raises(InvalidStatus, match="403"):
        channel(trial, additional_headers={"Origin": origin})


def test_the_apps_own_page_is_let_in(trial):
    with channel(trial, origin=trial.url) as socket:
        assert ask(socket, ".") == "."


@pytest.mark.parametrize(
    ("message", "code"),
    [("1 echo " + "é" * (MESSAGE_LIMIT // 2), 1009), (b"1 echo 1", 1003)],
    ids=["too long", "binary"],
)
def test_what_is_too_long_or_no_text_ends_the_connection(trial, message, code):
    with channel(trial) as socket, pytest.raises(ConnectionClosed) as closed:
        ask(socket, message)
    assert closed.value.rcvd.code == code


def test_a_page_of_another_release_is_told_so(trial):
    for version, first in ((files.own_version(), "."), ("older", "!")):
        with channel(trial, query=f"?files={version}") as socket:
            assert ask(socket, ".") == first


def test_slow_jobs_pause_enough_to_share_the_cores(monkeypatch):
    clock, rests = SimpleNamespace(now=0.0), []
    monkeypatch.setattr(workers, "time", SimpleNamespace(thread_time=lambda: clock.now, sleep=rests.append))
    throttle = workers.Throttle(cores=2)

    def work_for(seconds):
        clock.now += seconds
        report(0.5)

    with ExitStack() as jobs:
        for _ in range(6):
            jobs.enter_context(throttle.job())
            work_for(0.001)
            work_for(0.049)
    with throttle.job():
        work_for(0.05)
    assert rests == pytest.approx([0.025, 0.05, 0.075, 0.1])


def test_the_browser_knows_the_limit_on_a_message():
    assert f'name="shutbox-message-limit" content="{MESSAGE_LIMIT}"' in document().content.decode()


def test_many_slow_requests_hold_up_neither_another_visitor_nor_a_shutdown(own_server):
    own_server.command = command(own_server)
    own_server.start()
    with ExitStack() as stack:
        slow = [stack.enter_context(channel(own_server)) for _ in range(50)]
        for number, socket in enumerate(slow):
            socket.send(f"1 stall {int(number < 3)}")
        quick = stack.enter_context(channel(own_server))
        assert ask(quick, "1 await_stalled 50") == "1 50"
        assert ask(quick, "2 echo 7") == "2 7"
        assert ask(slow[0], ".") == "."
        own_server.stop()
    assert own_server.process.returncode == 0
    assert "Traceback" not in own_server.output()


@pytest.mark.parametrize("page", ["", "adviser", "together?table=BBBBBBBB"])
def test_every_page_leads_to_a_manifest_with_icons(trial, page):
    url = f"{trial.url}/{BASE_PATH}/{page}"
    document = get(url).read().decode()
    assert re.search("<title>(\\w+ · )?Shut the Box</title>", document)
    manifest_url = urljoin(url, re.search(r'rel="manifest" href="([^"]+)"', document)[1])
    manifest = json.load(get(manifest_url))
    assert urljoin(manifest_url, manifest["start_url"]) == f"{trial.url}/{BASE_PATH}/"
    assert manifest["display"] == "standalone"
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        width, height = Image.open(io.BytesIO(get(urljoin(manifest_url, icon["src"])).read())).size
        assert icon["sizes"] == f"{width}x{height}"


def test_scripts_are_compressed_for_those_who_can_read_that_and_kept_for_good(trial):
    home = f"{trial.url}/{BASE_PATH}/"
    scripts = re.findall(r'src="([^"]+\.js)"', get(home).read().decode())
    assert len(scripts) >= 2
    for script in scripts:
        packed = get(urljoin(home, script), **{"Accept-Encoding": "gzip, br"})
        assert "immutable" in packed.headers["Cache-Control"]
        assert gzip.decompress(packed.read()) == get(urljoin(home, script)).read()
    assert get(f"{home}_shutbox/files/older/board/dom.js").headers["Cache-Control"] == "no-cache"


@pytest.mark.parametrize(
    "path", ["_shutbox/files/1/board/../main.py", "_shutbox/files/1/board/none.js", "static/js/none.js"]
)
def test_only_listed_files_are_served(trial, path):
    with pytest.raises(HTTPError, match="404"):
        get(f"{trial.url}/{BASE_PATH}/{path}")


def test_all_that_a_module_imports_is_fetched_with_it():
    assert files.imports_of("board/together/connection.js") == tuple(
        f"board/{name}.js" for name in ("together/connection", "net/client", "net/socket", "words")
    )
    assert "board/net/socket.js" in files.imports_of("board/solo/main.js")  # By way of net/channel.js.
