"""The rules in the reader's language: each field's label and sentences, and what they mean for one roll."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from shutbox import _core
from shutbox._base.language import N_, _, cached_by_language, ngettext, pgettext
from shutbox._base.words import added, listed, tiles_listed

if TYPE_CHECKING:
    from shutbox._rules.rules import Roll, Rules, Tiles


class FieldWords(NamedTuple):
    label: str
    """Its name in a form."""
    help: str
    """For the command's flag, and so always in English."""
    value: Callable[[Any], str] | None = None
    """Words one of its values, as it would stand in the middle of a sentence. A number needs none."""
    sentences: Callable[["Rules"], Iterable[str]] = lambda _rules: ()
    """Its lines in the description of some rules, unless another field's cover it."""
    custom: tuple[str, str] | None = None
    """A heading, and how people play it, for the Rules page."""


def _named(names: Mapping[Any, str], number: Callable[[int], str] = str) -> Callable[[Any], str]:
    """Words a value by its name, if it has one. Any other value is a number."""
    return lambda value: _(names[value]) if value in names else number(value)


def _is_one_run(tiles: "Tiles") -> bool:
    return len(tiles) > 2 and tiles[-1] - tiles[0] == len(tiles) - 1


def row_label(rules: "Rules") -> str:
    """Such as "Tiles 1 to 9"."""
    if _is_one_run(tiles := rules.tiles):
        return _("Tiles {first} to {last}", first=tiles[0], last=tiles[-1])
    return ngettext("Tile {tiles}", "Tiles {tiles}", len(tiles), tiles=listed(tiles))


def _tiles_and_dice(rules: "Rules") -> Iterator[str]:
    if _is_one_run(tiles := rules.tiles):
        box = _("The box has tiles {first} to {last}.", first=tiles[0], last=tiles[-1])
    else:
        box = ngettext(
            "The box has tile {tiles}.", "The box has tiles {tiles}.", len(tiles), tiles=listed(tiles)
        )
    if rules.sides == 6:
        dice = ngettext("You roll {count} die.", "You roll {count} dice.", rules.dice)
    else:
        dice = ngettext(
            "You roll {count} die with {sides} sides.",
            "You roll {count} dice with {sides} sides.",
            rules.dice,
            sides=rules.sides,
        )
    yield f"{box} {dice}"


def _back_row(rules: "Rules") -> Iterator[str]:
    if rules.rows == 2:
        front, back = rules.tiles[0], rules.tiles[-1]
        yield _(
            "The same numbers stand behind them in reverse order, {back} behind {front}.",
            back=back,
            front=front,
        )
        yield _("You can shut a back tile only when the tile in front of it is shut.")


def _reach(rules: "Rules") -> Iterator[str]:
    if rules.rows == 2 and rules.reach_behind:
        yield _("One move may shut a tile and the tile behind it.")
    elif rules.rows == 2:
        yield _("One move may not shut both a tile and the tile behind it.")


_MOVE_WITH_TARGETS = {
    "difference": N_("Take the lower die from the higher, and shut open tiles that add up to the answer."),
    "product": N_("Multiply the dice, and shut open tiles that add up to the answer."),
    "sum difference": N_("Add or subtract the dice, and shut open tiles that add up to the answer."),
    "sum product": N_("Add or multiply the dice, and shut open tiles that add up to the answer."),
    "difference product": N_("Subtract or multiply the dice, and shut open tiles that add up to the answer."),
    "sum difference product": N_(
        "Add, subtract or multiply the dice, and shut open tiles that add up to the answer."
    ),
}


def _a_move(rules: "Rules") -> Iterator[str]:
    if rules.targets != ("sum",):
        yield _(_MOVE_WITH_TARGETS[" ".join(rules.targets)])
    elif rules.matching == "total":
        yield _("After each roll, shut any open tiles that add up to the roll.")
    elif rules.dice == 1:
        yield _("After each roll, shut the tile that the die shows.")
    elif rules.matching == "one-tile":
        yield _("After each roll, shut one open tile: the number on one of the dice, or their total.")
    elif rules.matching == "each-die":
        yield _(
            "After each roll, shut the tile that shows the total, "
            "or one tile for each die if the dice are all different."
        )
    else:
        yield _(
            "After each roll, shut one open tile: the number on one of the dice, or their total. "
            "If the dice are all different, you may shut one tile for each die."
        )


