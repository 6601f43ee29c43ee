"""Puts a release of the site together, and writes it to a folder."""

import base64
import hashlib
import json
import shutil
from collections.abc import Mapping
from dataclasses import asdict, replace
from importlib import import_module
from pathlib import Path
from typing import TypeAlias

from shutbox._base.catalogues import languages, messages_for
from shutbox._base.language import ENGLISH, Language
from web.build import pages
from web.build.documents import LICENCES, Addresses, Documents, for_other_sites
from web.build.licences import licences
from web.build.runtime import runtime
from web.build.tools import WEB, bundle

Files: TypeAlias = dict[str, bytes]
"""By their paths."""

SERVICE_WORKER = "service-worker.js"

_FIRST_SCRIPT = "address.js"
_ID_PLACEHOLDER = "RELEASE"


def site_files(toolchain: Path, wheels: list[Path], addresses: Addresses) -> Files:
    """Every file of the site."""
    for_python = {code: _for_python(language) for code, language in languages().items()}
    unpacked, game = runtime(wheels, for_python.values())
    packed = {f"{name}.bin": _packed(content) for name, content in unpacked.items()}
    game["view_format"] = _digest({"view": game["view_schema"].encode()})
    entries = [WEB / "worker" / "worker.js", WEB / "offline" / SERVICE_WORKER, WEB / "frame" / _FIRST_SCRIPT]
    scripts, imports = bundle([*pages.entries(), *entries])
    service_worker, first_script = scripts.pop(SERVICE_WORKER), scripts.pop(_FIRST_SCRIPT).decode()
    notices = licences(toolchain, wheels).encode()
    runtime_bytes = sum(map(len, packed.values()))

    def parts_as(release: str) -> dict[str, Files]:
        """What a browser stores for each language. English's part has all that the others share."""
        folder = f"files/{release}"
        documents = Documents(folder, imports, first_script, game, runtime_bytes, addresses)
        parts = {}
        for code, language in languages().items():
            own = {f"words-{code}.js": pages.words_script(language)}
            if language is ENGLISH:
                own |= packed | scripts | pages.shell_files()
            else:
                own[f"words-{code}.bin"] = _packed(for_python[code])
            parts[code] = {f"{folder}/{name}": content for name, content in own.items()}
            parts[code] |= documents.in_language(language)
        parts[ENGLISH.code][LICENCES] = notices
        return parts

    release = _digest(_joined(parts_as(_ID_PLACEHOLDER)) | {SERVICE_WORKER: service_worker})
    parts = parts_as(release)
    service_worker = _release_list(release, parts) + service_worker
    return _joined(parts) | for_other_sites(addresses.site) | {SERVICE_WORKER: service_worker}


def can_be_replaced(folder: Path) -> bool:
    """Whether nothing would be lost by building into a folder: it is new, empty, or an earlier site."""
    return not folder.exists() or (folder.is_dir() and (_is_site(folder) or not any(folder.iterdir())))


def write(files: Mapping[str, bytes], folder: Path) -> None:
    """Replace an earlier release. Other files in its folder, such as a host's settings, are left alone."""
    for words in folder.glob("files/*/words-*.bin"):
        shutil.rmtree(folder / words.stem.removeprefix("words-"), ignore_errors=True)
    shutil.rmtree(folder / "files", ignore_errors=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _is_site(folder: Path) -> bool:
    return (folder / SERVICE_WORKER).exists() and any(folder.glob("files/*/interpreter.bin"))


def _for_python(language: Language) -> bytes:
    """The language as JSON, with only the messages that Python words."""
    fields = asdict(replace(language, messages=messages_for(".py", language)))
    return json.dumps(fields, ensure_ascii=False).encode()


def _packed(content: bytes) -> bytes:
    """A fifth smaller than gzip, which some hosts would also recognise and have the browser unpack."""
    zstd = import_module("compression.zstd")  # The checks also run on Pythons that lack it.
    return bytes(zstd.compress(content, 19))


def _joined(parts: Mapping[str, Files]) -> Files:
    return {name: content for part in parts.values() for name, content in part.items()}


def _release_list(release: str, parts: Mapping[str, Files]) -> bytes:
    """The statement that tells the service worker what to store."""
    listed = {
        code: {name: "" if name.endswith(".html") else _integrity(content) for name, content in part.items()}
        for code, part in parts.items()
    }
    return f"self.release = {json.dumps({'id': release, 'parts': listed})};\n".encode()


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def _digest(files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(name.encode() + content)
    return digest.hexdigest()[:12]
