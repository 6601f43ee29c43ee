"""Reading saved documents, which may have been damaged, edited or made up."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NoReturn, TypeVar

from shutbox._base.checks import MAX_SEED
from shutbox._base.errors import SaveError, ShutboxError, shown

MAX_LENGTH = 16_000_000
MAX_DEPTH = 16
_MAX_DIGITS = 40
_KINDS = {
    dict: "an object",
    list: "a list",
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
}

T = TypeVar("T")


def read_json(text: str | bytes, limit: int = MAX_LENGTH) -> Any:
    """Parse a document, with or without a byte-order mark; bytes may be UTF-8, UTF-16 or UTF-32."""
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError(f"a save must be text or bytes, not {shown(text)}")
    if len(text) > limit:
        raise SaveError(f"the save is too large: its length is {len(text):,} and the limit is {limit:,}")
    try:
        document = json.loads(
            # Only in bytes does `json` accept a byte-order mark.
            text.encode(errors="surrogatepass") if isinstance(text, str) else text,
            object_pairs_hook=_without_repeats,
            parse_constant=_refuse_number,
            parse_int=lambda digits: int(digits) if len(digits) <= _MAX_DIGITS else _refuse_number(digits),
            parse_float=lambda digits: n if abs(n := float(digits)) < 1e300 else _refuse_number(digits),
        )
    except UnicodeDecodeError:
        raise SaveError("the save is not text in UTF-8 or UTF-16") from None
    except json.JSONDecodeError as error:
        raise SaveError(f"the save is not valid JSON: {error}") from None
    except RecursionError:
        _refuse_depth()
    _check_depth(document)
    return document


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    document: dict[str, Any] = {}
    for name, value in pairs:
        if name in document:
            raise SaveError(f"the save has the field {shown(name)} twice")
        document[name] = value
    return document


def _refuse_number(text: str) -> NoReturn:
    raise SaveError(f"the save holds a number that is out of range: {shown(text)}")


def _refuse_depth() -> NoReturn:
    raise SaveError(f"the save is nested more than {MAX_DEPTH} deep") from None


def _check_depth(document: Any) -> None:
    level = [document]
    for _ in range(MAX_DEPTH):
        nested = (
            item.values() if type(item) is dict else item for item in level if type(item) in (dict, list)
        )
        level = [inner for items in nested for inner in items]
        if not level:
            return
    _refuse_depth()


def write_json(document: Mapping[str, Any]) -> str:
    return json.dumps(document, separators=(",", ":"))


def check_header(document: Any, format_name: str, version: int) -> None:
    """Refuse anything but a document of this format, in this version or an earlier one."""
    found = document.get("format") if isinstance(document, dict) else None
    if found != format_name:
        has = "no format" if found is None else f"the format {shown(found)}"
        raise SaveError(f"this is not a {format_name} save: it has {has}")
    saved = field(document, "version", int)
    if saved > version:
        error = SaveError(f"the save has version {saved}, but this shutbox reads up to {version}: upgrade it")
        error.newer = True
        raise error
    if saved < 1:
        raise SaveError(f"the save has version {saved}, but versions start at 1")


def field(document: Any, name: str, kind: type[T]) -> T:
    """The field of a JSON object, which must be there and of this type."""
    if type(document) is not dict or name not in document:
        raise SaveError(f'the save has no "{name}" in {shown(document)}')
    value = document[name]
    if kind is float and type(value) is int:  # editors write 0.0 as 0
        value = float(value)
    if type(value) is not kind:
        raise SaveError(f'"{name}" in the save must be {_KINDS[kind]}, not {shown(value)}')
    return value


def optional_field(document: Any, name: str, kind: type[T]) -> T | None:
    """As `field`, but it may be null or left out."""
    return None if type(document) is dict and document.get(name) is None else field(document, name, kind)


def seed_field(document: Any) -> int:
    """The seed, which is saved as text because JavaScript would round so large a number."""
    text = field(document, "seed", str)
    if not (text.isascii() and text.isdigit() and len(text) <= _MAX_DIGITS and int(text) <= MAX_SEED):
        raise SaveError(f'"seed" in the save must be digits from 0 to {MAX_SEED}, not {shown(text)}')
    return int(text)


@contextmanager
def refusing(what: str) -> Iterator[None]:
    """Report an error that the block raises as a `SaveError` about `what`, the saved value in use."""
    try:
        yield
    except SaveError:
        raise
    except (ShutboxError, TypeError) as error:
        raise SaveError(f"{what} in the save cannot be right: {error}") from None
