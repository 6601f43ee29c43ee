"""Every page and panel on a small phone, in the made-up language: no word is English, and none is cut off.

To cover another screen, go there in a test, and call `read` or `sees`. Name controls by their English text,
and give people names with no Latin letters. Loading a page costs the most, so add to a visit where you can.

`WALK_LANGUAGE=de` looks for text that is cut off in a real language. `WALK_PICTURES` names a folder for a
picture of each screen.
"""

import os
import re
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import made_up
from support.board import PHONE, SAVE_KEY, STORE

from shutbox._base.catalogues import TEMPLATE, key_of_message, languages, read_catalogue
from shutbox._play.tables.codes import LETTERS

CODE, PICTURES = os.environ.get("WALK_LANGUAGE", made_up.CODE), os.environ.get("WALK_PICTURES")
READ = Path(__file__).with_name("read.js").read_text(encoding="utf-8")
STREAMLITS_OWN = {"Skip to main content"}
NOT_WORDS = re.compile(rf"http://\S+|\b[{LETTERS}]{{4,}}\b")  # a link, a table's code or a teacher's key
BUSY = "[aria-busy=true], [data-busy=true], [data-test-script-state=running], [data-testid=stSkeleton]"
LAID_OUT = "async () => { for (const _ of 'ab') await new Promise(requestAnimationFrame) }"


def worded(english, places, *, whole=False):
    """What finds a text in the language of the walk. For a part of one, that may be several messages."""
    if CODE == made_up.CODE:
        return made_up.made_up(english).format_map(places)
    found, messages = [], list(read_catalogue(TEMPLATE))
    exact = [message for message in messages if whole and message.id == english]
    for message in exact or messages:
        for text in message.id if message.pluralizable else [message.id]:
            if re.fullmatch(_pattern(text, {}), english) or (not whole and english in text):
                found += languages()[CODE].messages.get(key_of_message(message), [text])
    either = "|".join(_pattern(text, places) for text in [*found, english] if re.sub(r"{\w+}|\W", "", text))
    return re.compile(f"^({either})$" if whole else either)


def _pattern(text, places):
    text = re.sub(r"\{(\w+)\}", lambda place: places.get(place[1]) or place[0], text)
    pattern = ".+".join(map(re.escape, re.split(r"\{\w+\}", text))).replace("/", r"\/")
    return pattern.replace("\N{NO-BREAK SPACE}", r"\s")  # Playwright reads it in a name as a plain space.


class Screen:
    def __init__(self, page, pictures):
        self.page, self._pictures = page, pictures
        self.english, self.cut_off = set(), set()

    def read(self):
        """Note the faults of all that is on the page once it is at rest, with its folds open."""
        expect(self.page.locator(BUSY).filter(visible=True)).to_have_count(0)
        self.page.locator("details").evaluate_all("folds => folds.forEach(fold => { fold.open = true; })")
        self.page.evaluate(LAID_OUT)
        found = self.page.evaluate(READ)
        if PICTURES:
            self.page.screenshot(path=next(self._pictures))
        if CODE == made_up.CODE:
            self.english |= {text for text in found["texts"] if made_up.unmarked(NOT_WORDS.sub("", text))}
        self.cut_off |= {text for text in found["cutOff"] if not text.startswith(tuple(STREAMLITS_OWN))}

    def sees(self, english, **places):
        """Wait for a text or a part of one, and read."""
        expect(self.page.get_by_text(worded(english, places)).filter(visible=True).last).to_be_visible()
        self.read()

    def control(self, english, role="button", **places):
        return self.page.get_by_role(role, name=worded(english, places, whole=True), exact=True).last

    def press(self, english, role="button", **places):
        self.control(english, role, **places).click()

    def close_panel(self):
        self.page.keyboard.press("Escape")

    def read_panel(self, button):
        self.press(button)
        self.control("Close").wait_for()
        self.read()
        self.close_panel()

    def fill(self, label, text, *, enter=True):
        field = self.page.get_by_label(worded(label, {})).last
        field.fill(text)
        if enter:
            field.press("Enter")

    def load(self, save):
        """Put another save in the browser, as another tab would."""
        self.page.evaluate(STORE, [SAVE_KEY, save])


@pytest.fixture(scope="session")
def phone(browser):
    """One browser for all visits, so that it downloads the app once."""
    with browser.new_context(viewport=PHONE, locale=CODE, reduced_motion="reduce") as context:
        context.set_default_timeout(60_000)
        yield context


@pytest.fixture
def visit(phone, server, request):
    """`with visit("adviser?tiles=9") as screen:` fails at its end, with the faults of all that was read."""
    pictures = (f"{PICTURES}/{request.node.name}-{number:02}.png" for number in count(1))

    @contextmanager
    def visit(address, before=""):
        with phone.new_page() as page:
            page.add_init_script(before)
            page.goto(f"{server.url}/{address}")
            try:
                yield (screen := Screen(page, pictures))
            finally:
                page.evaluate("localStorage.clear()")
        faults = [f"English: {text}" for text in screen.english - STREAMLITS_OWN]
        if faults := faults + [f"Cut off: {text}" for text in screen.cut_off]:
            pytest.fail("\n".join(sorted(faults)), pytrace=False)

    return visit
