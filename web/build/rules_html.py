"""What the Rules page says in its HTML, for search engines and for readers with no JavaScript.

It needs the engine, so it runs in the site's interpreter.
"""

from collections.abc import Iterable, Sequence
from html import escape

from shutbox import solve
from shutbox._base.language import _, pgettext
from shutbox._play.study.odds.boxes import usual_boxes
from shutbox._play.study.odds.dataset import Dataset
from shutbox._play.study.odds.scores import score_chances
from shutbox._play.study.strategy import strategy_view
from shutbox._rules.rules import DEFAULT_RULES


def rules_and_strategy() -> str:
    """For the usual rules. The page that Python draws takes its place."""
    view = strategy_view(DEFAULT_RULES)
    card = view.card
    exceptions = [f"{each.heading} {'; '.join(each.positions)}" for each in card.one_die_exceptions]
    first_moves = [(move.name, move.value) for move in card.first_moves]
    headings = [pgettext("heading over rolls", "Roll"), pgettext("heading over moves", "Shut")]
    return "".join(
        [
            _section("h2", _("How to play"), view.introduction),
            _list(view.rules),
            _section("h2", _("Strategy card"), card.perfect_play),
            _section("h3", _("The first move"), card.first_move_advice),
            _table(headings, first_moves),
            _section("h3", _("When to roll one die"), card.one_die_advice, *exceptions),
            _section(
                "h3",
                _("The simple rule: fewest tiles, highest first"),
                _(
                    "Shut as few tiles as you can. If that leaves a choice, take the move with the "
                    "highest tile."
                ),
                card.simple_rule_advice,
            ),
            _section("h2", _("House rules and other names"), view.other_names),
            _list(f"{name}. {text}" for name, text in view.house_rules),
        ]
    )


def odds_tables() -> str:
    """They stay under the page, since the site has no Odds."""
    about = _("These odds are for perfect play under the usual rules, whichever rules you choose above.")
    chances = score_chances(solve().distribution())
    return _section("h2", _("Odds"), about) + _dataset(chances) + _dataset(usual_boxes(DEFAULT_RULES))


def _dataset(dataset: Dataset) -> str:
    view = dataset.view()
    table = _table(view.headings, view.rows)
    title = escape(view.title)
    return f'<h3>{title}</h3><div role="region" tabindex="0" aria-label="{title}">{table}</div>'


def _section(level: str, heading: str, *paragraphs: str) -> str:
    return _tag(level, heading) + "".join(_tag("p", text) for text in paragraphs)


def _list(lines: Iterable[str]) -> str:
    return f"<ul>{''.join(_tag('li', line) for line in lines)}</ul>"


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head = "".join(_tag("th", heading) for heading in headings)
    body = "".join(f"<tr>{''.join(_tag('td', cell) for cell in row)}</tr>" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>"
