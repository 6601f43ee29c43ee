"""The controls for every field of `Rules`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from shutbox import Rules, ShutboxError
from shutbox._base.words import counted, dice_in_words
from shutbox._rules.parse import parse_box
from shutbox.app.play.settings_form import RULE_CHOICES
from shutbox.app.solutions import MAX_TILES, check_rules
from shutbox.app.study.link import write_box, write_rules
from shutbox.app.study.ui.page import refuse, set_control

_LABELS = {
    "dice": "Dice",
    "sides": "Sides on a die",
    "one_die": "Rolling one die is",
    "one_die_when": "One die comes in when",
    "matching": "A roll shuts",
    "max_tiles": "Tiles in one move",
    "scoring": "The score is",
}
_LONGEST_BOX = 100
# A select box takes `None` to mean that nothing is chosen.
_NO_LIMIT = 0


def rules_form(rules: Rules, choose: Callable[[Rules], None], title: str = "Rules") -> None:
    """A folded form that shows `rules`, and calls `choose` when they are changed to other valid ones."""

    def change(name: str) -> None:
        value = st.session_state[f"{title}.{name}"]
        if name == "max_tiles" and value == _NO_LIMIT:
            value = None
        try:
            changed: dict[str, Any] = {name: parse_box(value) if name == "tiles" else value}
            chosen = replace(rules, **changed)
            check_rules(chosen)
        except ShutboxError as error:
            st.session_state[f"{title}.refusal"] = error
        else:
            choose(chosen)

    def control(name: str, value: object) -> dict[str, Any]:
        return {"key": set_control(f"{title}.{name}", value), "on_change": change, "args": [name]}

    with st.expander(f"{title}: {_summary(rules)}", icon=":material/tune:", key=f"{title}.form"):
        st.text_input(
            f"Tiles: up to {MAX_TILES}, such as 10, or 4-9, or 1 3 5 7",
            max_chars=_LONGEST_BOX,
            **control("tiles", write_box(rules.tiles)),
        )
        notice = st.empty()
        if error := st.session_state.pop(f"{title}.refusal", None):
            with notice:
                refuse("The rules were not changed.", error)
        with st.container(horizontal=True):
            for name, label in _LABELS.items():
                value = getattr(rules, name)
                choices = {key or _NO_LIMIT: text for key, text in RULE_CHOICES[name].items()}
                choices.setdefault(value or _NO_LIMIT, f"At most {value}")
                st.selectbox(
                    label,
                    list(choices),
                    format_func=choices.__getitem__,
                    filter_mode=None,
                    **control(name, value or _NO_LIMIT),
                )
        st.toggle("Shutting the box wins the round at once", **control("shut_wins", rules.shut_wins))
        st.caption(rules.describe())
        st.button(
            "Back to the usual rules",
            key=f"{title}.reset",
            disabled=rules == Rules(),
            on_click=choose,
            args=[Rules()],
        )


def _summary(rules: Rules) -> str:
    """Such as "tiles 1-12, 2 dice, 1 house rule"."""
    box = f"tiles {write_box(rules.tiles)}" if len(rules.tiles) > 1 else f"tile {rules.tiles[0]}"
    parts = [box, dice_in_words(rules.dice)]
    if others := write_rules(rules).keys() - {"tiles", "dice"}:
        parts.append(counted(len(others), "house rule"))
    return ", ".join(parts)
