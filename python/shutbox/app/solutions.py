"""Moved to `shutbox._play.solutions`."""

from shutbox._play.solutions import *  # noqa: F403
