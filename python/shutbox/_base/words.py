"""Rules, tiles and dice in plain words."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from shutbox._rules.rules import Rules

_NUMBERS = {1: "one", 2: "two", 3: "three", 4: "four"}


def listed(items: Iterable[object], last: str = "and") -> str:
    """Such as "1, 2 and 4"."""
    *start, end = [str(item) for item in items] or ["none"]
    return f"{', '.join(start)} {last} {end}" if start else end


def added(tiles: Iterable[int]) -> str:
    """Such as "5 + 7"."""
    return " + ".join(map(str, tiles))


def counted(count: int, noun: str) -> str:
    """Such as "1 game" or "2,000 games"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def dice_in_words(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def describe(rules: Rules) -> str:
    sentences = [
        _box(rules),
        *_matching(rules),
        "You must shut tiles if you can. The turn ends when you cannot, or when the box is shut.",
        *_one_die(rules),
        _scoring(rules),
        "Shutting the box wins the round at once; otherwise the lowest score wins, and a tie is shared."
        if rules.shut_wins
        else "The lowest score wins the round, and a tie is shared.",
    ]
    return "\n".join(sentences)


def _tiles(tiles: Sequence[int]) -> str:
    if len(tiles) > 2 and tiles[-1] - tiles[0] == len(tiles) - 1:
        return f"tiles {tiles[0]} to {tiles[-1]}"
    return f"{'tile' if len(tiles) == 1 else 'tiles'} {listed(tiles)}"


def _box(rules: Rules) -> str:
    kind = "" if rules.sides == 6 else f"{rules.sides}-sided "
    dice = f"{_NUMBERS[rules.dice]} {kind}{'die' if rules.dice == 1 else 'dice'}"
    return f"The box has {_tiles(rules.tiles)}, and you roll {dice}."


def _matching(rules: Rules) -> list[str]:
    if rules.matching == "total":
        move = "any open tiles that add up to the roll"
    elif rules.dice == 1:
        move = "the tile that the die shows"
    elif rules.matching == "one-tile":
        move = "one open tile that matches one of the dice or their total"
    else:
        move = "the tile that matches the total, or one tile for each die if the dice all differ"
    sentences = [f"After each roll, shut {move}."]
    if rules.max_tiles is not None and rules.matching != "one-tile":
        sentences.append(f"A move shuts at most {counted(rules.max_tiles, 'tile')}.")
    return sentences


def _one_die(rules: Rules) -> list[str]:
    if rules.dice == 1:
        return []
    if rules.one_die == "never":
        return [f"You always roll {'both' if rules.dice == 2 else 'all the'} dice."]
    choice = "you may roll just one die" if rules.one_die == "optional" else "you must roll just one die"
    if rules.one_die_when == "low-total":
        return [f"Once the open tiles add up to {rules.sides} or less, {choice}."]
    if rules.tiles[-1] <= rules.sides:
        return [f"No tile is above {rules.sides}, so {choice} from the start."]
    return [f"Once every tile above {rules.sides} is shut, {choice}."]


def _scoring(rules: Rules) -> str:
    if rules.scoring == "sum":
        return "Your score is the sum of the open tiles."
    if rules.scoring == "count":
        return "Your score is the number of open tiles."
    example = rules.tiles[::3]
    return (
        "Your score is the open tiles read as one number, lowest first: "
        f"leaving {listed(example)} scores {rules.score(example)}."
    )
