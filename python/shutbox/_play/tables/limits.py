"""How large a table or a class may be, and how long it waits."""

PEOPLE = 100
"""At one table, with those who watch."""
PUPILS = 60
MOST_TURNS = 20
LESSONS = 100
REMOVALS = 100
"""The removed pupils and lessons that wait to be erased."""
LONGEST_TITLE = 60
PUPILS_DEVICES = 4
"""Two pupils who are merged keep the devices of both."""
SECRETS = PEOPLE
"""How many a browser sends at once. A whole class may share it."""
HOSTS_ACTIONS = 32
"""How many of a host's actions are remembered, so that one that is sent again is done once."""

DAY = 24 * 60 * 60
TABLE_IDLE_DAYS = 30
EMPTY_CLASS_IDLE_DAYS = 365
UNDO_DAYS = 30
HOST_AWAY_MINUTES = 1
HOST_AWAY_MINUTES_IN_LOBBY = 10
"""Longer, since a host leaves the lobby to send the link."""
