"""Starting and stopping the app."""

import re
import signal
import socket
import subprocess
import sys
import tomllib
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest
from click.testing import CliRunner

import shutbox.app
from shutbox import ShutboxError
from shutbox._cli import cli
from shutbox.app.greeting import greet
from shutbox.app.launch import DEFAULT_PORT, launch
from shutbox.app.server import addresses

ROOT = Path(__file__).parents[2]
CONFIG = Path(shutbox.app.__file__).parent / ".streamlit" / "config.toml"


def modules_after(code):
    script = f"{code}; import sys; print(*sys.modules)"
    return subprocess.run(
        [sys.executable, "-c", script], capture_output=True, check=True, text=True
    ).stdout.split()


def test_the_clone_and_the_package_have_the_same_configuration():
    assert (ROOT / ".streamlit" / "config.toml").read_text() == CONFIG.read_text()


def test_the_configuration_is_private_and_uses_the_launchers_port():
    config = tomllib.loads(CONFIG.read_text())
    assert (config["server"]["address"], config["server"]["port"]) == ("127.0.0.1", DEFAULT_PORT)
    assert config["browser"]["gatherUsageStats"] is False


def test_nothing_beside_the_script_shadows_the_standard_library():
    names = {path.stem for path in CONFIG.parents[1].iterdir()}
    assert not names & sys.stdlib_module_names
    assert not (CONFIG.parents[1] / "pages").exists()  # Streamlit would take its files for pages


def test_the_launcher_imports_no_streamlit_until_it_serves():
    assert "streamlit" not in modules_after("import shutbox.app.launch")


@pytest.mark.slow
def test_the_play_page_pays_for_no_other_pages_imports():
    modules = modules_after(
        "from streamlit.testing.v1 import AppTest;"
        # AppTest has no request from which to take a language.
        "from shutbox.app.server import languages; languages.session_language = lambda: languages.ENGLISH;"
        f"app = AppTest.from_file({str(CONFIG.parents[1] / 'main.py')!r}, default_timeout=120).run();"
        "assert not app.exception, app.exception"
    )
    assert "shutbox.app.play.page" in modules
    assert not [
        name for name in modules if name in ("pandas", "altair") or name.startswith("shutbox.app.study.")
    ]


@pytest.mark.parametrize("port", [0, -1, 65536, 10**30, "80", None, True, 80.0])
def test_a_bad_port_is_refused(port):
    with pytest.raises(ShutboxError, match="from 1 to 65535"):
        launch(port=port)


@pytest.mark.parametrize("host", ["", None, 7, "unix:///tmp/socket", "nul\0"])
def test_a_bad_host_is_refused(host):
    with pytest.raises(ShutboxError, match="address of this computer"):
        launch(host=host)


@pytest.mark.parametrize("path", ["a b", "../up", "a//b", "{page}", "é"])
def test_a_bad_base_path_is_refused(path):
    with pytest.raises(ShutboxError, match="must be like games/shutbox"):
        launch(base_path=path)


@pytest.mark.parametrize(
    "url", ["example.org", "ftp://example.org", "https://", "https://example.org?a", "http://["]
)
def test_a_bad_public_address_is_refused(url):
    with pytest.raises(ShutboxError, match="must be like https://"):
        launch(public_url=url)


def test_a_taken_port_is_reported_and_no_other_is_tried():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(ShutboxError, match=f"port {port} is taken"):
            launch(port=port)


def test_a_taken_port_is_reported_where_binding_it_succeeds(monkeypatch):
    """As on Windows and macOS, for 0.0.0.0 while another program has the port on 127.0.0.1."""
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(socket.socket, "bind", lambda *_: None)
        monkeypatch.setattr("shutbox.app.launch._serve", lambda *_: pytest.fail("It started."))
        with pytest.raises(ShutboxError, match="is taken"):
            launch(host="0.0.0.0", port=taken.getsockname()[1], open_browser=False)


def test_the_environment_sets_the_host_and_port_unless_a_flag_does(monkeypatch):
    given = []
    monkeypatch.setattr("shutbox._cli.play.launch", lambda host, port, **_: given.append((host, port)))
    runner = CliRunner(env={"SHUTBOX_HOST": "0.0.0.0", "SHUTBOX_PORT": "7860"})
    runner.invoke(cli, [])
    runner.invoke(cli, ["--host", "::1", "--port", "80"])
    runner.invoke(cli, [], env={"SHUTBOX_HOST": "", "SHUTBOX_PORT": ""})
    assert given == [("0.0.0.0", 7860), ("::1", 80), ("127.0.0.1", DEFAULT_PORT)]
    assert "SHUTBOX_PORT" in runner.invoke(cli, [], env={"SHUTBOX_PORT": "http"}).output
    assert "You rolled" in runner.invoke(cli, ["--terminal"], input="\n").output


def test_listening_on_every_address_says_how_a_phone_joins(monkeypatch, capsys):
    monkeypatch.setattr(addresses, "network_address", lambda: "192.0.2.7")
    greet("0.0.0.0", 8450, "", None)
    greeting = capsys.readouterr().out
    assert "is at http://127.0.0.1:8450" in greeting
    assert "On a phone on the same network, open http://192.0.2.7:8450" in greeting
    assert "\N{FULL BLOCK}" * 8 in greeting
    greet("127.0.0.1", 8450, "", None)
    assert "phone" not in capsys.readouterr().out


@pytest.mark.posix
def test_the_qr_code_is_light_on_dark_in_a_terminal_and_plain_in_a_log(monkeypatch, capsys):
    monkeypatch.setenv("TERM", "xterm")
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    greet("127.0.0.1", 8450, "", "https://example.org")
    plain = capsys.readouterr().out
    monkeypatch.setenv("FORCE_COLOR", "1")
    greet("127.0.0.1", 8450, "", "https://example.org")
    rows = [line for line in plain.splitlines() if "\N{FULL BLOCK}" in line or "\N{UPPER HALF BLOCK}" in line]
    assert "\x1b" not in plain
    assert re.findall("\x1b\\[97;40m(.*)\x1b\\[0m", capsys.readouterr().out) == rows != []


@pytest.mark.posix
def test_it_opens_the_browser_once_it_listens_and_ctrl_c_stops_everything_quietly(own_server):
    """`server/test_connections.py` stops it with SIGTERM."""
    own_server.command = [
        sys.executable,
        "-c",
        "import webbrowser; webbrowser.open = lambda url: print('opened', url, flush=True);"
        "from shutbox.app import greeting; greeting.greet = lambda *_: None;"
        "from shutbox._cli import main; main()",
        *("--port", str(own_server.port)),
    ]
    own_server.start()
    assert f"opened {own_server.url}" in own_server.output()
    assert build_opener(ProxyHandler({})).open(f"{own_server.url}/_stcore/health").read() == b"ok"
    process = psutil.Process(own_server.process.pid)
    listening = [link.laddr for link in process.net_connections() if link.status == psutil.CONN_LISTEN]
    assert listening == [("127.0.0.1", own_server.port)]
    assert process.children() == []
    own_server.process.send_signal(signal.SIGINT)
    assert own_server.process.wait(60) == 0
    assert "Traceback" not in own_server.output()
