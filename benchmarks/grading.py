"""The time that `shutbox grade` takes over a class's homework: 30 Python entries on nine tiles."""

import csv
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

ENTRIES = 30
# The body of each kind of entry's `choose`. `N` is the entry's number, so that they do not all play alike.
KINDS = (
    "return state.moves[0]",
    "return max(state.moves, key=lambda move: (max(move), N % 2 * min(move)))",
    "return min(state.moves, key=lambda move: (N % 3 + 1 in move, len(move)))",
    "return max(state.moves, key=lambda move: sum(tile ** (1 + N / 20) for tile in move))",
    "print(state.open_tiles, state.roll)\n    return state.moves[-1]",
    "return {move: 1 / len(state.moves) for move in state.moves}",
    "return random.choice(state.moves[:2])",
    "return state.moves[len(state.open_tiles) == 2]",  # fails at times
    "return PERFECT.best_move(state.open_tiles, state.roll)",
    "return state.moves[-1 if state.scores and state.scores[0] > N + 10 else 0]",  # is asked in every seat
)


def main() -> None:
    with TemporaryDirectory() as folder:
        entries, out = Path(folder, "entries"), Path(folder, "out")
        entries.mkdir()
        for number in range(ENTRIES):
            start = f"import random, shutbox\nN, PERFECT = {number}, shutbox.solve()\n"
            code = f"{start}def choose(state):\n    {KINDS[number % len(KINDS)]}\n"
            (entries / f"entry{number}.py").write_text(code)
        command = [sys.executable, "-m", "shutbox", "grade", str(entries), "--out", str(out)]
        began = time.perf_counter()
        subprocess.run([*command, "--processes", "2"], check=True, capture_output=True)
        seconds = time.perf_counter() - began
        with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            methods = Counter(row["method"] for row in csv.DictReader(file))
    counts = ", ".join(f"{count} {method}" for method, count in methods.items())
    print(f"{ENTRIES} entries in two processes: {seconds:.1f} s ({counts})")


if __name__ == "__main__":
    main()
