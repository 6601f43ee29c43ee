"""Takes what nothing uses out of the interpreter's list of exports.

Pyodide exports 8,000 names for any package that might be loaded, and Emscripten links each at every start.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from io import BytesIO

_HEADER_LENGTH = 8
_IMPORTS, _EXPORTS = 2, 7
#: How the glue, which is Emscripten's JavaScript, sets the variable that it has declared for an export.
_ASSIGNMENT = re.compile(r'\b_(\w+)=Module\["_\1"\]=wasmExports\["\1"\](\.value>>>0)?;')


def without_unused_exports(
    interpreter: bytes, glue: str, extensions: Iterable[bytes], caller: str
) -> tuple[bytes, str]:
    """The interpreter and its glue, with just what a module imports, or the glue or its `caller` mentions."""
    imports = b"".join(dict(_sections(module))[_IMPORTS] for module in (interpreter, *extensions))
    mentions = Counter(re.findall(r"\w+", _ASSIGNMENT.sub("", glue)))
    called = set(re.findall(r"\._(\w+)", caller))

    def is_used(name: str) -> bool:
        # A variable's first mention only declares it.
        return name.encode() in imports or name in called or name in mentions or mentions[f"_{name}"] > 1

    def trimmed(exports: bytes) -> bytes:
        kept = [entry for name, entry in _exports(exports) if is_used(name)]
        return _encoded(len(kept)) + b"".join(kept)

    sections = [(kind, trimmed(part) if kind == _EXPORTS else part) for kind, part in _sections(interpreter)]
    parts = (bytes([kind]) + _encoded(len(part)) + part for kind, part in sections)
    return (
        interpreter[:_HEADER_LENGTH] + b"".join(parts),
        _ASSIGNMENT.sub(lambda found: found[0] if is_used(found[1]) else "", glue),
    )


def _sections(module: bytes) -> Iterator[tuple[int, bytes]]:
    stream = BytesIO(module[_HEADER_LENGTH:])
    while kind := stream.read(1):
        yield kind[0], stream.read(_read_number(stream))


def _exports(section: bytes) -> Iterator[tuple[str, bytes]]:
    """Each export's name, and its whole entry: the name, a kind and an index."""
    stream = BytesIO(section)
    for _ in range(_read_number(stream)):
        start = stream.tell()
        name, _kind, _index = stream.read(_read_number(stream)), stream.read(1), _read_number(stream)
        yield name.decode(), section[start : stream.tell()]


def _read_number(stream: BytesIO) -> int:
    """WebAssembly's numbers are LEB128: seven bits in each byte, and the eighth set if more follow."""
    more, low = divmod(stream.read(1)[0], 128)
    return low + 128 * _read_number(stream) if more else low


def _encoded(number: int) -> bytes:
    high, low = divmod(number, 128)
    return bytes([low + 128]) + _encoded(high) if high else bytes([low])
