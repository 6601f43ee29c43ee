"""Grade it with `python examples/five_line_bot.py`, or `shutbox evaluate examples/five_line_bot.py`."""

from shutbox import State, evaluate


def choose(state: State) -> tuple[int, ...]:
    """Shut the fewest tiles, and keep the low ones for later."""
    return min(state.moves, key=lambda move: (len(move), -move[0]))


if __name__ == "__main__":
    print(evaluate(choose))
