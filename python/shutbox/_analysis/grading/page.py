"""The page that is handed back for an entry. It is one file with no script, and names no other entry."""

from collections.abc import Iterator
from html import escape

from shutbox._analysis.evaluate import HOW_TO_CHOOSE_DICE
from shutbox._analysis.grading.advice import FIVE_LINE_BOT, advice_for
from shutbox._analysis.grading.comparison import Placed
from shutbox._analysis.grading.one_entry import MOST_BYTES_PRINTED
from shutbox._analysis.grading.results import EntryGrade, Figures
from shutbox._base import notebook
from shutbox._base.notebook import note
from shutbox._base.words import counted, percent, printable
from shutbox._rules.drawing import drawn_box
from shutbox._rules.flags import flags_for
from shutbox._rules.rules import Rules, without
from shutbox._rules.state import Decision, choice_in_words
from shutbox._solution.solution import kept_solution

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
  :root { color-scheme: light dark; }
  body { font: 1rem/1.5 system-ui, sans-serif; max-width: 52rem; margin: 1rem auto; padding: 0 1rem; }
  h1, p, pre { overflow-wrap: anywhere; }
  h2 { margin: 1.8rem 0 0.5rem; font-size: 1.25rem; }
  table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
  td + td { white-space: nowrap; }
  th, td { padding-block: 0.25rem; border-bottom: 1px solid #8886; }
  pre { white-space: pre-wrap; background: #8882; padding: 0.75rem; max-height: 20rem; overflow: auto; }
  svg { height: auto; }
  li { break-inside: avoid; margin-bottom: 1.25rem; }
  li p { margin: 0 0 0.25rem; }
  figure { margin: 0; }
  figcaption { font-size: 0.875rem; }
  .outcomes { display: flex; flex-wrap: wrap; gap: 0 1.5rem; }
  .outcomes svg { width: 16rem; }
</style>
"""


def entry_page(placed: Placed, rules: Rules) -> str:
    grade, name = placed.grade, escape(placed.grade.name)
    parts = [f"<title>{name}: Shut the Box grade</title>", f"<h1>{name}</h1>", note(_method(grade))]
    if grade.figures:
        parts += _figures(placed, grade.figures, rules)
    if grade.first_error:
        parts += ["<h2>Its first error</h2>", _verbatim(grade.first_error)]
    if grade.source_line:
        parts += [note("That line is:"), _verbatim(grade.source_line)]
    parts += _what_to_change(grade, rules)
    if grade.figures and grade.has_moved:
        parts += ["<h2>Its scores</h2>", notebook.chart(grade.figures.distribution)]
        parts += _mistakes(grade.figures, rules, is_simulated=grade.method == "simulated")
    if grade.printed:
        parts += ["<h2>What it printed</h2>", _verbatim(grade.printed)]
    if grade.is_printed_cut:
        parts.append(note(f"Only the first {MOST_BYTES_PRINTED:,} bytes are kept."))
    parts += ["<h2>The rules</h2>", note(" ".join(rules.describe().splitlines()))]
    return _HEAD + "\n".join(parts) + "\n</html>\n"


def _method(grade: EntryGrade) -> str:
    why = printable(grade.note)
    if grade.method == "not run":
        return f"This entry could not be run: {why}."
    if grade.method == "given up":
        return f"This bot was given up on, as {why}. Every turn counts as forfeited."
    if grade.method == "simulated":
        return (
            f"This bot was simulated for {counted(grade.games or 0, 'turn')}, as {why}. Its figures are "
            "estimated from what its choices cost, and not from its luck with the dice."
        )
    return "This bot was graded exactly, over every turn that it can have." + (f" But {why}." if why else "")


def _what_to_change(grade: EntryGrade, rules: Rules) -> Iterator[str]:
    advice = advice_for(grade)
    if advice or not grade.has_moved:
        yield "<h2>What to change</h2>"
    yield from map(note, advice)
    if not grade.has_moved:
        yield note("A whole bot can be as short as this, in a file named bot.py:")
        yield _verbatim(FIVE_LINE_BOT)
        yield note("To try yours before you hand it in, run:")
        yield _verbatim(f"shutbox evaluate bot.py {flags_for(rules)}".strip())


def _figures(placed: Placed, own: Figures, rules: Rules) -> Iterator[str]:
    grade, perfect = placed.grade, kept_solution(rules).distribution()
    error, digits = f" ± {grade.std_error:.2f}" if grade.std_error else "", 2 if grade.games else 4
    rows = [
        ("Mean score (lower is better)", f"{own.mean_score:,.{digits}f}{error}", f"{perfect.mean:,.4f}"),
        ("Points lost a turn", f"{own.regret:,.{digits}f}{error}", "0"),
        ("Chance to shut the box", percent(own.shut_chance), percent(perfect.shut_chance)),
        ("Turns forfeited", percent(own.forfeit_chance), "0%"),
    ]
    yield notebook.table(rows, ["Figure", "This bot", "Perfect play"])
    if error:
        yield note("The figure after ± is the standard error.")
    if own.forfeit_chance:
        yield note("A turn in which the bot fails is forfeited, and scores the full box.")
    if placed.share is not None and grade.has_moved:
        others = "the other entry" if placed.opponents == 1 else f"the {placed.opponents:,} other entries"
        bound = placed.share_error
        about = (
            f" (with a standard error of at most {bound:.2%}, as some turns were simulated)" if bound else ""
        )
        yield note(
            f"Against {others} that could play, one at a time and from both seats, it wins "
            f"{placed.share:.2%} of the rounds{about}. A tie counts a half."
        )


def _mistakes(figures: Figures, rules: Rules, *, is_simulated: bool) -> Iterator[str]:
    when = " in the turns that were simulated" if is_simulated else ""
    yield "<h2>Its costliest mistakes</h2>"
    if not figures.mistakes:
        yield note(f"It made none{when}.")
        return
    yield note(
        f"It made {counted(figures.mistake_count, 'different mistake')}{when}. Each cost is what the "
        "mistake adds to the mean score, allowing for how often it arises."
    )
    yield f"<ol>{''.join(_mistake(mistake, rules) for mistake in figures.mistakes)}</ol>"
    if lost := figures.lost_to_default_dice:
        yield note(f"It loses {lost:.4f} through dice that were chosen for it. {HOW_TO_CHOOSE_DICE}")


def _mistake(mistake: Decision, rules: Rules) -> str:
    verb, past = ("rolls", "rolled") if mistake.roll is None else ("shuts", "shut")
    did = f"{past} {choice_in_words(mistake.chosen)}" if mistake.chosen else "failed"
    words = f"It {did}, where perfect play {verb} {choice_in_words(mistake.best)}. Cost: {mistake.cost:,.4f}."
    tiles = mistake.open_tiles
    outcomes = [
        f"<figure><figcaption>{caption}</figcaption>{drawn_box(rules, without(tiles, move))}</figure>"
        for caption, move in (("After its move", mistake.chosen), ("After the best move", mistake.best))
        if move and isinstance(move, tuple)
    ]
    before = drawn_box(rules, tiles, mistake.roll)
    return f'<li>{note(words)}{before}<div class="outcomes">{"".join(outcomes)}</div></li>'


def _verbatim(text: str) -> str:
    lines = "\n".join(printable(line.expandtabs(4)) for line in text.splitlines())
    return f'<pre tabindex="0">{escape(lines)}</pre>'
