"""What Hint and the computer play for, and what the coach accepts, against the slow solver."""

import json
from functools import cache

import msgspec
import pytest
from support import slow, slow_match
from support.command import run
from support.viewers import seated

from shutbox import Contestant, Match, Rules, review, solve
from shutbox._analysis.matches.odds import match_payoffs
from shutbox._analysis.matches.standing import MatchStanding
from shutbox._games.game import Game, seat_scores
from shutbox._games.terms import MatchTerms
from shutbox._play import computers
from shutbox._play.coach import coach_report, game_report
from shutbox._play.goals import aim, goal_note
from shutbox._play.hint import hint
from shutbox._play.judging import judged_choices
from shutbox._play.sheet import Sheet
from shutbox._play.why.answer import answer as why_answer

SMALL = Rules(5, sides=4)
ENDINGS = [
    {"rounds": 3},
    {"rounds": 2, "lowest_total": True, "rotate": True},
    {"points_limit": 7, "shut_penalty": 3},
    {"rounds": 2, "shut_wins_match": True},
]


def among(players, rules=Rules(), player=None, **terms):  # noqa: B008
    return Match([Contestant(name, player) for name in "ABCDEFGH"[:players]], rules, **terms)


def leave_open(game, tiles):
    """Shuts the other tiles, one by one."""
    for tile in sorted(set(game.state.open_tiles) - set(tiles), reverse=True):
        game.enter_roll((tile // 2, tile - tile // 2))
        game.shut([tile])


def end_turn(game, tiles):
    leave_open(game, tiles)
    game.enter_roll((1, 1))


def needing_under_8(players=2, player=None, **terms):
    """The lowest score so far is 8. The last seat has 1, 2, 3, 4 and 6 open, and has rolled 7."""
    match = among(players, player=player, **{"rounds": 1, "lowest_total": True} | terms)
    for tiles in [[1, 3, 4], *[[1, 3, 9]] * (players - 2)]:
        end_turn(match.game, tiles)
    leave_open(match.game, [1, 2, 3, 4, 6])
    match.game.enter_roll((3, 4))
    return match


@cache
def slow_solver(**terms):
    return slow_match.Match(SMALL, **terms)


def slow_values(solver, match):
    """Each move's share of the match for whoever is to make it."""
    state, standing = match.game.state, (match.round_number - 1, match.wins, match.points)
    afters = {move: slow.without(state.open_tiles, move) for move in state.moves}
    shares = {
        move: solver.in_round(standing, match.seats[0], state.scores, after) for move, after in afters.items()
    }
    return {move: 1 - share if match.current else share for move, share in shares.items()}


@pytest.mark.parametrize("players", [2, 3, 8])
def test_the_last_seat_of_a_last_round_plays_for_the_score_that_wins(players):
    match = needing_under_8(players)
    assert hint(match, "score").tiles == (3, 4)
    assert hint(match).message == [
        "Shut 1 + 6.",
        "Hint plays to win the match.",
        "The next best, 3 + 4, cuts the chance from 83.3% to 63.9%.",
    ]


def test_the_score_sheet_holds_no_move_that_was_best_for_the_match_against_a_player():
    match = needing_under_8()
    match.game.shut([1, 6])
    match.game.enter_roll((6, 6))
    sheet = Sheet().up_to_date(match)
    *before, for_the_match, _two_dice = review(match.game, 1).decisions
    assert for_the_match.cost > 0
    assert sheet.tallies[1].cost == pytest.approx(sum(one.cost for one in before))


def test_the_last_seat_counts_earlier_rounds_and_the_penalty():
    match = among(3, rounds=2, lowest_total=True, shut_penalty=5)
    for tiles in [[1, 3], [1, 9], [1, 3, 9]]:
        end_turn(match.game, tiles)
    match.next_round()
    end_turn(match.game, [1, 4, 9])
    end_turn(match.game, [1, 3, 4])  # The first two have 18 each, and the third 13.
    payoff = lambda score: 1 if score < 5 else 1 / 3 if score == 5 else 0  # noqa: E731
    assert aim("match", match, 2).play.value() == pytest.approx(solve(goal=payoff).value())

    match = among(3, rounds=2, lowest_total=True, shut_penalty=50)
    for tiles in [[1, 3], [1, 3], [1, 7, 8, 9], [1, 3], [1, 3]]:
        if match.game.is_over:
            match.next_round()
        end_turn(match.game, tiles)
    assert aim("match", match, 2).play.value() == pytest.approx(solve(goal="shut").value())


@pytest.mark.parametrize(
    ("players", "terms", "by_default", "for_the_round"),
    [
        (1, {"rounds": 1}, "score", "score"),
        (2, {"rounds": 3}, "match", "win"),
        (2, {"points_limit": 45}, "match", "score"),
        (2, {"shut_wins_match": True}, "match", "shut"),
        (2, {}, "win", "win"),
        (2, {"lowest_total": True}, "score", "score"),
        (2, {"rounds": 3, "order": "rolls"}, "score", "score"),
        (2, {"rounds": 999}, "win", "win"),
        (2, {"points_limit": 1000}, "score", "score"),
        (2, {"rounds": 1, "rules": Rules(12, scoring="digits")}, "score", "score"),
        (3, {"rounds": 3}, "win", "win"),
        (3, {"rounds": 1, "lowest_total": True}, "score", "score"),
        (3, {"shut_wins_match": True}, "shut", "shut"),
        (3, {"rules": Rules.named("two-rows")}, "win", "win"),
        (4, {"rules": Rules.named("two-rows")}, "score", "score"),
    ],
    ids=str,
)
def test_the_goal_of_a_first_turn(players, terms, by_default, for_the_round):
    match, agreed = among(players, **terms), MatchTerms(**terms)
    goals = [aim(goal, match, 0).goal for goal in ("match", "win", "score", "shut")]
    assert goals == [by_default, for_the_round, "score", "shut"]
    assert bool(goal_note("match", agreed, players)) == (by_default in ("score", "shut"))
    assert bool(goal_note("win", agreed, players)) == (for_the_round != "win")


@pytest.mark.parametrize("terms", [{}, *ENDINGS], ids=str)
@pytest.mark.parametrize("order", ["turns", "rolls"])
@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("rules", [SMALL, Rules(2, rows=2, sides=2, shut_wins=True)], ids=repr)
def test_every_seat_has_a_legal_hint_and_a_coach_throughout(rules, players, order, terms):
    match = among(players, rules, "random", order=order, seed=1, **terms)
    while not match.is_over and match.round_number < 4:
        if match.game.is_over:
            match.next_round()
        state, given = match.game.state, hint(match)
        assert given.tiles in state.moves if state.roll else given.dice in state.dice_options
        match.step()
        for seat, score in enumerate(seat_scores(match.game)):
            assert score is None or coach_report(match, seated(0), seat).seat == seat


def test_a_long_match_is_played_for_once_it_is_near_its_end():
    match, goals = among(2, player="simple", points_limit=200, seed=1), []
    while not match.is_over:
        if match.game.is_over:
            match.next_round()
        goals.append(aim("match", match, 0).goal)
        match.play_computers()
    assert goals == ["score"] * goals.count("score") + ["match"] * goals.count("match")
    assert min(goals.count("score"), goals.count("match")) > 1


def test_the_last_two_who_are_in_play_a_match_of_two():
    match = among(3, SMALL, points_limit=8)
    for tiles in [[1, 3], [1, 3, 4, 5], [1, 5]]:
        end_turn(match.game, tiles)
    match.next_round()
    share = slow_solver(points_limit=8).in_round((0, (0, 0), (4, 6)), 0)
    assert aim("match", match, 0).play.value() == pytest.approx(share)


def test_once_the_match_is_decided_the_round_is_played_for():
    match = among(2, rounds=3)
    for _ in range(2):
        end_turn(match.game, [1, 3])
        end_turn(match.game, [1, 9])
        match.next_round()
    assert hint(match).message[1] == "Hint plays to win the round."


@pytest.mark.parametrize("rules", [Rules(), Rules(6, dice=3)], ids=repr)
@pytest.mark.parametrize("lead", [-6, 6])
def test_rounding_errors_do_not_reopen_a_decided_match(rules, lead):
    assert set(match_payoffs(MatchTerms(rules, rounds=9), MatchStanding(5, lead, None))) == {int(lead > 0)}


@pytest.mark.parametrize("terms", ENDINGS, ids=str)
def test_hint_and_the_computer_make_a_move_that_is_best_for_the_match(terms):
    solver, not_for_score = slow_solver(**terms), 0
    for seed in range(25):
        match = among(2, SMALL, "to-win", seed=seed, **terms)
        while not match.is_over:
            if match.game.is_over:
                match.next_round()
            if len((state := match.game.state).moves) < 2:
                computers.step(match)
                continue
            values, hinted = slow_values(solver, match), hint(match).tiles
            assert values[hinted] == pytest.approx(max(values.values()), abs=1e-11)
            not_for_score += hinted != hint(match, "score").tiles
            computers.step(match)
            assert (match.game.history[-1].open_tiles, match.game.history[-1].shut) == (
                state.open_tiles,
                hinted,
            )
    assert not_for_score


def test_the_librarys_player_still_plays_for_the_round():
    in_app, in_library = (among(2, player="to-win", points_limit=45) for _ in range(2))
    for match in (in_app, in_library):
        end_turn(match.game, [1, 3, 4])
        leave_open(match.game, [1, 2, 3, 4, 6])
        match.game.enter_roll((3, 4))
    computers.step(in_app)
    in_library.step()
    assert (in_app.game.history[-1].shut, in_library.game.history[-1].shut) == ((3, 4), (1, 6))


def test_the_terminals_hint_plays_for_the_match_unless_told():
    flags = "play --terminal --against expert --rounds 3"
    assert "Hint plays to win the match." in run(flags, typed="hint\n")
    assert "Hint plays for the lowest score." in run(f"{flags} --goal score", typed="hint\n")


@pytest.mark.parametrize("goal", ["match", "score", "shut", "win"])
@pytest.mark.parametrize("move", [(1, 6), (3, 4), (1, 2, 4)], ids=str)
def test_whatever_hints_goal_the_coach_accepts_the_best_for_the_match_or_the_score(goal, move):
    match = needing_under_8()
    match.game.shut(move)
    match.game.enter_roll((6, 6))
    report = coach_report(match, seated(1), goal=goal)
    mistakes = [one for one in report.mistakes if one.box.open == (1, 2, 3, 4, 6)]
    assert len(mistakes) == (move == (1, 2, 4))
    assert ("cost points, but" in report.summary) >= (move == (1, 6))
    (choice,) = (one for one in judged_choices(match, 1, goal) if one.roll and len(one.open_tiles) == 5)
    assert (choice.chosen == choice.best, choice.cost > 0) == (not mistakes, move != (3, 4))
    for mistake in mistakes:
        assert {one.choice for one in mistake.attempts if one.right} == {(1, 6), (3, 4)}
        assert mistake.best == hint(needing_under_8(), goal).tiles


def why(question):
    """What the values are, and each side's choice and value, the better first."""
    view = json.loads(why_answer(msgspec.json.encode(question)))
    return view["measure"], *(f"{side['title']}: {side['value']}" for side in view["sides"])


FOR_THE_MATCH = ("Chance to win the match", "Shut 1 + 6: 83.3%", "Shut 3 + 4: 63.9%")


@pytest.mark.parametrize(
    ("goal", "measure"),
    [("match", "the match"), ("win", "the round"), ("shut", "shut the box"), ("score", "Average score")],
)
def test_hints_why_is_about_its_goal_and_argues_for_its_move(goal, measure):
    advice = hint(needing_under_8(rounds=1, lowest_total=False), goal)
    measured, better, _worse = why(advice.why)
    assert measured.endswith(measure)
    assert better.startswith(advice.message[0].rstrip("."))


def test_hints_why_has_the_chances_of_the_match_and_a_forced_choice_has_none():
    assert why(hint(needing_under_8()).why) == FOR_THE_MATCH
    assert hint(among(2)).why is None


def test_all_that_the_coach_calls_better_has_a_why_for_the_same_goal():
    def report(move):
        match = needing_under_8()
        match.game.shut(move)
        match.game.enter_roll((6, 6))
        return coach_report(match, seated(1))

    assert why(report((1, 6)).accepted[-1].why) == FOR_THE_MATCH
    (mistake,) = (one for one in report((1, 2, 4)).mistakes if one.box.open == (1, 2, 3, 4, 6))
    for said in (*mistake.answer, *(attempt.verdict for attempt in mistake.attempts)):
        measured, better, worse = why(said.why)
        is_for_match = "the match" in said.text
        assert measured == ("Chance to win the match" if is_for_match else "Average score")
        assert better.startswith("Shut 1 + 6" if is_for_match else "Shut 3 + 4")
        assert worse.startswith("Shut 1 + 2 + 4")
    assert len(mistake.answer) == 2


def test_the_coach_accepts_the_best_for_the_round_on_points_and_in_a_written_game():
    match = needing_under_8(rounds=None)
    match.game.shut((1, 6))
    match.game.enter_roll((6, 6))
    written = game_report(Game.from_text(match.game.to_text()), ["A", "B"], 1)
    for report in coach_report(match, seated(1)), written:
        assert (1, 2, 3, 4, 6) not in [one.box.open for one in report.mistakes]
        assert "best for winning the round" in report.summary


@pytest.mark.parametrize("terms", ENDINGS, ids=str)
def test_the_mistakes_are_the_choices_that_were_best_for_nothing(terms):
    solvers, accepted = [slow_solver(**terms), slow_solver(rounds=1)], 0
    for seed in range(60):
        match = Match([Contestant("A", "random"), Contestant("B", "to-win")], SMALL, seed=seed, **terms)
        while not match.is_over:
            if match.game.is_over:
                match.next_round()
            fine = set()
            while not match.game.is_over:
                state = match.game.state
                alone = among(2, SMALL, rounds=1)
                alone._game = match.game
                goals = [*map(slow_values, solvers, (match, alone))] if len(state.moves) > 1 else []
                match.step()
                for values in goals:
                    high, low = max(values.values()), min(values.values())
                    if (
                        values[match.game.history[-1].shut] > high - 1e-12
                        and high > 1e-12
                        and low < 1 - 1e-12
                    ):
                        fine.add((state.seat, state.open_tiles))
            for seat in (0, 1):
                costly = {
                    one.open_tiles for one in review(match.game, seat).decisions if one.cost and one.roll
                }
                mistakes = coach_report(match, seated(0), seat).mistakes
                found = {one.box.open for one in mistakes if not isinstance(one.best, int)}
                assert found == {tiles for tiles in costly if (seat, tiles) not in fine}
                accepted += len(costly - found)
    assert accepted
