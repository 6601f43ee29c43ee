"""Browsers for the study pages."""

import pytest
from support.study_browser import PHONE, SAVE_KEY


@pytest.fixture
def visit(browser, server):
    """`visit("odds?tiles=12")` is a tab in a new browser. The test fails if a script in it does."""
    contexts, faults = [], []

    def visit(address, viewport=PHONE, save=None, through=server, **options):
        stored = [{"name": SAVE_KEY, "value": save}] if save else []
        state = {"cookies": [], "origins": [{"origin": through.url, "localStorage": stored}]}
        contexts.append(browser.new_context(viewport=viewport, storage_state=state, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.goto(f"{through.url}/{address}")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
