"""How a server is set up, beyond what Streamlit's configuration says."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

from shutbox import ShutboxError
from shutbox._base.checks import whole
from shutbox._play.tables.codes import LETTERS

PREFIX = "_shutbox"
"""Where our routes are, under the app's own address."""
_MOST_DAYS = 36_500


def default_data() -> Path:
    """The folder for the tables: `SHUTBOX_DATA`, or else the user's data folder."""
    return Path(os.environ.get("SHUTBOX_DATA") or platformdirs.user_data_path("shutbox", appauthor=False))


def _days_to_keep() -> int | None:
    text = os.environ.get("SHUTBOX_KEEP_DAYS", "").strip()
    if text and not text.isdecimal():
        raise ShutboxError(f"SHUTBOX_KEEP_DAYS must be a whole number of days, not {text!r}")
    return int(text) if text else None


@dataclass(frozen=True)
class Options:
    """The defaults come from the environment, since `streamlit run` takes no flags of ours."""

    data: Path = field(default_factory=default_data)
    public_url: str | None = field(default_factory=lambda: os.environ.get("SHUTBOX_PUBLIC_URL") or None)
    code_letters: str = field(default_factory=lambda: os.environ.get("SHUTBOX_CODE_LETTERS") or LETTERS)
    """The letters with which this server's codes may start."""
    keep_days: int | None = field(default_factory=_days_to_keep)
    """Erase a class so long after its teacher's last visit."""

    def __post_init__(self) -> None:
        if self.keep_days is not None:
            whole(self.keep_days, "the days to keep a class", 1, _MOST_DAYS)
        if not set(self.code_letters) <= set(LETTERS):
            raise ShutboxError(f"SHUTBOX_CODE_LETTERS must be some of {LETTERS}, not {self.code_letters!r}")
