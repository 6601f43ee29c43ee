"""The Rules and strategy page, which `board/study/strategy.js` draws."""

from shutbox.app.study.ui.page import begin, show_module


def show() -> None:
    begin("Rules and strategy")
    show_module("strategy")
