"""`shutbox play --terminal`: sets up a match from the flags, and plays it by typed commands."""

from collections.abc import Mapping, Sequence
from typing import Any

from shutbox import Contestant, Player, Rules, ShutboxError, _core
from shutbox._base.checks import whole
from shutbox._base.errors import short_repr
from shutbox._base.words import listed
from shutbox._games.players import NAMED_PLAYERS, built_in_name, distinct
from shutbox._play import computers
from shutbox._play.checks import check_name
from shutbox._play.goals import GoalName, goal_note
from shutbox._play.terms import EditableTerms
from shutbox._play.words import YOU

from .screen import Screen
from .terminal_game import TerminalGame

#: The words that `--against` takes for the app's levels. Scripts use them, so they do not follow its labels.
_LEVELS = {
    "beginner": "most-tiles",
    "easy": "random",
    "good": "simple",
    "expert": "best",
    "plays to win": "to-win",
}


def play_in_terminal(
    rules: Rules,
    players: str | None,
    against: Sequence[str],
    bots: Mapping[str, Player],
    goal: GoalName,
    seed: int | None,
    **agreed: Any,
) -> None:
    """`against` has a level for each computer player. `agreed` holds the fields of `EditableTerms`."""
    terms, people = EditableTerms(rules, **agreed), _people(players)
    for name, bot in bots.items():
        computers.offer_bot(name, bot)
    levels = [*map(_level, against), *(computers.Bot(name).level for name in bots)]
    names = distinct([*people, *computers.computer_names(len(against)), *bots])
    contestants = [Contestant(name) for name in names[: len(people)]]
    for name, level in zip(names[len(people) :], levels, strict=True):
        is_level = level in computers.levels()
        contestants.append(computers.contestant(name, level, terms) if is_level else Contestant(name, level))
    if len(contestants) > _core.MAX_PLAYERS:
        raise ShutboxError(f"at most {_core.MAX_PLAYERS} can play, not {len(contestants)}")
    match, screen = terms.start(contestants, seed), Screen()
    asked: GoalName | None = "match" if "to-win" in levels else "win" if goal == "win" else None
    if asked and (note := goal_note(asked, terms, len(names))):
        screen.say([note])
    TerminalGame(match, goal, screen).play()


def _people(players: str | None) -> list[str]:
    if players is None:
        return [YOU]
    if players.strip().isdecimal() and len(players) < 10:
        count = whole(int(players), "the number of players", 1, _core.MAX_PLAYERS)
        return [f"Player {number}" for number in range(1, count + 1)]
    names = [name.strip() for name in players.split(",")]
    for name in names:
        check_name(name)
    return names


def _level(asked: str) -> str:
    """A built-in player, by its name in the library or by its level in the app."""
    word = asked.strip().lower()
    if built_in_name(word) or word in _LEVELS:
        return _LEVELS.get(word, word)
    known = listed([*_LEVELS, *NAMED_PLAYERS], "or")
    raise ShutboxError(
        f"there is no computer player {short_repr(asked)}: give {known}, or your own with --bot"
    )
