import csv
import json
from fractions import Fraction

import pytest
from cli.kit import as_json, run
from core import slow

from shutbox import Rules, WinRound, seat_odds, solve


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("", {"host": "127.0.0.1", "open_browser": True}),
        ("--port 9000 --no-browser", {"port": 9000, "open_browser": False}),
        ("play --host localhost", {"host": "localhost"}),
    ],
)
def test_play_is_the_default_command(line, expected, monkeypatch):
    asked = {}
    monkeypatch.setattr("shutbox._cli.play.launch", lambda **given: asked.update(given) or 0)
    run(line)
    assert expected.items() <= asked.items()


def test_odds():
    assert "9.76% (1 in 10.2)" in run("odds --distribution --players 2")
    found = as_json("odds --players 3 --distribution")
    assert Fraction(found["mean_score_exact"]) == solve().exact()
    assert found["shut_chance"] == solve(goal="shut").value()
    assert tuple(found["seat_odds"]) == seat_odds(Rules(), 3)
    assert {int(score): chance for score, chance in found["distribution"].items()} == solve().distribution()
    assert as_json("odds --tiles 17")["mean_score_exact"] is None
    assert "0.077% (1 in 1,296.0)" in run("odds --dice 4 --one-die never --open 4")
    assert "0.00%" in run("odds --tiles 13,14")


def test_every_rule_is_a_flag():
    found = as_json(
        "odds --tiles 4-9 --dice 3 --sides 4 --one-die forced --one-die-when low-total --matching each-die "
        "--max-tiles 2 --scoring count --shut-wins"
    )
    assert list(found["rules"].values()) == [
        [4, 5, 6, 7, 8, 9],
        3,
        4,
        "forced",
        "low-total",
        "each-die",
        2,
        "count",
        True,
    ]


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("--open 1,4,5,6,7,8 --roll 12", "Shut 5 + 7."),
        ("--open 1 4 5 6 7 8 --roll 6 6", "Shut 5 + 7."),
        ("--open 145678 --roll 6+6", "Shut 5 + 7."),
        ("--open 124", "Roll 1 die."),
        ("--open 124 --goal shut", "Roll 2 dice."),
        ("--open 2468 --roll 10 --scores 3", "Shut 4 + 6."),
        ("--open 24 --roll 4 --matching one-tile", "Shut 4."),
        ("--open 2,5,9 --roll 3", "Nothing open makes 3. The turn ends with a score of 16."),
        ("--open ''", "The box is shut."),
    ],
)
def test_hint(line, first):
    assert run(f"hint {line}").splitlines()[0] == first


def test_hint_as_json():
    found = as_json("hint --open 2468 --roll 4,6 --players 3 --scores 3")
    values = solve(goal=WinRound(3, [3])).move_values([2, 4, 6, 8], 10)
    assert [(tuple(one["move"]), one["value"]) for one in found["moves"]] == list(values.items())
    assert (found["best_move"], as_json("hint --open 124")["best_dice"]) == ([4, 6], 1)


def test_export_holds_the_whole_strategy(tmp_path):
    rules = Rules(7)
    solution, rows = solve(rules), as_json("export --tiles 7")["rows"]
    assert {(tuple(row["open_tiles"]), row["roll"]) for row in rows} == {
        (tiles, sum(roll))
        for tiles in slow.subsets(rules.tiles)
        for n in rules.dice_options(tiles)
        for roll in slow.rolls(rules, n)
    }
    for row in rows:
        tiles = row["open_tiles"]
        assert (row["value"], row["best_dice"]) == (solution.value(tiles), solution.best_dice(tiles))
        assert tuple(row["best_move"] or ()) == (solution.best_move(tiles, row["roll"]) or ())
    for name in ("out.csv", "out.JSON"):
        run(f"export --tiles 7 -o {(tmp_path / name).as_posix()}")
    assert json.loads((tmp_path / "out.JSON").read_text())["rows"] == rows
    with (tmp_path / "out.csv").open(newline="") as file:
        assert [line["best_move"] for line in csv.DictReader(file)] == [
            " + ".join(map(str, row["best_move"] or ())) for row in rows
        ]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.JSON", "out.csv"]
    assert run("export --tiles 3 -o -") == run("export --tiles 3")
    assert as_json("export --tiles 3 --matching each-die")["rows"][0]["roll"] == [1]


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("odds --tiles 25", 1, "from 1 to 24, not 25"),
        ("odds --dice 99999999999999999999999", 1, "must be a small whole number"),
        ("odds --dice two", 2, "not a valid integer"),
        ("odds --scoring points", 1, '"sum", "count", "digits"'),
        ("odds --threads -1", 1, "threads must be from 1"),
        ("hint --tiles 12 --open 12", 1, 'could mean "1,2" or "12,"'),
        ("hint --roll 13", 1, "no roll makes 13"),
        ("hint --roll 5 --matching one-tile", 1, "give the faces"),
        ("hint --goal shut --scores 4", 2, "go with --goal win"),
        ("hint --players 2 --scores 4,5", 1, "already over"),
        ("export --tiles 17", 1, "up to 16 tiles"),
        ("export -o no/such/folder.csv", 1, "cannot write"),
        ("play --port 99999", 1, "port"),
    ],
)
def test_errors_are_one_clear_message(line, status, message):
    printed = run(line, status)
    assert message in printed
    assert "Traceback" not in printed
