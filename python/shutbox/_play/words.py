"""How the board words tiles, rolls, numbers and names."""

from collections.abc import Sequence

from shutbox import Rules
from shutbox._base.words import added, dice_in_words, listed
from shutbox._rules.rules import Tiles

YOU = "You"


def roll(rules: Rules, faces: Sequence[int]) -> str:
    """The faces, added up where only their total matters."""
    if len(faces) > 1 and rules.matching == "total":
        return f"{added(faces)} = {sum(faces)}"
    return listed(faces)


def move(rules: Rules, tiles: Sequence[int]) -> str:
    return added(tiles) if rules.matching == "total" else listed(tiles)


def named(rules: Rules, choice: int | Tiles) -> str:
    """A number of dice, or a move."""
    return dice_in_words(choice) if isinstance(choice, int) else move(rules, choice)


def order(rules: Rules, choice: int | Tiles) -> str:
    """Such as "Shut 5 + 7" or "Roll 1 die"."""
    return f"{'Roll' if isinstance(choice, int) else 'Shut'} {named(rules, choice)}"


def points(value: float) -> str:
    """To one decimal, or to as many as it takes for a real cost not to read as nothing."""
    decimals = next((places for places in range(1, 6) if round(value, places)), 1)
    return f"{value:,.{decimals}f}"


def chances(better: float, worse: float) -> tuple[str, str]:
    """Two chances as percentages, with as many decimals as it takes to tell them apart."""
    decimals = next((places for places in range(1, 7) if f"{better:.{places}%}" != f"{worse:.{places}%}"), 1)
    return f"{better:.{decimals}%}", f"{worse:.{decimals}%}"


def does(name: str, verb: str) -> str:
    """Such as "You roll" or "Computer rolls"."""
    return f"{name} {verb}" if name == YOU else f"{name} {verb}s"


def sentence(text: str) -> str:
    """An error's message as a sentence."""
    return f"{text[:1].upper()}{text[1:].rstrip('.')}."
