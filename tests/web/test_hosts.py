"""The site on stand-ins for hosts that have ways of their own, and over HTTPS."""

import base64
import hashlib
import ssl
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.board import Board
from support.site_host import NEXT_SITE, NEXT_URL, SITE, SUB_PATH, Host
from support.site_visits import expect_page, release_of, shown_release


def send(request, status, path, **headers):
    request.send_response(status)
    for name, value in {"Content-Type": request.guess_type(path), **headers}.items():
        request.send_header(name, value)
    request.end_headers()
    request.wfile.write(path.read_bytes())
    return True


def as_itch(request):
    """itch.io refuses a folder, and has the browser unpack any file that starts as gzip does."""
    path = Path(request.translate_path(request.path))
    if not path.is_file():
        request.send_error(403)
        return True
    return path.read_bytes().startswith(b"\x1f\x8b") and send(
        request, 200, path, **{"Content-Encoding": "gzip"}
    )


def as_cloudflare(request):
    """Cloudflare Pages drops "index.html", and with no 404.html gives the first page for a missing file."""
    path, folder = Path(request.translate_path(request.path)), request.server.host.folder
    if path.name == "index.html":
        request.send_response(308)
        request.send_header("Location", request.path.replace("index.html", ""))
        request.end_headers()
        return True
    if path.exists():
        return False
    not_found = folder / "404.html"
    return send(request, 404, not_found) if not_found.exists() else send(request, 200, folder / "index.html")


def as_one_page_app(request):
    """A host that is set to answer for any missing file with the first page."""
    is_missing = not Path(request.translate_path(request.path)).exists()
    return is_missing and send(request, 200, request.server.host.folder / "index.html")


def play_and_then_go_offline(page, host, start):
    page.goto(start)
    expect(page.get_by_text("Ready to play with no network.")).to_be_visible()
    page.get_by_role("link", name="Adviser").click()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    host.stop()
    page.reload()
    expect_page(page, "adviser")
    page.get_by_role("link", name="Play", exact=True).click()
    expect(Board(page).button("Settings")).to_be_visible()
    Board(page).settle().click("Roll")
    assert Board(page).game.state.roll


@pytest.mark.parametrize("kind", [as_itch, as_cloudflare])
def test_it_plays_and_is_stored(page, host, kind):
    host.intercept = kind
    play_and_then_go_offline(page, host, f"{host.url}/index.html")


@pytest.mark.parametrize("kind", [as_itch, as_cloudflare, as_one_page_app])
def test_with_no_service_worker_a_page_of_a_replaced_release_loads_the_new_one(new_window, host, kind):
    host.intercept = kind
    page = new_window(service_workers="block").new_page()
    page.goto(f"{host.url}/index.html")
    Board(page).settle()
    host.folder = NEXT_SITE
    page.get_by_role("link", name="Adviser").click()
    expect_page(page, "adviser")
    assert shown_release(page) == release_of(NEXT_SITE)


def test_a_mistyped_address_on_cloudflare_leads_back_to_the_game(page, host):
    host.folder, host.intercept = NEXT_SITE, as_cloudflare
    assert page.goto(f"{host.url}/no/such/page").status == 404
    expect(page.get_by_role("link", name="Shut the Box").first).to_have_attribute("href", f"{NEXT_URL}/")


def openssl(folder, arguments):
    return subprocess.run(["openssl", *arguments.split()], cwd=folder, check=True, capture_output=True).stdout


def test_over_https_it_works_with_no_network(launch_chromium, tmp_path):
    """A browser trusts loopback even over HTTP. So this host has a name, which is mapped to loopback."""
    openssl(tmp_path, "req -x509 -newkey rsa:2048 -nodes -subj /CN=box.test -keyout key.pem -out cert.pem")
    key = hashlib.sha256(openssl(tmp_path, "pkey -in key.pem -pubout -outform der")).digest()
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    flags = [
        "--no-proxy-server",
        "--host-resolver-rules=MAP box.test 127.0.0.1",
        f"--ignore-certificate-errors-spki-list={base64.b64encode(key).decode()}",
    ]
    with Host(SITE, tls) as host, launch_chromium(*flags) as trusting:
        page = trusting.new_page(reduced_motion="reduce")
        page.set_default_timeout(60_000)
        play_and_then_go_offline(page, host, f"https://box.test:{host.port}{SUB_PATH}/")
