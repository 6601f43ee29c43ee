"""Why?: each sentence is read back, and what it claims is checked against the slow solver."""

import json
import re
from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from random import Random

import msgspec
import pytest
from support import made_up, slow

from shutbox import Rules, Solution, WinRound, solve
from shutbox._analysis.matches.odds import match_payoffs
from shutbox._analysis.matches.standing import MatchStanding
from shutbox._base.language import worded_in
from shutbox._games.terms import MatchTerms
from shutbox._play.why.answer import answer
from shutbox._play.why.comparison import compare
from shutbox._play.why.question import why_question
from shutbox._play.why.reason import reason
from shutbox._rules.boxes import BOXES
from shutbox._solution.solution import payoffs_of

CLASSIC = Rules()
NEARLY = 1e-12
NUMBER = r"[\d,.]+%?"
THEN = r" (?:After|With) (?P<worse>.+), (?:no roll|(?P<theirs>\d+) rolls? in (?P=ways)) do(?:es)?\."
FIRST = r"(?:After|With) (?P<better>.+), "
COUNT = r"(?P<ours>\d+) rolls? in (?P<ways>\d+)"
BOTH = rf"shutting (?P<better>.+) gives \D+ (?P<good>{NUMBER}), "
BOTH += rf"but shutting (?P<worse>.+) gives \D*(?P<bad>{NUMBER})\."
FORMS = {
    "tie": r"(?P<worse>.+) is just as good as (?P<better>.+)\.",
    "shut": r"After (?P<better>.+), the box is shut\. After (?P<worse>.+), it is not\.",
    "safe": FIRST
    + r"no roll ends your turn\. \w+ (?P<worse>.+), (?P<theirs>\d+) rolls? in (?P<ways>\d+) do.*",
    "safer, named": FIRST + r"only a roll of (?P<rolls>.+) ends your turn: " + COUNT + r"\." + THEN,
    "safer": FIRST + COUNT + r" ends? your turn\." + THEN,
    "lower": r"If the next roll ends your turn, " + BOTH,
    "shuts more": FIRST + COUNT + r" shuts? the box\." + THEN,
    "best rolls": r"If you roll (?P<rolls>.+) next, " + BOTH,
    "good rolls": FIRST + COUNT + rf" .*(?:average score under|chance above) (?P<mark>{NUMBER})\." + THEN,
}


@lru_cache(maxsize=1024)
class Side:
    """The next rolls by the slow solver, for which more is always better. `play` settles a tie of dice."""

    def __init__(self, solver, play, tiles, dice=None):
        rules, self.tiles = solver.rules, tiles
        self.score, self.chances, self.moves, self.values = slow.score(rules, self.tiles), {}, {}, {}
        self.value = solver.dice_value(tiles, dice) if dice else solver.value(tiles)
        if not self.tiles:
            return
        dice = dice or play.best_dice(tiles)
        assert solver.dice_value(self.tiles, dice) == pytest.approx(self.value, abs=NEARLY)
        for faces, ways in slow.unordered_rolls(rules, dice).items():
            self.chances[faces] = Fraction(ways, rules.sides**dice)
            self.moves[faces] = moves = solver.moves(self.tiles, faces)
            after = [solver.value(slow.without(self.tiles, move)) for move in moves]
            self.values[faces] = max(after, default=solver.ending(self.tiles))

    def chance(self, rolls):
        return sum(self.chances[faces] for faces in rolls)

    def mean(self, rolls):
        return sum(self.chances[faces] * self.values[faces] for faces in rolls) / self.chance(rolls)

    def named(self, text):
        """The rolls in a list such as "2 to 4 or 7", or "1-2 or 3-3"."""
        text = re.sub(r"(\d+) to (\d+)", lambda run: str([*range(int(run[1]), int(run[2]) + 1)]), text)
        names = re.findall(r"[\d-]+", text)
        return [faces for faces in self.chances if {"-".join(map(str, faces)), str(sum(faces))} & set(names)]


def read(figure):
    """A figure as the slow solver has it, and half of its last digit."""
    digits = figure.replace(",", "").removesuffix("%")
    unit = Fraction(1, 100) if figure.endswith("%") else -1
    return Fraction(digits) * unit, abs(unit) * Fraction(1, 2 * 10 ** len(digits.partition(".")[2]))


def is_named(text, choice):
    numbers = [int(number) for number in re.findall(r"\d+", text.replace("b", "10"))]
    return numbers == ([choice] if isinstance(choice, int) else list(choice))


