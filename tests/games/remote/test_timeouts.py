"""Time limits: for starting, for one decision, and for a bot that keeps failing."""

import os
import signal
import sys
import threading
from contextlib import closing

import pytest
from support.entrants import AMPLE, command, posix

from shutbox import Game, PlayerError, Rules, evaluate, get_player
from shutbox._games.referee import Forfeit, Referee
from shutbox._games.remote import bot, pipes
from shutbox._games.remote.child import Child
from shutbox._games.remote.failure import BotFailureError
from shutbox._games.remote.program import Program


@pytest.fixture(params=dict.fromkeys([pipes.Pipes, pipes.ThreadedPipes]), ids=lambda kind: kind.__name__)
def child_running(request, monkeypatch):
    """With this system's kind of pipes, and with that of Windows."""
    monkeypatch.setattr(pipes, "Pipes", request.param)
    return lambda code, **given: closing(Child(Program("test", (sys.executable, "-Sc", code)), **given))


def test_long_lines_go_both_ways_and_a_last_one_needs_no_end(child_running):
    with child_running("print(input()); print('a\\nb', end='')") as child:
        lines = [child.exchange(line, AMPLE).strip() for line in (b"x" * 10**6, None, None)]
        assert lines == [b"x" * 10**6, b"a", b"b"]
        with pytest.raises(BotFailureError, match="exited with status 0"):
            child.exchange(b"more", AMPLE)


def test_a_process_that_reads_nothing_times_out(child_running):
    with (
        child_running("import threading; threading.Event().wait()") as child,
        pytest.raises(BotFailureError, match=r"no answer within 0\.01 s"),
    ):
        child.exchange(b"x" * 10**6, 0.01)


@pytest.mark.skipif(sys.platform != "linux", reason="opens a process's pipes through /proc")
@pytest.mark.parametrize(
    ("then", "limit", "words"), [("input()", 0.01, "no answer"), ("pass", None, "exited")]
)
def test_nothing_waits_for_a_pipe_that_another_process_holds(then, limit, words, child_running):
    """The test holds it, as would a child that has escaped."""
    with child_running(f"import os; print(os.getpid(), flush=True); input(); {then}") as child:
        held = os.open(f"/proc/{int(child.exchange(None, AMPLE))}/fd/1", os.O_WRONLY)
        with pytest.raises(BotFailureError, match=words):
            child.exchange(b"", limit)
    os.close(held)


@posix
def test_ctrl_c_reaches_a_hung_bot_even_if_it_interrupts_no_wait(child_running):
    """As on Windows: the signal goes to another thread, so the waiting one has to look up by itself."""

    def press(_):
        signal.pthread_kill(threading.get_ident(), signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        code = "import os; input(); os.write(2, b'hung'); os.read(0, 1)"
        with child_running(code, on_print=press) as child, pytest.raises(KeyboardInterrupt):
            child.exchange(b"", None)
    finally:
        signal.signal(signal.SIGINT, before)


def test_prints_are_utf_8_whatever_the_console_uses(child_running, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    printed = []
    with child_running(
        "import sys; sys.stderr.write('\\xeb\\u2680'); print()", on_print=printed.append
    ) as child:
        child.exchange(None, AMPLE)
    assert b"".join(printed).decode() == "\xeb\u2680"


@pytest.mark.slow
def test_a_slow_first_choice_is_start_up_time_after_a_restart_too(tmp_path):
    code = (
        "if len(asked['moves']) > 1 and 'table' not in globals(): table = time.sleep(1.2)\n"
        "if asked['open_tiles'] == [1, 2, 3] and asked['roll'] == [4]: os._exit(1)"
    )
    grade = evaluate(command(tmp_path, code), Rules(3), timeout=1, on_error="forfeit")
    assert grade.forfeit_chance == pytest.approx(1 / 6)


def test_a_later_decision_has_no_extra_time(tmp_path):
    hangs = command(tmp_path, "if len(asked['open_tiles']) < 4: input()")
    with pytest.raises(PlayerError, match=r"gave no answer within 0\.5 s with"):
        evaluate(hangs, Rules(4), timeout=0.5)


def test_the_extra_time_shrinks_for_a_bot_that_hangs_in_it():
    warm_up, given = bot._WarmUp(), []
    for seconds_to_choose in (None, None, 2, None, 0.1, None):
        warm_up.begin()
        given.append(warm_up.seconds_left)
        warm_up.note_timeout() if seconds_to_choose is None else warm_up.note_answer(seconds_to_choose, True)
    assert given == [10, 5, 2.5, 4, 4, 4]


@pytest.mark.parametrize(
    ("has_moved", "reason", "failures"),
    [(False, "timeout", 20), (False, "crash", 20), (True, "timeout", 50), (True, "crash", 500)],
)
def test_a_bot_is_given_up_only_for_failing_so_often_in_a_row(has_moved, reason, failures):
    failure, game = BotFailureError(reason, "failed"), Game()
    failure.lost_process = True
    game.enter_roll((6, 6))
    script = ([True] + [False] * (failures - 1) + [True]) * has_moved + [False] * failures
    left = iter(script)

    def choose(state):
        if next(left):
            return state.moves[0]
        raise failure

    referee = Referee(get_player(choose), may_forfeit=True)
    for _ in script:
        assert referee.why_given_up is None
        referee.ask(game.state)
    assert f"given up, as it hung or crashed {failures} times" in referee.first_forfeit
    assert referee.ask(game.state) == Forfeit(reason, lost_process=True)
