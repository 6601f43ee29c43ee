"""The Adviser page, which `board/study/adviser.js` draws."""

from shutbox.app.study.ui.page import begin, show_module


def show() -> None:
    begin("Adviser", heading_on_phone=False)
    show_module("adviser")
