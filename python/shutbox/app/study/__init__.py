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

#: What answers the pages' requests over the channel.
HANDLERS = {
    "adviser": "shutbox._play.study.adviser:answer",
    "practice": "shutbox._play.study.practice:answer",
    "strategy": "shutbox._play.study.strategy:answer",
    "rules": "shutbox._play.study.choosing:answer",
    "rules-in-play": "shutbox._play.study.choosing:rules_in_play",
}