def check(sentence, solver, play, tiles, choices):
    """Asserts that the sentence is true, and speaks for the better choice. Returns its form."""
    after = {one: (tiles, one) if isinstance(one, int) else (slow.without(tiles, one),) for one in choices}
    sides = {choice: Side(solver, play, *after[choice]) for choice in choices}
    if solver.lowest is not solver and abs(sides[choices[0]].value - sides[choices[1]].value) < 1e-15:
        return check(sentence, solver.lowest, solve(solver.rules), tiles, choices)
    ((form, said),) = [(form, found) for form in FORMS if (found := re.fullmatch(FORMS[form], sentence))]
    first, second = sorted(choices, key=lambda choice: -sides[choice].value)
    better, worse = sides[first], sides[second]
    assert (form == "tie") == (better.value == worse.value)
    if form == "tie":
        return form
    assert is_named(said["better"], first)
    assert is_named(said["worse"], second)
    if form == "shut":
        assert not better.tiles
    elif form == "lower":
        assert -read(said["good"])[0] == better.score < worse.score == -read(said["bad"])[0]
        assert solver.ending(better.tiles) > solver.ending(worse.tiles)
    elif form == "best rolls":
        rolls = better.named(said["rolls"])
        assert all(better.values[faces] > worse.values[faces] for faces in rolls)
        for side, (figure, half) in ((better, read(said["good"])), (worse, read(said["bad"]))):
            assert abs(side.mean(rolls) - figure) <= half + NEARLY
        assert read(said["good"])[0] > read(said["bad"])[0]
    else:
        ours, theirs = (counted(form, said, side) for side in (better, worse))
        counts = [int(said.groupdict().get(name) or 0) for name in ("ours", "theirs")]
        assert [better.chance(ours), worse.chance(theirs)] == [Fraction(n, int(said["ways"])) for n in counts]
        assert counts[0] < counts[1] if "safe" in form else counts[0] > counts[1]
        assert form != "safer, named" or better.named(said["rolls"]) == ours
    return form


def counted(form, said, side):
    """The rolls that a sentence of that form counts."""
    if form == "shuts more":
        return [faces for faces, moves in side.moves.items() if side.tiles in moves]
    if form == "good rolls":
        return [faces for faces, value in side.values.items() if value > read(said["mark"])[0]]
    return [faces for faces, moves in side.moves.items() if not moves]


def pairs_at(rules, tiles):
    """Each roll, or `None` for the dice, with each two of its choices."""
    options = rules.dice_options(tiles)
    rolls = dict.fromkeys(roll for dice in options for roll in rules.rolls(dice))
    for roll, choices in [(None, options), *((roll, rules.moves(tiles, roll)) for roll in rolls)]:
        for pair in combinations(choices, 2):
            yield tiles, roll, pair


def forms_of(play, goal, pairs):
    rules = play.rules
    payoffs = dict(zip(rules.possible_scores(), payoffs_of(play), strict=False))
    solver = slow.Solver(rules, payoffs.get) if payoffs else slow.lowest(rules)
    forms = Counter()
    for tiles, roll, pair in pairs:
        sentence = reason(compare(play, goal, tiles, roll, *pair))
        try:
            forms[check(sentence, solver, play, tiles, pair)] += 1
        except (AssertionError, ValueError) as error:
            error.add_note(f"{tiles}, {roll}: {sentence}")
            raise
    return forms


def sample(rules, positions=25, pairs=60):
    """Seeded. The positions are small, for the slow solver's sake."""
    random, found = Random(1), []
    for _ in range(positions):
        tiles = set(random.sample(rules.all_tiles, random.randint(2, 6 if rules.rows == 1 else 4)))
        found += pairs_at(rules, tuple(sorted(tiles | slow.covered(rules, tiles))))
    return random.sample(found, min(pairs, len(found)))


def test_the_sentence_is_true_for_every_two_choices_on_classic():
    pairs = [pair for tiles in slow.positions(CLASSIC) for pair in pairs_at(CLASSIC, tiles)]
    forms = forms_of(solve(), "score", pairs)
    assert forms.total() > 5000
    assert set(forms) == set(FORMS) - {"shut", "lower"}  # Every move for a roll leaves the same score.


OTHERS = [
    *dict.fromkeys(box.rules for box in BOXES),
    Rules(scoring="digits"),
    Rules(scoring="count", matching="either"),
    Rules(8, dice=3, sides=4, unlucky="doubles"),
]


@pytest.mark.parametrize("goal", ["score", "shut"])
@pytest.mark.parametrize("rules", OTHERS, ids=repr)
def test_it_is_true_on_other_boxes(rules, goal):
    assert forms_of(solve(rules, goal), goal, sample(rules)).total() >= 10


@pytest.mark.parametrize("rules", [CLASSIC, Rules.named("thai"), Rules(scoring="count")], ids=repr)
def test_it_is_true_when_playing_to_win(rules):
    terms = MatchTerms(rules, rounds=3, lowest_total=True)
    for goal, play in [
        ("win", solve(rules, WinRound(2, [rules.score((2, 6))]))),
        ("win", solve(rules, WinRound(3))),
        ("match", Solution(rules, match_payoffs(terms, MatchStanding(2, -3, None)))),
    ]:
        assert forms_of(play, goal, sample(rules)).total() >= 10


def ask(question, **changes):
    return json.loads(answer(json.dumps(msgspec.to_builtins(question) | changes).encode()))


def why(tiles, roll, first, second, rules=CLASSIC, goal="score", play=None):
    return ask(why_question(play or solve(rules, goal), goal, tiles, roll, first, second))


