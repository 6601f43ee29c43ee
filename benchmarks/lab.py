"""What the Lab costs on the static site: `.ci/site && python benchmarks/lab.py [DIR]`.

The times are Linux's CPU times of Chromium's threads, so other work on the machine changes them little.
"""

import shutil
import statistics
import sys
from pathlib import Path

from browser_threads import cpu_seconds, worker_thread
from playwright.sync_api import Browser, Page, sync_playwright
from static_site import ROOT, serving

from shutbox._rules.boxes import BOXES

PREFERENCES = ("Safest", "Highest tile", "Spare low tiles", "Most tiles")
STEPS = 30
COUNT_REPLIES = """window.replies = 0;
window.Worker = class extends Worker {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", ({data}) => { replies += data.type === "reply"; });
    }
}"""


class Clock:
    """Reads the CPU milliseconds of the worker's thread and of the page's."""

    def __init__(self, browser: Browser, page: Page) -> None:
        worker = worker_thread(browser)
        self._threads = worker, worker.parent / worker.parents[1].name
        self._page = page

    def now(self) -> list[float]:
        return [1000 * cpu_seconds(thread) for thread in self._threads]

    def tap(self, button: str, replies: int) -> list[float]:
        """The time for so many replies after a tap. If more have come meanwhile, it is scaled down."""
        target = self._page.get_by_role("button", name=button, exact=True).element_handle()
        before, counted = self.now(), self._page.evaluate("replies")
        target.dispatch_event("click")
        self._page.wait_for_function("count => replies >= count", arg=counted + replies, polling=200)
        share = replies / (self._page.evaluate("replies") - counted)
        return [(end - start) * share for start, end in zip(before, self.now(), strict=True)]


def main() -> None:
    site = Path(sys.argv[1] if sys.argv[1:] else ROOT / "site").resolve()
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if not (chromium and (site / "index.html").exists()):
        print("The Lab is not measured: that needs Chromium on PATH, and .ci/site to have been run")
        return
    with serving(site) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        context = browser.new_context(service_workers="block")
        context.set_default_timeout(120_000)
        context.add_init_script(COUNT_REPLIES)
        for box in BOXES:
            with context.new_page() as page:
                page.goto(f"{url}/site/lab/?box={box.name}&seed=1")
                page.wait_for_function("replies >= 2", polling=200)
                page.wait_for_timeout(2000)
                clock = Clock(browser, page)
                # Each tap makes a new strategy. One reply has its grade, and the other its empty run.
                grades = [clock.tap(name, 2)[0] for name in PREFERENCES]
                worker, drawing = (total / STEPS for total in clock.tap("On and on", STEPS))
            print(
                f"{box.name:13} a grade {statistics.median(grades):4.0f} ms, at most {max(grades):4.0f}; "
                f"a step of a run {worker:3.0f} ms in the worker and {drawing:3.0f} in the page",
                flush=True,
            )


if __name__ == "__main__":
    main()
