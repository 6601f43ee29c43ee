"""What a notebook in the browser can and cannot do. `test_wheel.py` runs these under Pyodide."""

import sys
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement

from shutbox import Rules, ShutboxError, evaluate, simulate, solve, tournament


def fewest_tiles(state):
    return min(state.moves, key=len)


def test_the_wheel_needs_no_web_framework():
    assert sys.platform == "emscripten"
    requirements = map(Requirement, requires("shutbox"))
    needed = {one.name for one in requirements if not one.marker or one.marker.evaluate({"extra": ""})}
    assert "msgspec" in needed
    assert not needed & {"streamlit", "starlette", "click"}


def test_work_that_would_use_threads_is_done_on_one():
    rules = Rules(16, dice=3)
    assert solve(rules, threads=2).value() == solve(rules).value() == solve(rules, threads=1).value()
    played = simulate("best", games=300_000, seed=1, threads=2)
    assert played.mean_score == pytest.approx(solve().value(), abs=0.1)


def test_a_function_is_graded_and_plays_a_tournament():
    assert 0 < evaluate(fewest_tiles).regret < evaluate("random").regret
    assert "fewest_tiles" in tournament([fewest_tiles, "random"], deals=50, seed=1)._repr_html_()


@pytest.mark.parametrize(("player", "options"), [(fewest_tiles, {"timeout": 1}), ("cmd:true", {})])
def test_what_needs_a_process_says_so(player, options):
    with pytest.raises(ShutboxError, match="in a browser cannot start processes"):
        tournament([player, "random"], deals=2, **options)
