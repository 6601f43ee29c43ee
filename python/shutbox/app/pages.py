"""The pages, for the app and the static site alike. Listing them here imports none of them."""

from typing import NamedTuple

from shutbox._base.language import N_, _

TOGETHER = "together"


class Page(NamedTuple):
    path: str
    """Its address, under the app's own."""
    title: str
    """In English: pass it to `_`."""
    script: str = ""
    """The module under `board/` that draws the page with no server. The static site has only such pages."""
    module: str = ""
    """The module whose `show()` draws it in Streamlit, if there is more to do than mount the script."""
    short_title: str = ""
    """For a narrow screen, if the title is long."""


PAGES = (
    Page("", N_("Play"), "solo/main.js", "shutbox.app.play.page"),
    Page(TOGETHER, N_("Together"), module="shutbox.app.together.page"),
    Page("adviser", N_("Adviser"), "study/adviser.js"),
    Page("practice", N_("Practice"), "study/practice.js"),
    Page("odds", N_("Odds"), module="shutbox.app.study.odds"),
    Page("rules", N_("Rules and strategy"), "study/strategy.js", short_title=N_("Rules")),
)


def game_name() -> str:
    return _("Shut the Box")


def tab_title(page: Page) -> str:
    """What a browser's tab calls the page."""
    return f"{_(page.title)} · {game_name()}" if page.path else game_name()
