"""The computer players that the app offers: its levels, and any bots named on the command line."""

import threading
from contextlib import nullcontext
from dataclasses import dataclass

from shutbox._base.errors import PlayerError
from shutbox._base.language import N_, _
from shutbox._games.match import Contestant, Match
from shutbox._games.players import DiceAnswer, Player, PlayerIn, TilesAnswer, get_player
from shutbox._games.prefer import PREFER, prefer_named
from shutbox._games.referee import Referee
from shutbox._games.terms import MatchTerms
from shutbox._play.checks import LONGEST_NAME, check_choice, check_name
from shutbox._play.goals import aim
from shutbox._play.words import sentence
from shutbox._rules.state import State
from shutbox._solution.winning import can_play_to_win

LEVELS = {
    # Translators: this and the next four are the computer's levels, weakest first.
    "most-tiles": N_("Beginner"),
    "random": N_("Easy"),
    "simple": N_("Good"),
    "best": N_("Expert"),
    "to-win": N_("Plays to win"),
}
_BOT = "bot:"
_EXPERT = get_player("best")
_LONGEST_FAILURE = 200

# Each bot has a lock, since requests run in threads and a user's bot need not be thread-safe.
_offered: dict[str, tuple[Player, threading.Lock]] = {}
_STAND_IN = _EXPERT, nullcontext()


@dataclass(frozen=True)
class Bot:
    """A user's bot, known by name alone so that a save never holds code. Expert plays if it is missing."""

    name: str

    @property
    def level(self) -> str:
        return _BOT + self.name

    @property
    def is_missing(self) -> bool:
        return self.name not in _offered

    def choose_dice(self, state: State) -> DiceAnswer:
        player, lock = _offered.get(self.name, _STAND_IN)
        with lock:
            return player.choose_dice(state)

    def choose_tiles(self, state: State) -> TilesAnswer:
        player, lock = _offered.get(self.name, _STAND_IN)
        with lock:
            return player.choose_tiles(state)


def offer_bot(name: str, player: PlayerIn) -> None:
    """Offer a bot as one more computer level, for as long as this process runs."""
    name = name[:LONGEST_NAME]
    check_name(name)
    _offered[name] = get_player(player), threading.Lock()


def levels() -> dict[str, str]:
    bots = {Bot(name).level: _("Your bot: {name}", name=name) for name in _offered}
    return {level: _(label) for level, label in LEVELS.items()} | bots


def is_strategy(level: object) -> bool:
    """Whether it names a strategy such as the Lab builds, like "prefer:safest"."""
    return isinstance(level, str) and level.startswith(PREFER)


def player_of(level: object) -> str | Bot:
    """The built-in player, strategy or bot, even a missing one, that a level names. Refuses all else."""
    if isinstance(level, str) and level.startswith(_BOT):
        check_name(name := level.removeprefix(_BOT))
        return Bot(name)
    if is_strategy(level):
        return str(prefer_named(str(level)))
    check_choice("level", level, levels())
    return str(level)


def contestant(name: str, level: str, terms: MatchTerms) -> Contestant:
    """A computer player. On a box where `Match` refuses "to-win", the nearest player takes its place."""
    if level == "to-win" and not can_play_to_win(terms.rules):
        level = "all-out" if terms.ends_only_when_shut else "best"
    return Contestant(name, player_of(level))


def computer_names(count: int) -> list[str]:
    if count == 1:
        return [_("Computer")]
    return [_("Computer {number}", number=number) for number in range(1, count + 1)]


def step(match: Match) -> str:
    """Make the next roll or move for whoever is to play. Returns why a bot failed, or else "".

    Expert chooses for a person, and for a bot that fails. "to-win" plays as Hint does by default, whereas the
    library's player of that name sees only the round.
    """
    failure, chooser = "", _EXPERT
    player = None if match.current is None else match.contestants[match.current].player
    if player == "to-win":
        chooser = aim("match", match, match.game.state.seat).play
    elif player is not None:
        try:
            match.step()
            return ""
        except PlayerError as error:
            why = str(error)
            if isinstance(player, Bot):  # Its seat's name may be one that the players never see.
                why = why.replace(repr(error.player), repr(player.name), 1)
            failure = " ".join([sentence(why[:_LONGEST_FAILURE]), _("Expert chose instead.")])
    Referee(chooser).act(match.game)
    return failure
