"""A lesson's results for the projector. They are added up as turns end, so a report's cost stays level."""

from collections import Counter
from collections.abc import Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from shutbox._base.distribution import Band, band_of
from shutbox._base.language import _, cached_by_language, ngettext, number
from shutbox._play.lab.experiment import Result, result_link
from shutbox._play.lab.unusual import can_ask_mean
from shutbox._play.study.link import rules_link
from shutbox._play.tables.mistakes import CommonMistakes, Discussion
from shutbox._play.tables.setup import rules_in_brief
from shutbox._play.tables.turn_result import Tally, TurnResult, Turns
from shutbox._rules.rules import Rules


class Bar(Struct):
    label: str
    count: int
    expected: float
    """How many of as many turns perfect play would put here."""


class Rank(Struct):
    place: int
    value: str
    member: int | None
    """`None` while names are hidden."""


class ClassReport(Struct):
    lesson: int
    started: float
    turns: int
    about: str
    headline: str
    all_finished: bool
    summary: str
    lab_link: str
    """The query with which the Lab says whether these scores are unusual; empty until there are any."""
    progress: dict[int, int]
    """How many turns each pupil has finished, by member id. Empty while names are hidden."""
    hinted: dict[int, int]
    """Likewise, how many of their choices were hinted, if any."""
    bars: list[Bar]
    by_score: list[Rank]
    by_cost: list[Rank]
    mistakes: list[Discussion]
    no_mistakes: str
    """Why there are none to show."""
    downloadable: bool

    def for_pupil(self, member: int) -> Self:
        """With nothing about any other pupil."""
        return replace(
            self,
            progress={id: turns for id, turns in self.progress.items() if id == member},
            hinted={id: choices for id, choices in self.hinted.items() if id == member},
            by_score=[rank for rank in self.by_score if rank.member == member],
            by_cost=[rank for rank in self.by_cost if rank.member == member],
        )


@cached_by_language(512)
def lesson_in_brief(rules: Rules, turns: int, *, same_dice: bool) -> str:
    if same_dice:
        length = ngettext("{count} turn on the same dice", "{count} turns on the same dice", turns)
    else:
        length = ngettext("{count} turn", "{count} turns", turns)
    # Translators: such as "Classic; 4 turns".
    return _("{box}; {turns}", box=rules_in_brief(rules), turns=length)


class LessonPlan(Struct):
    number: int
    started: float
    """In seconds since 1970."""
    turns: int
    seed: int | None
    """The seed that all share, if they play on the same dice."""
    bands: list[Band]
    ended: bool = False

    @property
    def hides_rolls(self) -> bool:
        """On the same dice, one pupil's mistakes or games would show the others a roll to come."""
        return self.seed is not None and not self.ended


class LessonResults:
    """The running totals of the pupils' finished turns."""

    def __init__(self, rules: Rules, plan: LessonPlan, turns: Turns) -> None:
        self.mistakes = CommonMistakes(rules)
        self._plan = plan
        self._rules = rules
        self._rules_link = rules_link(rules)
        self._in_band: Counter[int] = Counter()
        self._pupils: dict[int, Tally] = {}
        self._class = Tally()
        self._shut = 0
        self._perfect = 0.0
        for member, own in turns.items():
            self.admit(member)
            for turn in own:
                self.add(member, turn)

    def admit(self, member: int) -> None:
        self._pupils[member] = Tally()

    def add(self, member: int, turn: TurnResult) -> None:
        self._pupils[member].add(turn)
        self._class.add(turn)
        self._perfect = turn.expected
        self._in_band[band_of(turn.score, self._plan.bands)] += 1
        self._shut += not turn.score
        for mistake in turn.mistakes:
            self.mistakes.add(mistake)

    def report(self, hide_names: bool) -> ClassReport:
        plan, pupils, played = self._plan, self._pupils, self._class.turns
        finished = sum(one.turns >= plan.turns for one in pupils.values())
        mistakes = [] if plan.hides_rolls else self.mistakes.discussions()
        if plan.hides_rolls:
            no_mistakes = _("Everyone has the same dice, so the mistakes stay hidden until the lesson ends.")
        else:
            no_mistakes = "" if mistakes else _("Nobody has made a mistake.")
        # Those of whom too little is known come after the others.
        whole = plan.turns if plan.ended else 0
        scores = {id: (one.turns < whole, one.score / one.turns) for id, one in pupils.items() if one.turns}
        costs = {
            id: (one.turns < whole or one.hinted > one.choices, cost)
            for id, one in pupils.items()
            if (cost := one.mean_cost) is not None
        }
        return ClassReport(
            lesson=plan.number,
            started=plan.started,
            turns=plan.turns,
            about=lesson_in_brief(self._rules, plan.turns, same_dice=plan.seed is not None),
            # Translators: how many of the pupils have played all their turns.
            headline=_("{finished} of {pupils} finished", finished=finished, pupils=len(pupils)),
            all_finished=finished == len(pupils),
            summary=self._summary(),
            lab_link=self._lab_link() if played else "",
            progress={} if hide_names else {id: min(one.turns, plan.turns) for id, one in pupils.items()},
            hinted={} if hide_names else {id: one.hinted for id, one in pupils.items() if one.hinted},
            # Before the first turn ends, the outline is drawn as for one.
            bars=[
                Bar(band.label, self._in_band[at], band.chance * max(played, 1))
                for at, band in enumerate(plan.bands)
            ],
            by_score=self._ranking(scores, 1, hide_names),
            by_cost=self._ranking(costs, 2, hide_names),
            mistakes=mistakes,
            no_mistakes=no_mistakes,
            downloadable=bool(played) and not plan.hides_rolls,
        )

    def _lab_link(self) -> str:
        turns = self._class.turns
        mean = self._class.score / turns if can_ask_mean(self._rules) else None
        return f"{self._rules_link}&{result_link(Result(turns, self._shut, mean))}"

    def _summary(self) -> str:
        total = self._class
        if not total.turns:
            return _("The scores appear here as turns end.")
        sentences = [
            ngettext(
                "In {count} turn the class averages {mean}, and perfect play {perfect}.",
                "In {count} turns the class averages {mean}, and perfect play {perfect}.",
                total.turns,
                mean=number(total.score / total.turns, 1),
                perfect=number(self._perfect, 1),
            )
        ]
        if total.mean_cost is not None:
            sentences.append(_("Choices cost {cost} points a turn.", cost=number(total.mean_cost, 2)))
        if total.hinted:
            sentences.append(_("Choices that were made with a hint do not count."))
        return " ".join(sentences)

    @staticmethod
    def _ranking(means: Mapping[int, tuple[bool, float]], decimals: int, hide_names: bool) -> list[Rank]:
        """Lowest first. With each pupil's mean is whether they come after all the others."""
        keys = {member: (is_last, round(mean, 9)) for member, (is_last, mean) in sorted(means.items())}
        ordered = sorted(keys.values())
        return [
            Rank(ordered.index(key) + 1, number(key[1], decimals), None if hide_names else member)
            for member, key in sorted(keys.items(), key=lambda item: item[1])
        ]
