"""The game of the day."""

from datetime import date, timedelta

import pytest
from support.saves import SAVE_2, Visitor, edited, import_action, new_save, step

from shutbox import Rules, review, solve
from shutbox._play.solo import daily
from shutbox._play.solo.daily_results import MOST_RESULTS, Result, joined, result_for

DAY = date(2026, 12, 25)


@pytest.fixture
def on(monkeypatch):
    """`on(days)` moves the server to so many days after `DAY`, and gives that date as a browser would."""

    def move(days=0):
        today = DAY + timedelta(days)
        monkeypatch.setattr(daily, "utc_today", lambda: today)
        return today.isoformat()

    return move


def played(visitor, today):
    """Plays the day's game, and returns its five games."""
    visitor.do("play_daily", date=today)
    games = []
    while True:
        visitor.finish_round()
        games.append(visitor.save.daily.match.game)
        if visitor.view["next"] != "next_round":
            return games
        visitor.do("next_round")


def test_everyone_has_the_same_dice_on_a_date_whatever_their_settings(on):
    other = new_save(mode="people", rules=Rules(12), own_dice=True, seed=9)
    first, second, later = (
        [game.history for game in played(Visitor(text), on(days))]
        for text, days in [(None, 0), (other, 0), (None, 1)]
    )
    assert first == second != later
    assert len(set(first)) == 5


def test_the_dice_of_a_date_are_the_same_in_every_release(on):
    assert [game.history[0].roll for game in played(Visitor(), on())] == [
        (2, 4),
        (1, 4),
        (2, 5),
        (6, 1),
        (2, 5),
    ]


def test_it_is_judged_by_score_and_choices_and_shares_nothing_else(on):
    visitor = Visitor()
    games = played(visitor, on())
    score, cost = sum(game.scores[0] for game in games), sum(review(game).cost for game in games)
    title, outcome, marks, streak = visitor.reply["daily"]["share"].splitlines()
    assert (title, streak, len(marks)) == ("Shut the Box, 25 December 2026", "Streak: 1 day", 5)
    assert outcome == f"Score {score}, with {cost:.1f} points lost to choices. Par: {daily.par(DAY)}."
    assert [mark == "★" for mark in marks] == [review(game).cost == 0 for game in games]


def test_the_last_turns_verdict_stands_under_that_turns_score_and_not_under_the_total(on):
    visitor = Visitor()
    last = played(visitor, on())[-1]
    assert visitor.view["verdict"]
    assert visitor.message.startswith(f"You score {last.scores[0]}")
    assert "lost" not in visitor.message
    assert "points lost" in visitor.reply["daily"]["lines"][0]


def test_it_has_no_hints_and_leaves_the_game_in_progress_alone(on):
    visitor = Visitor(new_save(roll=(4, 5), mode="computer"))
    before = visitor.view
    visitor.do("play_daily", date=on())
    assert not visitor.view["hints"]
    assert "no hints" in visitor.attempt({"type": "hint"})["refused"]
    visitor.finish_match()
    visitor.do(visitor.view["next"])
    assert (visitor.view, len(visitor.save.statistics)) == (before, 0)


def test_it_counts_once_and_cannot_be_begun_again(on):
    visitor = Visitor()
    visitor.do("play_daily", date=on())
    roll = visitor.do("roll")["view"]
    visitor.start()
    assert visitor.do("play_daily", date=on())["view"] == roll
    visitor.finish_match()
    result = visitor.save.daily.result
    visitor.do("leave_daily")
    assert visitor.do("daily", date=on())["daily"]["offer"] == ""
    assert visitor.do("play_daily", date=on())["view"]["phase"] == "over"
    assert visitor.save.daily.results == (result,)


def test_a_streak_grows_day_by_day_and_a_missed_day_ends_it(on):
    visitor, streaks = Visitor(), []
    for days in (0, 1, 2, 4):
        before = visitor.do("daily", date=on(days))["daily"]["lines"][-1]
        played(visitor, on(days))
        streaks.append(visitor.save.daily.result.streak)
    assert (streaks, before) == ([1, 2, 3, 1], "Streak: 0 days. Longest: 3.")


def test_a_game_left_at_midnight_is_finished_first(on):
    visitor = Visitor()
    visitor.do("play_daily", date=on())
    visitor.do("roll")
    assert visitor.do("daily", date=on(1))["daily"]["offer"] == "Finish the game of 25 December 2026"
    played(visitor, on(1))
    played(visitor, on(1))
    assert (visitor.save.daily.result.day, visitor.save.daily.result.streak) == (DAY + timedelta(1), 2)


def test_a_game_first_rolled_after_midnight_is_the_new_days_and_one_under_way_stays(on):
    visitor = Visitor()
    assert visitor.do("play_daily", date=on())["view"]["scoreboard"]["target"] == "25 December 2026"
    reply = step(visitor.text, {"type": "roll"}, today=on(1))
    fresh = Visitor()
    fresh.do("play_daily", date=on(1))
    assert reply["view"] == fresh.do("roll")["view"]
    assert (
        step(reply["save"], {"type": "load"}, today=on(2))["view"]["scoreboard"]["target"]
        == "26 December 2026"
    )


