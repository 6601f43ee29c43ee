"""How the time and memory of a solve grow with the box. Each size runs in a new process. Linux only."""

import multiprocessing
import timeit
from pathlib import Path

from shutbox import Rules, solve

SIZES = (9, 12, 15, 18, 21, 24)


def measure(tiles: int) -> tuple[float, float, float]:
    """Milliseconds on one thread and on all, and the process's peak memory in MB."""
    rules, repeats = Rules(tiles, dice=4), 20 if tiles < 18 else 3

    def shortest(threads: int | None) -> float:
        return 1000 * min(timeit.repeat(lambda: solve(rules, threads=threads), number=1, repeat=repeats))

    one, every = shortest(1), shortest(None)
    peak_kilobytes = Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]
    return one, every, int(peak_kilobytes) * 1024 / 1e6


def main() -> None:
    print(f"{'tiles':>5}{'positions':>12}{'1 thread, ms':>14}{'all cores, ms':>15}{'peak MB':>9}")
    for tiles in SIZES:
        with multiprocessing.get_context("spawn").Pool(1) as process:
            one, every, peak = process.apply(measure, [tiles])
        print(f"{tiles:5}{2**tiles:12,}{one:14.4g}{every:15.4g}{peak:9.0f}", flush=True)


if __name__ == "__main__":
    main()
