"""This browser's statistics, for pages other than Play."""

from shutbox import SaveError, Statistics
from shutbox._play.solo.document import SAVE_LIMIT, read_save
from shutbox.app.server.component import mount


def browser_statistics() -> Statistics | None:
    """The statistics in this browser's save; `None` until they arrive, or if there are none to read.

    Call it at most once in a run. It adds an invisible element, which reruns the page (or the
    fragment that it is in) when the save arrives or changes. It never writes to the save.
    """
    text = mount("save-reader.js", data=SAVE_LIMIT, key="save_reader")
    if not isinstance(text, str):
        return None
    try:
        return read_save(text).statistics or None
    except SaveError:
        return None
