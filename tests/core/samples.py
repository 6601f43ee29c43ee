"""Rules for Hypothesis to draw, and a few that are worth trying every time."""

from hypothesis import strategies as st

from shutbox import Game, Rules, get_player

BUILT_INS = ["best", "all-out", "to-win", "simple", "most-tiles", "random"]

UNUSUAL = [
    Rules(),
    Rules(1),
    Rules(12, scoring="digits", one_die="forced"),
    Rules([2, 3, 5, 7, 11, 13, 24], dice=3, one_die_when="low-total"),
    Rules(8, dice=4, sides=3, max_tiles=2, scoring="count"),
    Rules(matching="one-tile", shut_wins=True),
    Rules(matching="each-die", one_die="never"),
    Rules(6, dice=1),
]


@st.composite
def rule_sets(draw, max_tiles=7):
    dice = draw(st.integers(1, 4))
    sides = draw(st.integers(2, (12, 8, 4, 3)[dice - 1]))
    scoring = draw(st.sampled_from(["sum", "count", "digits"]))
    highest = draw(st.sampled_from([max(8, max_tiles), 12, 12 if scoring == "digits" else 24]))
    size = draw(st.integers(1, max_tiles))
    return Rules(
        draw(st.just(size) | st.sets(st.integers(1, highest), min_size=size, max_size=size)),
        dice=dice,
        sides=sides,
        one_die=draw(st.sampled_from(["optional", "forced", "never"])),
        one_die_when=draw(st.sampled_from(["high-shut", "low-total"])),
        matching=draw(st.sampled_from(["total", "total", "one-tile", "each-die"])),
        max_tiles=draw(st.none() | st.integers(1, 3)),
        scoring=scoring,
        shut_wins=draw(st.booleans()),
    )


seeds = st.integers(0, 2**64 - 1)


def act(game, player):
    state = game.state
    if state.roll is None:
        game.roll(player.choose_dice(state))
    else:
        game.shut(player.choose_tiles(state))


def played(rules, seed, player="simple", players=1):
    game, player = Game(rules, players=players, seed=seed), get_player(player, seed=seed)
    while not game.is_over:
        act(game, player)
    return game
