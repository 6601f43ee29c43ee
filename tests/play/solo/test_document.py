"""The save and the exported file: formats kept for good, and readers that trust nothing."""

import json
import re

import pytest
from support.documents import holds
from support.saves import (
    DOWN_TO_2_5_9,
    EXPORT,
    EXPORT_2,
    EXPORT_3,
    EXPORT_4,
    SAVE,
    SAVE_2,
    SAVE_3,
    SAVE_4,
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
    assert (save.setup.players.people, save.settings.hint_goal) == (("Red", "Grün"), "shut")
    assert (save.match.rules, save.match.round_number) == (Rules(10, one_die=False), 2)
    assert (save.match.game.state.roll, save.match.wins, len(save.hinted)) == ((6, 2), (0, 1, 0), 1)
    assert [record.counts for record in save.statistics.values()] == [{22: 1}, {26: 1}]
    visitor.finish_round()
    assert visitor.save.match.game.scores == (30, 3, 23)


def test_the_samples_are_what_is_written_today():
    assert write_save(read_save(SAVE_4)) == SAVE_4
    assert Visitor(SAVE_4).do("export")["export"] == EXPORT_4


def test_the_sample_of_version_2_holds_all_that_is_new():
    save = read_export(EXPORT_2.encode())
    assert (save.match.rules, save.match.order, save.match.lowest_total) == (
        Rules.named("two-rows"),
        "rolls",
        True,
    )
    assert (save.match.round_number, [row.round for row in save.sheet.rounds]) == (3, [1, 2])
    assert save.match.contestants[1].player.name == "mine"
    assert (save.daily.results[0].streak, str(save.daily.results[0].day), save.daily.match.round_number) == (
        2,
        "2026-12-24",
        2,
    )
    assert (len(save.statistics), len(save.hinted), save.advised) == (2, 1, True)


@pytest.mark.parametrize("text", [SAVE, SAVE_2, SAVE_3, EXPORT, EXPORT_2, EXPORT_3], ids=range(6))
def test_every_older_version_is_carried_over_whole(text):
    old, new = json.loads(text), json.loads(write_save(read_export(text.encode())))
    assert new["version"] == 4
    new["settings"] |= new["setup"]["players"] | new["setup"]["terms"]
    for gone in ("single_die_was", "replaced", "length_as_played"):  # They served only to take back an edit.
        old["settings"].pop(gone, None)
        old.pop(gone, None)
    if old["settings"]["people"] == ["Player 1", "Player 2"]:
        old["settings"]["people"] = ["", ""]
    if old["settings"]["hint_goal"] == "score":
        old["settings"]["hint_goal"] = "match"
    for match in filter(None, [old["match"], old.get("daily", {}).get("match")]):
        for one in match["contestants"]:
            del one["name"]
    for line in old["sheet"]["lines"] if old["version"] == 2 else ():
        line.append([])
    if "daily" in old:
        result, streak = old["daily"].pop("result"), old["daily"].pop("streak")
        old["daily"]["results"] = [result | {"streak": streak}] if result else []
    assert holds(new, old)


def test_settings_that_waited_in_an_older_save_are_filled_in_for_the_next_game():
    visitor = Visitor(edited(SAVE_3, lambda save: save["settings"].update(points_limit=20)))
    assert (visitor.save.match.points_limit, visitor.form()["points_limit"]["value"]) == (90, 20)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (SAVE, ["You", "Computer 1", "Computer 2"]),
        (SAVE_2, ["You", "Computer"]),
        (with_match("Player 1", "Zoë", Contestant("Computer", "best")), ["Player 1", "Zoë", "Computer"]),
        (new_save(mode="computer"), ["You", "Computer"]),
        (new_save(mode="people"), ["Player 1", "Player 2"]),
    ],
    ids=range(5),
)
def test_names_that_nobody_typed_are_shown_but_not_stored(text, shown):
    visitor = Visitor(text)
    assert [card["name"] for card in visitor.cards] == shown
    assert not re.search("You|Computer|Player", visitor.text)


