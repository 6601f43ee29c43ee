"""Answers the Play page: takes a save and an action, and returns the new save and what to show."""

import threading
from typing import assert_never

from shutbox._base.errors import SaveError, ShutboxError
from shutbox._base.language import _
from shutbox._games.game import Game, seat_scores
from shutbox._play import actions, words
from shutbox._play.channel import handler
from shutbox._play.coach import CoachReport, coach_report, game_report
from shutbox._play.computers import Bot
from shutbox._play.errors import RefusedError
from shutbox._play.solo import messages
from shutbox._play.solo.daily import checked_date
from shutbox._play.solo.daily_report import daily_report
from shutbox._play.solo.document import export, in_plain_words, open_save, read_export, write_save
from shutbox._play.solo.drafts import Draft
from shutbox._play.solo.games import OwnGame, on_board
from shutbox._play.solo.losses import lost_by_import, lost_by_new_game, lost_by_reset
from shutbox._play.solo.messages import PlayAction, PlayReply, PlayRequest, PlayStatus
from shutbox._play.solo.names import default_name
from shutbox._play.solo.play_on import LaterEnd
from shutbox._play.solo.save import Save
from shutbox._play.solo.settings import settings_form
from shutbox._play.solo.statistics_report import statistics_report
from shutbox._play.study.link import rules_link

#: After this many games, the player is advised to export their statistics.
GAMES_WORTH_KEEPING = 3
_CACHE_SIZE = 200

# A cache of the saves last written, by their text, which spares parsing and replaying them.
_cache: dict[str, Save] = {}
_cache_lock = threading.Lock()


@handler(PlayRequest)
def answer(request: PlayRequest) -> PlayReply:
    """An action that cannot be done changes nothing, and its reply has `refused`."""
    text = request.save
    save = _opened(text)
    try:
        if request.today:
            save.daily.catch_up(request.today)
        return _applied(save, text, request.action)
    except ShutboxError as error:
        # Start again from the text, since the action may have got half way.
        reply = _applied(_opened(text), text, messages.Load())
        reply.refused = words.reason(error)
        return reply


def _opened(text: str | None) -> Save:
    """The save to act on. A cached one is taken out of the cache, since the action will change it."""
    with _cache_lock:
        cached = _cache.pop(text or "", None)
    return cached or open_save(text)


def _applied(save: Save, text: str | None, action: PlayAction) -> PlayReply:
    reply = PlayReply()
    save = _dispatch(save, action, reply)
    game = on_board(save)
    for failure in game.play_computers():
        reply.notice = failure or reply.notice
        reply.events += game.scenes(game.viewer)
    reply.view = game.view(game.viewer)
    reply.status = _status(save, just_ended=bool(reply.events) and game.match.game.is_over)
    if reply.events and save.daily.showing and save.daily.day and game.match.is_over:
        reply.daily = daily_report(save.daily, save.daily.day)
    written = write_save(save)
    reply.save = None if written == text else written
    with _cache_lock:
        _cache[written] = save
        if len(_cache) > _CACHE_SIZE:
            del _cache[next(iter(_cache))]
    return reply


