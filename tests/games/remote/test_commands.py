"""Bots in other languages."""

import json
import pickle
import shlex
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support.entrants import command, descendants

from shutbox import (
    ArgumentError,
    Contestant,
    Game,
    Match,
    Player,
    PlayerError,
    Rules,
    SaveError,
    evaluate,
    get_player,
    simulate,
    tournament,
)

ROOT = Path(__file__).parents[3]
EXAMPLE = f"cmd:node {shlex.quote(str(ROOT / 'examples' / 'bot.js'))}"


def python(code):
    return f"cmd:{shlex.join([sys.executable, '-Sc', code])}"


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_example_plays_as_simple_does_wherever_a_player_can():
    before, small = descendants(), Rules(6)
    assert evaluate(EXAMPLE, small).distribution == pytest.approx(evaluate("simple", small).distribution)
    with ThreadPoolExecutor(2) as pool:
        for executor in (None, pool):
            result = simulate(EXAMPLE, games=100, seed=1, executor=executor)
            assert result == simulate("simple", games=100, seed=1)
    assert [one.share for one in tournament([EXAMPLE, "simple"], deals=20).standings] == [0.5, 0.5]
    assert descendants() <= before
    matches = [Match([Contestant("bot", player)], rounds=1, seed=1) for player in (EXAMPLE, "simple")]
    for match in matches:
        match.play_computers()
    assert matches[0].game.history == matches[1].game.history


def test_the_lines_are_those_of_the_manual(tmp_path):
    seen = tmp_path / "seen"
    bot = get_player(
        python(
            f"import sys\nfor reply in ['{{\"protocol\": 1}}', '{{\"dice\": 2}}', '{{\"tiles\": [3]}}']:\n"
            f"    with open({str(seen)!r}, 'a') as file: file.write(sys.stdin.readline())\n"
            "    print(reply, flush=True)"
        )
    )
    game = Game(Rules(4), players=2)
    assert bot.choose_dice(game.state) == 2
    game.enter_roll((1, 2))
    assert bot.choose_tiles(game.state) == (3,)
    hello, dice, tiles = map(json.loads, seen.read_text().splitlines())
    manual = (ROOT / "docs" / "other-languages.md").read_text(encoding="utf-8")
    shown = json.loads(manual.split("```json")[1].split("```")[0])
    assert hello == {"ask": "hello", "protocol": 1}
    assert dice == tiles | {"ask": "dice", "roll": None, "moves": [], "dice_options": [1, 2]}
    assert Rules(**tiles["rules"]) == game.rules
    assert tiles | {"rules": None} == shown | {"rules": None}
    assert shown["rules"].items() <= tiles["rules"].items()


def test_one_process_serves_a_whole_match_and_ends_with_it(tmp_path):
    bot = command(tmp_path, f"open(os.path.join({str(tmp_path)!r}, f'{{os.getpid()}}.id'), 'w')")
    before, match = descendants(), Match([Contestant("bot", bot)], rounds=2, seed=1)
    match.play_computers()
    match.next_round()
    match.play_computers()
    assert len(list(tmp_path.glob("*.id"))) == 1
    del match
    assert descendants() <= before


def test_it_is_a_player_that_pickles_and_that_threads_can_share(tmp_path):
    bot = pickle.loads(pickle.dumps(get_player(command(tmp_path, ""))))
    games = [Game(seed=seed) for seed in range(200)]
    for game in games:
        game.roll()
    assert isinstance(bot, Player)
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(bot.choose_tiles, [game.state for game in games]))
    assert answers == [game.state.moves[0] for game in games]


def test_a_save_never_holds_a_command_and_cannot_name_one(tmp_path):
    ran = tmp_path / "ran"
    bot = python(f"open({str(ran)!r}, 'w')")
    text = Match([Contestant("bot", bot)]).to_json()
    assert "cmd:" not in text
    saved = json.loads(text)
    saved["contestants"][0]["player"] = bot
    with pytest.raises(SaveError, match="player"):
        Match.from_json(json.dumps(saved)).play_computers()
    assert not ran.exists()
    assert Match.from_json(text, players={"bot": bot}).contestants[0].player == bot


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("print('hm')", """wrote 'hm' in place of a line of JSON with "tiles" with"""),
        ("reply = {'dice': 2}", 'in place of a line of JSON with "tiles"'),
        ("reply = [1]", "wrote '[1]' in place"),
        ("sys.stdout.buffer.write(b'\\xff' * 10**6)", "in place of a line of JSON"),
        ("reply = {'tiles': [1.5]}", "made an illegal move"),
        ("reply = {'tiles': None}", "made an illegal move"),
        ("reply = {'error': 'no idea'}", "raised no idea"),
        ("sys.exit(4)", "exited with status 4"),
    ],
)
def test_a_bad_answer_is_named(code, message, tmp_path):
    before = descendants()
    with pytest.raises(PlayerError, match=r"bot\.py") as caught:
        simulate(command(tmp_path, code), games=5, seed=1)
    assert message in str(caught.value)
    assert descendants() <= before


@pytest.mark.parametrize(
    ("code", "reason", "message"),
    [
        ("input(); print('{\"protocol\": 2}')", "illegal", "did not start: speaks protocol 2, not 1"),
        ("input(); print('Welcome!')", "illegal", "did not start: wrote 'Welcome!' in place"),
        ("raise SystemExit(2)", "crash", "did not start: exited with status 2"),
        ("input(); input()", "timeout", "does it flush its output?"),
    ],
)
def test_a_bot_that_does_not_start_forfeits_every_round(code, reason, message, monkeypatch):
    monkeypatch.setattr("shutbox._games.remote.bot._EXTRA_SECONDS_TO_LOAD", 0 if reason == "timeout" else 60)
    last = tournament([python(code), "best"], deals=50, timeout=0.2, on_error="forfeit").standings[1]
    assert (last.forfeits, last.share) == ({reason: 100}, 0)
    assert message in last.first_forfeit


@pytest.mark.parametrize(
    ("player", "message"),
    [
        ("cmd:", "names no command"),
        ("cmd:node 'x", "cannot be read"),
        ("cmd:no-such-x", "no program 'no-such-x'"),
    ],
)
def test_a_command_that_cannot_run_is_refused_at_once(player, message):
    with pytest.raises(ArgumentError, match=message):
        get_player(player)
