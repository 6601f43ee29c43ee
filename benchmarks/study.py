"""The server's cost of a study page's first visit: `python benchmarks/study.py [--mixes 40] [--only odds]`.

First each page is worked out, with nothing kept, under every named box, the heaviest rules known and
seeded mixes of all that the rules form offers. Then a new server is started for each page, and a new
browser opens Play, which pays for what Streamlit does once; the page under the costliest rules found, which
pays for the page's imports and for compressing its scripts too; and the page under the usual rules.
"""

import argparse
import json
import multiprocessing
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from random import Random
from urllib.parse import parse_qs

import psutil  # type: ignore[import-untyped]
from playwright.sync_api import Browser, expect, sync_playwright
from streamlit.testing.v1 import AppTest

from shutbox import Rules, ShutboxError
from shutbox._play.channel import HANDLERS
from shutbox._play.rule_edits import rules_changed
from shutbox._play.study.link import read_link, rules_link
from shutbox._play.study.odds.address import read_address
from shutbox._rules.boxes import BOXES
from shutbox._rules.fields import FIELDS, offers
from shutbox.app.pages import PAGES

#: Each address, and something that its page draws last.
VISITS = {
    "adviser?": ".answer h2",
    "adviser?goal=win&players=2&": ".answer h2",
    "adviser?goal=win&players=8&": ".answer h2",
    "practice?": ".quiz h2, p.answer",
    "rules?": ".study-card",
    "odds?": ".vega-embed",
    "odds?tab=boxes&": "[aria-label='The named boxes']",
    "odds?tab=compare&": ".vega-embed",
    "odds?tab=strategies&": ".vega-embed",
    "odds?tab=seats&": ".finding",
    "odds?tab=first-roll&": ".vega-embed",
    "odds?tab=endings&": ".vega-embed",
    "odds?tab=matches&match=limit&": ".finding",
}
HEAVY = (
    "tiles=12&dice=4",
    "tiles=12&dice=4&matching=either",
    "tiles=12&sides=12",
    "tiles=12&sides=12&matching=each-die",
    "tiles=12&dice=1&sides=24",
    "tiles=12&scoring=digits",
    "tiles=12&scoring=digits&dice=4",
    "tiles=9&scoring=digits",
    "tiles=12&targets=sum+difference+product",
    "tiles=10&rows=2",
    "tiles=10&rows=2&dice=4&sides=3&unlucky=doubles",
    "tiles=10&rows=2&matching=either",
    "tiles=10&rows=2&one_die_when=24",
    "tiles=8&rows=2&dice=4&unlucky=doubles",
    "tiles=8&rows=2&sides=12&unlucky=doubles",
    "tiles=10&rows=2&unlucky=doubles&scoring=front-double",
)
PATIENCE_SECONDS = 120
QUIET_SECONDS = 0.5


def mix(random: Random) -> Rules:
    """A large box, with about half of the other fields changed."""
    rules = read_link(random.choice(["tiles=12", "tiles=10&rows=2"])).rules
    for name in list(FIELDS)[1:]:
        if random.random() < 0.5:
            with suppress(ShutboxError):
                rules = rules_changed(rules, name, random.choice(offers(rules, name)).value)
    return rules


def is_offered(address: str) -> bool:
    with suppress(ShutboxError):
        return bool(read_link(read_address(address.partition("?")[2]).link))
    return False


def work(address: str) -> float:
    """The CPU seconds that a page takes in this process."""
    path, query = address.split("?")
    start = time.process_time()
    if path != "odds":
        module, _, name = HANDLERS["strategy" if path == "rules" else path].partition(":")
        getattr(import_module(module), name)(json.dumps({"state": {"link": query}}).encode())
    else:
        module = next(page.module for page in PAGES if page.path == path)
        app = AppTest.from_string(f"import {module}\n{module}.show()", default_timeout=PATIENCE_SECONDS)
        app.query_params.update(parse_qs(query))
        this_script = sys.modules["__main__"]
        app.run()
        sys.modules["__main__"] = this_script  # which Streamlit replaces, and the pool needs
        if app.exception:
            raise RuntimeError(f"{address} failed: {app.exception[0].message}")
    return time.process_time() - start


def costliest(addresses: list[str]) -> str:
    """Each is worked out in a copy of this process, which has its imports but none of its solutions."""
    work(f"{addresses[0].partition('tiles=')[0]}tiles=1-2")
    with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as pool:
        return max(zip(pool.map(work, addresses, chunksize=1), addresses, strict=True))[1]


@contextmanager
def serving() -> Iterator[tuple[str, psutil.Process]]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "shutbox", "--no-browser", "--port", str(port), "--data", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                if not any(url in line for line in process.stdout or ()):
                    raise SystemExit("The server did not start.")
                yield url, psutil.Process(process.pid)
            finally:
                process.terminate()


def visit(browser: Browser, server: psutil.Process, url: str, last: str) -> float:
    """The server's CPU seconds for a browser with an empty cache."""
    before = sum(server.cpu_times()[:2])
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(url)
        expect(page.locator(last).filter(visible=True).first).to_be_visible(timeout=PATIENCE_SECONDS * 1000)
        while server.cpu_percent(QUIET_SECONDS) > 5:
            pass
        return float(sum(server.cpu_times()[:2]) - before)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mixes", type=int, default=40, help="how many mixes of rules to try")
    parser.add_argument("--only", default="", help="the start of the addresses to visit, such as odds")
    arguments, random = parser.parse_args(), Random(0)
    visits = {start: last for start, last in VISITS.items() if start.startswith(arguments.only)}
    mixes = [mix(random) for _ in range(arguments.mixes)]
    links = list(dict.fromkeys([*(rules_link(box.rules) for box in BOXES), *HEAVY, *map(rules_link, mixes)]))
    worst = {start: costliest(list(filter(is_offered, (start + link for link in links)))) for start in visits}
    print("Server CPU seconds\n Play  worst  usual  costliest address found")
    with sync_playwright() as playwright:
        path = shutil.which(os.environ.get("SHUTBOX_BROWSER", "chromium"))
        browser = playwright.chromium.launch(executable_path=path)
        for start, last in visits.items():
            with serving() as (url, server):
                play = visit(browser, server, url, ".rack")
                first = visit(browser, server, f"{url}/{worst[start]}", last)
                usual = visit(browser, server, f"{url}/{start}tiles=1-9", last)
            print(f"{play:5.2f}  {first:5.2f}  {usual:5.2f}  /{worst[start]}", flush=True)


if __name__ == "__main__":
    main()
