"""Every benchmark: `uv run python benchmarks/run.py`, or name some of `PARTS`."""

import subprocess
import sys
from pathlib import Path

PARTS = (
    "engine",
    "growth",
    "environments",
    "grading",
    "board",
    "study",
    "practice",
    "tables",
    "classes",
    "static_site",
    "advice",
    "lab",
)


def main() -> None:
    parts = sys.argv[1:] or PARTS
    if not set(parts) <= set(PARTS):
        sys.exit(f"The parts are: {', '.join(PARTS)}")
    for part in parts:
        print(f"\n{part}", flush=True)
        subprocess.run([sys.executable, Path(__file__).with_name(f"{part}.py")], check=True)


if __name__ == "__main__":
    main()
