"""The Streamlit page that shows the board."""

from shutbox._play.solo.document import FILE_LIMIT, SAVE_LIMIT
from shutbox.app.server.component import mount


def show() -> None:
    mount("solo/main.js", css="board.css", data={"save": SAVE_LIMIT, "file": FILE_LIMIT})
