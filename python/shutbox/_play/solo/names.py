"""What the players at one screen are called. A save holds only the names that people typed."""

from collections.abc import Sequence
from itertools import count

from shutbox._base.language import _
from shutbox._games.match import Match
from shutbox._play.checks import LONGEST_NAME, check_name, wrong
from shutbox._play.computers import computer_names
from shutbox._play.errors import RefusedError
from shutbox._play.forms import Control, Limits, Option
from shutbox._play.words import YOU

MOST_PEOPLE, MOST_COMPUTERS = 4, 3


def seat_name(index: int) -> str:
    """A contestant's name inside a `Match`, which needs one. It is never shown."""
    return str(index + 1)


def default_name(seat: int) -> str:
    return _("Player {number}", number=seat + 1)


def shown_names(match: Match, typed: Sequence[str]) -> list[str]:
    """What each contestant is called. `typed` has a name for each person, or "" if they gave none."""
    people = iter(_with_defaults(typed) if len(typed) > 1 else [_(YOU)])
    computers = iter(computer_names(len(match.contestants) - len(typed)))
    return [next(people if one.player is None else computers) for one in match.contestants]


def names_control(typed: Sequence[str], fewest: int, most: int) -> Control:
    defaults = tuple(Option(None, name) for name in _with_defaults(typed))
    return Control(
        "people", _("Players"), "names", typed, defaults, limits=Limits(fewest, most, LONGEST_NAME)
    )


def read_names(value: object, fewest: int, most: int) -> tuple[str, ...]:
    """The names that a `names_control` sent. Refuses any that could be taken for another player."""
    if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
        raise wrong("people", value, "a list of names")
    if not fewest <= len(value) <= most:
        raise RefusedError(_("This game cannot have that number of people."))
    names = tuple(name.strip() for name in value)
    taken = {*computer_names(1), *computer_names(MOST_COMPUTERS)}
    for name in filter(None, names):
        check_name(name)
        if name in taken:
            raise RefusedError(_("The name {name} is taken. Every player needs a different one.", name=name))
        taken.add(name)
    return names


def _with_defaults(typed: Sequence[str]) -> list[str]:
    names = list(typed)
    for place, name in enumerate(typed):
        defaults = (default_name(seat) for seat in count(place))
        names[place] = name or next(default for default in defaults if default not in names)
    return names
