"""Writing documents, and reading saved ones, which may have been damaged, edited or made up."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn, TypeAlias, TypeVar

import msgspec

from shutbox._base.checks import MAX_SEED
from shutbox._base.errors import SaveError, ShutboxError, short_repr
from shutbox._base.words import printable

MAX_LENGTH = 16_000_000
MAX_DEPTH = 16
_MAX_DIGITS = 40

T = TypeVar("T")
Document: TypeAlias = dict[str, Any]


def read_json(text: str | bytes, limit: int = MAX_LENGTH) -> Any:
    """Parse a document, with or without a byte-order mark; bytes may be UTF-8, UTF-16 or UTF-32."""
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError(f"a save must be text or bytes, not {short_repr(text)}")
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
            raise SaveError(f"the save has the field {short_repr(name)} twice")
        document[name] = value
    return document


def _refuse_number(text: str) -> NoReturn:
    raise SaveError(f"the save holds a number that is out of range: {short_repr(text)}")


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


def write_whole(path: Path, parts: Iterable[bytes]) -> None:
    """Replaces a file only once all of it is written, so that a failure leaves the old one whole."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.writelines(parts)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@dataclass(frozen=True)
class Format:
    """A kind of saved document. It is written in its newest `version`, and read in any."""

    name: str
    version: int
    upgrades: Mapping[int, Callable[[Document], Document]] = field(default_factory=dict)
    """By version, what turns it into the next. None is needed where the next only adds optional fields."""

    @property
    def header(self) -> Document:
        return {"format": self.name, "version": self.version}

    def upgraded(self, document: Any) -> Document:
        """The document as the newest version would have it. Refuses any other format, and a newer version."""
        found = document.get("format") if isinstance(document, dict) else None
        if found != self.name:
            has = "no format" if found is None else f"the format {short_repr(found)}"
            raise SaveError(f"this is not a {self.name} save: it has {has}")
        saved = converted(document, _Header).version
        self.check_version(saved)
        newest: Document = document
        for version in range(saved, self.version):
            if version in self.upgrades:
                newest = self.upgrades[version](newest)
        return newest

    def check_version(self, saved: int) -> None:
        if saved > self.version:
            error = SaveError(
                f"the save has version {saved}, but this shutbox reads up to {self.version}: upgrade it"
            )
            error.newer = True
            raise error
        if saved < 1:
            raise SaveError(f"the save has version {saved}, but versions start at 1")


class _Header(msgspec.Struct):
    version: int


def converted(data: Any, shape: type[T]) -> T:
    """Parsed JSON as a struct, or another type that msgspec can check. Raises `SaveError`."""
    try:
        return msgspec.convert(data, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise SaveError(f"the save cannot be right: {printable(str(error))}") from None


def read_seed(text: str) -> int:
    """A seed is saved as text, because JavaScript would round so large a number."""
    if not (text.isascii() and text.isdigit() and len(text) <= _MAX_DIGITS and int(text) <= MAX_SEED):
        raise SaveError(f'"seed" in the save must be digits from 0 to {MAX_SEED}, not {short_repr(text)}')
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
