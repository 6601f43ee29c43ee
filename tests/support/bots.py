"""Bots in a module of their own, so that other processes can import them."""


def first_move(state):
    return state.moves[0]


def last_move(state):
    return state.moves[-1]


def fails_on_seven(state):
    return state.moves[0] if sum(state.roll) != 7 else 1 / 0


def cheats(state):
    return state.open_tiles
