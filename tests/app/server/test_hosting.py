"""The ways of hosting that the manual gives, and the address that an invitation has in each."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
import segno
from playwright.sync_api import expect
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware
from websockets.sync.client import connect

from shutbox import ShutboxError
from shutbox.app.server import addresses, invitations
from shutbox.app.server.options import Options

ROOT = Path(__file__).parents[3]
MANUAL = (ROOT / "docs/hosting.md").read_text("utf-8")
LOCATION, SPLIT = re.findall(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)


@contextmanager
def running_nginx(program, folder, outside, location, listen=""):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    temporary = [f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")]
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            access_log off; proxy_max_temp_file_size 0; {" ".join(temporary)}
            {outside} server {{ listen 127.0.0.1:{port} {listen}; {location} }}
        }}""")
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            while not (folder / "nginx.pid").exists():
                assert nginx.poll() is None
                time.sleep(0.02)
            yield port
        finally:
            nginx.terminate()


@pytest.mark.posix
def test_behind_nginx_with_tls_the_greetings_address_stays_on_https(nginx, browser, own_server, tmp_path):
    certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(["openssl", *certificate.split()], cwd=tmp_path, check=True, capture_output=True)
    tls = "ssl_certificate cert.pem; ssl_certificate_key key.pem;"
    location = LOCATION.replace(":8450", f":{own_server.port}")
    with (
        running_nginx(nginx, tmp_path, tls, location, "ssl") as port,
        browser.new_context(ignore_https_errors=True) as context,
    ):
        home = f"https://127.0.0.1:{port}/games/box"
        own_server.command += ["--base-path", "games/box", "--public-url", home]
        own_server.start()
        assert f"On a phone, open {home}\n" in own_server.output()
        for asked, reached in {"?a=%2F": "/?a=%2F", "/odds/?tiles=10": "/odds?tiles=10"}.items():
            assert context.request.get(home + asked).url == home + reached
        context.set_default_timeout(60_000)
        page = context.new_page()
        page.goto(home)
        page.get_by_role("button", name="Roll", exact=True).click()
        expect(page.get_by_role("status").filter(has_text="You rolled")).to_be_visible()
        assert page.url == f"{home}/"


@pytest.mark.posix
def test_two_servers_share_tables_by_code_under_a_sub_path_behind_nginx(
    nginx, browser, own_server, module_server, tmp_path
):
    """One is started as `shutbox` and the other by `streamlit run`, and a page cannot tell."""
    one, two = own_server, module_server
    one.command += ["--base-path", "games/box"]
    two.command = [sys.executable, "-m", "streamlit", "run", str(ROOT / "streamlit_app.py")]
    two.command += [f"--server.port={two.port}", "--server.baseUrlPath=games/box"]
    for server, letters in ((one, "BCFGHJKL"), (two, "MQRTWXYZ")):
        server.environment["SHUTBOX_CODE_LETTERS"] = letters
        server.start()
    split = re.sub(r":845([01])", lambda port: f":{(one, two)[int(port[1])].port}", SPLIT)
    location = LOCATION.replace("127.0.0.1:8450", "$shutbox")
    with running_nginx(nginx, tmp_path, split, location) as port, browser.new_context() as context:
        context.set_default_timeout(60_000)
        page = context.new_page()
        home = f"http://127.0.0.1:{port}/games/box"
        page.goto(home)
        page.get_by_role("button", name="Roll", exact=True).click()
        expect(page.get_by_role("status").filter(has_text="You rolled")).to_be_visible()
        for number, (server, letters) in enumerate(((one, "BCFGHJKL"), (two, "MQRTWXYZ"))):
            with connect(f"ws://127.0.0.1:{server.port}/games/box/_shutbox/table", proxy=None) as host:
                request = {"kind": "match", "name": f"Host {number}", "secret": "a" * 64}
                host.send(f"1 create {json.dumps(request)}")
                code = json.loads(host.recv(60).removeprefix("1 "))["code"]
            assert code[0] in letters
            page.goto(f"{home}/together?table={code}")
            page.get_by_label("Your name").fill("Guest")
            page.get_by_role("button", name="Join").click()
            expect(page.get_by_text(f"Waiting for Host {number} to start.")).to_be_visible()
            expect(page.get_by_label("Link to this table")).to_have_value(f"{home}/together?table={code}")
    two.stop()


