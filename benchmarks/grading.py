"""The CPU time that `shutbox grade` takes: for 20 entries and for 200, and confined against unconfined."""

import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

FEW, MANY, ROUNDS = 20, 200, 3
# The body of each kind of entry's `choose`. `N` is the entry's number, so that they do not all play alike.
# They are quick to grade, so that what is spent around the grading shows.
KINDS = (
    "return state.moves[0]",
    "return max(state.moves, key=lambda move: (max(move), N % 2 * min(move)))",
    "return min(state.moves, key=lambda move: (N % 3 + 1 in move, len(move)))",
    "print(state.open_tiles, state.roll)\n    return state.moves[0]",
    "return state.moves[len(state.open_tiles) == 2]",  # fails at times
)


def cpu_seconds(entries: int, *flags: str) -> float:
    """Of the command and every process that it starts."""
    with TemporaryDirectory() as folder:
        (download := Path(folder, "download")).mkdir()
        for number in range(entries):
            code = f"N = {number}\ndef choose(state):\n    {KINDS[number % len(KINDS)]}\n"
            (download / f"student{number}_{number}_1_bot.py").write_text(code)
        command = [sys.executable, "-m", "shutbox", "grade", str(download), "--out", f"{folder}/marks"]
        before = os.times()
        subprocess.run([*command, "--processes", "2", *flags], check=True, capture_output=True)
        after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main() -> None:
    # The two run side by side, so that a change in the machine's speed affects both alike.
    with ProcessPoolExecutor(2) as pool:
        runs = [pool.submit(cpu_seconds, FEW, *flags) for flags in [(), ("--unconfined",)] * ROUNDS]
    confined, unconfined = (sum(run.result() for run in runs[kind::2]) / ROUNDS for kind in (0, 1))
    many = cpu_seconds(MANY)
    print(
        f"{FEW} entries: {confined:.1f} s, unconfined {unconfined:.1f} s ({confined / unconfined - 1:+.0%})"
    )
    print(f"{MANY} entries: {many:.1f} s ({many / confined:.1f} times as much)")


if __name__ == "__main__":
    main()