def _target_notes(rules: "Rules") -> Iterator[str]:
    if "difference" in rules.targets:
        yield _("An answer of 0 does not count.")
    if rules.targets != ("sum",) and rules._engine.ever_rolls_one_die():
        yield _("If you roll just one die, use the number that it shows.")


def _move_limit(rules: "Rules") -> Iterator[str]:
    if rules.max_tiles and rules._engine.matters("max_tiles"):
        yield ngettext(
            "A move shuts at most {count} tile.", "A move shuts at most {count} tiles.", rules.max_tiles
        )


def _first_move(rules: "Rules") -> Iterator[str]:
    if rules.first_tile:
        yield _("The first move of a turn must shut the {tile}.", tile=rules.first_tile)


def _end_of_turn(rules: "Rules") -> Iterator[str]:
    yield _("You must shut tiles if you can. The turn ends when you cannot, or when the box is shut.")
    if rules.unlucky and (rules.unlucky != "doubles" or rules.dice > 1):
        yield _unlucky_roll(rules)


def _unlucky_roll(rules: "Rules") -> str:
    if rules.unlucky != "doubles":
        return _("A roll of {total} ends the turn.", total=rules.unlucky)
    if rules.dice == 2:
        return _("A double ends the turn.")
    return _("A roll with all the dice alike ends the turn.")


def _one_die(rules: "Rules") -> Iterator[str]:
    when, may = rules.one_die_when, rules.one_die == "optional"
    if rules.dice == 1:
        return
    if rules.one_die == "never":
        yield _("You always roll both dice.") if rules.dice == 2 else _("You always roll all the dice.")
    elif when != "high-shut":
        most = rules.sides if when == "low-total" else when
        if may:
            said = _("Once the open tiles add up to {most} or less, you may roll just one die.", most=most)
        else:
            said = _("Once the open tiles add up to {most} or less, you must roll just one die.", most=most)
        yield " ".join([said, _("Covered tiles do not count for that.")]) if rules.rows == 2 else said
    elif rules.tiles[-1] > (sides := rules.sides):
        if may:
            yield _("Once every tile above {sides} is shut, you may roll just one die.", sides=sides)
        else:
            yield _("Once every tile above {sides} is shut, you must roll just one die.", sides=sides)
    elif may:
        yield _("No tile is above {sides}, so you may roll just one die from the start.", sides=sides)
    else:
        yield _("No tile is above {sides}, so you must roll just one die from the start.", sides=sides)


def _score(rules: "Rules") -> Iterator[str]:
    if rules.scoring == "sum":
        said = _("Add up the tiles that are still open: that is your score.")
    elif rules.scoring == "count":
        said = _("Count the tiles that are still open: that is your score.")
    elif rules.scoring == "front-double":
        said = _("Add up the tiles that are still open, with front tiles counted twice: that is your score.")
    else:
        example = rules.tiles[::3]
        said = _(
            "Your score is the open tiles read as one number, lowest first: leaving {tiles} scores {score}.",
            tiles=listed(example),
            score=str(rules.score(example)),
        )
    yield " ".join([said, _("Covered tiles count too.")]) if rules.rows == 2 else said


def _winner(rules: "Rules") -> Iterator[str]:
    if rules.shut_wins:
        yield _("Shutting the box wins the round at once. Otherwise the lowest score wins. Ties are shared.")
    else:
        yield _("The lowest score wins the round, and a tie is shared.")


# Translators: in a menu, for what the dice make: "sum or product".
_TARGETS = {"sum": N_("sum"), "difference": N_("difference"), "product": N_("product")}
_yes_or_no = _named({True: N_("yes"), False: N_("no")})

