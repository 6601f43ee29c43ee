"""Moved to `shutbox._play.words`."""

from shutbox._play.words import *  # noqa: F403