def test_the_sheet_of_a_version_1_match_sums_its_earlier_rounds():
    visitor = Visitor(SAVE)
    visitor.finish_round()
    rows = visitor.do("sheet")["sheet"]["rows"]
    assert [(row["title"], row["cells"]) for row in rows[:3]] == [
        ("Earlier", ["26", "10", "12"]),
        ("2", ["23", "30", "3"]),
        ("Total", ["49", "40", "15"]),
    ]


@pytest.mark.parametrize("text", [SAVE, SAVE_2, SAVE_3], ids=["1", "2", "3"])
@pytest.mark.parametrize(("old", "new"), [("score", "match"), ("shut", "shut"), ("win", "win")])
def test_hints_old_default_moves_to_the_new_one_and_a_chosen_goal_is_kept(text, old, new):
    visitor = Visitor(edited(text, lambda save: save["settings"].update(hint_goal=old)))
    assert visitor.save.settings.hint_goal == new
    visitor.do("change", name="hint_goal", value="score")
    assert visitor.save.settings.hint_goal == "score"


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
    "settings.speed": SAVE.replace('"fast"', '"warp"'),
    "cannot be shown": SAVE.replace('"Red"', '"\\u0007"'),
    "a name for each": edited(SAVE_4, lambda save: save["names"].pop()),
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
    text = edited(SAVE, lambda save: save.get(part, save).update(version=5))
    assert step(text, {"type": "load"})["cause"] == "newer_save"


def test_a_newer_save_is_known_even_if_it_is_past_this_releases_limit():
    text = SAVE_4.replace('"version":4', f'"version":5,"more":"{"x" * SAVE_LIMIT}"', 1)
    assert step(text[: SAVE_LIMIT + 1], {"type": "load"})["cause"] == "newer_save"


def test_an_import_and_a_reset_first_say_in_figures_what_would_go():
    visitor = Visitor(SAVE_2)
    before = visitor.text
    assert visitor.attempt(import_action(SAVE.encode(), agreed=False))["losses"][1:] == [
        "Your statistics here have 4 games. The file has 2.",
        "This throws away the match that you are playing, in round 3.",
        "Your Daily results and your better streak are kept.",
    ]
    assert visitor.do("reset")["losses"][1:] == [
        "Your statistics have 4 games.",
        "This throws away the match that you are playing, in round 3.",
        "Your Daily streak goes too. Your longest is 2 days.",
    ]
    assert visitor.text == before
    visitor.do("reset", agreed=True)
    assert (visitor.save.games, visitor.save.daily.result) == (0, None)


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
        {"type": "change", "name": "speed", "value": "warp"},
        {"type": "change", "name": "sound", "value": 1},
        {"type": "change", "name": "people", "value": ["Computer"]},
        {"type": "change", "name": "people", "value": [7]},
        {"type": "set_up", "changes": [{"type": "change", "name": "rotate", "value": True}] * 501},
        {"type": "play_on"},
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
        (b"name,score\n", "It is not a Shut the Box save, or only part of one."),
        (b'{"name": 1}', "It is not a save that this app exported."),
        (b" " * (FILE_LIMIT + 1), "It is too large to be a Shut the Box save."),
        (SAVE.replace('"version":1', '"version":9', 1).encode(), "It is from a newer version"),
        (SAVE.replace('"hinted":', '"hints":').encode(), "It is damaged or was edited."),
        (SAVE.replace('"version":1,', "", 1).encode(), "It is damaged or was edited."),
        (
            SAVE.replace('"losses":', '"losses":-1,"x":').encode(),
            "It is damaged or was edited, and the statistics cannot be right.",
        ),
    ],
    ids=range(7),
)
def test_a_wrong_file_is_refused_in_plain_words(content, why):
    refusal = Visitor().attempt(import_action(content, agreed=False))["refused"]
    assert refusal.startswith(f"That file was not imported, and nothing has changed. {why}")


def test_with_full_statistics_a_game_finishes_uncounted_until_a_record_is_deleted():
    rule_sets = [Rules(10, max_tiles=most, sides=sides) for most in range(1, 21) for sides in range(2, 12)]
    assert len(rule_sets) == MOST_RULE_SETS
    visitor = Visitor(with_statistics(rule_sets))
    visitor.finish_round()
    assert visitor.status["statistics_full"]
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
    with pytest.raises(InvalidRulesError, match="up to 10 tiles"):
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
