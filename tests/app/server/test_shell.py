"""The page around the board, and its channel, in a real browser."""

import re
import tomllib
from importlib.resources import files

import pytest
from playwright.sync_api import expect
from support.board import DESKTOP, PHONE

pytestmark = pytest.mark.smoke

# The module that the page itself uses, and a record of what it reports.
WATCH = """async () => {
  const files = document.querySelector("link[href$='frame.css']").href.replace("shell/frame.css", "");
  window.channel = await import(`${files}board/net/channel.js`);
  window.reach = [];
  channel.watchConnection((connected) => reach.push(connected), new AbortController().signal);
}"""


@pytest.fixture
def page(browser):
    with browser.new_context(viewport=PHONE, reduced_motion="reduce") as context:
        context.set_default_timeout(60_000)
        yield context.new_page()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_first_visit_is_small_has_our_theme_and_the_phones_menu_closes_behind_a_choice(
    page, server, proxy_to
):
    proxy, fonts = proxy_to(server), []
    page.on("request", lambda request: request.resource_type == "font" and fonts.append(request.url))
    page.goto(proxy.url)
    expect(button(page, "Roll")).to_be_enabled()
    page.wait_for_load_state("networkidle")
    assert proxy.received < 800_000

    theme = tomllib.loads((files("shutbox.app") / ".streamlit" / "config.toml").read_text())["theme"]
    background = "rgb({}, {}, {})".format(*bytes.fromhex(theme["light"]["backgroundColor"][1:]))
    expect(page.get_by_test_id("stApp")).to_have_css("background-color", background)
    expect(page.locator(".board")).to_have_css("font-family", re.compile("Segoe UI"))
    page.set_viewport_size(DESKTOP)
    expect(page.locator(".stMainBlockContainer")).to_have_css("padding-top", "60px")
    page.set_viewport_size(PHONE)

    page.get_by_test_id("stExpandSidebarButton").click()
    page.get_by_role("link", name="Together").click()
    expect(page.get_by_test_id("stSidebarNav")).not_to_be_in_viewport()
    expect(page.get_by_label("Your name")).to_be_visible()
    page.set_viewport_size(DESKTOP)
    expect(page.locator(".stMainBlockContainer")).to_have_css("max-width", "none")
    assert fonts == []


def test_the_channel_outlasts_restarts_and_a_silent_drop_with_no_dialog_over_it(page, own_server, proxy_to):
    own_server.start()
    proxy = proxy_to(own_server)
    page.clock.install()
    page.goto(proxy.url)
    expect(button(page, "Roll")).to_be_enabled()
    page.evaluate(WATCH)
    page.locator(".stage").evaluate("stage => { stage.dataset.first = true }")
    page.evaluate("""new MutationObserver((changes) => {
      const added = changes.flatMap((change) => [...change.addedNodes]);
      window.complained ||= added.some((node) => node.textContent.includes("Connection error"));
    }).observe(document.body, { childList: true })""")

    own_server.stop()
    page.wait_for_function("window.complained")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.get_by_text("Waiting for the server")).to_be_visible()
    own_server.start()
    expect(page.get_by_test_id("stApp")).to_have_attribute(
        "data-test-connection-state", "CONNECTED", timeout=90_000
    )
    page.wait_for_function("reach.at(-1)")

    own_server.kill()
    button(page, "Roll").click()
    own_server.start()
    expect(page.get_by_role("status").filter(has_text="You rolled")).to_be_visible()

    proxy.cut(silently=True)
    proxy.mend()
    failure = "request => channel.ask('nothing', request).then((reply) => reply.refused)"
    page.evaluate(f"() => {{ window.reply = ({failure})(0); }}")
    page.clock.run_for(6_500)  # The silence after which the page gives a connection up.
    assert "nothing called nothing" in page.evaluate("window.reply")
    assert "too large" in page.evaluate(f"({failure})('é'.repeat(2 ** 21))")
    assert page.evaluate("reach.slice(-2)") == [False, True]
    expect(page.locator(".stage[data-first]")).to_be_visible()


def test_in_another_sites_frame_an_embedded_page_has_no_navigation(page, server):
    page.set_content(f'<iframe src="{server.url}/odds?box=twelve&embed=yes" width="340" height="600">')
    frame = page.frame_locator("iframe")
    expect(frame.locator(".rules-fold > summary").first).to_contain_text("Twelve")
    expect(frame.get_by_text("of all games").first).to_be_visible()
    expect(frame.get_by_test_id("stHeader")).to_be_hidden()
    expect(frame.get_by_role("button", name="Language")).to_be_hidden()
    assert "embed=yes" in page.frames[1].url
