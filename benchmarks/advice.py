"""The longest wait for a hint, here and on the static site: `.ci/site && python benchmarks/advice.py [DIR]`.

For each box it takes the longest matches and the largest round that Hint still solves. Times are CPU time.
"""

import json
import shutil
import sys
import time
from collections.abc import Iterator
from itertools import count, takewhile
from pathlib import Path
from typing import Any

from browser_threads import cpu_seconds, worker_thread
from playwright.sync_api import sync_playwright
from static_site import FIRST_REQUEST, ROOT, serving

from shutbox import Rules
from shutbox._analysis.matches.standing import MatchStanding
from shutbox._play.channel import answer
from shutbox._play.solo.document import write_save
from shutbox._play.solo.new_game import Players, Setup
from shutbox._play.solo.save import Save
from shutbox._play.solo.settings import Settings
from shutbox._play.solutions import is_quick_match, is_quick_round
from shutbox._play.terms import EditableTerms

BOXES = ("classic", "twelve", "times-tables", "two-rows")
#: The term that sets a match's length, and its other terms.
ENDINGS: list[tuple[str, dict[str, Any]]] = [
    ("rounds", {}),
    ("rounds", {"lowest_total": True}),
    ("points_limit", {}),
    ("points_limit", {"rotate": True}),
]
START = """(url) => new Promise((resolve) => {
    window.worker = new Worker(url, {type: "module"});
    worker.onmessage = ({data}) => data.type === "started" && resolve();
})"""
ASK = """(request) => new Promise((resolve) => {
    worker.onmessage = ({data}) => data.type === "reply" && resolve(data.text);
    worker.postMessage(request);
})"""


def is_quick(terms: EditableTerms) -> bool:
    return is_quick_match(terms, MatchStanding(terms.rounds, 0, terms.points_limit))


def hint_request(terms: EditableTerms, players: int) -> str:
    people = min(players, 4)
    setup = Setup(Players("people", ("",) * people, computers_with_people=players - people), terms)
    save = write_save(Save.new(Settings(), setup, 1))
    return f"1 play {json.dumps({'save': save, 'action': {'type': 'hint'}})}"


def cases(box: str) -> Iterator[tuple[str, str]]:
    rules = Rules.named(box)
    for name, others in ENDINGS:
        settings: Iterator[dict[str, Any]] = (others | {name: length} for length in count(1))
        longer = (EditableTerms(rules, **one) for one in settings)
        for terms in list(takewhile(is_quick, longer))[-1:]:
            yield f"{box}, {name} {getattr(terms, name)} {' '.join(others)}", hint_request(terms, 2)
    players = max(players for players in range(2, 8) if is_quick_round(rules, players))
    yield f"{box}, a round of {players}", hint_request(EditableTerms(rules), players)


def main() -> None:
    site = Path(sys.argv[1] if sys.argv[1:] else ROOT / "site").resolve()
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if not (chromium and (site / "index.html").exists()):
        print("Hints are not measured: that needs Chromium on PATH, and .ci/site to have been run")
        return
    with serving(site) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page()
        page.goto(url)
        page.evaluate(START, f"site/{next(site.glob('files/*/worker.js')).relative_to(site)}")
        page.evaluate(ASK, FIRST_REQUEST)
        worker = worker_thread(browser)
        print(f"{'':44}{'here, ms':>10}{'site, ms':>10}")
        for name, request in (case for box in BOXES for case in cases(box)):
            before = time.process_time(), cpu_seconds(worker)
            replies = answer(request.encode()).decode(), page.evaluate(ASK, request)
            here, there = time.process_time() - before[0], cpu_seconds(worker) - before[1]
            if not all("Hint plays to win" in reply for reply in replies):
                sys.exit(f"{name}: Hint did not play to win")
            print(f"{name:44}{1000 * here:10.0f}{1000 * there:10.0f}", flush=True)


if __name__ == "__main__":
    main()
