"""How a server is set up, beyond what Streamlit's configuration says."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

from shutbox import ShutboxError
from shutbox._play.tables.codes import LETTERS

PREFIX = "_shutbox"
"""Where our routes are, under the app's own address."""


def default_data() -> Path:
    """The folder for the tables: `SHUTBOX_DATA`, or else the user's data folder."""
    return Path(os.environ.get("SHUTBOX_DATA") or platformdirs.user_data_path("shutbox", appauthor=False))


@dataclass(frozen=True)
class Options:
    """The defaults come from the environment, since `streamlit run` takes no flags of ours."""

    data: Path = field(default_factory=default_data)
    public_url: str | None = field(default_factory=lambda: os.environ.get("SHUTBOX_PUBLIC_URL") or None)
    code_letters: str = field(default_factory=lambda: os.environ.get("SHUTBOX_CODE_LETTERS") or LETTERS)
    """The letters with which this server's codes may start."""

    def __post_init__(self) -> None:
        if not set(self.code_letters) <= set(LETTERS):
            raise ShutboxError(f"SHUTBOX_CODE_LETTERS must be some of {LETTERS}, not {self.code_letters!r}")
