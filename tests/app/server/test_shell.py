"""The page around the board, and its channel, in a real browser."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.smoke

PHONE = {"width": 360, "height": 640}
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


def test_a_first_visit_is_small_and_the_phones_menu_closes_behind_a_choice(page, server, proxy_to):
    proxy = proxy_to(server)
    page.goto(proxy.url)
    expect(button(page, "Roll")).to_be_enabled()
    page.wait_for_load_state("networkidle")
    assert proxy.received < 800_000
    page.get_by_test_id("stExpandSidebarButton").click()
    page.get_by_role("link", name="Together").click()
    expect(page.get_by_test_id("stSidebarNav")).not_to_be_in_viewport()
    expect(page.get_by_label("Your name")).to_be_visible()


def test_the_channel_outlasts_restarts_and_a_silent_drop_with_no_dialog_over_it(page, own_server, proxy_to):
    own_server.start()
    proxy = proxy_to(own_server)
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
    assert "nothing called nothing" in page.evaluate(failure, 0)
    assert "too large" in page.evaluate(f"({failure})('é'.repeat(2 ** 21))")
    assert page.evaluate("reach.slice(-2)") == [False, True]
    expect(page.locator(".stage[data-first]")).to_be_visible()
