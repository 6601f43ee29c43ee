"""Moved to `shutbox._play.solo.settings`."""

from shutbox._play.solo.settings import CHOICES as CHOICES

BOX_SIZES = (9, 10, 12)
