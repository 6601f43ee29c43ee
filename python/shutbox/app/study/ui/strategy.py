"""The Rules and strategy page."""

import streamlit as st

from shutbox.app.study.card import card_html
from shutbox.app.study.ui.page import begin, choose_rules, show_module

_INTRODUCTION = """
Shut the Box is played with dice and a row of numbered tiles, alone or in turns. Every tile starts open.
Roll, shut tiles to match, and roll again for as long as you can. Shut them all and you have *shut the box*.
Each player takes one whole turn on a fresh box.
"""
_HOUSE_RULES = """
The game also goes by **Canoga**, **Klackers** and **Batten Down the Hatches**. Names change from table to
table and so do the rules, so agree on these before you start. Each can be set under *Rules*, above.

- **The box.** Nine tiles are usual, and ten or twelve are common. Other numbers and dice work too, such
  as odd tiles only, or six tiles and one die for small children.
- **Two rows.** The same numbers stand behind the first row, in reverse. A back tile, written b9, can be
  shut only once the tile in front of it is or, at most tables, in the same move.
- **One die.** Near the end a single die may be allowed, or even required. That starts when the tiles
  too high for one die are shut, or when what is left adds up to little enough.
- **What a roll shuts.** Any tiles that add up to it; or just one tile, matching a die or the total (often
  called Thai style or Jackpot); the total's tile or a tile for each die; or any of those.
- **Times tables.** The tiles may make the product of the dice, or their difference.
- **An unlucky roll.** A 7, say, or a double, ends the turn.
- **A tile to go first.** In "2 to go", the first move must shut the 2.
- **A limit** on the number of tiles in one move.
- **The score.** Add up the open tiles, perhaps with the front row doubled; count them; or read them as
  the digits of one number.
- **Sudden victory.** Shutting the box wins the round before the others have had their turn.
"""


def show() -> None:
    begin("Rules and strategy")
    rules, _ = choose_rules("strategy")
    st.header("How to play", anchor=False)
    st.markdown(_INTRODUCTION)
    st.markdown("\n".join(f"- {line}" for line in rules.describe().splitlines()))
    show_module("print")
    st.html(card_html(rules))
    st.header("House rules and other names", anchor=False)
    st.markdown(_HOUSE_RULES)
