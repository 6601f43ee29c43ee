"""How a server is set up, beyond what Streamlit's configuration says."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

PREFIX = "_shutbox"
"""Where our routes are, under the app's own address."""


def default_data() -> Path:
    """The folder for the tables: `SHUTBOX_DATA`, or else the user's data folder."""
    return Path(os.environ.get("SHUTBOX_DATA") or platformdirs.user_data_path("shutbox", appauthor=False))


@dataclass(frozen=True)
class Options:
    """The defaults come from the environment, which is all that `streamlit run` has to offer."""

    data: Path = field(default_factory=default_data)
    public_url: str | None = field(default_factory=lambda: os.environ.get("SHUTBOX_PUBLIC_URL") or None)
