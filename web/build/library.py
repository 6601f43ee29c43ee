"""One archive of all the Python that the site runs: ours, msgspec and part of the standard library.

Modules that are loaded at the start go in as bytecode, since compiling them is most of what stock Pyodide
waits for. Modules that may be imported later go in as source without comments, which compresses better.
"""

import ast
import importlib.util
import io
import marshal
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath
from zipfile import ZipFile, ZipInfo

# The standard library's own tests and command lines, which would bring in most of the rest of it.
_NEVER_CALLED = {"main", "_main", "test", "_test"}
# The worker has no event loop, other processes, prompt or network.
_NEVER_USED = {"asyncio", "multiprocessing", "pydoc", "_pyrepl", "pyodide", "_pyodide", "email", "http"}
_NEVER_TRUE = {"TYPE_CHECKING", "__name__ == '__main__'"}
_UNCHECKED_BYTECODE_HEADER = importlib.util.MAGIC_NUMBER + b"\1\0\0\0" + bytes(8)


@dataclass(frozen=True)
class Module:
    path: PurePosixPath
    content: bytes

    @property
    def name(self) -> str:
        return ".".join([*self.path.parent.parts, self.path.name.split(".")[0]]).removesuffix(".__init__")


def modules_in(archives: Iterable[Path]) -> dict[str, Module]:
    """The modules of some zip files or wheels, by name."""
    found = []
    for path in archives:
        with ZipFile(path) as archive:
            names = [name for name in archive.namelist() if name.endswith((".py", ".so"))]
            found += [Module(PurePosixPath(name), archive.read(name)) for name in names]
    return {module.name: module for module in found}


def whole(modules: dict[str, Module]) -> bytes:
    """Every module as it is, for the build to find out which are loaded."""
    return _archive({str(module.path): module.content for module in modules.values()})


def trimmed(modules: dict[str, Module], loaded: set[str]) -> bytes:
    """The worker's library."""
    files = {}
    for name in sorted(_needed(modules, loaded), key=lambda name: (name in loaded, name)):
        module = modules[name]
        if name in loaded:
            files[f"{module.path}c"] = _bytecode(module)
        else:
            files[str(module.path)] = ast.unparse(_without_docstrings(module)).encode()
    return _archive(files)


def _archive(files: dict[str, bytes]) -> bytes:
    """A zip file for Python to import from. It is not compressed, as that is better done to the whole."""
    content = io.BytesIO()
    with ZipFile(content, "w") as library:
        for name, file in files.items():
            library.writestr(ZipInfo(name), file)
    return content.getvalue()


def _needed(modules: dict[str, Module], loaded: set[str]) -> set[str]:
    """The loaded modules, every codec, and all that any import statement in those could go on to load."""
    waiting = [*loaded, *(name for name in modules if name.startswith("encodings."))]
    found: set[str] = set()
    while waiting:
        name = waiting.pop()
        if (
            name in modules
            and name not in found
            and (name in loaded or name.split(".")[0] not in _NEVER_USED)
        ):
            found.add(name)
            waiting += [name.rpartition(".")[0], *_imports_of(modules[name])]
    return found


def _imports_of(module: Module) -> Iterator[str]:
    """Every name that the module may import, in a function too. Not all of them are modules."""
    package = ".".join(module.path.parent.parts)
    waiting: list[ast.AST] = [_without_docstrings(module)]
    while waiting:
        match waiting.pop():
            case ast.Import(names=names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module=source, names=names, level=level):
                base = importlib.util.resolve_name("." * level + (source or ""), package)
                yield from (base, *(f"{base}.{alias.name}" for alias in names))
            case ast.If(test=test, orelse=otherwise) if ast.unparse(test) in _NEVER_TRUE:
                waiting += otherwise
            case ast.FunctionDef(name=name) if name in _NEVER_CALLED:
                pass
            case node:
                waiting += ast.iter_child_nodes(node)


def _bytecode(module: Module) -> bytes:
    code = compile(_without_docstrings(module), str(module.path), "exec", dont_inherit=True)
    return _UNCHECKED_BYTECODE_HEADER + marshal.dumps(code)


@cache
def _without_docstrings(module: Module) -> ast.Module:
    tree = ast.parse(module.content)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node):
            node.body = node.body[1:] or [ast.copy_location(ast.Pass(), node.body[0])]
        if isinstance(node, ast.ClassDef) and any(
            "dataclass" in ast.unparse(it) for it in node.decorator_list
        ):
            # With no docstring it would make itself one, which is slow.
            node.body[:0] = ast.parse('"."').body
    return tree
