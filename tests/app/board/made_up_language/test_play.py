"""Play: the board, and each of its panels."""

from datetime import date

from support.saves import STUCK_ON_16, STUCK_ON_43, Visitor, new_save

A_MISTAKE = [((2, 2), (1, 3)), ((1, 1), (2,)), ((1, 1), ())]


def practised():
    """A save with a level and two records, that has played today's game."""
    visitor = Visitor(new_save(mode="computer", rounds=20))
    visitor.finish_match()
    visitor.start(box="ten", mode="solo")
    visitor.finish_round()
    visitor.start(box="classic")
    visitor.do("play_daily", date=str(date.today()))
    visitor.finish_match()
    return visitor.text


def test_play(visit):
    with visit("?tiles=20") as screen:
        screen.sees("This link cannot be played.")
        screen.press("Dismiss")
        for panel in ("Daily", "Statistics", "Settings", "Help", "New game"):
            screen.read_panel(panel)
        screen.press("New game")
        screen.press("Pass and play", "radio")
        screen.fill("Rounds", "1000")
        screen.sees("Add a player")
        screen.close_panel()

        screen.load(new_save(roll=(4, 5), mode="computer", rounds=3))
        screen.sees("Hint")
        screen.press("Hint")
        screen.read()
        screen.load(new_save(A_MISTAKE, speed="instant", mode="computer", rounds=3))
        screen.sees("Scores")
        for panel in ("Coach", "Scores"):
            screen.read_panel(panel)
        screen.load(new_save(STUCK_ON_16 + STUCK_ON_43, mode="people", rounds=1, own_dice=True))
        screen.read()
        screen.press("Play on")
        screen.sees("Everyone keeps their score.")
        screen.close_panel()

        screen.load(practised())
        screen.sees("Back to my game")
        for panel in ("Daily", "Statistics"):
            screen.read_panel(panel)
        screen.press("Settings")
        screen.press("Reset")
        screen.sees("Are you sure?")
        screen.press("Erase everything")
        screen.sees("Undo the reset")
