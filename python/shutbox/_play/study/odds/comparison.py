"""What does a house rule change? Two sets of rules side by side."""

from shutbox import Rules
from shutbox._base.distribution import Distribution
from shutbox._base.language import N_, _, ngettext, number
from shutbox._play.lab.grade import exact_scores
from shutbox._play.solutions import solution
from shutbox._play.study.figures import mean, percent
from shutbox._play.study.link import rules_link
from shutbox._play.study.odds.address import rules_in
from shutbox._play.study.odds.answer import Answer, Asked, Charted, OtherRules
from shutbox._play.study.odds.boxes import BEST_PLAY_COLUMNS, best_play
from shutbox._play.study.odds.dataset import Column, Dataset
from shutbox._play.study.odds.plot import Axis, Layer, Plot, Point, Tone, score_axis
from shutbox._rules.boxes import box_of
from shutbox._rules.fields import FIELDS, single_die, value_of
from shutbox._rules.wording import rule_sentences

_TONES: tuple[Tone, ...] = ("first", "second")
_MOST_STEPS = 320  # about as many as the chart is pixels high


def answer(asked: Asked) -> Answer:
    rules = asked.rules
    # Until others are chosen, it compares these rules with the one-die rule switched.
    form = OtherRules(rules_link(single_die(rules, single_die(rules, False) == rules)))
    other = rules_in(asked.other_link or form.first_link)
    if other is None:
        return Answer(_("Choose the rules to compare with."), [form])
    if other == rules:
        return Answer(_("The two sets of rules are the same. Change either to compare them."), [form])
    rule_sets = by_difference(rules, other)
    lines = [rule_sentences(each) for each in rule_sets.values()]
    differences = [
        f"{name}. {' '.join(own)}"
        for name, all_own, others in zip(rule_sets, lines, reversed(lines), strict=True)
        if (own := [line for line in all_own if line not in others])
    ]
    rows = [(name, *best_play(each), " ".join(rule_sentences(each))) for name, each in rule_sets.items()]
    columns = (Column(N_("Rules")), *BEST_PLAY_COLUMNS, Column("In full", None))
    finding = _(
        "With the other rules, the mean score goes from {mean} to {other_mean}, "
        "and the best chance to shut from {chance} to {other_chance}.",
        mean=mean(solution(rules).value()),
        other_mean=mean(solution(other).value()),
        chance=percent(solution(rules, "shut").value()),
        other_chance=percent(solution(other, "shut").value()),
    )
    table = Charted(Dataset("two-sets-of-rules", _("Two sets of rules"), columns, rows))
    return Answer(finding, [form, *differences, table, _score_or_less(rule_sets)])


def by_difference(first: Rules, second: Rules) -> dict[str, Rules]:
    """Two different sets of rules, each under a name that tells it from the other."""
    differing = [field for name, field in FIELDS.items() if getattr(first, name) != getattr(second, name)]
    if len(differing) != 1 and (first_box := box_of(first)) and (second_box := box_of(second)):
        return {first_box.label: first, second_box.label: second}

    def name(rules: Rules) -> str:
        parts = [each.set_to(value_of(rules, each.name)) for each in differing]
        if len(parts) > 2:
            parts[1:] = [ngettext("{count} more difference", "{count} more differences", len(parts) - 1)]
        return " · ".join(parts)

    return {name(rules): rules for rules in (first, second)}


def _score_or_less(rule_sets: dict[str, Rules]) -> Charted:
    spreads = {name: exact_scores(rules, "best") for name, rules in rule_sets.items()}
    highest = max(map(max, spreads.values()))
    running = {
        name: Distribution({0: 0.0, **spread, highest: spread.get(highest, 0.0)}).at_most()
        for name, spread in spreads.items()
    }
    title = _("The chance of a score or less")
    dataset = Dataset(
        "chance-of-a-score-or-less",
        title,
        (Column(N_("Rules")), Column(N_("Score"), number), Column(N_("This or less"), percent)),
        [
            (name, score, min(chance, 1.0))
            for name, steps in running.items()
            for score, chance in steps.items()
        ],
    )
    layers = [
        Layer("steps", [Point(*step, dataset.reading((name, *step))) for step in _visible(steps)], tone, name)
        for (name, steps), tone in zip(running.items(), _TONES, strict=True)
    ]
    across = score_axis(_("Final score"), *rule_sets.values())
    return Charted(dataset, [Plot(title, across, Axis(_("Share of games"), "chance"), layers)])


def _visible(running: dict[int, float]) -> list[tuple[int, float]]:
    """Of a line with thousands of steps, its ends and a step for each pixel that it rises."""
    if len(running) <= _MOST_STEPS:
        return list(running.items())
    first_at_height = {round(chance * _MOST_STEPS): score for score, chance in reversed(running.items())}
    return [(score, running[score]) for score in sorted({*first_at_height.values(), max(running)})]
