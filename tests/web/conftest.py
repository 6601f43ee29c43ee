"""These tests need a built site, so they run only when `SHUTBOX_SITE` names one, as in `.ci/run site`."""

import pytest
from support.site_host import SITE, Host

if SITE is None:
    collect_ignore_glob = ["*"]


@pytest.fixture
def host():
    """A host of the test's own, which it may stop or have serve another release."""
    with Host(SITE) as own:
        yield own


@pytest.fixture
def new_window(browser):
    """Makes browser contexts. The test fails if a script in one does, or if it calls another host."""
    faults, contexts = [], []

    def check_host(request):
        if request.url.startswith("http") and not request.url.startswith("http://127.0.0.1:"):
            faults.append(f"contacted {request.url}")

    def new_window(**options):
        context = browser.new_context(reduced_motion="reduce", **options)
        context.set_default_timeout(60_000)
        context.on("request", check_host)
        context.on("weberror", lambda event: faults.append(event.error.stack))
        contexts.append(context)
        return context

    yield new_window
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_window):
    return new_window().new_page()
