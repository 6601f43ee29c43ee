"""What a new game, an import or a reset would throw away, in figures, for the player to read first."""

from shutbox._base.words import counted
from shutbox._games.match import has_begun
from shutbox._play.solo.save import Save


def lost_by_new_game(save: Save) -> list[str]:
    match = save.match
    if not has_begun(match) or match.is_over:
        return []
    if len(match.contestants) == 1:
        return ["This throws away the turn that you are playing."]
    return [f"This throws away the match that you are playing, in round {match.round_number}."]


def lost_by_import(save: Save, imported: Save) -> list[str]:
    lines = [
        "The game, settings and statistics in the file will replace those in this browser.",
        f"Your statistics here have {counted(save.games, 'game')}. The file has {imported.games:,}.",
        *lost_by_new_game(save),
    ]
    if save.daily.result:
        lines.append("Your latest Daily result and your better streak are kept.")
    return lines


def lost_by_reset(save: Save) -> list[str]:
    lines = [
        "This erases the game, settings and statistics in this browser.",
        f"Your statistics have {counted(save.games, 'game')}.",
        *lost_by_new_game(save),
    ]
    if save.daily.result:
        lines.append(
            f"Your Daily streak goes too. Your longest is {counted(save.daily.longest_streak, 'day')}."
        )
    return lines
