"""The Streamlit page that shows the tables."""

from shutbox._play.tables.messages import TogetherLimits
from shutbox.app.server.component import mount


def show() -> None:
    mount("together/main.js", css="together/together.css", data=TogetherLimits())
