import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.command import run
from support.rule_sets import rule_sets

from shutbox import Contestant, Match, Rules, review
from shutbox._base.words import tile_name
from shutbox._cli.terminal.drawing import picture
from shutbox._play import computers
from shutbox._play.box import box_view
from shutbox._play.coach import verdict
from shutbox._rules.flags import flags_for


def keys_for(match):
    """Plays a match in the library, people taking their last choice, and returns what they would type."""
    typed = []
    while True:
        match.play_computers()
        state = match.game.state
        if match.is_over:
            return "".join(f"{line}\n" for line in typed)
        if match.game.is_over:
            typed.append("")
            match.next_round()
        elif state.roll is None:
            typed.append(f"roll {state.dice_options[0]}")
            match.game.roll(state.dice_options[0])
        else:
            typed.append(" ".join(map(tile_name, state.moves[-1])))
            match.game.shut(state.moves[-1])


def play(flags, typed):
    return run(f"play --terminal {flags}", typed=typed)


def test_a_solo_turn_ends_with_the_coachs_summary():
    match = Match(["You"], rounds=1, seed=5)
    printed = play("--seed 5", keys_for(match) + "coach\nquit\nhelp\n")
    assert f"You score {match.game.scores[0]}" in printed
    assert printed.count(verdict(review(match.game))) == 2
    assert match.game.to_text() in printed
    assert "took the expected score" in printed
    assert printed.endswith("quit\n")


@settings(max_examples=25)
@given(rule_sets(), st.sampled_from(["turns", "rolls"]), st.integers(0, 99))
def test_it_plays_as_the_library_does_under_any_rules(rules, order, seed):
    match = Match(["Ann", "Ben", Contestant("Computer", "best")], rules, order=order, rounds=2, seed=seed)
    flags = f"--players Ann,Ben --against expert --rounds 2 --seed {seed} {flags_for(rules, order)}"
    lines = [line.split() for line in play(flags, keys_for(match)).splitlines()]
    assert ["Total", *map(str, match.points)] in lines
    assert ["Rounds", "won", *map(str, match.wins)] in lines


def test_a_box_too_large_for_the_app():
    match = Match(["You"], Rules(16, dice=3), rounds=1, seed=2)
    printed = play("--tiles 16 --dice 3 --rounds 1 --seed 2", "hint\n" + keys_for(match))
    assert f"You scored {match.game.scores[0]}" in printed


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("\nHINT", "Shut 3. Hint plays for the lowest score. The next best, 1 + 2, costs"),
        ("\nmoves", "3; 1 + 2"),
        ("\n12", "You shut 1 + 2."),
        ("\nShut 2, 1", "You shut 1 + 2."),
        ("\n4", "4"),
        ("\n", "Pick tiles that add up to 3"),
        ("1", "you roll 2 dice, not 1"),
        ("3 5", "Roll first."),
        ("\x1b[2Jwhat", "'\\x1b[2jwhat' is not a command"),
        ("coach", "only at a finished turn"),
        ("rules", "The box has tiles 1 to 9"),
        ("?", "every legal move"),
    ],
)
def test_what_is_typed_gets_an_answer(typed, answer):
    printed = play("--seed 3", typed + "\n")
    assert answer in printed.rsplit("> ", 2)[-2].partition("\n")[2]
    assert "\x1b" not in printed


@pytest.mark.parametrize(("answer", "plays_on"), [("no", False), ("n", False), (" N ", False), ("y", True)])
def test_between_rounds_n_is_no(answer, plays_on):
    printed = play("--seed 5", keys_for(Match(["You"], rounds=1, seed=5)) + f"{answer}\n")
    assert ("Enter rolls" in printed.partition("Enter plays on")[2]) == plays_on


