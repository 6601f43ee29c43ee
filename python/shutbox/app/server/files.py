"""The files that a browser fetches: read and compressed once, for all visitors."""

import gzip
import hashlib
import posixpath
import re
from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from shutbox.app.server import streamlit_internals
from shutbox.app.server.options import PREFIX

_FOLDERS = (Path(__file__).parents[1] / "board", Path(__file__).with_name("shell"))
# Written out, since Windows takes these from a registry in which they are often wrong.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_IMPORT = re.compile(r"""(?:\bfrom|^import) "(\.[^"]+\.js)";""", re.MULTILINE)


class File:
    """A file's content, ready to send."""

    def __init__(self, name: str, content: bytes) -> None:
        self.content = content
        self._type = _TYPES[Path(name).suffix]

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.content, mtime=0)

    def response(self, request: Request, *, lasting: bool) -> Response:
        """`lasting` is for an address that changes with the content, which a browser may cache for ever."""
        headers = {
            "Cache-Control": "public, max-age=31536000, immutable" if lasting else "no-cache",
            "Vary": "Accept-Encoding",
            "X-Content-Type-Options": "nosniff",
        }
        if "gzip" not in request.headers.get("accept-encoding", "") or self._type == "image/png":
            return Response(self.content, headers=headers, media_type=self._type)
        headers["Content-Encoding"] = "gzip"
        return Response(self.compressed, headers=headers, media_type=self._type)


@cache
def own_files() -> Mapping[str, File]:
    """Our files, by names such as `board/main.js`."""
    return {
        path.relative_to(folder.parent).as_posix(): File(path.name, path.read_bytes())
        for folder in _FOLDERS
        for path in sorted(folder.rglob("*"))
        if path.suffix in _TYPES
    }


@cache
def own_version() -> str:
    """A hash of all our files."""
    digest = hashlib.sha256()
    for name, file in own_files().items():
        digest.update(name.encode() + file.content)
    return digest.hexdigest()[:12]


def own_url(name: str) -> str:
    """Where one of our files is served, relative to any page of the app."""
    return f"./{PREFIX}/files/{own_version()}/{name}"


@cache
def imports_of(name: str) -> tuple[str, ...]:
    """A module and all that it imports, so that a browser can fetch them at once and not level by level."""
    found = [name]
    for module in found:
        for target in _IMPORT.findall(own_files()[module].content.decode()):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(module), target))
            if imported in own_files() and imported not in found:
                found.append(imported)
    return tuple(found)


def streamlit_file(name: str) -> File | None:
    """One of Streamlit's scripts or style sheets, by a name such as `js/index.Cf43AZAx.js`."""
    return _streamlit_file(name) if name in streamlit_internals.asset_names() else None


@cache
def _streamlit_file(name: str) -> File:
    return File(name, streamlit_internals.read_asset(name))
