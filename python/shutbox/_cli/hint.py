"""`shutbox hint`: the best move or number of dice in one position."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import click

from shutbox import Rules, Solution, WinRound, solve
from shutbox._base.words import added, dice_in_words, listed, percent
from shutbox._rules.parse import parse_numbers
from shutbox._rules.questions import why_no_move
from shutbox._rules.rolls import Roll, by_total, numbers_of, roll_chances
from shutbox._rules.rules import Tiles, without

from . import options
from .output import VALUE_NAMES, in_units, print_csv, print_json, print_table, progress_bar


class _Outcome(NamedTuple):
    """A roll that may come next, and what to do then."""

    dice: int
    roll: Roll
    chance: float
    best_move: Tiles | None
    value: float | None


@click.command(cls=options.CommandWithRules)
@options.open_option
@click.option(
    "--roll", "roll_text", metavar="LIST", help="The total, or each die. Leave out to ask about dice."
)
@options.goal_options
@options.threads_option
@options.form_options
@options.rules_options
def hint(
    rules: Rules,
    open_text: str | None,
    roll_text: str | None,
    goal: str | None,
    players: int | None,
    scores: str | None,
    threads: int | None,
    form: options.Form,
) -> None:
    """The best move for a roll; or the best number of dice, with the chance of each roll."""
    open_tiles = options.open_tiles(open_text, rules)
    roll = None if roll_text is None else _roll(roll_text, rules, open_tiles)
    aim = options.goal_from(goal, players, scores)
    goal = "win" if isinstance(aim, WinRound) else aim
    with progress_bar("Solving"):
        solution = solve(rules, aim, threads=threads)
    if roll is None:
        _before_the_roll(solution, goal, open_tiles, form)
    else:
        _after_the_roll(solution, goal, open_tiles, roll, form)


def _roll(text: str, rules: Rules, open_tiles: Tiles) -> Roll:
    """Reads `--roll`. One number is a total, unless the rules need the faces and it can be a single die."""
    numbers = parse_numbers(text, "the roll")
    may_be_a_face = not by_total(rules) and 1 in rules.dice_options(open_tiles)
    roll = numbers[0] if len(numbers) == 1 and not (may_be_a_face and numbers[0] <= rules.sides) else numbers
    rules.moves(open_tiles, roll)  # refuses a bad roll before any solving
    return roll


def _before_the_roll(solution: Solution, goal: str, open_tiles: Tiles, form: options.Form) -> None:
    rules, values = solution.rules, solution.dice_values(open_tiles)
    best = next(iter(values), None)
    ends = {dice: float(rules.end_chance(open_tiles, dice)) for dice in values}
    outcomes = [outcome for dice in values for outcome in _outcomes(solution, open_tiles, dice)]
    if form == "json":
        found = {
            "best_dice": best,
            "dice": [{"dice": dice, "value": value} for dice, value in values.items()],
            "end_chance": None if best is None else ends[best],
            "end_chances": ends,
            "rolls": [outcome._asdict() for outcome in outcomes],
        }
        print_json(rules, {"goal": goal, "open_tiles": open_tiles, "roll": None, **found})
    elif form == "csv":
        rows = [(one.dice, values[one.dice], ends[one.dice], *one[1:]) for one in outcomes]
        print_csv(("dice", "dice_value", "end_chance", *_Outcome._fields[1:]), rows)
    elif best is None:
        click.echo("The box is shut.")
    else:
        choices = [(f"Roll {dice_in_words(n)}", in_units(values[n], goal), percent(ends[n])) for n in values]
        print_table(f"{choices[0][0]}.", ("Choice", VALUE_NAMES[goal], "Chance that the turn ends"), choices)
        rows_of_best = [_outcome_row(outcome, goal) for outcome in outcomes if outcome.dice == best]
        print_table(
            f"With {dice_in_words(best)}", ("Roll", "Best move", "Chance", VALUE_NAMES[goal]), rows_of_best, 2
        )


def _outcomes(solution: Solution, open_tiles: Tiles, dice: int) -> Iterator[_Outcome]:
    for roll, chance in roll_chances(solution.rules, dice).items():
        move, value = next(iter(solution.move_values(open_tiles, roll).items()), (None, None))
        yield _Outcome(dice, roll, chance, move, value)


def _outcome_row(outcome: _Outcome, goal: str) -> tuple[str, ...]:
    move = f"Shut {added(outcome.best_move)}" if outcome.best_move else "The turn ends"
    value = "" if outcome.value is None else in_units(outcome.value, goal)
    return added(numbers_of(outcome.roll)), move, percent(outcome.chance), value


def _after_the_roll(solution: Solution, goal: str, open_tiles: Tiles, roll: Roll, form: options.Form) -> None:
    rules, values = solution.rules, solution.move_values(open_tiles, roll)
    allowed = rules.dice_options(open_tiles)
    chances = {dice: chance for dice in allowed if (chance := _chance(rules, dice, roll))}
    note = _why_it_cannot_come(roll, allowed) if allowed and not chances else None
    ends = {move: _end_chance_after(solution, open_tiles, move) for move in values}
    if form == "json":
        found: dict[str, Any] = {
            "best_move": next(iter(values), None),
            "moves": [{"move": move, "value": value} for move, value in values.items()],
            "roll_chances": chances,
            "end_chances_after": list(ends.values()),
            "note": note,
        }
        print_json(rules, {"goal": goal, "open_tiles": open_tiles, "roll": roll, **found})
        return
    if form == "csv":
        print_csv(
            ("move", "value", "end_chance_after"), [(move, values[move], ends[move]) for move in values]
        )
    elif values:
        rows = [
            (f"Shut {added(move)}", in_units(values[move], goal), "" if end is None else percent(end))
            for move, end in ends.items()
        ]
        print_table(f"{rows[0][0]}.", ("Choice", VALUE_NAMES[goal], "Next roll ends the turn"), rows)
    elif open_tiles:
        reason = why_no_move(rules, open_tiles, roll)
        click.echo(f"{reason} The final score is {rules.score(open_tiles)}.")
    else:
        click.echo("The box is shut.")
    if note:
        click.echo(note, err=form == "csv")
    elif chances and form == "text":
        each = (f"{percent(chance)} with {dice_in_words(dice)}" for dice, chance in chances.items())
        click.echo(f"The chance of that roll is {listed(each, 'or')}.")


def _chance(rules: Rules, dice: int, roll: Roll) -> float:
    """The chance that so many dice give this roll: its total or, where the rules need them, its faces."""
    chances = roll_chances(rules, dice)
    if isinstance(roll, int):
        return sum(chance for other, chance in chances.items() if sum(numbers_of(other)) == roll)
    if len(roll) != dice:
        return 0.0
    return chances.get(sum(roll) if by_total(rules) else tuple(sorted(roll)), 0.0)


def _why_it_cannot_come(roll: Roll, allowed: tuple[int, ...]) -> str:
    here = listed(map(dice_in_words, allowed), "or")
    if allowed == (1,):
        return "Note: that roll cannot come here, since you must roll just one die."
    if 1 not in allowed and len(numbers_of(roll)) == 1:
        return f"Note: that roll needs one die, but one die is not allowed here: you must roll {here}."
    return f"Note: that roll cannot come here, since you must roll {here}."


def _end_chance_after(solution: Solution, open_tiles: Tiles, move: Tiles) -> float | None:
    """The chance that the next roll, of the best number of dice, ends the turn; `None` for a shut box."""
    left = without(open_tiles, move)
    return float(solution.rules.end_chance(left, solution.best_dice(left))) if left else None
