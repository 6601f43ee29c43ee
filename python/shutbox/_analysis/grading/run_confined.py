"""Gives up its rights, and then becomes a command.

    python run_confined.py PACKAGE MEMORY FILE_SIZE WRITABLE READABLE... -- COMMAND...

PACKAGE is shutbox's folder, and the two limits are in bytes. This script is started for every entry, so it
imports the compiled module alone, and not the package around it.
"""

import os
import sys

_MOST_OPEN_FILES = 256


def main(package: str, memory: str, file_size: str, writable: str, *rest: str) -> None:
    readable, command = rest[: rest.index("--")], list(rest[rest.index("--") + 1 :])
    sys.path.append(package)
    core, resource = __import__("_core"), __import__("resource")
    for kind, most in (
        (resource.RLIMIT_DATA, int(memory)),  # not the address space, of which Node and Java reserve far more
        (resource.RLIMIT_FSIZE, int(file_size)),
        (resource.RLIMIT_NOFILE, _MOST_OPEN_FILES),
        (resource.RLIMIT_CORE, 0),
    ):
        ceiling = resource.getrlimit(kind)[1]
        resource.setrlimit(kind, (most if ceiling == resource.RLIM_INFINITY else min(most, ceiling),) * 2)
    try:
        core.confine([*readable, "/proc/self"], [writable, os.devnull])
    except OSError as error:
        sys.exit(str(error))
    try:
        os.execv(command[0], command)
    except OSError as error:
        sys.exit(f"cannot run {command[0]!r}: {error.strerror}")


if __name__ == "__main__":
    main(*sys.argv[1:])