FIELD_WORDS = {
    "tiles": FieldWords(
        N_("Tiles"),
        "Tiles 1 to N, or a list such as 4-9.",
        sentences=_tiles_and_dice,
        custom=(
            N_("The box"),
            N_(
                "Nine tiles are usual, and ten or twelve are common. Other numbers and dice work too, "
                "such as odd tiles only, or six tiles and one die for small children."
            ),
        ),
    ),
    "rows": FieldWords(
        N_("Rows"),
        "With 2, the same numbers stand behind the tiles, in reverse order.",
        lambda rows: pgettext("rows", "one") if rows == 1 else pgettext("rows", "two"),
        _back_row,
        (
            N_("Two rows"),
            N_(
                "The same numbers stand behind the first row, in reverse. We write the back 9 as b9. You can "
                "shut a back tile once the tile in front of it is shut. Most people allow both in one move."
            ),
        ),
    ),
    "reach_behind": FieldWords(
        N_("Shut a tile and the one behind it at once"),
        "Whether one move may shut a tile and the tile behind it.",
        _yes_or_no,
        _reach,
    ),
    "dice": FieldWords(N_("Dice"), "How many dice."),
    "sides": FieldWords(N_("Sides of a die"), "The sides of a die."),
    "matching": FieldWords(
        # Translators: a rule's label stands over a menu of its values, which are in lower case.
        N_("A roll shuts"),
        "What a roll shuts: total, one-tile, each-die or either.",
        _named(
            {
                "total": N_("tiles that add up"),
                "one-tile": N_("a single tile"),
                "each-die": N_("the total or each die"),
                "either": N_("the total or any dice"),
            }
        ),
        _a_move,
        (
            N_("What a roll shuts"),
            N_(
                "Usually it shuts any tiles that add up to it. In Thai style, or Jackpot, it shuts just one "
                "tile: a die or the total. Some shut the total, or a tile for each die."
            ),
        ),
    ),
    "targets": FieldWords(
        # Translators: over "sum", "sum or product" and so on.
        N_("Tiles add up to"),
        "What of two dice the tiles may add up to: any of sum, difference and product.",
        lambda targets: listed((_(_TARGETS[target]) for target in targets), "or"),
        _target_notes,
        (N_("Times tables"), N_("You may multiply the dice, or take one from the other.")),
    ),
    "max_tiles": FieldWords(
        N_("Tiles in one move"),
        "The most tiles that one move may shut.",
        _named({None: N_("any number")}, lambda most: _("at most {most}", most=most)),
        _move_limit,
        (N_("A limit"), N_("One move may shut only a few tiles.")),
    ),
    "first_tile": FieldWords(
        N_("The first move must shut"),
        'The first move of a turn must shut this tile, as in "2 to go".',
        _named({None: N_("any tile")}, lambda tile: _("the {tile}", tile=tile)),
        _first_move,
        # Translators: "2 to go" is the English name of this rule.
        (N_("A tile to go first"), N_("In “2 to go”, the first move must shut the 2.")),
    ),
    "unlucky": FieldWords(
        N_("A roll that ends the turn"),
        "A total, or doubles: such a roll ends the turn.",
        _named(
            {None: N_("none"), "doubles": N_("a double")}, lambda total: _("a total of {total}", total=total)
        ),
        _end_of_turn,
        (N_("An unlucky roll"), N_("One roll, such as a 7 or a double, ends the turn.")),
    ),
    "one_die": FieldWords(
        # Translators: over "a choice", "a must" and "never allowed".
        N_("Rolling one die is"),
        "Rolling one die near the end: optional, forced or never.",
        _named({"optional": N_("a choice"), "forced": N_("a must"), "never": N_("never allowed")}),
        _one_die,
        (
            N_("One die"),
            N_(
                "Near the end you may, or must, roll just one die. That starts when the tiles too high for "
                "one die are shut, or when the open tiles add up to a small number."
            ),
        ),
    ),
    "one_die_when": FieldWords(
        # Translators: over "high tiles are shut", "the total is low" and so on.
        N_("One die when"),
        "When that starts: high-shut, low-total, or the most that the open tiles may add up to.",
        _named(
            {"high-shut": N_("high tiles are shut"), "low-total": N_("the total is low")},
            lambda most: _("the total is at most {most}", most=most),
        ),
    ),
    "scoring": FieldWords(
        N_("The score is"),
        "What the open tiles score: sum, count, digits or front-double.",
        _named(
            {
                "sum": N_("the sum of tiles"),
                "count": N_("the count of tiles"),
                "digits": N_("the tiles as digits"),
                "front-double": N_("the sum, front tiles twice"),
            }
        ),
        _score,
        (
            N_("The score"),
            N_(
                "Most people add up the open tiles, and some double the front row. Others count the tiles, "
                "or read them as the digits of one number."
            ),
        ),
    ),
    "shut_wins": FieldWords(
        N_("Shutting the box wins the round at once"),
        "Shutting the box ends the round at once.",
        _yes_or_no,
        _winner,
        (N_("Sudden victory"), N_("Shutting the box wins the round before the others have had their turn.")),
    ),
}
"""For each of the engine's fields, in the order in which a description speaks of them."""