def test_the_safer_move_is_explained_by_the_rolls_that_end_the_turn():
    view = why((1, 4, 5, 6, 7, 8), 12, (4, 8), (5, 7))
    assert view["reason"] == (
        "After 5 + 7, only a roll of 2 or 3 ends your turn: 3 rolls in 36. After 4 + 8, 13 rolls in 36 do."
    )
    better, worse = view["sides"]
    assert (better["open"], better["is_better"], worse["is_better"]) == ([1, 4, 6, 8], True, False)
    assert [row["rolls"] for row in better["rows"] if row["result"] == "ends"] == ["2", "3"]


def test_a_beginners_mistake_gets_the_plain_reason_and_an_equally_safe_move_gets_the_rolls_that_gain():
    said = why(CLASSIC.all_tiles, 4, (4,), (1, 3))["reason"]
    assert said == "After 4, no roll ends your turn. After 1 + 3, 2 rolls in 36 do."
    assert why(CLASSIC.all_tiles, 7, (7,), (1, 6))["reason"].startswith("If you roll 6 next, shutting 7")


@pytest.mark.parametrize("rules", OTHERS, ids=repr)
def test_the_rows_add_up_to_each_choices_value(rules):
    for tiles, roll, pair in sample(rules, pairs=10):
        view = why(tiles, roll, *pair, rules)
        for side in (side for side in view["sides"] if side["open"]):
            rows = [(row["chance"], *read(row["value"])) for row in side["rows"]]
            assert sum(chance for chance, _, _ in rows) == pytest.approx(1)
            total, rounding = sum(chance * value for chance, value, _ in rows), max(row[2] for row in rows)
            assert total == pytest.approx(float(read(side["value"])[0]), abs=rounding + 0.05)
        assert view == why(tiles, roll, *reversed(pair), rules)


def test_where_faces_matter_the_rolls_that_are_played_alike_share_a_row():
    better, _worse = why((1, 2, 9), (1, 2), (1,), (2,), Rules.named("thai"))["sides"]
    assert better["open"] == [1, 9]
    assert [(row["rolls"], row["spoken"]) for row in better["rows"]] == [
        ("3-6 or 4-5", "4 rolls in 36. You shut 9."),
        ("1-1, 1-2, 1-3, 1-4, 1-5 or 1-6", "11 rolls in 36. You shut 1."),
        (
            "2-2, 2-3, 2-4, 2-5, 2-6, 3-3, 3-4, 3-5, 4-4, 4-6, 5-5 or 2 other rolls",
            "21 rolls in 36. It ends your turn.",
        ),
    ]


def test_one_die_is_counted_out_of_as_many_rolls_as_two():
    view = why((1, 2), None, 2, 1)
    assert view["reason"].startswith("With 1 die, ")
    assert view["notes"] == ["Each face of one die counts as 6 rolls in 36."]
    assert [len(side["rows"]) for side in view["sides"]] == [6, 11]


def test_the_score_decides_between_choices_that_win_as_often():
    view = why((1, 2, 3, 4), 4, (4,), (1, 3), goal="win", play=solve(CLASSIC, WinRound(2, [40])))
    assert view["notes"][0] == "Both give the same chance to win the round, so the score decides."
    assert view["reason"] == why((1, 2, 3, 4), 4, (4,), (1, 3))["reason"]


def test_it_says_why_shutting_the_box_can_be_the_worse_move():
    rules = Rules(shut_wins=True, matching="either")
    terms = MatchTerms(rules, rounds=1, lowest_total=True)
    play = Solution(rules, match_payoffs(terms, MatchStanding(1, -3, None)))
    view = why((1, 2), (1, 2), (1, 2), (2,), rules, "match", play)
    assert view["reason"].startswith("After 1 and 2 the box is shut, so the others miss their turn")
    assert view["sides"][1]["value"] == "0.0%"


def test_all_of_it_goes_through_the_catalogue():
    with worded_in(made_up.language()):
        for rules in (CLASSIC, Rules.named("thai")):
            for tiles, roll, pair in sample(rules, pairs=20):
                view = why(tiles, roll, *pair, rules, "shut")
                rows = [row | {"result": ""} for side in view["sides"] for row in side.pop("rows")]
                texts = [text for part in (view, *view["sides"], *rows) for text in part.values()]
                assert not made_up.unmarked(
                    " ".join(t for t in (*texts, *view["notes"]) if isinstance(t, str))
                )


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"choices": [[5, 7], [5, 7]]}, "two different choices"),
        ({"choices": [[5, 7], [1, 4]]}, "two different choices"),
        ({"choices": [[5, 7], 2]}, "two different choices"),
        ({"roll": None}, "two different choices"),
        ({"roll": 99}, "99"),
        ({"open": [1, 77]}, "77"),
        ({"rules": {"tiles": "24"}}, "up to 12 tiles"),
        ({"rules": {"tails": "9"}}, "tails"),
        ({"goal": "match"}, "for each score"),
    ],
)
def test_a_question_that_cannot_be_asked_is_refused_with_the_cause(changes, cause):
    question = why_question(solve(), "score", (1, 4, 5, 6, 7, 8), 12, (4, 8), (5, 7))
    assert cause in ask(question, **changes)["refused"]
