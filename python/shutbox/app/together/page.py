"""The Streamlit page that shows the tables."""

from shutbox._play.checks import LONGEST_NAME
from shutbox.app.server.component import mount


def show() -> None:
    mount("together/main.js", css="together/together.css", data={"longest_name": LONGEST_NAME})
