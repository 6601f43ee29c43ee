"""The pages, for the app and the static site alike. Listing them here imports none of them."""

from typing import NamedTuple

from shutbox._base.language import N_, _

TOGETHER = "together"


class Page(NamedTuple):
    path: str
    """Its address, under the app's own."""
    title: str
    """In English: pass it to `_`."""
    description: str
    """For a search engine, and the preview of a link. In English too."""
    script: str = ""
    """The module under `board/` that draws the page with no server. The static site has only such pages."""
    module: str = ""
    """The module whose `show()` draws it in Streamlit, if there is more to do than mount the script."""
    short_title: str = ""
    """For a narrow screen, if the title is long."""


PAGES = (
    Page(
        "",
        # Translators: the pages' titles stand in a phone's menu, so keep them short.
        N_("Play"),
        N_("Roll the dice and shut the tiles. Play alone, with friends or against the computer."),
        "solo/main.js",
        "shutbox.app.play.page",
    ),
    Page(
        TOGETHER,
        N_("Together"),
        N_("Play Shut the Box with friends or a whole class, each on their own screen."),
        module="shutbox.app.together.page",
    ),
    Page(
        "adviser",
        N_("Adviser"),
        N_("Which tiles should you shut? Enter your box and your roll, and see the best move."),
        "study/adviser.js",
    ),
    Page(
        "practice",
        N_("Practice"),
        N_("Can you find the best move? Get better at Shut the Box, one puzzle at a time."),
        "study/practice.js",
    ),
    Page(
        "lab",
        # Translators: a laboratory, where you try a strategy. Keep it short: it must fit a phone's menu.
        N_("Lab"),
        N_("Build your own strategy, let it play thousands of games, and watch the odds come true."),
        "study/lab.js",
    ),
    Page(
        "odds",
        # Translators: chances, or probabilities. It is not about betting.
        N_("Odds"),
        N_("See the exact chance of each score, and compare boxes, rules and strategies."),
        module="shutbox.app.study.odds",
    ),
    Page(
        "rules",
        N_("Rules and strategy"),
        N_("How to play Shut the Box, the best strategy, the exact odds, and sheets to print."),
        "study/strategy.js",
        short_title=N_("Rules"),
    ),
)


def game_name() -> str:
    return _("Shut the Box")


def tab_title(page: Page) -> str:
    """What a browser's tab calls the page."""
    return f"{_(page.title)} · {game_name()}" if page.path else game_name()
