"""The Practice page, which `board/study/practice.js` draws."""

from shutbox.app.study.ui.page import begin, show_module


def show() -> None:
    begin("Practice", heading_on_phone=False)
    show_module("practice")