def test_a_game_finished_after_midnight_has_its_result_to_share(on):
    visitor = Visitor()
    played(visitor, on())
    report = visitor.do("daily", date=on(1))["daily"]
    assert report["share"].startswith("Shut the Box, 25 December 2026")
    assert report["offer"] == "Play today's game"


def with_days_played(on, days):
    visitor = Visitor(new_save(seed=len(days)))
    for day in days:
        played(visitor, on(day))
    return visitor


@pytest.mark.parametrize(
    ("here", "in_file", "streak", "longest"),
    [
        ([0, 1, 2], [], 3, 3),
        ([], [1, 2], 2, 2),
        ([0, 1, 2], [0], 3, 3),
        ([2], [0, 1, 2], 3, 3),
        ([0, 1], [2], 3, 3),
        ([2], [0, 1], 3, 3),
        ([2], [-1, 0], 1, 2),
    ],
)
def test_an_import_keeps_the_better_streak_and_today_is_not_played_again(on, here, in_file, streak, longest):
    visitor, file = with_days_played(on, here), with_days_played(on, in_file).text.encode()
    visitor.attempt(import_action(file))
    daily = visitor.save.daily
    assert [(one.day - DAY).days for one in daily.results] == sorted({*here, *in_file})
    assert (daily.results[-1].streak, daily.longest_streak) == (streak, longest)
    assert visitor.do("daily", date=on(2))["daily"]["offer"] == ""
    played(visitor, on(3))
    assert visitor.save.daily.result.streak == streak + 1


def test_an_import_keeps_todays_result_even_where_the_file_has_another(on):
    visitor, file = with_days_played(on, [0]), with_days_played(on, [0]).text
    result = visitor.save.daily.result
    better = edited(file, lambda save: save["daily"]["results"][0].update(score=0))
    visitor.attempt(import_action(better.encode()))
    assert (visitor.save.daily.result, visitor.status["daily"]) == (result, False)


def test_an_import_does_not_let_a_game_under_way_be_begun_again(on):
    visitor, file = Visitor(), with_days_played(on, [0]).text.encode()
    visitor.do("play_daily", date=on(1))
    rolled = visitor.do("roll")["view"]
    visitor.attempt(import_action(file))
    assert visitor.do("play_daily", date=on(1))["view"] == rolled
    visitor.finish_match()
    assert visitor.save.daily.result.streak == 2


def test_a_date_that_is_nowhere_today_is_refused(on):
    on()
    assert "Check the clock" in Visitor().attempt({"type": "play_daily", "date": "2026-12-27"})["refused"]


def test_par_is_what_a_perfect_player_gets_on_the_board(on):
    visitor, best = Visitor(), solve()
    visitor.do("play_daily", date=on())
    while visitor.view["next"] != "leave_daily":
        state = visitor.save.daily.match.game.state
        if visitor.view["next"]:
            visitor.do("next_round")
        elif state.roll:
            visitor.do("shut", tiles=best.best_move(state.open_tiles, state.roll))
        else:
            visitor.do("roll", dice=best.best_dice(state.open_tiles))
    score, report = visitor.save.daily.result.score, visitor.reply["daily"]
    assert report["lines"][1].startswith(f"Par is {score}:")
    assert f"Score {score}, with no points lost to choices. Par: {score}.\n★★★★★" in report["share"]


def test_the_calendar_runs_in_whole_weeks_from_a_monday_to_today(on):
    visitor = with_days_played(on, [-40, -7, -1])
    calendar = visitor.do("daily", date=on())["daily"]["calendar"]
    assert (calendar[0]["day"], calendar[-1]["day"], len(calendar)) == ("2026-12-14", "2026-12-25", 12)
    assert {one["day"]: one["score"] for one in calendar if one["mark"]} == {
        str(one.day): one.score for one in visitor.save.daily.results[1:]
    }
    assert Visitor().do("daily", date=on())["daily"]["calendar"] == []


@pytest.mark.parametrize("rolls", [0, 1, None])
@pytest.mark.parametrize("ahead", [2, 4000])
def test_a_clock_that_was_once_set_ahead_blocks_nothing_and_breaks_no_streak(on, ahead, rolls):
    """On the static site, the device's clock is the only one. `None` is a game played to its end."""
    visitor = with_days_played(on, [-1])
    visitor.do("play_daily", date=on(ahead))
    if rolls is None:
        visitor.finish_match()
    elif rolls:
        visitor.do("roll")
    visitor = Visitor(step(visitor.text, {"type": "load"}, today=on())["save"])
    assert visitor.do("daily", date=on())["daily"]["offer"] == "Play today's game"
    played(visitor, on())
    assert (visitor.save.daily.result.day, visitor.save.daily.result.streak) == (DAY, 2)


def test_an_older_saves_result_from_the_future_does_not_block_today(on):
    visitor = Visitor(edited(SAVE_2, lambda save: save["daily"]["result"].update(day="2040-01-01")))
    played(visitor, on())
    assert visitor.save.daily.result.day == DAY


def test_a_streak_outlasts_the_results_that_are_kept():
    results = ()
    for day in (DAY + timedelta(days) for days in range(100)):
        results = joined([*results, Result(day, 50, (0,) * 5)], day)
    assert (len(results), results[-1].streak) == (MOST_RESULTS, 100)
    assert result_for(results, DAY)
    assert not result_for(results, DAY - timedelta(1))
