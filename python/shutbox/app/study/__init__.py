"""The pages beside Play. Listing them here imports none of them."""

from typing import NamedTuple


class StudyPage(NamedTuple):
    """A page in the navigation. `module` is imported, and its `show()` called, only when it is opened."""

    title: str
    url_path: str
    module: str


PAGES: tuple[StudyPage, ...] = (
    StudyPage("Adviser", "adviser", f"{__name__}.ui.adviser"),
    StudyPage("Practice", "practice", f"{__name__}.ui.practice"),
    StudyPage("Odds", "odds", f"{__name__}.ui.odds"),
    StudyPage("Rules and strategy", "rules", f"{__name__}.ui.strategy"),
)
