"""What is done at the box: rolls, moves, hints and the computers' turns, and the view that they leave."""

from shutbox._analysis.statistics import Statistics
from shutbox._games.game import can_undo, last_events, undo
from shutbox._games.round import RoundEnded, TurnEnded
from shutbox._play import actions, computers
from shutbox._play.errors import RefusedError
from shutbox._play.hint import hint
from shutbox._play.scenes import End, Scene, Turn, scenes, turn_begins
from shutbox._play.solo.daily import ABOUT, outcome
from shutbox._play.solo.messages import AtTheBox, Enter, Reply, Undo
from shutbox._play.solo.save import Hinted, Save
from shutbox._play.view import MatchView, match_view
from shutbox._play.viewer import Viewer


def play(save: Save, action: AtTheBox, reply: Reply) -> None:
    match, game = save.on_board, save.on_board.game
    own_dice = save.own_dice and not save.daily.showing
    match action:
        case actions.Roll() if own_dice:
            raise RefusedError("this game is played with your own dice: tap in what they show")
        case Enter() | Undo() if not own_dice:
            raise RefusedError("only a game with your own dice lets rolls be tapped in or undone")
        case actions.Roll(dice=dice):
            game.roll(dice)
            _took_place(save, reply)
        case Enter(faces=faces):
            game.enter_roll(faces)
            _took_place(save, reply)
        case actions.Shut(tiles=tiles):
            game.shut(tiles)
            _took_place(save, reply)
        case Undo():
            undo(game)
            save.hinted = frozenset()
        case actions.NextRound():
            if not save.daily.showing:
                save.sheet.record(match)
                save.hinted = frozenset()
            match.next_round()
            begin(save, reply)
        case actions.AskHint() if save.daily.showing:
            raise RefusedError("the game of the day has no hints")
        case actions.AskHint():
            reply.hint = hint(match, save.settings.hint_goal)
            save.hinted |= {Hinted.at(game.state.open_tiles, game.state.roll)}


def begin(save: Save, reply: Reply) -> None:
    """Show that another turn, round or match is on the board."""
    match = save.on_board
    if not match.game.is_over:
        _tell(save, reply, [turn_begins(match, Viewer.at_one_screen(match), _statistics(save))])


def play_computers(save: Save, reply: Reply) -> None:
    """Play on until it is a person's turn or the round is over."""
    match = save.on_board
    while computers.is_computers_turn(match):
        reply.notice = computers.step(match) or reply.notice
        _took_place(save, reply)


def view(save: Save) -> MatchView:
    match, daily = save.on_board, save.daily
    shown = match_view(match, Viewer.at_one_screen(match), statistics=_statistics(save), sheet=save.sheet)
    if daily.showing:
        shown.hints, shown.scoreboard, shown.next_label = False, daily.scoreboard(), "Next turn"
        shown.help.append(ABOUT)
        if match.is_over and daily.result:
            shown.message = [outcome(daily.result), *reversed(shown.message)]
            shown.next, shown.next_label = "leave_daily", "Back to my game"
    elif save.own_dice:
        shown.own_dice, shown.undo = True, can_undo(match.game)
        if shown.phase == "roll":
            shown.box.idle = "Tap in your roll first"
            so_far = shown.message if match.game.history else shown.message[:1]
            shown.message = [*so_far, "Tap what each die shows."]
    return shown


def _statistics(save: Save) -> Statistics | None:
    """Those that the game on the board is measured against."""
    return save.statistics if save.counts and save.has_room and not save.daily.showing else None


def _took_place(save: Save, reply: Reply) -> None:
    """Count and tell the latest roll or move."""
    match = save.on_board
    for event in last_events(match.game):
        if isinstance(event, TurnEnded):
            if save.daily.showing:
                save.daily.count_turn()
            else:
                save.count_turn(event.seat)
        elif isinstance(event, RoundEnded) and not save.daily.showing:
            save.count_round()
    _tell(save, reply, scenes(match, Viewer.at_one_screen(match), _statistics(save)))


def _tell(save: Save, reply: Reply, told: list[Scene]) -> None:
    for scene in told:
        if save.daily.showing and isinstance(scene, Turn | End):
            scene.scoreboard = save.daily.scoreboard()
    reply.events += told
