"""How large a table or a class may be, and how long it waits."""

PEOPLE = 100
"""At one table, with those who watch."""
PUPILS = 60
MOST_TURNS = 20
LESSONS = 100
LONGEST_TITLE = 60
HOSTS_COMPUTERS = 8

TABLE_IDLE_DAYS = 30
CLASS_IDLE_DAYS = 365
HOST_AWAY_MINUTES = 1
HOST_AWAY_MINUTES_IN_LOBBY = 10
"""Longer, since a host leaves the lobby to send the link."""
