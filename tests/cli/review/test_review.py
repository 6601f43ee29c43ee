import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.command import as_csv, as_json, run
from support.reviews import CLASS, GOOD, POOR, scores
from support.rule_sets import played

from shutbox import Contestant, Game, Match, Rules, ShutboxError, review, solve
from shutbox._base.progress import watching
from shutbox._cli.review.files import read_file

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.mark.parametrize("goal", ["score", "shut"])
def test_the_figures_are_the_librarys(goal, file):
    line = f"review {file(CLASS)} --goal {goal}"
    found, turn = as_json(line)["turns"][1], review(Game.from_text(POOR), goal=goal)
    assert (found["score"], found["luck"], found["cost"]) == (32, turn.luck, turn.cost)
    assert [(one["chosen"], one["best"]) for one in found["mistakes"]] == [([2, 4], [6]), ([1, 6], [7])]
    assert float(as_csv(line)[1]["cost"]) == turn.cost
    assert as_csv(line)[1]["what_was_better"] == "roll 1: 6, not 2 + 4; roll 2: 7, not 1 + 6"


def test_a_class_is_set_beside_perfect_play(file):
    games = [played(Rules(), seed, "best", 1) for seed in range(40)]
    path = file("\n".join(f"Pupil {n // 2}: {game.to_text()}" for n, game in enumerate(games)), "games.txt")
    made, chances = [game.scores[0] for game in games], solve().distribution()
    found = as_json(f"review {path}")
    summary = found["summary"]
    assert summary["mean_score"] == pytest.approx(sum(made) / 40)
    assert summary["mean_score"] + summary["mean_luck"] == pytest.approx(solve().value())
    assert (summary["mean_cost"], summary["boxes_shut"]) == (0, made.count(0))
    assert [band["turns"] for band in summary["bands"]] == [
        sum(band["low"] <= score <= band["high"] for score in made) for band in summary["bands"]
    ]
    assert sum(band["turns"] for band in summary["bands"]) == 40
    assert sum(band["perfect_turns"] for band in summary["bands"]) == pytest.approx(40)
    below = sum(chance for score, chance in chances.items() if score < made[0])
    assert found["turns"][0]["perfect_scores_lower"] == pytest.approx(below)
    assert all(words in run(f"review {path}") for words in ("Means by name", "19 times in 20, 40 perfect"))


def test_text_may_hold_any_number_of_games_and_come_through_a_pipe():
    text = "# first\nAnn: 5+3:8, 12:3+9, 2:2, 3\n-\n\n8:9\n" + f"{POOR}\n" * 9
    found = json.loads(run("review - --json", typed=text))
    assert scores(found) == [("Ann", 23), *((f"Line {number}", 32) for number in range(6, 15))]
    assert [problem["place"] for problem in found["problems"]] == ["line 5"]


@pytest.mark.parametrize(
    "text",
    [
        f"# Monday, first lesson\nAnn: {GOOD}\nBen: {POOR}  # late, again\n",
        f"# Monday, first lesson\nAnn: {GOOD}\n\n# Tuesday, after lunch\nBen: {POOR}\n",
        "Ann: 5+3:8, 12:3+9, 2:2, 3\nBen: 4+2:2+4 2+5:1+6, 3+1, end\n",
        f"Ann: {GOOD}; stuck\nBen: {POOR}; stuck\n",
    ],
)
def test_commas_in_text_do_not_make_it_a_sheet(text, file):
    found = as_json(f"review {file(text, 'games.txt')}")
    assert (scores(found), found["problems"]) == ([("Ann", 23), ("Ben", 32)], [])


def test_seats_that_a_shut_box_cut_off_are_reviewed_with_their_round(file):
    path = file("2:2 1:1\n1:1\n\n3:1+2\n- (in rotation)", "games.txt")
    assert [turn["score"] for turn in as_json(f"review {path} --tiles 2 --shut-wins")["turns"]] == [
        0,
        2,
        0,
        3,
    ]


def test_saves_bring_their_own_rules(file):
    game = played(Rules(10), 3, "random", 2)
    found = as_json(f"review {file(game.to_json().encode('utf-16'), 'game.json')}")
    assert scores(found) == [("Seat 1", game.scores[0]), ("Seat 2", game.scores[1])]
    match = Match([Contestant("Mine", lambda state: state.moves[0]), "Ann"], seed=1)
    match.play_computers()
    found = as_json(f"review {file(match.to_json(), 'match.json')}")
    assert (scores(found), found["problems"][0]["name"]) == ([("Mine", match.game.scores[0])], "Ann")


def test_the_apps_export(file):
    export = json.loads((SAMPLES / "app-export-1.json").read_text(encoding="utf-8"))
    game = Game.from_json(json.dumps(export["match"]["game"]))
    while not game.is_over:
        game.shut(game.state.moves[0]) if game.state.roll else game.roll()
    export["match"]["game"] = json.loads(game.to_json())
    found = as_json(f"review {file(json.dumps(export), 'export.json')}")
    assert tuple(turn["score"] for turn in found["turns"]) == game.scores


