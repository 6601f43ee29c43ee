"""What the site's worker downloads: the interpreter, and the Python that it runs."""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

from web.build import library
from web.build.exports import without_unused_exports
from web.build.tools import PYODIDE, WEB, run

_EXTENSIONS = {"engine": "shutbox._core", "msgspec": "msgspec._core"}
"""As in `worker/interpreter.js`."""


def runtime(wheels: list[Path], languages: Iterable[bytes]) -> tuple[dict[str, bytes], dict[str, Any]]:
    """The worker's files by name, and what `describe_game.py` says in those languages, which are JSON."""
    modules = library.modules_in([PYODIDE / "python_stdlib.zip", *wheels]) | _own("worker/start.py")
    # `start.py` fills this with the code that it compiles, and the site gets it filled.
    modules["precompiled"] = library.Module(PurePosixPath("precompiled.py"), b"CODE = {}")
    files = {name: modules.pop(module).content for name, module in _EXTENSIONS.items()}
    files["interpreter"], glue = without_unused_exports(
        (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        (PYODIDE / "pyodide.asm.mjs").read_text(encoding="utf-8"),
        extensions=files.values(),
        caller=(WEB / "worker" / "interpreter.js").read_text(encoding="utf-8"),
    )
    given = {
        "glue.mjs": glue.encode(),
        "library": library.whole(modules | _own("build/describe_game.py") | _own("build/rules_html.py")),
        "languages": b"[%b]" % b",".join(languages),
    }
    with TemporaryDirectory() as folder:
        for name, content in (files | given).items():
            Path(folder, name).write_bytes(content)
        run("node", WEB / "build" / "ask-game.js", folder)
        game = json.loads(Path(folder, "description").read_bytes())
    files["glue"] = glue.encode()
    modules["precompiled"] = replace(modules["precompiled"], content=game["precompiled"].encode())
    files["library"] = library.trimmed(modules, set(game["loaded"]))
    return files, game


def _own(name: str) -> dict[str, library.Module]:
    path = WEB / name
    return {path.stem: library.Module(PurePosixPath(path.name), path.read_bytes())}
