"""The Odds page. All that it shows follows from the query, so it can be drawn afresh after a restart."""

from collections.abc import Callable
from urllib.parse import urlencode

import streamlit as st

from shutbox import Rules, seat_odds
from shutbox._base.language import _
from shutbox._base.words import listed
from shutbox._play.solutions import offers_to_win
from shutbox._play.study import odds, scores
from shutbox._play.study.dataset import Dataset
from shutbox._play.study.link import rules_link
from shutbox._rules.wording import rule_sentences
from shutbox.app.browser_statistics import browser_statistics
from shutbox.app.study import charts
from shutbox.app.study.address import Address, read_address, rules_in
from shutbox.app.study.page import begin, show_module


def show() -> None:
    begin(_("Odds"))
    # Each tab's name in a link, its label, and what draws it.
    tabs: dict[str, tuple[str, Callable[[Rules], None]]] = {
        "scores": (_("Scores"), _scores),
        "boxes": (_("Boxes"), _boxes),
        "compare": (_("Compare"), lambda rules: _comparison(rules, address.other_link)),
        "strategies": (_("Strategies"), _strategies),
        "seats": (_("Seats"), _seats),
    }
    address = _show_top({name: label for name, (label, _draw) in tabs.items()})
    if address.link and (rules := rules_in(address.link)):
        tabs.get(address.tab, tabs["scores"])[1](rules)


def _show_top(tabs: dict[str, str]) -> Address:
    """Mount `board/study/odds.js`, and return the address that it reports.

    Streamlit itself knows only the query that the page was opened with.
    """
    opened_with = urlencode({name: st.query_params.get_all(name) for name in st.query_params}, doseq=True)

    def query(told: object) -> str:
        return told if isinstance(told, str) else opened_with

    # In a new session's first run this is behind, and the module then reports its query once more.
    drawn = query(st.session_state.get("odds", {}).get("told"))
    return read_address(query(show_module("odds", odds.OddsTabs(tabs, drawn))))


def _show_dataset(dataset: Dataset) -> None:
    show_module("dataset", dataset.view(), key=dataset.name)


def _show_chart(chart: charts.Spec, title: str, rules: Rules | None) -> None:
    st.vega_lite_chart(charts.titled(chart, title, rules), width="stretch")


def _show_under(heading: str, text: str) -> None:
    st.markdown(f"**{heading}** {text}")


def _scores(rules: Rules) -> None:
    distribution = odds.distribution(rules)
    _show_under(_("With perfect play for the lowest score."), scores.typical_scores(distribution))
    chart = st.container(gap=None)
    with chart:
        statistics = browser_statistics()
    record = statistics.get(rules) if statistics else None
    # A number field would refuse what it does not like by turning red, with no reason.
    typed = st.text_input(_("How good is my score?"), placeholder=_("Type a score, then Enter"), width=336)
    score = scores.read_score(typed)
    if score is not None:
        st.markdown(scores.verdict(rules, distribution, score))
    elif typed.strip():
        st.markdown(_("A score is a whole number, such as 12."))
    if record is None or not record.games:
        record = None
        st.caption(_("Finish a turn in Play under these rules, and the chart can show your own games."))
    elif st.toggle(_("Show my own games on the chart"), value=True):
        arrows = _("An arrow is a share too large for the chart.")
        st.markdown(f"{scores.own_results(distribution, record)} {arrows}")
    else:
        record = None
    own = scores.shares(record) if record else {}
    spec = charts.score_chart(distribution, own, score, huge_scores=scores.has_huge_scores(rules))
    with chart:
        _show_chart(spec, _("The chance of each score"), rules)
    with st.expander(_("Every score, as a table")):
        _show_dataset(scores.score_chances(distribution, record))


def _boxes(rules: Rules) -> None:
    st.markdown(
        _("The usual boxes, with and without the one-die rule. The other rules are those chosen above.")
    )
    _show_dataset(odds.usual_boxes(rules))
    st.markdown(_("The named boxes, each under its own rules."))
    _show_dataset(odds.named_boxes())


def _comparison(rules: Rules, other_link: str) -> None:
    first = rules_link(odds.first_comparison(rules))
    show_module("other-rules", first)
    other = rules_in(other_link or first)
    if other is None:
        return
    if other == rules:
        st.markdown(_("The two sets of rules are the same. Change either to compare them."))
        return
    rule_sets = odds.by_difference(rules, other)
    lines = [rule_sentences(each) for each in rule_sets.values()]
    for name, own, others in zip(rule_sets, lines, reversed(lines), strict=True):
        if differences := " ".join(line for line in own if line not in others):
            _show_under(f"{name}.", differences)
    _show_dataset(odds.comparison(rule_sets))
    distributions = {name: odds.distribution(each) for name, each in rule_sets.items()}
    huge = any(map(scores.has_huge_scores, rule_sets.values()))
    _show_chart(
        charts.comparison_chart(distributions, huge_scores=huge), _("The chance of a score or less"), None
    )


def _strategies(rules: Rules) -> None:
    with st.spinner(_("Trying each strategy")):
        strategies = odds.strategies(rules)
    st.markdown(
        _(
            "The first two play perfectly, each for its own goal. The simple rule shuts the fewest tiles, "
            "highest first. The last two pick a move at random, or shut as many tiles as they can."
        )
    )
    _show_dataset(strategies)
    means = charts.strategy_chart(strategies, 1, _("Mean score (points)"), of_chances=False)
    chances = charts.strategy_chart(strategies, 2, _("Chance to shut (%)"), of_chances=True)
    _show_chart(means, _("Each strategy's mean score"), rules)
    _show_chart(chances, _("Each strategy's chance to shut"), rules)


def _seats(rules: Rules) -> None:
    counts = [players for players in odds.PLAYER_COUNTS if offers_to_win(rules, players)]
    if left_out := [players for players in odds.PLAYER_COUNTS if players not in counts]:
        st.info(
            _(
                "Under these rules a round of {players} players would take too long to work out. "
                "Try fewer tiles or dice, or a simpler score.",
                players=listed(left_out, "or"),
            )
        )
    with st.spinner(_("Working out the round")):
        shares = {players: seat_odds(rules, players) for players in counts}
    if not shares:
        return
    _show_under(
        _("Is the round fair?"),
        _(
            "Seat 1 plays first. This is each seat's share of the wins when everyone plays to win, "
            "knowing the scores made so far. A tie is split evenly."
        ),
    )
    st.markdown("\n".join(f"- {odds.fairness(seats)}" for seats in shares.values()))
    _show_dataset(odds.seat_shares(shares))
    st.markdown(_("A seat's advantage is how much more it wins than an equal share."))
    _show_chart(charts.seat_chart(shares), _("Each seat's advantage"), rules)
