"""What the worker runs once Pyodide has started."""

import json.scanner
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from zipfile import ZipFile


class ExtensionFinder:
    """Finds the compiled modules of an archive, which Python can load only from files of their own."""

    def __init__(self, archive: str) -> None:
        with ZipFile(archive) as library:
            self._paths = {
                path.partition(".")[0].replace("/", "."): library.extract(path, "/lib/extensions")
                for path in library.namelist()
                if path.endswith(".so")
            }

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return spec_from_file_location(name, self._paths[name]) if name in self._paths else None


# On a damaged save with thousands of nested brackets, the parser in C overflows the browser's stack, which
# kills the interpreter. The one in Python raises RecursionError, as the other does outside a browser.
json.scanner.make_scanner = json.scanner.py_make_scanner  # type: ignore[attr-defined, misc]

sys.meta_path.insert(0, ExtensionFinder(next(path for path in sys.path if path.endswith(".zip"))))
channel = import_module("shutbox._play.channel")


def answer_text(request: str) -> str:
    reply: bytes = channel.answer(request.encode())
    return reply.decode()
