"""A match played by typing. What is legal and what is said come from `_play`, as in the app."""

import re
import sys
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from typing import assert_never

from shutbox import Match, ShutboxError
from shutbox._base.errors import short_repr
from shutbox._games.game import seat_scores
from shutbox._play import actions, words
from shutbox._play.coach import coach_report
from shutbox._play.errors import RefusedError
from shutbox._play.goals import GoalName
from shutbox._play.hint import hint
from shutbox._play.results import how_it_is_won
from shutbox._play.scenes import End, Roll, Shut, Turn
from shutbox._play.session import MatchAction, Session
from shutbox._play.sheet import Sheet
from shutbox._play.view import MatchView
from shutbox._play.viewer import Viewer
from shutbox._rules.fields import summary
from shutbox._rules.parse import parse_tiles, tiles_text
from shutbox._rules.rules import Tiles

from .screen import Screen

_HELP = (
    "Enter     rolls, makes the only move, or starts the next round",
    "1         rolls one die, where that is allowed",
    "3 5       shuts those tiles; b9 is the 9 of a back row",
    "hint      the best choice now",
    "moves     every legal move",
    "coach     your last turn, roll by roll",
    "scores    the score sheet",
    "rules     the rules of this game",
    "quit      leaves",
)
_QUIT = ("quit", "q", "exit")
_NO = ("no", "n")
_GO_ON = re.compile(r"|r|roll|next|again|y|yes")
_DICE = re.compile(r"(?:r|roll)? *([0-9]|one)?(?: *(?:die|dice))?")
_SHUT = re.compile(r"^(?:shut|s)\b")