def _dispatch(save: Save, action: PlayAction, reply: PlayReply) -> Save:
    """Carry out an action, and fill in its part of the reply. An import or a reset returns another save."""
    game = on_board(save)
    match action:
        case actions.Roll() | actions.EnterRoll() | actions.Shut() | actions.NextRound():
            game.apply(action)
            reply.events += game.scenes(game.viewer)
        case actions.Undo():
            game.apply(action)
        case actions.AskHint():
            reply.hint = game.hint()
        case messages.Load():
            reply.notice = _missing_bot(save)
        case messages.FollowLink():
            _follow_link(save, action.link, reply)
        case actions.NewGame() if lost_by_new_game(save):
            raise RefusedError(_("Another tab has already started the next game."))
        case actions.NewGame():
            _set_up(save, messages.SetUp(start=True), reply)
        case messages.SetUp():
            _set_up(save, action, reply)
        case messages.PlayOn():
            _play_on(save, action, reply)
        case actions.Coach(seat=seat):
            reply.coach = coach_report(game.match, game.viewer, seat, game.goal)
        case messages.ReviewText():
            reply.coach = _review(save, action)
        case actions.ShowSheet():
            reply.sheet = game.score_sheet(game.viewer)
        case messages.ShowSettings() | actions.Change():
            if isinstance(action, actions.Change):
                save.change(action.name, action.value)
            reply.controls = settings_form(save.settings, save.match, save.names)
        case messages.ShowStatistics() | messages.Forget():
            for rules in save.rules_played:
                if isinstance(action, messages.Forget) and rules_link(rules) == action.key:
                    save.forget(rules)
            reply.statistics = statistics_report(save, game.match.rules, action.key)
        case messages.ShowDaily(date=today):
            reply.daily = daily_report(save.daily, checked_date(today))
        case messages.PlayDaily(date=today):
            save.daily.show(checked_date(today))
        case messages.LeaveDaily():
            save.daily.showing = False
        case messages.Export():
            reply.export = export(save)
        case messages.Import(agreed=False):
            reply.losses = lost_by_import(save, _imported(action.file))
        case messages.Import():
            imported = _imported(action.file)
            imported.daily = save.daily.merged(imported.daily)
            return imported
        case messages.Reset(agreed=False):
            reply.losses = lost_by_reset(save)
        case messages.Reset():
            return Save.new()
        case _:
            assert_never(action)
    return save


def _follow_link(save: Save, link: str, reply: PlayReply) -> None:
    if not (setup := save.setup.with_link(link)):
        return
    match, terms = save.match, setup.terms
    is_same = match.rules == terms.rules and (len(match.contestants) == 1 or match.order == terms.order)
    is_same = is_same and setup.players == save.setup.players
    if (save.daily.showing and save.daily.is_under_way) or (lost_by_new_game(save) and not is_same):
        _set_up(save, messages.SetUp(link=link), reply)
    elif is_same:
        save.daily.showing = False
    else:
        _set_up(save, messages.SetUp(link=link, start=True), reply)


def _set_up(save: Save, action: messages.SetUp, reply: PlayReply) -> None:
    draft = Draft(save.setup.with_link(action.link) or save.setup, action.changes)
    if action.start and draft.is_ready:
        save.start_match(draft.value)
        game = OwnGame(save)
        reply.events += game.scenes(game.viewer)
    else:
        reply.controls, reply.losses = draft.controls, lost_by_new_game(save)


def _play_on(save: Save, action: messages.PlayOn, reply: PlayReply) -> None:
    game = on_board(save)
    if not isinstance(game, OwnGame) or not game.can_play_on:
        raise RefusedError(_("Only a match that has ended can be played on."))
    draft = Draft(LaterEnd.suggested(game.match, game.viewer), action.changes)
    if action.start and draft.is_ready:
        game.play_on(draft.value.terms)
        reply.events += game.scenes(game.viewer)
    else:
        reply.controls = draft.controls


def _status(save: Save, just_ended: bool) -> PlayStatus:
    advise = (
        just_ended
        and not save.advised
        and (save.games >= GAMES_WORTH_KEEPING or save.daily.longest_streak > 1)
    )
    save.advised |= advise
    return PlayStatus(
        speed=save.settings.speed,
        sound=save.settings.sound,
        daily=save.daily.showing,
        statistics_full=save.statistics_full and not save.daily.showing,
        has_statistics=bool(save.statistics or save.daily.results),
        advise_keeping=advise,
    )


def _missing_bot(save: Save) -> str | None:
    for one in save.match.contestants:
        if isinstance(one.player, Bot) and one.player.is_missing:
            return _(
                "This server was started without the bot {bot}, so Expert plays in its place.",
                bot=one.player.name,
            )
    return None


def _review(save: Save, action: messages.ReviewText) -> CoachReport:
    game = Game.from_text(action.text, on_board(save).match.rules)
    players = game.state.players
    names = [None] if players == 1 else [default_name(seat) for seat in range(players)]
    if not any(score is not None for score in seat_scores(game)):
        raise RefusedError(_("That turn is not finished. Write its last roll too, the one that had no move."))
    return game_report(game, names, action.seat)


def _imported(content: bytes) -> Save:
    try:
        return read_export(content)
    except SaveError as error:
        outcome = _("That file was not imported, and nothing has changed.")
        raise RefusedError(f"{outcome} {in_plain_words(error)}") from error
