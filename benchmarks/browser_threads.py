"""The CPU time of Chromium's threads, as Linux counts it."""

from pathlib import Path

from playwright.sync_api import Browser


def worker_thread(browser: Browser) -> Path:
    """The folder in `/proc` of the thread that runs the one open worker."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    threads = [thread for one in processes for thread in Path(f"/proc/{one['id']}/task").glob("*")]
    (worker,) = (thread for thread in threads if (thread / "comm").read_text().startswith("DedicatedWorker"))
    return worker


def cpu_seconds(thread: Path) -> float:
    return int((thread / "schedstat").read_text().split()[0]) / 1e9
