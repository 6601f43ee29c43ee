"""The Odds page. All that it shows follows from the query, so it can be drawn afresh after a restart."""

from html import escape
from urllib.parse import urlencode

import streamlit as st

from shutbox._base.language import _
from shutbox._play.study.odds.address import Address, read_address, rules_in
from shutbox._play.study.odds.answer import Asked, Charted, Choices, Headline, LabLink, OtherRules, Part
from shutbox._play.study.odds.questions import answer_to, question_in, question_list
from shutbox.app.browser_statistics import browser_statistics
from shutbox.app.study.charts import chart_of
from shutbox.app.study.page import begin, show_module


def show() -> None:
    begin(_("Odds"), heading_on_phone=False)
    with st.container(key="odds_page"):
        with st.container(key="odds_questions"):
            address = _show_questions()
        with st.container(key="odds_answer"):
            _show_answer(address)


def _show_questions() -> Address:
    """Mount `board/study/odds.js`, and return the address that it reports.

    Streamlit itself knows only the query that the page was opened with.
    """
    opened_with = urlencode({name: st.query_params.get_all(name) for name in st.query_params}, doseq=True)

    def query(told: object) -> str:
        return told if isinstance(told, str) else opened_with

    # In a new session's first run this is behind, and the module then reports its query once more.
    drawn = query(st.session_state.get("odds", {}).get("told"))
    return read_address(query(show_module("odds", question_list(drawn))))


def _show_answer(address: Address) -> None:
    if not (address.link and (rules := rules_in(address.link))):
        return
    question, finding, parts = question_in(address), st.empty(), st.container()
    statistics = browser_statistics() if question == "scores" else None
    asked = Asked(rules, address.other_link, address.choices, statistics.get(rules) if statistics else None)
    with st.spinner(_("Working it out")):
        answer = answer_to(question, asked)
    finding.html(f'<p class="finding" role="status">{escape(answer.finding)}</p>')
    with parts:
        for part in answer.parts:
            _show_part(part, question)


def _show_part(part: Part, question: str) -> None:
    match part:
        case str():
            st.html(f"<p>{escape(part)}</p>")
        case LabLink(text, link):
            st.html(f'<a class="to-the-lab" href="lab?{escape(link)}">{escape(text)}</a>')
        case Headline():
            show_module("headline", part)
        case Choices():
            show_module("choices", part, key=f"choices-{question}")
        case OtherRules(first_link):
            show_module("other-rules", first_link)
        case Charted(dataset, plots, subtitle):
            key = f"charts-{dataset.name}"
            if plots:
                with st.container(key=key):
                    for plot in plots:
                        st.vega_lite_chart(chart_of(plot, subtitle), width="stretch")
            show_module("dataset", dataset.view(charts=f".st-key-{key}" if plots else ""), key=dataset.name)
