"""Puts a release of the site together, and writes it to a folder."""

import base64
import gzip
import hashlib
import json
import shutil
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from web.build import library, pages
from web.build.licences import licences
from web.build.tools import PYODIDE, WEB, ask_pyodide, bundle

SERVICE_WORKER = "service-worker.js"

_ID_PLACEHOLDER = "RELEASE"


def site_files(toolchain: Path, wheels: list[Path], app: str | None) -> dict[str, bytes]:
    """Every file of the site, by its path."""
    game = ask_pyodide(WEB / "build" / "describe_runtime.py", wheels)
    runtime = _runtime(wheels, set(game["loaded"]))
    scripts, imports = bundle(
        [*pages.entries(), WEB / "worker" / "worker.js", WEB / "offline" / SERVICE_WORKER]
    )
    service_worker = scripts.pop(SERVICE_WORKER)
    own = runtime | scripts | pages.shell_files()
    play_data = {
        "limits": game["limits"],
        "first_view": game["first_view"],
        "format": _digest({"view": game["view_schema"].encode()}),
    }
    notices = {pages.LICENCES: licences(toolchain, wheels).encode()}

    def files_as(release: str) -> dict[str, bytes]:
        folder = f"files/{release}"
        size = sum(map(len, runtime.values()))
        documents = pages.Documents(folder, imports, play_data, game["message_limit"], size, app)
        return {f"{folder}/{name}": content for name, content in own.items()} | documents.files() | notices

    release = _digest(files_as(_ID_PLACEHOLDER) | {SERVICE_WORKER: service_worker})
    files = files_as(release)
    return files | {SERVICE_WORKER: _release_list(release, files) + service_worker}


def can_be_replaced(folder: Path) -> bool:
    """Whether nothing would be lost by building into a folder: it is new, empty, or an earlier site."""
    return not folder.exists() or (folder.is_dir() and (_is_site(folder) or not any(folder.iterdir())))


def write(files: Mapping[str, bytes], folder: Path) -> None:
    """Replace an earlier release. Other files in its folder, such as a host's settings, are left alone."""
    shutil.rmtree(folder / "files", ignore_errors=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _is_site(folder: Path) -> bool:
    return (folder / SERVICE_WORKER).exists() and any(folder.glob("files/*/interpreter.bin"))


def _runtime(wheels: list[Path], loaded: set[str]) -> dict[str, bytes]:
    """What the worker downloads. No host treats a `.bin` specially, as some do a `.gz`."""
    modules = library.modules_in([PYODIDE / "python_stdlib.zip", *wheels])
    first = WEB / "worker" / "sitecustomize.py"
    modules[first.stem] = library.Module(PurePosixPath(first.name), first.read_bytes())
    parts = {
        "glue.bin": (PYODIDE / "pyodide.asm.mjs").read_bytes(),
        "interpreter.bin": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        "library.bin": library.archive(modules, loaded | {first.stem}),
    }
    return {name: gzip.compress(content, mtime=0) for name, content in parts.items()}


def _release_list(release: str, files: Mapping[str, bytes]) -> bytes:
    """The statement that tells the service worker what to store."""
    integrity = {
        name: f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
        for name, content in files.items()
        if not name.endswith(".html")
    }
    listed = {"id": release, "pages": list(map(pages.folder_of, pages.PAGES)), "integrity": integrity}
    return f"self.release = {json.dumps(listed)};\n".encode()


def _digest(files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(name.encode() + content)
    return digest.hexdigest()[:12]
