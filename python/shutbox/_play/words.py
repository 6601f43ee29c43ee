"""How the app words tiles, rolls, numbers and names."""

from collections.abc import Sequence

from shutbox._base.errors import IllegalMoveError, InvalidRulesError, SaveError, ShutboxError
from shutbox._base.language import ENGLISH, N_, _, current_language, ngettext, number, percentage
from shutbox._base.words import added, dice_in_words, listed, tiles_listed
from shutbox._rules.questions import sums_for
from shutbox._rules.rules import Rules, Tiles

# Translators: the reader, in a list of players or over their column.
YOU = N_("You")
NOTHING_YET = "\N{EN DASH}"

_MOST_DECIMALS = 12
_IN_GENERAL = {
    IllegalMoveError: N_("The rules do not allow that."),
    InvalidRulesError: N_("Those rules cannot be played."),
    SaveError: N_("That saved game cannot be read."),
}


def roll(rules: Rules, faces: Sequence[int] | int) -> str:
    """Such as "3 + 4 = 7"; "3 and 4" where the dice are not added up; or "7" for a bare total."""
    if isinstance(faces, int):
        return str(faces)
    if len(faces) > 1 and sums_for(rules, tuple(faces)) == (sum(faces),):
        return f"{added(faces)} = {sum(faces)}"
    return listed(faces)


def move(rules: Rules, tiles: Sequence[int]) -> str:
    """Such as "5 + 7" or, where tiles are not added up, "2 and 5"."""
    uneven_roll = (2, *(1,) * (rules.dice - 1))
    return added(tiles) if sums_for(rules, uneven_roll) else tiles_listed(tiles)


def named(rules: Rules, choice: int | Tiles) -> str:
    """A choice in words: a number of dice, or a move."""
    return dice_in_words(choice) if isinstance(choice, int) else move(rules, choice)


def order(rules: Rules, choice: int | Tiles) -> str:
    """Such as "Shut 5 + 7" or "Roll 1 die"."""
    if isinstance(choice, int):
        return ngettext("Roll {count} die", "Roll {count} dice", choice)
    # Translators: an order or a button. {tiles} is such as "5 + 7".
    return _("Shut {tiles}", tiles=move(rules, choice))


def points(value: float) -> str:
    """To one decimal, or to as many as it takes for a real cost not to read as nothing."""
    decimals = next((places for places in range(1, 6) if round(value, places)), 1)
    return number(value, decimals)


def figure(value: float | None, decimals: int = 0, *, signed: bool = False) -> str:
    """A number, or a dash if there is none yet. A whole one is not grouped, as it may be tiles' digits."""
    if value is None:
        return NOTHING_YET
    sign = "+" if signed and round(value, decimals) >= 0 else ""
    return sign + (number(value, decimals) if decimals else str(value))


def means(better: float, worse: float) -> tuple[str, str]:
    """Two mean scores, with as many decimals as it takes to tell them apart."""
    decimals = _decimals_to_tell_apart({better, worse})
    return number(better, decimals), number(worse, decimals)


def chances(better: float, worse: float) -> tuple[str, str]:
    """Two chances as percentages that can be told apart, from each other and from a certainty."""
    decimals = _decimals_to_tell_apart(
        {0, 100, *(round(100 * one, _MOST_DECIMALS) for one in (better, worse))}
    )
    return percentage(better, decimals), percentage(worse, decimals)


def _decimals_to_tell_apart(values: set[float]) -> int:
    for decimals in range(1, _MOST_DECIMALS):
        if len({round(value, decimals) for value in values}) == len(values):
            return decimals
    return _MOST_DECIMALS


def reason(error: ShutboxError) -> str:
    """Why something is refused. The library's errors are English, so other readers get the gist first."""
    said, gist = sentence(str(error)), _IN_GENERAL.get(type(error))
    return f"{_(gist)} ({said})" if gist and current_language() is not ENGLISH else said


def sentence(text: str) -> str:
    """An error's message as a sentence."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")
