"""Viewers of a match whose contestants each have a screen of their own."""

from shutbox._play.viewer import Viewer

WATCHER = Viewer(None, frozenset())


def seated(index):
    return Viewer(index, frozenset({index}))
