"""The kinds of value that flags take, read as people type them."""

import re
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import click

from shutbox._base.errors import short_repr

if TYPE_CHECKING:  # older releases of Click take no type argument
    _Kind = click.ParamType[Any]
else:
    _Kind = click.ParamType

_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:([,'\u2019\s])\d{3})(?:\1\d{3})*")
_POWER = re.compile(r"\d+(?:\.\d+)?e\+?\d{1,2}", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"0,\d+|\d+,\d{1,2}")


def _ungrouped(text: str) -> str:
    """Without thousands separators: "1,000" becomes "1000", but "1,5" stays as it is."""
    return re.sub(r"[,'\u2019\s]", "", text) if _GROUPED.fullmatch(text) else text


class Whole(_Kind):
    """A whole number, which may be written `1,000`, `1_000` or `1e3`."""

    name = "integer"

    def __init__(self, low: int | None = None, high: int | None = None) -> None:
        self._low, self._high = low, high

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        if isinstance(value, str):
            value = _ungrouped(value.strip())
            if _POWER.fullmatch(value) and (number := Decimal(value)) == int(number):
                value = int(number)
        whole: int = click.INT.convert(value, param, ctx)
        if self._low is not None and self._high is not None and not self._low <= whole <= self._high:
            self.fail(f"it must be from {self._low:,} to {self._high:,}, not {short_repr(whole)}", param, ctx)
        return whole


class Seconds(_Kind):
    """A length of time: `2`, `0.5`, `0,5`, `2s` or `500ms`."""

    name = "seconds"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        text = str(value).strip().lower()
        number = _ungrouped(text.removesuffix("ms").removesuffix("s").strip())
        try:
            seconds = float(number.replace(",", ".") if _DECIMAL_COMMA.fullmatch(number) else number)
        except ValueError:
            self.fail(f"{short_repr(value)} is not a number of seconds, such as 2 or 0.5", param, ctx)
        return seconds / 1000 if text.endswith("ms") else seconds


def one_of(*words: str) -> click.Choice[str]:
    """One of some words, in upper or lower case."""
    return click.Choice(words, case_sensitive=False)