class TerminalGame:
    def __init__(self, match: Match, goal: GoalName, screen: Screen) -> None:
        self._match, self._goal, self._screen = match, goal, screen
        self._viewer, self._session = Viewer.at_one_screen(match), Session(match, Sheet())
        self._questions: dict[str, Callable[[], None]] = {
            "hint": self._hint,
            "moves": self._moves,
            "coach": self._coach,
            "scores": self._scores,
            "rules": self._rules,
            "help": self._help,
        }
        self._questions |= {"h": self._hint, "m": self._moves, "c": self._coach, "?": self._help}

    def play(self) -> None:
        """Play until the match is over, the player quits or the input ends."""
        match, screen = self._match, self._screen
        screen.say([f"Shut the Box: {summary(match.rules)}"], "bold")
        screen.say([*how_it_is_won(match), "Type hint, rules, help or quit at any time."])
        while True:
            self._watch_computers()
            view = self._session.view(self._viewer)
            self._show(view)
            if match.is_over or not self._take_action(view):
                break
        if len(match.contestants) > 1 and (match.round_number > 1 or match.game.is_over):
            self._scores()

    def _watch_computers(self) -> None:
        with redirect_stdout(sys.stderr):  # Keeps whatever a bot prints apart from the game.
            for failure in self._session.play_computers():
                self._screen.pause()
                if failure:
                    self._screen.say([failure], "red")
                self._tell()

    def _tell(self) -> None:
        """Print what the latest action did, leaving out what `_show` is about to print."""
        game = self._match.game
        for scene in self._session.scenes(self._viewer):
            match scene:
                case End():
                    if not game.is_over:
                        self._screen.say(reversed(scene.message), "bold")
                case Turn():
                    if scene.watched:
                        self._screen.gap()
                case Roll() | Shut():
                    if scene.watched or game.state.roll is None:
                        self._screen.say(scene.message)
                case _:
                    assert_never(scene)

    def _show(self, view: MatchView) -> None:
        match, screen = self._match, self._screen
        screen.gap()
        has_rolled = any(step.seat == match.game.state.seat for step in match.game.history)
        if len(match.contestants) > 1 and view.phase == "roll" and (match.order == "rolls" or not has_rolled):
            screen.scores(view.scoreboard)
        screen.draw(view.box)
        screen.say(view.message if view.phase == "pick" else view.message[:1], "bold")
        if view.phase == "over":
            if details := view.message[1:]:
                screen.say(details)
            self._sum_up()

    def _sum_up(self) -> None:
        match, screen = self._match, self._screen
        for seat, score in enumerate(seat_scores(match.game)):
            if score is not None and self._viewer.plays_at(match, seat):
                report = coach_report(match, self._viewer, seat, self._goal)
                screen.gap()
                screen.say(["Coach:", report.summary, report.verdict])
                for mistake in report.mistakes:
                    answer = (part.text for part in mistake.answer)
                    screen.say([f"  With {tiles_text(mistake.box.open)} open:", *answer])
                screen.say(["  As text:", report.text.splitlines()[seat]], "dim")
        screen.gap()

    def _take_action(self, view: MatchView) -> bool:
        """Read commands, such as "hint", until one plays the game. Returns false if the player leaves."""
        while (line := self._screen.ask(self._prompt(view))) is not None:
            answer = " ".join(line.lower().split())
            if answer in _QUIT or (view.phase == "over" and answer in _NO):
                break
            try:
                if answer not in self._questions:
                    self._session.apply(self._action(view, answer))
                    if view.phase != "over":
                        self._tell()
                    return True
                self._questions[answer]()
            except ShutboxError as error:
                self._screen.say([words.sentence(str(error))], "red")
        return False

    def _prompt(self, view: MatchView) -> str:
        if view.phase == "over":
            return "Enter plays on, quit leaves> "
        if view.phase == "pick":
            only = self._only_move()
            return f"Enter shuts {words.move(self._match.rules, only)}> " if only else "Tiles> "
        if len(view.dice_options) > 1:
            return f"Enter rolls {view.dice_options[-1]} dice, 1 rolls one> "
        return "Enter rolls> "

    def _only_move(self) -> Tiles | None:
        moves = self._match.game.state.moves
        return moves[0] if len(moves) == 1 else None

    def _action(self, view: MatchView, answer: str) -> MatchAction:
        """What a typed line asks for at this point of the game."""
        if view.phase == "over" and _GO_ON.fullmatch(answer):
            return actions.NextRound()
        if view.phase == "roll" and (asked := _DICE.fullmatch(answer)):
            return actions.Roll(int(asked[1].replace("one", "1")) if asked[1] else None)
        if view.phase == "pick" and not _GO_ON.fullmatch(answer) and re.search("[0-9]", answer):
            return actions.Shut(self._tiles(_SHUT.sub("", answer).strip()))
        if view.phase == "pick" and not answer and (only := self._only_move()):
            return actions.Shut(only)
        if view.box.choice and _GO_ON.fullmatch(answer):
            raise RefusedError(f"{view.box.choice.prompt}, and type their numbers")
        if re.fullmatch("[0-9b ,+]+", answer):
            raise RefusedError(view.box.idle)
        raise RefusedError(f"{short_repr(answer)} is not a command: type help for the list")

    def _tiles(self, text: str) -> Tiles:
        """The typed tiles. "12" means tile 12 if that is a legal move, and otherwise may mean 1 and 2."""
        game = self._match.game
        with suppress(ShutboxError):
            if (tiles := parse_tiles(f"{text},", game.rules.all_tiles)) in game.state.moves:
                return tiles
        if text.isdecimal() and len(text) <= 2:
            for move in game.state.moves:
                if sorted(map(str, move)) == sorted(text):
                    return move
            text += ","
        return parse_tiles(text, game.rules.all_tiles)

    def _hint(self) -> None:
        self._screen.say(hint(self._match, self._goal).message, "cyan")

    def _moves(self) -> None:
        if not (moves := self._match.game.state.moves):
            raise RefusedError("there is no roll to play")
        self._screen.say(["; ".join(words.move(self._match.rules, move) for move in moves)])

    def _coach(self) -> None:
        report = coach_report(self._match, self._viewer, goal=self._goal)
        self._screen.say([report.summary, report.verdict])
        for roll in report.rolls:
            self._screen.say([" ", roll.text])

    def _scores(self) -> None:
        self._screen.sheet(self._session.score_sheet(self._viewer))

    def _rules(self) -> None:
        for line in [*self._match.rules.describe().splitlines(), *how_it_is_won(self._match)]:
            self._screen.say([line])

    def _help(self) -> None:
        for line in _HELP:
            self._screen.say([line])
