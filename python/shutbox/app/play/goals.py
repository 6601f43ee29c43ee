"""The goal that Hint plays for. The coach judges by the same."""

from shutbox import Game, Solution
from shutbox.app.solutions import for_goal, offers_to_win


def goal_in_force(goal: str, game: Game) -> str:
    """The goal set, unless that is winning a round to which it does not apply."""
    state = game.state
    return "score" if goal == "win" and not offers_to_win(state.rules, state.players) else goal


def best_play(goal: str, game: Game, seat: int) -> Solution:
    return for_goal(game.rules, goal_in_force(goal, game), game.state.players, game.scores[:seat])
