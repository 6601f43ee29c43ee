"""How the time and memory of a solve grow with the box, and those of a large grade.

Each runs in a new process. Linux only.
"""

import multiprocessing
import timeit
from pathlib import Path

from shutbox import Rules, evaluate, solve

SIZES = (9, 12, 15, 18, 21, 24)


def measure(tiles: int) -> tuple[float, float, float]:
    """Milliseconds on one thread and on all, and the process's peak memory in MB."""
    rules, repeats = Rules(tiles, dice=4), 20 if tiles < 18 else 3

    def shortest(threads: int | None) -> float:
        return 1000 * min(timeit.repeat(lambda: solve(rules, threads=threads), number=1, repeat=repeats))

    one, every = shortest(1), shortest(None)
    return one, every, peak_megabytes()


def grade() -> tuple[float, float]:
    """Seconds, and the peak memory, for listing every mistake of random play on 15 tiles."""
    return timeit.timeit(lambda: evaluate("random", Rules(15, dice=4)), number=1), peak_megabytes()


def peak_megabytes() -> float:
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def main() -> None:
    print(f"{'tiles':>5}{'positions':>12}{'1 thread, ms':>14}{'all cores, ms':>15}{'peak MB':>9}")
    for tiles in SIZES:
        with multiprocessing.get_context("spawn").Pool(1) as process:
            one, every, peak = process.apply(measure, [tiles])
        print(f"{tiles:5}{2**tiles:12,}{one:14.4g}{every:15.4g}{peak:9.0f}", flush=True)
    with multiprocessing.get_context("spawn").Pool(1) as process:
        seconds, peak = process.apply(grade)
    print(f'evaluate("random") on 15 tiles: {seconds:.1f} s, {peak:.0f} MB')


if __name__ == "__main__":
    main()