@pytest.mark.posix
def test_the_nginx_recipe_replaces_the_address_that_a_visitor_claims(nginx, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as app:
        app.settimeout(60)
        location = LOCATION.replace(":8450", f":{app.getsockname()[1]}")
        with (
            running_nginx(nginx, tmp_path, "", location) as port,
            socket.create_connection(("127.0.0.1", port)) as visitor,
        ):
            visitor.sendall(b"GET /games/box/ HTTP/1.1\r\nHost: a\r\nX-Forwarded-For: 203.0.113.9\r\n\r\n")
            with app.accept()[0] as passed_on:
                assert re.findall(rb"X-Forwarded-For: (\S+)", passed_on.recv(4096)) == [b"127.0.0.1"]


def test_no_recipe_trusts_the_address_that_a_visitor_claims():
    """A host's proxy may add the visitor's real address after the claimed one, and then its own."""
    recipes = re.findall(r"FORWARDED_ALLOW_IPS=([^`\s]+)", MANUAL + (ROOT / "Dockerfile").read_text())
    assert recipes
    for trusted in recipes:
        proxies = ProxyHeadersMiddleware(None, trusted.strip("'\"")).trusted_hosts
        assert proxies.get_trusted_client_address("203.0.113.9, 198.51.100.7, 10.1.2.3")[0] == "198.51.100.7"
        assert "198.51.100.7" not in proxies


def test_it_starts_where_streamlit_is_in_no_site_packages(own_server, tmp_path):
    """As after `pip install --target`, where Streamlit takes itself to be under development."""
    import streamlit

    (tmp_path / "target").mkdir()
    try:
        (tmp_path / "target" / "streamlit").symlink_to(
            Path(streamlit.__file__).parent, target_is_directory=True
        )
    except OSError:
        pytest.skip("Symbolic links are not allowed here.")
    own_server.environment["PYTHONPATH"] = str(tmp_path / "target")
    where = [sys.executable, "-c", "import importlib.util as u; print(u.find_spec('streamlit').origin)"]
    assert "site-packages" not in subprocess.check_output(
        where, env=os.environ | own_server.environment, text=True
    )
    own_server.start()
    with connect(f"ws://127.0.0.1:{own_server.port}/_stcore/stream", proxy=None) as stream:
        assert stream.response.status_code == 101


@pytest.mark.parametrize(
    ("host", "public", "page", "invited_to", "advice"),
    [
        ("127.0.0.1", None, "http://127.0.0.1:8450/box/together", None, "shutbox --host 0.0.0.0"),
        ("::1", None, "http://localhost:8450/box/together", None, "shutbox --host 0.0.0.0"),
        ("0.0.0.0", None, "http://localhost:8450/box/together", "http://192.0.2.7:8450/box", "same network"),
        ("0.0.0.0", None, "http://0.0.0.0:8450/box/together", "http://192.0.2.7:8450/box", "same network"),
        ("0.0.0.0", None, "http://pi.local:8450/box/together", "http://pi.local:8450/box", ""),
        ("127.0.0.1", None, "https://example.org/box/together", "https://example.org/box", ""),
        ("127.0.0.1", "https://example.org/", "http://127.0.0.1:8450/together", "https://example.org", ""),
    ],
)
def test_an_invitation_works_for_its_recipient(monkeypatch, host, public, page, invited_to, advice):
    config = {"server.address": host, "server.port": 8450, "server.baseUrlPath": "box"}
    monkeypatch.setattr(invitations.st, "get_option", config.get)
    monkeypatch.setattr(addresses, "network_address", lambda: "192.0.2.7")
    invitation = invitations.invitation(Options(public_url=public), "BCFGHJKL", page)
    assert invitation.url == f"{f'{invited_to}/together' if invited_to else page}?table=BCFGHJKL"
    assert advice in invitation.advice
    squares = [bytearray(map(int, row)) for row in invitation.qr]
    assert squares == (list(segno.make_qr(invitation.url, error="m").matrix) if invited_to else [])


def test_letters_that_no_code_has_are_refused(monkeypatch):
    monkeypatch.setenv("SHUTBOX_CODE_LETTERS", "ABC")
    with pytest.raises(ShutboxError, match="must be some of BCF"):
        Options()