def test_a_bot_that_fails_does_not_end_the_game(tmp_path, monkeypatch):
    monkeypatch.setattr("shutbox._play.computers._offered", {})
    (tmp_path / "mine.py").write_text("def choose(state):\n    print('hm')\n    raise KeyError(7)\n")
    typed = keys_for(Match(["You", Contestant("mine", "best")], rounds=1, seed=1))
    printed = play(f"--bot '{tmp_path / 'mine.py'}' --rounds 1 --seed 1", typed)
    assert all(words in printed for words in ("KeyError", "Expert chose instead", "the match"))
    assert "hm\n" not in printed


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--against genius", "no computer player 'genius'"),
        ("--against 'cmd:echo hi'", "no computer player"),
        ("--players 9", "from 1 to 8"),
        ("--players 8 --against easy", "at most 8"),
        ("--players Ann,,Ben", "name must have"),
        ("--rounds 0", "must be a whole number above 0"),
    ],
)
def test_a_match_that_cannot_be_is_refused(flags, message):
    assert message in run(f"play --terminal {flags}", 1, typed="")


@pytest.mark.parametrize(
    ("word", "player"),
    list(zip(["beginner", "Easy", "good", "expert", "'plays to win'"], computers.LEVELS, strict=True)),
)
def test_a_level_is_known_by_its_word_whatever_the_app_calls_it(word, player, monkeypatch):
    monkeypatch.setitem(computers.LEVELS, player, "Reworded")
    typed = keys_for(Match(["You", Contestant("Computer", player)], rounds=1, seed=2))
    by_word, by_name = (play(f"--against {one} --rounds 1 --seed 2", typed) for one in (word, player))
    assert "the match" in by_word
    assert by_word == by_name


def test_it_says_when_it_cannot_play_to_win():
    assert "too costly" in play("--tiles 13 --against to-win", "")
    assert "not worked out" in play("--box four-sided --players 2 --goal win", "")
    assert "Playing to win" not in play("--tiles 4 --against to-win --goal win", "")


def test_the_result_has_a_line_of_its_own():
    match = Match(["Ann", "Ben"], rounds=1, seed=1)
    lines = play("--players Ann,Ben --rounds 1 --seed 1", keys_for(match)).splitlines()
    assert f"{match.contestants[match.winners[0]].name} wins the match with {min(match.points)}." in lines


def test_a_shut_box_can_win_the_match():
    match = Match(["Ann", "Ben"], Rules(4), shut_wins_match=True, seed=1)
    printed = play("--players Ann,Ben --tiles 4 --shut-wins-match --seed 1", keys_for(match))
    assert f"{match.contestants[match.winners[0]].name} wins the match with a shut box." in printed


def test_a_shut_box_can_cost_the_others_points():
    match = Match(["Ann", "Ben"], Rules(4), rounds=20, shut_penalty=1000, seed=1)
    printed = play("--players Ann,Ben --tiles 4 --rounds 20 --shut-penalty 1000 --seed 1", keys_for(match))
    assert ["Total", *map(str, match.points)] in [line.split() for line in printed.splitlines()]
    assert max(match.points) >= 1000


def test_two_rows_are_drawn_with_the_back_row_behind():
    box = box_view(Rules(3, rows=2), (2, 101, 102, 103))
    assert picture(box, 80, ascii_only=True).plain.splitlines() == [
        "+-----+-----+-----+",
        "|  b3 | (b2)|  b1 |",
        "+-----+-----+-----+",
        "|.....|  2  |.....|",
        "+-----+-----+-----+",
    ]


@pytest.mark.parametrize("width", [40, 80])
@pytest.mark.parametrize("rules", [Rules(), Rules(24, dice=4), Rules(12, rows=2)], ids=repr)
def test_the_box_fits_the_terminal(rules, width):
    drawn = picture(box_view(rules, rules.all_tiles, (2,) * rules.dice), width, ascii_only=False).plain
    assert max(map(len, drawn.splitlines())) <= width
    assert all(tile_name(tile) in drawn for tile in rules.all_tiles)


def test_it_plays_in_a_pipe_in_ascii_without_loading_the_app():
    typed = keys_for(Match(["You", Contestant("Computer", "best")], rounds=1, seed=1))
    command = [sys.executable, "-X", "importtime", "-m", "shutbox", "--terminal", "--against", "best"]
    done = subprocess.run(
        [*command, "--rounds", "1", "--seed", "1"],
        input=typed,
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, "shutbox._play.coach" in loaded) == (0, True)
    assert not loaded & {"streamlit", "starlette", "pandas"}
    assert "| 1 | 2 | 3 |" in done.stdout
    assert "\\" not in done.stdout
