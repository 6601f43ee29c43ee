"""The save and the exported file: formats kept for good, and readers that trust nothing."""

import json

import pytest
from support.documents import holds
from support.saves import (
    DOWN_TO_2_5_9,
    EXPORT,
    EXPORT_2,
    EXPORT_3,
    SAVE,
    SAVE_2,
    SAVE_3,
    Visitor,
    edited,
    import_action,
    new_save,
    step,
)

from shutbox import Contestant, InvalidRulesError, Match, Rules, SaveError, Solution, Statistics, _core
from shutbox._play import solutions
from shutbox._play.solo import step as step_module
from shutbox._play.solo.document import FILE_LIMIT, SAVE_LIMIT, read_export, read_save, write_save
from shutbox._play.solo.save import MOST_RULE_SETS
from shutbox._rules.boxes import BOXES


def with_match(*contestants, rules=None, **form):
    match = Match(contestants, rules or Rules(), seed=1, **form)
    return edited(SAVE, lambda save: save.update(match=json.loads(match.to_json()), hinted=[]))


def with_statistics(rule_sets):
    statistics = Statistics()
    for rules in rule_sets:
        statistics.record_round(rules, "win")
    return edited(
        new_save(DOWN_TO_2_5_9), lambda save: save.update(statistics=json.loads(statistics.to_json()))
    )


def test_the_sample_save_loads_and_plays_on_as_it_always_did():
    visitor = Visitor(SAVE)
    save = visitor.save
    assert (save.settings.people, save.settings.hint_goal) == (("Red", "Grün"), "shut")
    assert (save.match.rules, save.match.round_number) == (Rules(10, one_die=False), 2)
    assert (save.match.game.state.roll, save.match.wins, len(save.hinted)) == ((6, 2), (0, 1, 0), 1)
    assert [record.counts for record in save.statistics.values()] == [{22: 1}, {26: 1}]
    visitor.finish_round()
    assert visitor.save.match.game.scores == (30, 3, 23)


def test_the_samples_are_what_is_written_today():
    assert holds(json.loads(write_save(read_save(SAVE_3))), json.loads(SAVE_3))
    assert holds(json.loads(Visitor(SAVE_3).do("export")["export"]), json.loads(EXPORT_3))


def test_the_sample_of_version_2_holds_all_that_is_new():
    save = read_export(EXPORT_2.encode())
    assert (save.match.rules, save.match.order, save.match.lowest_total) == (
        Rules.named("two-rows"),
        "rolls",
        True,
    )
    assert (save.match.round_number, [row.round for row in save.sheet.rounds]) == (3, [1, 2])
    assert save.match.contestants[1].player.name == "mine"
    assert (save.daily.streak, str(save.daily.result.day), save.daily.match.round_number) == (
        2,
        "2026-12-24",
        2,
    )
    assert (len(save.statistics), len(save.hinted), save.advised) == (2, 1, True)


def test_version_2_is_carried_over_whole():
    old, new = json.loads(SAVE_2), json.loads(Visitor(SAVE_2).text)
    for line in old["sheet"]["lines"]:
        line.append([])
    assert holds(new, old)


def test_the_sample_of_version_3_holds_all_that_is_new():
    save = read_export(EXPORT_3.encode())
    assert (save.match.shut_wins_match, save.match.points_limit, save.length_as_played) == (
        True,
        90,
        (None, 80),
    )
    assert save.settings.terms.replaced == {"rounds": 3}


def test_version_1_is_carried_over_whole():
    old, new = json.loads(SAVE), json.loads(Visitor(SAVE).text)
    assert new["version"] == 3
    assert holds(new, old)
    assert not Visitor(SAVE).status["waiting"]


def test_the_sheet_of_a_version_1_match_sums_its_earlier_rounds():
    visitor = Visitor(SAVE)
    visitor.finish_round()
    rows = visitor.do("sheet")["sheet"]["rows"]
    assert [(row["title"], row["cells"]) for row in rows[:3]] == [
        ("Earlier", ["26", "10", "12"]),
        ("2", ["23", "30", "3"]),
        ("Total", ["49", "40", "15"]),
    ]


