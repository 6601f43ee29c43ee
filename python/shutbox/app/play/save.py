"""Moved to `shutbox._play.solo`."""

from shutbox._play.solo.document import *  # noqa: F403