def test_names_stay_text(file):
    path = file(f"Name,Game\n=1+1,{GOOD}\n[red]\x1b[2J,{POOR}\n")
    assert [row["name"] for row in as_csv(f"review {path}")] == ["'=1+1", "[red]\\x1b[2J"]
    assert "[red]\\x1b[2J" in run(f"review {path}")


def test_another_encoding(file):
    name = "\u0410\u043d\u044f"
    path = file(f"{name};{GOOD}".encode("cp1251"))
    assert scores(as_json(f"review {path} --encoding cp1251")) == [(name, 23)]
    marked = file(f'"{name}";{GOOD}'.encode("utf-8-sig"))
    assert scores(as_json(f"review {marked} --encoding utf-8")) == [(name, 23)]
    assert "no encoding 'runes'" in run(f"review {path} --encoding runes", 1)


@pytest.mark.parametrize("goal", ["score", "shut"])
def test_dice_that_a_line_does_not_give_are_not_judged(goal, file):
    totals, faces = "9:9 8:8 7:7 6:6 5:5 12", "4+5:9 4+4:8 3+4:7 {} {} 6+6"
    lines = [totals, faces.format("2+4:6", "2+3:5"), faces.format("6:6", "5:5")]
    path = file("\n".join(lines), "games.txt")
    by_totals, two_dice, one_die = as_json(f"review {path} --goal {goal}")["turns"]
    assert [len(turn["mistakes"]) for turn in (by_totals, two_dice, one_die)] == [0, 0, 2]
    assert (by_totals["cost"], by_totals["luck"]) == (0, pytest.approx(two_dice["luck"]))


def test_a_total_that_only_one_number_of_dice_makes_is_judged(file):
    path = file("9:9 8:8 7:7 1:1 12:2+4+6 12\n9:9 8:8 7:7 6:6 5:5 4:4 3:3 2:2 7", "games.txt")
    found = [turn["mistakes"] for turn in as_json(f"review {path}")["turns"]]
    assert [[one["chosen"] for one in mistakes if one["roll"] is None] for mistakes in found] == [[1], [2]]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["No\u00ebl"], "cp1252"),
        (["Ben"] * 9000 + ["No\u00ebl"], "cp1252"),
        (["Tom", "J\u00f6rg", "\u041e\u043b\u044f"], "utf-8"),
    ],
    ids=["short", "late", "mixed"],
)
def test_names_keep_their_letters(names, encoding):
    rows = [f"Name,Game\r\nAnn,{POOR}", *(f"{name},,not here on Monday" for name in names)]
    found = read_file("\r\n".join(rows).encode(encoding), Rules(), "turns", is_sheet=True)
    assert [problem.name for problem in found.problems] == names
    assert any("Windows-1252" in note for note in found.notes) == (encoding == "cp1252")


@pytest.mark.parametrize("name", ["notes.txt", "notes.csv"])
def test_a_file_of_another_kind_is_refused_in_a_few_lines(name, file):
    lines = run(
        "review " + file("Name,Game\n" + "Dear parents,the trip is at 9\n" * 2000, name), 1
    ).splitlines()
    assert len(lines) < 10
    assert "no finished turn" in lines[-1]


def test_a_long_file_reports_its_progress_and_prints_every_turn(file):
    text, shares = "Name,Game\n" + "".join(f"Pupil {n},{GOOD}\n" for n in range(501)), []
    with watching(shares.append):
        printed = run(f"review {file(text)}").splitlines()
    assert shares[:502] == [row / 502 for row in range(502)]
    rows = [line for line in printed if line.startswith(("Turn ", "Pupil "))]
    assert (len(rows), len(set(map(len, rows))), rows[-1].split()[:3]) == (502, 1, ["Pupil", "500", "23"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no finished turn"),
        (b"Name,Game\n", "no finished turn"),
        (b"PK\x03\x04....", "save it as CSV"),
        (b'{"format": "shutbox-statistics"}', "not a shutbox-game save"),
        (b"{", "JSON"),
        (b"\xff\xfe\x00", "not text in utf-16"),
        pytest.param(bytes(range(256)) * 9, "give its --encoding", id="binary"),
        pytest.param(b"8:8 " * 2000, "too long for a turn", id="long"),
    ],
)
def test_a_file_that_is_no_use_says_why(content, message, file):
    assert message in run(f"review {file(content)}", 1)


@given(
    st.binary()
    | st.lists(st.sampled_from([*',;\t\n\r"{\0', "Name", "Game", GOOD, "sep=", "8:8"])).map("".join),
    st.booleans(),
)
def test_any_file_gives_turns_or_a_clear_error(content, is_sheet):
    data = content if isinstance(content, bytes) else content.encode()
    try:
        turns = read_file(data, Rules(), "turns", is_sheet=is_sheet).turns
    except ShutboxError:
        turns = []
    assert all(turn.game.is_over for turn in turns)
