"""What must hold for any `executor=`."""

import pytest
from support import bots

from shutbox import PlayerError, simulate, solve, tournament


def assert_same_with(executor):
    for player in (bots.last_move, "random", solve(goal=lambda score: score < 9)):
        assert simulate(player, games=500, seed=5, executor=executor) == simulate(player, games=500, seed=5)
    table = [bots.first_move, "random", "to-win"]
    assert tournament(table, deals=40, seed=5, executor=executor) == tournament(table, deals=40, seed=5)
    with pytest.raises(PlayerError) as far:
        simulate(bots.fails_on_seven, games=500, seed=5, executor=executor)
    with pytest.raises(PlayerError) as near:
        simulate(bots.fails_on_seven, games=500, seed=5)
    assert (str(far.value), vars(far.value)) == (str(near.value), vars(near.value))