def test_a_version_1_player_who_played_to_win_on_points_now_plays_for_the_score():
    def to_win_on_points(save):
        save["settings"].update(level="to-win", rounds=None, points_limit=100)
        save["match"].update(rounds=None, points_limit=100)
        for computer in save["match"]["contestants"][1:]:
            computer["player"] = "to-win"

    visitor = Visitor(edited(SAVE, to_win_on_points))
    assert [one.player for one in visitor.save.match.contestants] == [None, "best", "best"]
    assert not visitor.status["waiting"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"])
@pytest.mark.parametrize(
    "text",
    [
        EXPORT,
        SAVE,
        EXPORT.replace("\n", "\r\n"),
        json.dumps(json.loads(EXPORT), indent="\t", sort_keys=True, ensure_ascii=False),
        EXPORT.replace("0.0", "0"),
    ],
    ids=["export", "save", "crlf", "reordered", "whole numbers"],
)
def test_a_file_saved_again_by_an_editor_imports_alike(text, encoding):
    visitor = Visitor()
    assert "refused" not in visitor.attempt(import_action(text.encode(encoding)))
    assert visitor.text == Visitor(SAVE).text


BAD_SAVES = {
    "too large": SAVE[:-1] + f',"padding":"{"x" * SAVE_LIMIT}"}}',
    "nested more than": "[" * 100_000,
    "only part of one": SAVE[:-1],
    "that this app exported": Match(["You"]).to_json(),
    "not what its seed gives": SAVE.replace('"rolled":[6,2]', '"rolled":[6,6]'),
    "but the roll is 6": SAVE.replace('[2,4],"shut":[6]', '[2,4],"shut":[7]'),
    "speed must be": SAVE.replace('"fast"', '"warp"'),
    "cannot be shown": SAVE.replace('"Red"', '"\\ud800"'),
    "has not met": SAVE.replace('"open_tiles":[1,', '"open_tiles":['),
    "not both": SAVE.replace('"points_limit":null', '"points_limit":45', 1),
    "up to 12 tiles": with_match("You", rules=Rules(24, dice=4), rounds=1),
    "statistics.*up to 12 tiles": with_statistics([Rules(24)]),
    "seats 1 to 4 people": with_match(Contestant("A", "best"), Contestant("B", "best")),
    "player must be": SAVE.replace('"player":"simple"', '"player":"cmd:touch ran"'),
    "level must be": SAVE.replace('"level":"simple"', '"level":"cmd:touch ran"'),
    "for one person": edited(
        SAVE_2, lambda save: save["daily"]["match"]["contestants"][0].update(player="cmd:x")
    ),
    "not the game of": edited(SAVE_2, lambda save: save["daily"].update(day="2026-01-01")),
    "other players or rounds": edited(SAVE_2, lambda save: save["sheet"]["tallies"].pop()),
    "one round": with_match("You"),
    "too costly": with_match(*"ABCD", Contestant("E", "to-win"), rules=Rules(12, sides=12)),
    "the limit is 200": edited(SAVE, lambda save: save["statistics"].update(records=[{}] * 201)),
}


@pytest.mark.parametrize("cause", BAD_SAVES)
def test_a_bad_save_is_refused_with_its_cause_before_anything_is_solved(cause, monkeypatch):
    monkeypatch.setattr(Solution, "__init__", lambda *_: pytest.fail("it was solved"))
    monkeypatch.setattr(_core, "WinRounds", lambda *_: pytest.fail("it was solved"))
    with pytest.raises(SaveError, match=cause):
        read_save(BAD_SAVES[cause])
    with pytest.raises(SaveError, match=cause):
        read_export(BAD_SAVES[cause].encode())
    assert step(BAD_SAVES[cause], {"type": "hint"})["cause"] == "save"


@pytest.mark.parametrize("part", [None, "match", "statistics"])
def test_a_newer_version_of_any_part_is_told_from_damage(part):
    text = edited(SAVE, lambda save: save.get(part, save).update(version=4))
    assert "from a newer version" in step(text, {"type": "load"})["refused"]


@pytest.mark.parametrize(
    "action",
    [
        import_action(b""),
        import_action(b"\xff\xfe\x00"),
        import_action(b" " * FILE_LIMIT + SAVE.encode()),
        {"type": "import", "file": "not base 64"},
        {"type": "import", "file": "é"},
        {"type": "import"},
        {"type": "roll", "dice": 10**30},
        {"type": "shut", "tiles": [8] * 100},
        {"type": "shut", "tiles": [4, 4]},
        {"type": "shut", "tiles": [True, 7]},
        {"type": "coach", "seat": -1},
        {"type": "change", "name": "tiles", "value": 24},
        {"type": "change", "name": "sides", "value": 13},
        {"type": "change", "name": "rounds", "value": 0},
        {"type": "change", "name": "people", "value": ["A", " "]},
        {"type": "change", "name": "people", "value": ["A", "Computer"]},
        {"type": "change", "name": "rules", "value": {}},
        {"type": "change", "name": "level", "value": "cmd:touch ran"},
        {"type": "change", "name": "level", "value": "bot:mine.py"},
        {"type": "change", "name": "box", "value": "no such box"},
        {"type": "enter", "faces": [3, 4]},
        {"type": "undo"},
        {"type": "play_daily", "date": "1999-01-01"},
        {"type": "daily", "date": "today"},
        {"type": "change", "name": "__class__", "value": 1},
        {"type": "next_round"},
        {"type": ["roll"]},
        "roll",
    ],
    ids=lambda action: str(action)[:60],
)
def test_a_bad_action_is_refused_and_loses_nothing(action):
    text = Visitor(SAVE).text
    reply = step(text, action)
    assert 0 < len(reply["refused"]) < 300
    assert "save" not in reply
    # A request that cannot even be read gets no view, and the page keeps the one that it has.
    assert reply.get("cause") == "request" or reply["view"] == step(SAVE, {"type": "load"})["view"]


@pytest.mark.parametrize(
    "request_", [b"7", b"{}", b'{"save":{},"action":1}', b"\xff", b"[" * 100_000], ids=len
)
def test_what_is_not_a_request_is_refused(request_):
    assert json.loads(step_module.answer(request_)).keys() == {"refused", "cause"}


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"name,score\n", "it is not a Shut the Box save, or only part of one."),
        (b'{"name": 1}', "it is not a save that this app exported."),
        (b" " * (FILE_LIMIT + 1), "it is too large to be a Shut the Box save."),
        (SAVE.replace('"version":1', '"version":9', 1).encode(), "it is from a newer version"),
        (SAVE.replace('"hinted":', '"hints":').encode(), "it is damaged or was edited, and a part of it"),
        (SAVE.replace('"version":1,', "", 1).encode(), "it is damaged or was edited."),
        (
            SAVE.replace('"losses":', '"losses":-1,"x":').encode(),
            "it is damaged or was edited, and the statistics cannot be right.",
        ),
    ],
    ids=range(7),
)
def test_a_wrong_file_is_refused_in_plain_words(content, why):
    refusal = Visitor().attempt(import_action(content))["refused"]
    assert refusal.startswith(f"That file was not imported, and nothing has changed: {why}")


