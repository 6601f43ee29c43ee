"""Saved games, matches and statistics: released ones stay readable, and damaged ones are refused."""

import json
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.documents import holds

from shutbox import Contestant, Game, Match, Record, Rules, SaveError, Statistics, Step

SAMPLES = Path(__file__).parents[1] / "samples"
KINDS = {
    f"{kind.__name__.lower()}-v{version}.json": kind
    for kind in (Game, Match, Statistics)
    for version in (1, 2)
} | {"match-v3.json": Match, "match-v4.json": Match}
every_sample = pytest.mark.parametrize("name", KINDS)


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def test_a_released_game_resumes_with_the_same_dice():
    game = Game.from_json(sample("game-v1.json"))
    assert (game.rules, game.seed, game.scores) == (Rules(10, max_tiles=3), 2**64 - 1, (8,))
    assert game.history[-1] == Step(1, tuple(range(1, 11)), (6, 4), (10,))
    assert game.state.roll == (3, 2)
    game.shut(game.state.moves[0])
    assert game.roll() == (2, 2)


def test_a_released_match_plays_on_to_the_same_end():
    match = Match.from_json(sample("match-v1.json"))
    assert match.contestants == (
        Contestant("Zoë"),
        Contestant("Chancer", "random"),
        Contestant("Ace", "to-win"),
    )
    assert (match.round_number, match.points_limit, match.seats) == (2, 45, (1, 2, 0))
    assert (match.wins, match.points) == ((0, 1, 0), (22, 9, 13))
    match.play_computers()
    assert match.game.scores == (38, 20)


def test_released_statistics_open_whole():
    assert Statistics.from_json(sample("statistics-v1.json")) == {
        Rules(): Record({0: 1, 12: 2}, wins=1, ties=2, losses=3, choices=2, best_choices=1, points_lost=1.25),
        Rules(12, scoring="digits"): Record({37911: 1}),
    }


def test_the_second_versions_open_whole():
    game = Game.from_json(sample("game-v2.json"))
    assert (game.order, game.rules.rows, game.rules.unlucky, game.state.seat) == ("rolls", 2, "doubles", 0)
    assert [step.shut for step in game.history] == [(2, 3), (2, 7), (108,), ()]
    match = Match.from_json(sample("match-v2.json"))
    assert (match.rules, match.order, match.lowest_total) == (Rules.named("times-tables"), "rolls", True)
    assert (match.round_number, match.points, match.seats, match.current) == (2, (11, 13), (1, 0), 0)
    assert Statistics.from_json(sample("statistics-v2.json")) == {
        Rules(): Record({12: 1}),
        Rules.named("two-rows"): Record({135: 1}),
        Rules(matching="either"): Record(wins=1),
    }


def test_the_third_version_of_a_match_opens_whole():
    match = Match.from_json(sample("match-v3.json"))
    assert (match.shut_wins_match, match.shut_penalty, match.round_number) == (True, 10, 2)


def test_the_fourth_version_of_a_match_opens_whole():
    match = Match.from_json(sample("match-v4.json"))
    assert match.contestants == (Contestant("Careful", "prefer:safest,keep-1"), Contestant("You"))
    assert (match.round_number, match.current) == (1, 1)


@every_sample
def test_a_sample_is_written_again_whole_in_the_newest_version(name):
    written = json.loads(KINDS[name].from_json(sample(name)).to_json())
    assert holds(written, json.loads(sample(name)))
    assert written["version"] == list(KINDS.values()).count(KINDS[name]), "a new version needs a sample"


@every_sample
@pytest.mark.parametrize("encoding", [None, "utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_saved_again_by_an_editor_reads_the_same(name, encoding):
    text = json.dumps(json.loads(sample(name)), indent="\t", sort_keys=True, ensure_ascii=False).replace(
        "\n", "\r\n"
    )
    again = KINDS[name].from_json(text.encode(encoding) if encoding else "\ufeff" + text)
    assert again.to_json() == KINDS[name].from_json(sample(name)).to_json()


@every_sample
def test_a_newer_version_is_told_apart(name):
    with pytest.raises(SaveError, match=r"version 99, .* upgrade") as caught:
        KINDS[name].from_json(json.dumps(json.loads(sample(name)) | {"version": 99}))
    assert caught.value.newer


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not valid JSON"),
        (b"\xff\xff\xff", "not text"),
        ("[]", "not a shutbox-game save"),
        ("[" * 100_000, "nested more than 16 deep"),
        ("[" * 20 + "]" * 20, "nested more than 16 deep"),
        (" " * 2_000_000, "too large"),
        ("9" * 5000, "out of range"),
        ("NaN", "out of range"),
        ("1e999", "out of range"),
        ('{"a": 1, "a": 2}', "'a' twice"),
    ],
    ids=range(10),
)
def test_what_is_not_a_save(text, message):
    with pytest.raises(SaveError, match=message) as caught:
        Game.from_json(text)
    assert not caught.value.newer


def changed(name, path, value):
    document = json.loads(sample(name))
    reduce(getitem, path[:-1], document)[path[-1]] = value
    return json.dumps(document)


@pytest.mark.parametrize(
    ("name", "path", "value", "message"),
    [
        ("game-v1.json", ["seed"], "7", "not what its seed gives"),
        ("game-v1.json", ["seed"], 7, "Expected `str`, got `int` .*seed"),
        ("game-v1.json", ["players"], 1, "the game is over"),
        ("game-v1.json", ["rolls", 0, "shut"], [1, 2, 3, 4, 5], "roll 1 .* makes 15"),
        ("game-v1.json", ["rules", "jokers"], 2, "unknown field 'jokers'"),
        ("game-v1.json", ["rules"], {"tiles": [1, 2]}, "lack the field 'dice'"),
        ("match-v1.json", ["round"], 9, "only . wins"),
        ("match-v1.json", ["seed"], "1", "not round 2 of its match"),
        ("match-v1.json", ["contestants", 0, "points"], 46, "points must be from 0 to 45"),
        ("match-v1.json", ["contestants", 1, "player"], "oracle", "there is no player 'oracle'"),
        ("statistics-v1.json", ["records", 0, "counts"], [[46, 1]], "from 0 to 45, not 46"),
        ("statistics-v1.json", ["records", 0, "best_choices"], 3, "from 0 to 2, not 3"),
    ],
)
def test_what_cannot_have_happened(name, path, value, message):
    with pytest.raises(SaveError, match=message):
        KINDS[name].from_json(changed(name, path, value))


def paths(document):
    keys = (
        document if isinstance(document, dict) else range(len(document)) if isinstance(document, list) else ()
    )
    return [[key, *rest] for key in keys for rest in [[], *paths(document[key])]]


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 13) | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["shut", "entered", "name"]), inner)
    ),
    max_leaves=6,
)


@pytest.mark.slow
@every_sample
@settings(max_examples=400)
@given(data=st.data())
def test_any_damage_loads_as_a_valid_save_or_gives_our_error(name, data):
    whole = sample(name)
    text = data.draw(
        st.builds(changed, st.just(name), st.sampled_from(paths(json.loads(whole))), ANY_JSON)
        | st.builds(
            lambda at, noise: whole[:at] + noise + whole[at + 1 :], st.integers(0, len(whole)), st.text()
        )
        | st.binary()
    )
    try:
        saved = KINDS[name].from_json(text).to_json()
    except SaveError:
        return
    assert KINDS[name].from_json(saved).to_json() == saved
