"""Rules for Hypothesis to draw, and a few that are worth trying every time."""

from contextlib import suppress

from hypothesis import strategies as st

from shutbox import Game, InvalidRulesError, Rules, get_player
from shutbox._rules.fields import FIELDS, changed

BUILT_INS = ["best", "all-out", "to-win", "simple", "most-tiles", "random"]

# Rules of the first release. The signature is taken over them, so the list stays as it is.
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

NEWER = [
    Rules.named("two-rows"),
    Rules([1, 2, 4, 7, 8], rows=2, reach_behind=False, matching="either", first_tile=2),
    Rules(
        5, rows=2, dice=3, max_tiles=3, unlucky="doubles", one_die="forced", one_die_when=4, shut_wins=True
    ),
    Rules.named("times-tables"),
    Rules(targets=["sum", "difference"], unlucky=7, one_die_when=1),
    Rules(first_tile=3, unlucky="doubles", scoring="front-double"),
]


@st.composite
def rule_sets(draw, max_tiles=7):
    """Any mix of the rules, with about as many positions as one row of `max_tiles` has.

    Beyond the size of the box and the dice, every field is drawn from the engine's own declaration of it.
    """
    rows = draw(st.sampled_from([1, 1, 2]))
    size = draw(st.integers(1, max_tiles if rows == 1 else max(1, max_tiles * 2 // 3)))
    highest = draw(st.sampled_from([max(8, max_tiles), 12, 24]))
    dice = draw(st.sampled_from([2, 2, 1, 3, 4]))
    shape = {
        "tiles": draw(st.just(size) | st.sets(st.integers(1, highest), min_size=size, max_size=size)),
        "rows": rows,
        "dice": dice,
        "sides": draw(st.sampled_from({1: [6, 2, 12], 2: [6, 4, 2, 8], 3: [4, 2, 3], 4: [3, 2]}[dice])),
    }
    rules = Rules(**shape)
    for name in (name for name in FIELDS if name not in shape and draw(st.booleans())):
        with suppress(InvalidRulesError):
            rules = changed(rules, name, draw(st.sampled_from(FIELDS[name].offered)))
    return rules


seeds = st.integers(0, 2**64 - 1)


def act(game, player):
    state = game.state
    if state.roll is None:
        game.roll(player.choose_dice(state))
    else:
        game.shut(player.choose_tiles(state))


def played(rules, seed, player="simple", players=1, order="turns"):
    game, player = Game(rules, players=players, seed=seed, order=order), get_player(player, seed=seed)
    while not game.is_over:
        act(game, player)
    return game
