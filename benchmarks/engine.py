"""The engine, called from Python, against the plain program in `baseline/`. They take turns."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from shutbox import Game, Match, Prefer, Rules, evaluate, match_odds, seat_odds, simulate, solve, tournament
from shutbox._analysis.matches.odds import win_matches
from shutbox._solution import winning

ROUNDS = 5
GAMES, BOT_GAMES, STEPPED_GAMES, DEALS = 20_000_000, 100_000, 20_000, 20_000
#: The boxes and numbers of players for which playing to win is timed.
TO_WIN = [("classic", 4), ("twelve", 4), ("twelve", 8), ("times-tables", 4), ("two-rows", 2), ("two-rows", 4)]
#: The boxes and terms for which a match of two is timed.
MATCHES: list[tuple[str, dict[str, Any]]] = [
    ("classic", {"rounds": 5}),
    ("classic", {"rounds": 5, "lowest_total": True}),
    ("classic", {"points_limit": 45}),
    ("classic", {"points_limit": 100}),
    ("twelve", {"points_limit": 100}),
    ("two-rows", {"points_limit": 45}),
]
NINE, TWELVE, TWENTY = Rules(9, one_die=False), Rules(12, one_die=False), Rules(20, dice=4, one_die=False)


class Case(NamedTuple):
    name: str
    rules: Rules
    """What the baseline solves."""
    repeats: int
    run: Callable[[], float | None]
    """Gives the mean score, to be checked against the baseline's, unless the two do different work."""
    games: int | None = None
    """How many the baseline then plays."""


def two_rows() -> None:
    solve(Rules.named("two-rows"), threads=1)


def distribution() -> float:
    return sum(score * chance for score, chance in solve(TWENTY, threads=1).distribution().items())


def built_ins() -> None:
    tournament(["best", "all-out", "simple", "most-tiles"], NINE, deals=DEALS, seed=1)


def python_bot() -> None:
    simulate(lambda state: state.moves[0], NINE, games=BOT_GAMES, seed=1)


def stepped_games() -> None:
    for seed in range(STEPPED_GAMES):
        game = Game(NINE, seed=seed)
        while not game.is_over:
            if moves := game.state.moves:
                game.shut(moves[0])
            else:
                game.roll()


CASES = [
    Case("Solve 9 tiles", NINE, 200, lambda: solve(NINE, threads=1).value()),
    Case("Solve 12 tiles", TWELVE, 50, lambda: solve(TWELVE, threads=1).value()),
    Case("12 tiles in exact fractions", TWELVE, 20, lambda: float(solve(TWELVE, threads=1).exact())),
    Case("Solve two rows of 9", Rules(14), 10, two_rows),
    Case("Solve 20 tiles with 4 dice", TWENTY, 1, lambda: solve(TWENTY, threads=1).value()),
    Case("The same on two threads", TWENTY, 1, lambda: solve(TWENTY, threads=2).value()),
    Case("The same and its distribution", TWENTY, 1, distribution),
    Case(
        "Simulate 9 tiles", NINE, 1, lambda: simulate("best", NINE, games=GAMES, threads=1).mean_score, GAMES
    ),
    Case("Simulate a Python function", NINE, 1, python_bot, BOT_GAMES),
    Case("A tournament of built-ins", NINE, 3, built_ins, 16 * DEALS),
    Case("Games played step by step", NINE, 1, stepped_games, STEPPED_GAMES),
]


def baseline(case: Case) -> tuple[float, float]:
    numbers = [len(case.rules.tiles), case.rules.dice, case.repeats, *filter(None, [case.games])]
    command = ["cargo", "run", "--quiet", "--release", "-p", "shutbox-baseline", "--", *map(str, numbers)]
    seconds, mean = subprocess.check_output(command, cwd=Path(__file__).parent).split()
    return float(seconds), float(mean)


def ours(case: Case, expected: float) -> float:
    start = time.perf_counter()
    mean = case.run()
    seconds = time.perf_counter() - start
    if mean is not None and abs(mean - expected) > (0.02 if case.games else 1e-9):
        sys.exit(f"{case.name}: the mean score is {mean}, but the baseline's is {expected}")
    return seconds


def time_afresh(name: str, run: Callable[[], object]) -> None:
    """Prints the median time, with no round or match kept from before."""
    times = []
    for _ in range(ROUNDS):
        winning.win_rounds.cache_clear()
        win_matches.cache_clear()
        start = time.perf_counter()
        run()
        times.append(time.perf_counter() - start)
    print(f"{1000 * statistics.median(times):8.4g} ms  {name}", flush=True)


def main() -> None:
    print(f"{'':32}{'ours, ms':>12}{'baseline, ms':>14}{'speed-up':>10}")
    for case in CASES:
        pairs = []
        for _ in range(ROUNDS):
            seconds, mean = baseline(case)
            pairs.append((min(ours(case, mean) for _ in range(case.repeats)), seconds))
        fast, plain = (1000 * statistics.median(times) for times in zip(*pairs, strict=True))
        print(f"{case.name:32}{fast:12.4g}{plain:14.4g}{plain / fast:9.3g}x", flush=True)
    for box, players in TO_WIN:
        time_afresh(f"seat_odds, {box}, {players}", partial(seat_odds, Rules.named(box), players))
    for box, terms in MATCHES:
        match = Match(["A", "B"], Rules.named(box), **terms)
        time_afresh(f"match_odds, {box}, {terms}", partial(match_odds, match))
    for box in ("classic", "times-tables", "two-rows"):
        player = Prefer("safest", "highest-tile")
        time_afresh(f"evaluate, {box}, {player}", partial(evaluate, player, Rules.named(box), mistakes=10))


if __name__ == "__main__":
    main()
