"""The position that a visitor takes from page to page, kept in step with the address bar."""

from collections import deque
from dataclasses import dataclass, field

import streamlit as st

from shutbox import Rules, ShutboxError
from shutbox.app.study.link import read_link, write_link, write_rules
from shutbox.app.study.position import Position
from shutbox.app.study.ui.page import refuse

_UNDO_STEPS = 100


@dataclass
class Visit:
    position: Position = field(default_factory=lambda: Position.start(Rules()))
    earlier: deque[Position] = field(default_factory=lambda: deque(maxlen=_UNDO_STEPS))
    link: dict[str, list[str]] = field(default_factory=dict)
    """What was last put in the address bar."""
    ahead_of_link: bool = False
    """A tap has changed the position. The address that came with a quick tap is out of date."""

    def go(self, position: Position) -> None:
        if position != self.position:
            self.earlier.append(self.position)
        self.position, self.ahead_of_link = position, True

    def undo(self) -> None:
        if self.earlier:
            self.position, self.ahead_of_link = self.earlier.pop(), True

    def choose_rules(self, rules: Rules) -> None:
        self.go(self.position.with_rules(rules))
        self.earlier.clear()


def current_visit(*, link_has_position: bool = False) -> Visit:
    """Follow the address if it is new, then write it afresh. A bad link is refused, and the page stops."""
    visit: Visit = st.session_state.setdefault("visit", Visit())
    query = {name: st.query_params.get_all(name) for name in st.query_params}
    if query and query != visit.link and not visit.ahead_of_link:
        try:
            position = read_link(query)
        except ShutboxError as error:
            refuse("This link cannot be opened.", error)
            st.button("Start afresh", type="primary", on_click=visit.go, args=[Visit().position])
            st.stop()
        if link_has_position or position.rules != visit.position.rules:
            visit.position = position
            visit.earlier.clear()
    link = write_link(visit.position) if link_has_position else write_rules(visit.position.rules)
    visit.link = {name: [value] for name, value in link.items()}
    if query != visit.link:
        st.query_params.from_dict(link)
    visit.ahead_of_link = False
    return visit
