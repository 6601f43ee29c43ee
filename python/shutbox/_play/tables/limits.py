"""How large a table or a class may be."""

PUPILS = 60
MOST_TURNS = 20
PEOPLE = 100
"""At one table, with those who watch."""
