"""The terminal game's input and output. It never redraws, so it works over ssh and in a pipe."""

import io
import sys
import time
from collections.abc import Iterable
from contextlib import suppress

from rich.console import Console
from rich.text import Text

from shutbox._cli.output import console_text, print_table
from shutbox._play.box import BoxView
from shutbox._play.scoreboard import Scoreboard
from shutbox._play.sheet import ScoreSheet

from .drawing import in_brief, picture

_PAUSE_SECONDS = 0.5
_LONGEST_ANSWER = 1000


class Screen:
    def __init__(self) -> None:
        self._console = Console(file=sys.stdout, highlight=False)
        self._is_live = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
        if self._is_live:
            with suppress(ImportError):
                import readline  # noqa: F401  # gives `input` the arrow keys and a history

    def say(self, sentences: Iterable[str], style: str = "") -> None:
        text = console_text(" ".join(sentences), self._console, style)
        self._console.print(text, soft_wrap=not self._is_live)

    def gap(self) -> None:
        self._console.print()

    def pause(self) -> None:
        """Wait long enough for a person to follow a computer's move. In a pipe, do not wait."""
        if self._is_live:
            time.sleep(_PAUSE_SECONDS)

    def draw(self, box: BoxView) -> None:
        console = self._console
        console.print(picture(box, console.width, ascii_only=console.options.ascii_only), soft_wrap=True)

    def scores(self, board: Scoreboard) -> None:
        rows = [(card.name, card.value, card.detail, in_brief(card.row)) for card in board.cards]
        print_table(" ".join(filter(None, [f"{board.title}.", board.target])), ("",) * 4, rows, 4)

    def sheet(self, sheet: ScoreSheet) -> None:
        rows = [(row.title, *row.cells) for row in sheet.rows]
        print_table("Score sheet", ("Round", *sheet.names), rows)
        for remark in sheet.remarks:
            self.say([remark])
        if chances := sheet.chances:
            moved = ", ".join(f"{moment.chance:.0%}" for moment in chances.moments)
            self.say([f"{chances.title}, turn by turn: {moved}."])

    def ask(self, prompt: str) -> str | None:
        """The next line typed, or `None` at the end of the input."""
        if self._is_live:
            try:
                return input(prompt)
            except EOFError:
                self.gap()
                return None
        self._console.print(Text(prompt), end="", soft_wrap=True)
        line = sys.stdin.readline(_LONGEST_ANSWER) if sys.stdin else ""
        self.say([line.strip()])  # Echo it, as a terminal would.
        return line or None