@cached_by_language(256)
def rule_sentences(rules: "Rules") -> tuple[str, ...]:
    """The lines of `Rules.describe`, in the reader's language."""
    return tuple(line for words in FIELD_WORDS.values() for line in words.sentences(rules))


def instruction(rules: "Rules", open_tiles: "Tiles", roll: "Roll") -> str:
    """What to do with a roll that has a move, such as "Pick tiles that add up to 9 or 20."."""
    if rules.matching == "total":
        sums = listed(rules._engine.sums(roll), "or")
        said = _("Pick tiles that add up to {sums}.", sums=sums)
    elif isinstance(roll, tuple) and len(roll) == 1:
        # Translators: {tile} is a tile's number.
        said = _("Pick the {tile}.", tile=roll[0])
    elif rules.matching == "one-tile":
        said = _("Pick one tile: a die or the total.")
    elif rules.matching == "each-die":
        said = _("Pick the total, or a tile for each die.")
    else:
        said = _("Pick the total, one die, or a tile for each die.")
    needed = [
        _("One of them must be the {tile}.", tile=tile) for tile in rules._engine.compulsory(open_tiles)
    ]
    return " ".join([said, *(_move_limit(rules) if rules.matching == "total" else ()), *needed])


def why_no_move(rules: "Rules", open_tiles: "Tiles", roll: "Roll") -> str:
    """Such as "Nothing open makes 7.", for a roll that has no move."""
    reason, numbers = rules._engine.why_no_move(open_tiles, roll)
    if reason == "unlucky":
        return _unlucky_roll(rules)
    if reason == "first-tile":
        return _("The first move must shut the {tile}, and this roll cannot.", tile=numbers[0])
    if reason == "no-match":
        return _("There is no move for {dice}.", dice=listed(numbers))
    sums = listed(numbers, "or")
    if reason == "out-of-reach":
        return " ".join(
            [_("The tiles that you can reach do not make {sums}.", sums=sums), *_move_limit(rules)]
        )
    if rules.max_tiles:
        return ngettext(
            "Nothing open makes {sums} in at most {count} tile.",
            "Nothing open makes {sums} in at most {count} tiles.",
            rules.max_tiles,
            sums=sums,
        )
    return _("Nothing open makes {sums}.", sums=sums)


def score_working(rules: "Rules", open_tiles: "Tiles") -> str:
    """How the tiles come to their score, such as "2 + 8" or "3 tiles open"."""
    front = [tile for tile in open_tiles if tile < _core.BACK_ROW]
    if not open_tiles:
        return _("No tiles open")
    if rules.scoring == "count":
        return ngettext("{count} tile open", "{count} tiles open", len(open_tiles))
    if rules.scoring == "digits":
        return _("{tiles} as digits", tiles=tiles_listed(open_tiles))
    if rules.scoring == "front-double" and front:
        twice = f"({added(front)})" if len(front) > 1 else added(front)
        back = added(open_tiles[len(front) :])
        return f"2 \N{MULTIPLICATION SIGN} {twice}{back and ' + '}{back}"
    return added(open_tiles)
