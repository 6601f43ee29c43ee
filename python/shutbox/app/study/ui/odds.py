"""The Odds page."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from shutbox import Rules, seat_odds
from shutbox._base.words import listed
from shutbox._play.solutions import offers_to_win
from shutbox._play.study.link import rules_link
from shutbox._play.study.position import is_quick_to_win
from shutbox.app.browser_statistics import browser_statistics
from shutbox.app.server.component import mount
from shutbox.app.study import charts, odds, scores
from shutbox.app.study.address import rules_in
from shutbox.app.study.ui.page import begin, choose_rules, show_module, show_table


def show() -> None:
    begin("Odds")
    rules, address = choose_rules("odds")
    sections: dict[str, Callable[[Rules], None]] = {
        "Scores": _scores,
        "Boxes": _boxes,
        "Compare": partial(_comparison, address.other_link),
        "Strategies": _strategies,
        "Seats": _seats,
    }
    first, *others = sections
    st.session_state.setdefault("section", address.tab.title() if address.tab.title() in others else first)
    tabs = st.tabs(list(sections), key="section", on_change="rerun")
    chosen = st.session_state["section"]
    mount("study/tab.js", data=chosen.lower() if chosen in others else "")
    for tab, section in zip(tabs, sections.values(), strict=True):
        if tab.open:
            with tab:
                section(rules)


def _scores(rules: Rules) -> None:
    distribution = odds.distribution(rules)
    st.markdown(f"**With perfect play for the lowest score.** {scores.landmarks(distribution)}")
    chart = st.container(gap=None)
    with chart:
        statistics = browser_statistics()
    record = statistics.get(rules) if statistics else None
    score = st.number_input(
        "How good is my score?", 0, rules.score(rules.all_tiles), None, placeholder="Type a score", width=336
    )
    if score is not None:
        st.markdown(scores.verdict(rules, distribution, score))
    if record is None or not record.games:
        record = None
        st.caption("Finish a turn in Play under these rules, and your results can be laid over the chart.")
    elif st.toggle("Lay my own results over the chart", value=True):
        st.markdown(
            f"{scores.own_results(distribution, record)} An arrow is a share too large for the chart."
        )
    else:
        record = None
    own = scores.shares(record) if record else {}
    spec = charts.score_chart(distribution, own, score, huge_scores=scores.has_huge_scores(rules))
    chart.vega_lite_chart(spec, width="stretch")
    with st.expander("Every score, as a table"):
        show_table(scores.score_table(distribution, record))


def _boxes(rules: Rules) -> None:
    st.markdown("The usual boxes, with and without the one-die rule. The other rules are those chosen above.")
    show_table(odds.box_table(rules))
    st.markdown("The named boxes, each under its own rules.")
    show_table(odds.named_box_table())


def _comparison(other_link: str, rules: Rules) -> None:
    first = rules_link(odds.first_comparison(rules))
    show_module("rules", {"other": first}, key="other_rules")
    other = rules_in(other_link or first)
    if other is None:
        return
    rule_sets = {"These rules": rules, "Other rules": other}
    lines = [each.describe().splitlines() for each in rule_sets.values()]
    for name, own, others in zip(rule_sets, lines, reversed(lines), strict=True):
        differences = " ".join(line for line in own if line not in others)
        st.markdown(f"**{name}:** {differences or 'Nothing that the others lack.'}")
    show_table(odds.comparison_table(rule_sets))
    distributions = {name: odds.distribution(each) for name, each in rule_sets.items()}
    huge = any(map(scores.has_huge_scores, rule_sets.values()))
    st.vega_lite_chart(charts.comparison_chart(distributions, huge_scores=huge), width="stretch")


def _strategies(rules: Rules) -> None:
    with st.spinner("Grading each strategy"):
        table = odds.strategy_table(rules)
    st.markdown(
        "The first two play perfectly, each for its own goal. The simple rule shuts the fewest tiles, "
        "highest first; the last two pick a move at random, or shut as many tiles as they can."
    )
    show_table(table)
    st.vega_lite_chart(charts.strategy_chart(table, 1, "points"), width="stretch")
    st.vega_lite_chart(charts.strategy_chart(table, 2, "%"), width="stretch")


def _seats(rules: Rules) -> None:
    sizes = [players for players in odds.TABLE_SIZES if offers_to_win(rules, players)]
    if left_out := [players for players in odds.TABLE_SIZES if players not in sizes]:
        st.info(
            f"Under these rules a round of {listed(left_out, 'or')} players is too costly to work out. "
            "Try fewer tiles or dice, or a simpler score."
        )
    slow = [players for players in sizes if not is_quick_to_win(rules, players)]
    if slow and st.session_state.get("seats_wanted") != rules:
        label = f"Work out rounds of {listed(slow)} players"
        st.button(label, on_click=lambda: st.session_state.update(seats_wanted=rules))
        sizes = [players for players in sizes if players not in slow]
    with st.spinner("Solving the round for every score to beat"):
        shares = {players: seat_odds(rules, players) for players in sizes}
    if not shares:
        return
    st.markdown(
        "**Is the round fair?** This is each seat's share of the wins when everyone plays to win, "
        "knowing the scores made so far. A tie is split evenly."
    )
    st.markdown("\n".join(f"- {odds.fairness(seats)}" for seats in shares.values()))
    show_table(odds.seat_table(shares))
    st.markdown("A seat's edge is how far its share is above an equal one.")
    st.vega_lite_chart(charts.seat_chart(shares), width="stretch")
