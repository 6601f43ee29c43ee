"""The Rules and strategy page."""

import streamlit as st

from shutbox.app.study.card import card_html
from shutbox.app.study.ui.page import begin
from shutbox.app.study.ui.rules_form import rules_form
from shutbox.app.study.ui.visit import current_visit

_INTRODUCTION = """
Shut the Box is played with dice and a row of numbered tiles, alone or in turns. Every tile starts open.
Roll, shut tiles to match, and roll again for as long as you can. Shut them all and you have *shut the box*.
Each player takes one whole turn on a fresh box.
"""
_HOUSE_RULES = """
The game also goes by **Canoga**, **Klackers** and **Batten Down the Hatches**. Names change from table to
table and so do the rules, so agree on these before you start. Each can be set under *Rules*, above.

- **The box.** Nine tiles are usual, and ten or twelve are common. Other numbers and dice work too.
- **One die.** Near the end a single die may be allowed, or even required. That starts when the tiles
  too high for one die are shut, or when one die could cover all that is left.
- **What a roll shuts.** Any tiles that add up to it; or just one tile, matching a die or the total (often
  called Thai style or Jackpot); or else the total's tile or a tile for each die.
- **A limit** on the number of tiles in one move.
- **The score.** Add up the open tiles, count them, or read them as the digits of one number.
- **Sudden victory.** Shutting the box wins the round before the others have had their turn.
"""
_PRINT_BUTTON = """
<button class="study-print" type="button">Print the card</button>
<script>document.querySelector(".study-print").onclick = () => window.print();</script>
"""


def show() -> None:
    begin("Rules and strategy")
    visit = current_visit()
    rules = visit.position.rules
    rules_form(rules, visit.choose_rules)
    st.header("How to play", anchor=False)
    st.markdown(_INTRODUCTION)
    st.markdown("\n".join(f"- {line}" for line in rules.describe().splitlines()))
    st.html(_PRINT_BUTTON, unsafe_allow_javascript=True)
    with st.spinner("Going through every position"):
        card = card_html(rules)
    st.html(card)
    st.header("House rules and other names", anchor=False)
    st.markdown(_HOUSE_RULES)