def test_with_full_statistics_a_game_finishes_uncounted_until_a_record_is_deleted():
    rule_sets = [Rules(10, max_tiles=most, sides=sides) for most in range(1, 21) for sides in range(2, 12)]
    assert len(rule_sets) == MOST_RULE_SETS
    visitor = Visitor(with_statistics(rule_sets))
    visitor.finish_round()
    assert visitor.status["statistics_full"]
    visitor.change("box", "twelve")
    assert visitor.view["phase"] == "over"
    assert len(read_export(visitor.do("export")["export"].encode("utf-16")).statistics) == MOST_RULE_SETS
    visitor.do("forget", key=visitor.do("statistics")["statistics"]["sections"][0]["records"][0]["key"])
    visitor.do("new_game")
    visitor.finish_round()
    assert visitor.record.games == 1


def test_the_server_solves_only_what_it_can_afford():
    assert solutions.solution(Rules(12)) is solutions.solution(Rules(12), "score")
    assert all(solutions.offers_to_win(Rules(size), players) for size in (9, 10, 12) for players in (2, 8))
    with pytest.raises(InvalidRulesError, match="up to 12 tiles"):
        solutions.check_rules(Rules(13))
    solutions.check_rules(Rules(10, rows=2))
    with pytest.raises(InvalidRulesError, match="up to 10 tiles a row"):
        solutions.check_rules(Rules(11, rows=2))
    with pytest.raises(InvalidRulesError, match="at most 12, not 18"):
        solutions.check_rules(Rules(rows=2, dice=3))
    assert all(solutions.offers_to_win(box.rules, players) for box in BOXES for players in (2, 3, 4))
    for rules, players in [
        (Rules(), 1),
        (Rules(13), 2),
        (Rules(10, scoring="digits"), 2),
        (Rules(10, rows=2), 8),
    ]:
        with pytest.raises(InvalidRulesError, match="does not play to win"):
            solutions.to_win(rules, players)
