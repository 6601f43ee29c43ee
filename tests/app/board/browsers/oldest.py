"""Plays a game and opens each page in a simulation of the oldest browsers that the manual names.

The simulation is Chromium without the JavaScript and DOM features that, by MDN's data, any of those browsers
lacks. It does not cover syntax or CSS. The data is an npm package, so this runs only when named:
`.ci/run browsers`.
"""

import json
import re
from pathlib import Path

from app.board.browsers.plays import READY
from playwright.sync_api import expect
from support.board import DESKTOP, Board

ROOT = Path(__file__).parents[4]
MANUAL = " ".join(" ".join(page.read_text("utf-8").split()) for page in (ROOT / "docs").glob("*.md"))
NAMED = re.search(r"Chrome or Edge (\d+), Firefox (\d+) or Safari ([\d.]*\d)", MANUAL)
OLDEST = dict(zip(("chrome", "firefox", "safari_ios"), NAMED.groups(), strict=True))

DELETE = """(features) => {
  for (const [name, member] of features) {
    if (member === null) delete globalThis[name];
    else for (const owner of [globalThis[name], globalThis[name]?.prototype]) {
      if (owner) Reflect.deleteProperty(owner, member);
    }
    if (name === "Window") delete globalThis[member];
  }
}"""


def number(version):
    return tuple(map(int, re.findall(r"\d+", version))) or (10**6,)  # "preview" is later than any.


def is_lacking(feature):
    """Whether one of the oldest browsers is without a feature."""

    def has(browser):
        support = feature["__compat"]["support"].get(browser, [])
        return any(
            entry["version_added"]
            and not entry.keys() & {"flags", "prefix", "alternative_name"}
            and number(entry["version_added"])
            <= number(OLDEST[browser])
            < number(entry.get("version_removed", ""))
            for entry in (support if isinstance(support, list) else [support])
        )

    return "__compat" in feature and not all(map(has, OLDEST))


def lacking_features():
    """Pairs of a global's name and one of its members, or `None` for the global itself."""
    data = json.loads((ROOT / "node_modules/@mdn/browser-compat-data/data.json").read_bytes())
    found = []
    for name, feature in [*data["javascript"]["builtins"].items(), *data["api"].items()]:
        if is_lacking(feature):
            found.append((name, None))
        else:
            members = [member for member, about in feature.items() if member != name and is_lacking(about)]
            found += [(name, member.removesuffix("_static")) for member in members]
    return found


def test_a_game_is_played_and_each_page_opens(browser, server):
    with browser.new_context(viewport=DESKTOP, reduced_motion="reduce") as context:
        context.add_init_script(f"({DELETE})({json.dumps(lacking_features())})")
        context.add_init_script(
            "window.simulated = [[].keys().toArray, Promise.try, URL.parse, Set.prototype.union]"
        )
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.goto(server.url)
        assert page.evaluate("simulated") == [None] * 4
        board = Board(page).settle()
        board.finish_round()
        for panel in ("Coach", "Settings"):
            board.open(panel)
            board.press("Escape")
        for path, ready in READY.items():
            page.goto(f"{server.url}/{path}")
            expect(page.locator(ready).filter(visible=True).first).to_be_visible()
            expect(page.get_by_test_id("stException")).to_have_count(0)
            expect(page.get_by_text("too old")).to_have_count(0)
    assert faults == []
