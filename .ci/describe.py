"""Prints the README as a package's description, with its links and pictures pointing into a repository.

A package index cannot follow a relative link, so a build that knows its public address writes this over
`.ci/description.md`, which has no links.
"""

import argparse
import re
import sys
from pathlib import Path

_README = Path(__file__).parents[1] / "README.md"
_CODE_OR_TARGET = re.compile(
    r"""^```.*?^```$ | `[^`\n]*`
    | (?P<before> \]\( | (?:src|href)=" ) (?! [a-z]+: | \# ) (?P<path> [^)"]+ )""",
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
_PICTURES = (".png", ".jpg", ".gif", ".svg", ".webp")


def described(readme: str, repository: str, commit: str) -> str:
    def absolute(found: re.Match[str]) -> str:
        if found["path"] is None:
            return found[0]
        view = "raw" if found["path"].endswith(_PICTURES) else "blob"
        return f"{found['before']}{repository.rstrip('/')}/{view}/{commit}/{found['path']}"

    return _CODE_OR_TARGET.sub(absolute, readme)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", help="its web address, on GitHub or a host with the same paths")
    parser.add_argument("commit", help="the commit or tag that is being released")
    given = parser.parse_args()
    text = described(_README.read_text(encoding="utf-8"), given.repository, given.commit)
    sys.stdout.buffer.write(text.encode())
