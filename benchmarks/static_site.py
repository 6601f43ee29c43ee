"""The static site's size and how soon it starts: `.ci/site && python benchmarks/static_site.py [DIR]`.

It visits in Chromium, on loopback. A later visit is in a new tab, once the first has stored the site.
"""

import gzip
import json
import os
import shutil
import signal
import statistics
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, BrowserContext, sync_playwright

ROOT = Path(__file__).parents[1]
WHEELS = Path(os.environ.get("SHUTBOX_SITE_TOOLS") or ROOT / "target" / "site").resolve() / "wheels"
STARTS, VISITS = 5, 3
VISIT_NAMES = ("First visit", "Later visit")
SLOWDOWN, SLICE_SECONDS = 4, 0.01
#: Chromium is busy for a while with a new window's own controls, which are no part of a visit.
WINDOW_OPENS_SECONDS = 2
FIRST_REQUEST = '1 play {"save": null, "action": {"type": "load"}}'

#: The same game on Pyodide as it comes, with the wheels unpacked into it. It reports as our worker does.
STOCK_WORKER = """
import { loadPyodide } from "./pyodide/pyodide.mjs";
const download = async (name) => (await fetch(`wheels/${name}`)).arrayBuffer();
const [pyodide, ...wheels] = await Promise.all([loadPyodide(), ...WHEELS.map(download)]);
for (const wheel of wheels) pyodide.unpackArchive(wheel, "wheel");
const answer = pyodide.runPython(`
from shutbox._play.channel import answer
lambda request: answer(request.encode()).decode()`);
onmessage = ({ data }) => postMessage({ type: "reply", text: answer(data) });
postMessage({ type: "started" });
"""
FIRST_ANSWER = """([url, request]) => new Promise((resolve, reject) => {
    const start = performance.now();
    const worker = new Worker(url, {type: "module"});
    worker.onerror = reject;
    worker.onmessage = ({data: {type, text}}) => {
        if (type === "started") worker.postMessage(request);
        else if (type === "reply") resolve([(performance.now() - start) / 1000, text]);
        else if (type === "failed" || type === "unsupported") reject(type);
    };
})"""
SNAPSHOT_IS_STORED = """async (url) => {
    while (!(await caches.match(url))) await new Promise((later) => setTimeout(later, 50));
}"""
#: Taps Roll as soon as it is there, and notes when that was and when the dice were thrown.
TAP_ROLL = """window.rolled = new Promise(async (resolve) => {
    const until = async (found) => {
        while (!found()) await new Promise((later) => setTimeout(later, 10));
        return performance.now() / 1000;
    };
    const board = () => document.querySelector("#page > div")?.shadowRoot;
    const roll = () => [...board()?.querySelectorAll("button") ?? []].find((one) => one.innerText === "Roll");
    const shown = await until(roll);
    roll().click();
    resolve([shown, await until(() => board().querySelector(".dice:not(.resting)"))]);
})"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: object) -> None:
        pass


class Host(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request: object, client_address: object) -> None:
        """The browser hangs up at the end of each visit."""


@contextmanager
def serving(site: Path) -> Iterator[str]:
    """Serve the site at `site/`, and stock Pyodide's worker at `stock.js`. Yields the address."""
    with TemporaryDirectory() as folder:
        for name, target in {
            "site": site,
            "wheels": WHEELS,
            "pyodide": ROOT / "node_modules/pyodide",
        }.items():
            Path(folder, name).symlink_to(target)
        wheels = json.dumps([path.name for path in WHEELS.glob("*.whl")])
        Path(folder, "stock.js").write_text(STOCK_WORKER.replace("WHEELS", wheels))
        with Host(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as host:
            threading.Thread(target=host.serve_forever, daemon=True).start()
            yield f"http://127.0.0.1:{host.server_port}"
            host.shutdown()


@contextmanager
def slowed(browser: Browser) -> Iterator[None]:
    """Let the browser run for one slice of time in every few. DevTools' throttling would miss the worker."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    # Playwright makes the browser the leader of a process group.
    (group,) = (one["id"] for one in processes if one["type"] == "browser")
    done = threading.Event()

    def interrupt() -> None:
        while not done.is_set():
            start = time.monotonic()
            time.sleep(SLICE_SECONDS)
            os.killpg(group, signal.SIGSTOP)
            time.sleep((time.monotonic() - start) * (SLOWDOWN - 1))
            os.killpg(group, signal.SIGCONT)

    thread = threading.Thread(target=interrupt)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def report_size(site: Path, browser: Browser, url: str) -> None:
    def gzipped(paths: list[Path]) -> int:
        return sum(len(gzip.compress(path.read_bytes())) for path in paths)

    with browser.new_context() as context:
        page, asked = context.new_page(), set()
        page.on("request", lambda request: asked.add(request.url.removeprefix(f"{url}/site/")))
        page.add_init_script("window.Worker = class {}")
        page.goto(f"{url}/site/index.html")
        page.get_by_role("button", name="Roll", exact=True).wait_for()
    first = [site / name for name in asked]
    plain = sum(path.stat().st_size for path in first)
    print(f"Before the box is shown   {gzipped(first) / 1e3:.0f} kB gzipped, {plain / 1e3:.0f} kB plain")
    print(
        f"The whole site            {gzipped([one for one in site.rglob('*') if one.is_file()]) / 1e6:.2f} MB"
    )


def first_answer(context: BrowserContext, url: str, worker: str) -> tuple[float, str]:
    """The seconds from a worker's start to its first answer, and the view in that answer."""
    with context.new_page() as page:
        page.goto(url)
        time.sleep(WINDOW_OPENS_SECONDS)
        seconds, reply = page.evaluate(FIRST_ANSWER, [worker, FIRST_REQUEST])
        if worker.startswith("site/"):
            page.evaluate(SNAPSHOT_IS_STORED, f"{url}/site/snapshot")
    return seconds, json.dumps(json.loads(reply.removeprefix("1 "))["view"])


def report_start(site: Path, browser: Browser, url: str) -> None:
    (script,) = site.glob("files/*/worker.js")
    ours = f"site/{script.relative_to(site)}"
    turns = []
    # They take turns, so that a busy machine slows them alike.
    for _ in range(STARTS):
        with browser.new_context() as context, browser.new_context() as other:
            visits = [(context, ours), (context, ours), (other, "stock.js")]
            turns.append([first_answer(where, url, worker) for where, worker in visits])
    if len({view for turn in turns for _, view in turn}) > 1:
        sys.exit("The two workers gave different answers.")
    *times, stock = (statistics.median(seconds for seconds, _ in one) for one in zip(*turns, strict=True))
    for visit, time_taken in zip(VISIT_NAMES, times, strict=True):
        share = f"{time_taken / stock:.2f} of stock Pyodide's {stock:.2f} s"
        print(f"{visit}, first answer {time_taken:.2f} s, {share}")


def slowed_roll(browser: Browser, context: BrowserContext, url: str) -> list[float]:
    """The seconds until the box is shown, and until the first roll."""
    with context.new_page() as page:
        page.add_init_script(TAP_ROLL)
        time.sleep(WINDOW_OPENS_SECONDS)
        with slowed(browser):
            page.goto(f"{url}/site/")
            seconds: list[float] = page.evaluate("rolled")
        page.wait_for_function("navigator.serviceWorker.controller?.state === 'activated'")
        page.evaluate(SNAPSHOT_IS_STORED, f"{url}/site/snapshot")
        page.evaluate("localStorage.removeItem('shutbox.save')")  # So that the next visit has a Roll to tap.
    return seconds


def report_roll(browser: Browser, url: str) -> None:
    pairs = []
    for _ in range(VISITS):
        with browser.new_context(reduced_motion="reduce") as context:
            pairs.append([slowed_roll(browser, context, url) for _ in VISIT_NAMES])
    for visit, times in zip(VISIT_NAMES, zip(*pairs, strict=True), strict=True):
        box, roll = map(statistics.median, zip(*times, strict=True))
        print(f"{visit}, slowed {SLOWDOWN}x    the box after {box:.2f} s, the first roll after {roll:.2f} s")


def main() -> None:
    site = Path(sys.argv[1] if sys.argv[1:] else ROOT / "site").resolve()
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if not (chromium and (site / "index.html").exists() and WHEELS.exists()):
        print("The site is not measured: that needs Chromium on PATH, and .ci/site to have been run")
        return
    with serving(site) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        report_size(site, browser, url)
        report_start(site, browser, url)
        report_roll(browser, url)


if __name__ == "__main__":
    main()
