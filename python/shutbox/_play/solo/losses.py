"""What a new game, an import or a reset would throw away, in figures, for the player to read first."""

from shutbox._base.language import _, ngettext
from shutbox._games.match import has_begun
from shutbox._play.solo.save import Save


def lost_by_new_game(save: Save) -> list[str]:
    match = save.match
    if not has_begun(match) or match.is_over:
        return []
    if len(match.contestants) == 1:
        return [_("This throws away the turn that you are playing.")]
    return [_("This throws away the match that you are playing, in round {round}.", round=match.round_number)]


def lost_by_import(save: Save, imported: Save) -> list[str]:
    lines = [
        _("The game, settings and statistics in the file will replace those in this browser."),
        ngettext(
            "Your statistics here have {count} game. The file has {in_file}.",
            "Your statistics here have {count} games. The file has {in_file}.",
            save.games,
            in_file=imported.games,
        ),
        *lost_by_new_game(save),
    ]
    if answered := save.practice.answered:
        lines.append(
            ngettext(
                "Your progress in Practice here has {count} answer. The file has {in_file}.",
                "Your progress in Practice here has {count} answers. The file has {in_file}.",
                answered,
                in_file=imported.practice.answered,
            )
        )
    if save.daily.results:
        lines.append(_("Your Daily results and your better streak are kept."))
    return lines


def lost_by_reset(save: Save) -> list[str]:
    lines = [
        _("This erases the game, settings and statistics in this browser."),
        ngettext("Your statistics have {count} game.", "Your statistics have {count} games.", save.games),
        *lost_by_new_game(save),
    ]
    if save.practice.answered:
        lines.append(_("Your progress in Practice goes too."))
    if save.daily.results:
        lines.append(
            ngettext(
                "Your Daily streak goes too. Your longest is {count} day.",
                "Your Daily streak goes too. Your longest is {count} days.",
                save.daily.longest_streak,
            )
        )
    return lines
