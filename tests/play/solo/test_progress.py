"""Progress in Statistics: the level, the two charts, and the history that they come from."""

from collections import Counter
from datetime import UTC, datetime
from math import fsum
from random import Random

import pytest
from support.saves import SAVE_3, Visitor, edited, new_save, step

from shutbox import Contestant, Match, Rules, review, solve
from shutbox._play.solo.document import read_save, write_save
from shutbox._play.solo.history import MOST_SPANS, RECENT_TURNS, History
from shutbox._play.solo.progress import FEWEST_TURNS, level
from shutbox._play.solo.save import Save


def records(visitor, **details):
    sections = visitor.do("statistics", **details)["statistics"]["sections"]
    return [record for section in sections for record in section["records"]]


def turns_of(player, rules, count):
    for seed in range(count):
        match = Match([Contestant("A", player)], rules, rounds=1, seed=seed)
        match.play_computers()
        yield review(match.game)


def after(turns):
    save = Save.new()
    for turn in turns:
        save.statistics.record_turn(Rules(), turn.score, turn.decisions)
        save.add_to_history(Rules(), turn.decisions)
    return Visitor(write_save(save))


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(12), Rules(scoring="digits"), Rules(matching="one-tile")], ids=repr
)
@pytest.mark.parametrize("player", ["most-tiles", "random", "simple", "best"])
def test_each_computer_level_earns_its_own_name(player, rules):
    losses = [turn.cost for turn in turns_of(player, rules, 10 * RECENT_TURNS)]
    assert level(rules, fsum(losses) / len(losses))[0] == player
    runs = [losses[start::10] for start in range(10)]  # So few turns can fall in the next band.
    assert Counter(level(rules, fsum(run) / RECENT_TURNS)[0] for run in runs)[player] > len(runs) / 2


def test_where_the_simple_rule_is_perfect_it_earns_the_higher_name():
    assert {level(Rules(6, dice=1), loss)[0] for loss in (0, 1e-4, 0.1)} == {"best"}


def test_there_is_no_level_until_there_are_enough_turns_and_then_it_follows_the_recent_ones():
    weak, perfect = (list(turns_of(player, Rules(), RECENT_TURNS)) for player in ("most-tiles", "best"))
    early, enough, improved = (
        records(after(turns))[0]["progress"] for turns in (weak[: FEWEST_TURNS - 1], weak, weak + perfect)
    )
    assert (early["level"], early["about_level"]) == ("", "Play 1 more turn without Hint to find your level.")
    assert (enough["level"], improved["level"]) == ("Your level: Beginner", "Your level: Expert")
    assert ["next level" in one["about_level"] for one in (enough, improved)] == [True, False]


def test_the_charts_hold_the_scores_beside_perfect_plays_and_the_loss_in_each_turn():
    turns = list(turns_of("random", Rules(), 10))
    progress = records(after(turns))[0]["progress"]
    scores, perfect = progress["scores"], solve().distribution()
    for label, own, chance in zip(scores["labels"], scores["own"], scores["perfect"], strict=True):
        low, high = map(int, label.split("\N{EN DASH}"))
        assert own == pytest.approx(sum(low <= turn.score <= high for turn in turns) / 10)
        assert chance == pytest.approx(sum(perfect.get(score, 0) for score in range(low, high + 1)))
    assert sum(scores["own"]) == pytest.approx(1)
    assert progress["losses"]["losses"] == pytest.approx([turn.cost for turn in turns], abs=1e-4)


def test_a_turn_with_a_hint_is_left_out_and_those_of_the_game_of_the_day_count():
    visitor = Visitor(new_save(roll=(4, 5)))
    visitor.do("hint")
    visitor.finish_round()
    assert (visitor.record.games, visitor.save.histories) == (1, {})
    visitor.do("new_game")
    visitor.finish_round()
    assert visitor.save.histories[Rules()].recent == pytest.approx(
        [review(visitor.save.match.game).cost], abs=1e-4
    )
    visitor = Visitor()
    visitor.do("play_daily", date=str(datetime.now(UTC).date()))
    visitor.finish_match()
    (record,) = records(visitor)
    assert (record["figures"], record["progress"]["scores"]) == ([], None)
    assert record["progress"]["losses"]["losses"] == pytest.approx(visitor.save.daily.costs, abs=1e-4)
    assert visitor.do("forget", key=record["key"])["statistics"]["sections"] == []


@pytest.mark.parametrize(("mode", "has_wins"), [("solo", False), ("computer", True)])
def test_wins_are_left_out_for_someone_who_only_plays_solo(mode, has_wins):
    visitor = Visitor(new_save(mode=mode))
    visitor.finish_round()
    assert ("Wins" in dict(records(visitor)[0]["figures"])) == has_wins


def test_it_opens_on_the_rules_on_the_board_and_shows_others_when_asked():
    visitor = Visitor()
    for tiles in ("9", "9", "10"):
        visitor.start(tiles=tiles)
        visitor.finish_round()
    nine, ten = records(visitor)
    assert (bool(nine["progress"]), bool(ten["progress"])) == (False, True)
    assert [bool(one["progress"]) for one in records(visitor, key=nine["key"])] == [True, False]


def test_an_older_save_has_its_scores_charted_and_no_level_yet():
    (progress,) = [one["progress"] for one in records(Visitor(SAVE_3)) if one["progress"]]
    assert (progress["level"], progress["losses"]) == ("", None)
    assert sum(progress["scores"]["own"]) == pytest.approx(1)


def test_ten_thousand_games_add_under_2000_characters_and_the_chart_still_starts_at_the_first():
    turns = Random(1).choices(list(turns_of("random", Rules(), 200)), k=10_000)
    visitor = after(turns)
    assert len(visitor.text) - len(Visitor().text) < 2000
    means = visitor.save.histories[Rules()].means()
    assert (means[0][0], means[-1][1]) == (1, 10_000)
    assert MOST_SPANS / 2 < len(means) <= MOST_SPANS
    for first, last, mean in means:
        assert mean == pytest.approx(
            fsum(one.cost for one in turns[first - 1 : last]) / (last - first + 1), abs=1e-4
        )


@pytest.mark.parametrize("damage", [{"turns": 3}, {"recent": []}, {"spans": [-1]}])
def test_a_history_that_cannot_be_right_is_refused(damage):
    save = read_save(new_save())
    save.histories[Rules()] = History().with_turn(1.0)
    text = edited(write_save(save), lambda save: save["histories"][0][1].update(damage))
    assert step(text, {"type": "load"})["cause"] == "save"
