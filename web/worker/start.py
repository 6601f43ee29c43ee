"""The site's Python, which `worker.js` calls. Each function takes bytes and returns bytes."""

# ruff: noqa: E402

import gc
import sys
import zipimport
from functools import lru_cache

# Nearly all that the imports make stays in use. `prepare` enables collection again.
gc.disable()
# zipimport loads each module's code twice in a row, the first time only to learn its file's name.
zipimport._get_module_code = lru_cache(1)(zipimport._get_module_code)  # type: ignore[attr-defined]

import collections
import dataclasses
import json.scanner
import random
from collections.abc import Callable
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from importlib.util import find_spec, module_from_spec, spec_from_loader
from typing import Any

from precompiled import CODE as CODE  # type: ignore[import-not-found]


class ExtensionFinder:
    """Finds the compiled modules, which `interpreter.js` has linked already."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in ("shutbox._core", "msgspec._core"):
            return None
        return spec_from_loader(name, ExtensionFileLoader(name, f"/extensions/{name}"))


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


def compiling_once(run: Callable[..., Any]) -> Callable[..., Any]:
    """`exec` or `eval`, with the compiled code kept in `CODE`. The build stores what it finds there."""

    def run_source(source: str, *namespaces: object) -> Any:
        if source not in CODE:
            CODE[source] = compile(source, "<string>", run.__name__)
        return run(CODE[source], *namespaces)

    return run_source


# Dataclasses and named tuples write their methods as source, and compiling that is slow.
vars(dataclasses)["exec"], vars(collections)["eval"] = compiling_once(exec), compiling_once(eval)
# On a damaged save with thousands of nested brackets, the parser in C overflows the browser's stack, which
# kills the interpreter. The one in Python raises RecursionError, as the other does outside a browser.
json.scanner.make_scanner = json.scanner.py_make_scanner  # type: ignore[attr-defined, misc]
sys.meta_path.insert(0, ExtensionFinder())
# Play needs only part of the library, and `shutbox/__init__.py` imports all of it.
import_lazily("shutbox")

import shutbox._core
from shutbox._base.language import ENGLISH, Language, worded_in
from shutbox._play import channel

FIRST_REQUEST = b'1 play {"save": null, "action": {"type": "load"}}'

_language = ENGLISH


def prepare(_: bytes) -> bytes:
    """Load all that Play needs. The snapshot is taken after this."""
    reply = answer(FIRST_REQUEST)
    if "__getattr__" not in vars(shutbox):  # The build runs this too, and so fails first.
        raise RuntimeError("Play takes a name from `shutbox` itself, which loads the whole library.")
    gc.freeze()
    gc.enable()
    return reply


def begin_visit(words: bytes) -> bytes:
    """Takes the visitor's `Language` as JSON, or nothing for English."""
    global _language
    _language = Language(**json.loads(words)) if words else ENGLISH
    random.seed()  # Or each visit would have the snapshot's seed.
    return b""


def answer(request: bytes) -> bytes:
    with worded_in(_language):
        return channel.answer(request)
