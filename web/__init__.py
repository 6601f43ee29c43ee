"""The sources of the static site, which is no part of the wheel."""
