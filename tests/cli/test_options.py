import os
import subprocess
import sys

import pytest
from hypothesis import given
from support.command import as_json, run
from support.rule_sets import rule_sets

from shutbox import Rules
from shutbox._rules.boxes import BOXES
from shutbox._rules.flags import flags_for
from shutbox._rules.saved import rules_from_dict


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


def test_play_hands_on_bots_and_the_data_folder(monkeypatch, tmp_path):
    asked, bot = {}, tmp_path / "mine.py"
    bot.write_text("def choose(state):\n    return state.moves[0]\n")
    monkeypatch.setattr("shutbox._cli.play.launch", lambda **given: asked.update(given) or 0)
    run(f"--bot '{bot}' --bot '{bot}:choose' --data '{tmp_path}'")
    assert (list(asked["bots"]), asked["data"]) == (["mine #1", "mine #2"], tmp_path)


def test_every_rule_is_a_flag():
    found = as_json(
        "odds --tiles 4-9 --dice 3 --sides 4 --one-die forced --one-die-when low-total --matching each-die "
        "--max-tiles 2 --scoring count --shut-wins"
    )
    assert list(found["rules"].values())[:9] == [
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


@given(rule_sets())
def test_any_rules_can_be_asked_for(rules):
    assert rules_from_dict(as_json(f"hint --open '' {flags_for(rules)}")["rules"]) == rules


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        *((f"--box {box.name}", box.rules) for box in BOXES),
        ("--box 'Two Rows' --scoring sum --tiles 4", Rules(4, rows=2, one_die_when="low-total")),
        ("--scoring Sum --one-die no", Rules(one_die="never")),
        ("--one-die YES --matching Each_Die", Rules(matching="each-die")),
        ("--targets product,Sum", Rules(targets=("sum", "product"))),
        ("--unlucky 7 --first-tile 2 --one-die-when 5", Rules(unlucky=7, first_tile=2, one_die_when=5)),
        ("--shut-wins yes --rows 2 --reach-behind=no", Rules(shut_wins=True, rows=2, reach_behind=False)),
        ("--shut-wins no --max-tiles none", Rules()),
    ],
)
def test_flags_take_what_people_type(flags, rules):
    assert rules_from_dict(as_json(f"hint --open '' {flags}")["rules"]) == rules


@pytest.mark.parametrize("number", ["1,000", "1_000", "'1 000'", "1e3"])
def test_numbers_may_be_grouped(number):
    assert as_json(f"simulate --games 1 --seed {number}")["seed"] == "1000"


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
        ("odds --box round", 1, "two-rows"),
        ("odds --rows 2 --scoring digits", 1, "digits"),
        ("odds --rows 2 --open 1", 1, "b9 cannot be shut"),
        ("odds --json --csv", 2, "do not go together"),
        ("export --json --format csv", 2, "do not go together"),
        ("simulate --games 1,5", 2, "not a valid integer"),
        ("simulate --games 1.000", 2, "not a valid integer"),
        ("play --tiles 12", 2, "goes with --terminal"),
        ("play --terminal --port 9000", 2, "is for the browser"),
        ("play --port 99999", 1, "port"),
    ],
)
def test_errors_are_one_clear_message(line, status, message):
    printed = run(line, status)
    assert message in printed
    assert "Traceback" not in printed


def shutbox(*arguments, **options):
    return subprocess.run([sys.executable, "-m", "shutbox", *arguments], capture_output=True, **options)


def test_letters_that_the_output_cannot_hold_are_spelled_out(tmp_path):
    bot = tmp_path / "\u0431\u043e\u0442.py"
    bot.write_text("def choose(state):\n    return state.moves[0]\n")
    done = shutbox("simulate", bot, "--games", "5", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert (done.returncode, done.stderr) == (0, b"")
    assert rb"\u0431\u043e\u0442.py" in done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce the limit")
def test_running_out_of_memory_is_the_commands_own_error():
    import resource

    limit = 120_000 * 1024
    done = shutbox(
        "odds", "--tiles", "24", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
    )
    assert (done.returncode, done.stderr) == (1, b"Error: there is not enough memory for a box this large\n")


@pytest.mark.parametrize("line", ["hint --scores 7", "odds --players 2", "export --goal win"])
def test_a_round_in_rotation_is_not_given_the_odds_of_whole_turns(line):
    assert "give --tiles 10 in its place" in run(f"{line} --box four-sided", 2)
