"""What the worker runs once Pyodide has started."""

import gc
import json.scanner
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec, spec_from_file_location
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


def import_lazily(name: str) -> None:
    """Put off a package's `__init__` until one of its names is wanted. Its submodules load without it."""
    spec = find_spec(name)
    if spec is None or (loader := spec.loader) is None:
        raise ModuleNotFoundError(name)
    package = sys.modules[name] = module_from_spec(spec)

    def finish_import(attribute: str) -> object:
        del vars(package)["__getattr__"]
        loader.exec_module(package)
        return getattr(package, attribute)

    vars(package)["__getattr__"] = finish_import


# On a damaged save with thousands of nested brackets, the parser in C overflows the browser's stack, which
# kills the interpreter. The one in Python raises RecursionError, as the other does outside a browser.
json.scanner.make_scanner = json.scanner.py_make_scanner  # type: ignore[attr-defined, misc]

sys.meta_path.insert(0, ExtensionFinder(next(path for path in sys.path if path.endswith(".zip"))))
# Play needs only part of the library, and `shutbox/__init__.py` imports all of it.
import_lazily("shutbox")
import_module("shutbox._core")
channel = import_module("shutbox._play.channel")
language = import_module("shutbox._base.language")


def answerer(words: str) -> object:
    chosen = language.Language(**json.loads(words)) if words else language.ENGLISH

    def answer_text(request: str) -> str:
        with language.worded_in(chosen):
            reply: bytes = channel.answer(request.encode())
        gc.enable()
        return reply.decode()

    return answer_text
