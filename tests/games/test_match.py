"""Matches and statistics."""

import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import bots
from support.rule_sets import BUILT_INS, rule_sets, seeds

from shutbox import Contestant, Decision, IllegalMoveError, Match, Record, Rules, SaveError, Statistics
from shutbox._games.match import play_on

FORMS = [
    {"rounds": 3},
    {"points_limit": 4},
    {"rounds": 3, "order": "rolls", "lowest_total": True},
    {"points_limit": 9, "lowest_total": True},
    {"points_limit": 9, "shut_wins_match": True},
    {"points_limit": 90, "shut_penalty": 40},
]


def score(match, *scores):
    """Let the people in a round on the tiles 1 to 3 make these scores, seat by seat."""
    for points in scores:
        if points < 6:
            match.game.enter_roll([6 - points])
            match.game.shut(match.game.state.moves[0])
        if points:
            match.game.enter_roll([6, 6])


def test_a_shared_round_counts_for_each():
    match = Match(["north", "east", "south"], Rules(3))
    score(match, 2, 5)
    assert (match.current, match.wins, match.points) == (2, (0, 0, 0), (0, 0, 0))
    score(match, 2)
    assert (match.current, match.wins, match.points) == (None, (1, 0, 1), (2, 5, 2))
    assert (match.is_over, match.winners) == (False, ())


def test_the_most_rounds_win_and_the_first_seat_rotates():
    match = Match(["north", "south"], Rules(3), rounds=3, rotate=True)
    for seats, scores in [((0, 1), (1, 2)), ((1, 0), (0, 6)), ((0, 1), (3, 4))]:
        assert match.seats == seats
        score(match, *scores)
        if not match.is_over:
            match.next_round()
    assert (match.round_number, match.wins, match.points, match.winners) == (3, (2, 1), (10, 6), (0,))
    with pytest.raises(IllegalMoveError, match="match is over"):
        match.next_round()


@pytest.mark.parametrize(("last", "out", "winners"), [((1, 6), (1, 2), (0,)), ((6, 4), (0, 1, 2), (2,))])
def test_a_points_limit_puts_players_out(last, out, winners):
    match = Match(["north", "east", "south"], Rules(3), points_limit=6)
    score(match, 1, 6, 2)
    assert (match.out, match.is_over) == ((1,), False)
    match.next_round()
    assert match.seats == (0, 2)
    score(match, *last)
    assert (match.out, match.is_over, match.winners) == (out, True, winners)


def test_the_first_seat_passes_over_those_who_are_out():
    match = Match(["north", "east", "south", "west"], Rules(3), points_limit=6, rotate=True)
    for seats, scores in [
        ((0, 1, 2, 3), (6, 0, 0, 0)),
        ((1, 2, 3), (0, 0, 0)),
        ((2, 3, 1), (0, 6, 0)),
        ((1, 2), (0, 0)),
        ((2, 1), (0, 0)),
    ]:
        match = Match.from_json(match.to_json())
        assert match.seats == seats
        score(match, *scores)
        match.next_round()


def played_out(players, rules, **form):
    match = Match([Contestant(str(seat), "best") for seat in range(players)], rules, **form)
    match.play_computers()
    while not match.is_over:
        match.next_round()
        match.play_computers()
    return match


@pytest.mark.parametrize(("lowest_total", "winners"), [(False, (0,)), (True, (1,))])
def test_the_lowest_total_can_win_in_place_of_the_most_rounds(lowest_total, winners):
    match = played_out(2, Rules(), rounds=5, seed=15, lowest_total=lowest_total)
    assert (match.points, match.winners) == ((38, 29), winners)


def test_the_lowest_total_wins_as_soon_as_anyone_reaches_the_limit():
    match = played_out(3, Rules(12), points_limit=100, seed=0, lowest_total=True)
    assert (match.points, match.winners, match.out) == ((72, 85, 106), (0,), ())
    sooner = played_out(3, Rules(12), points_limit=100, rounds=1, seed=0, lowest_total=True)
    assert sooner.round_number == 1


@pytest.mark.parametrize(
    "length", [{}, {"rounds": 9}, {"points_limit": 20}, {"rounds": 9, "lowest_total": True}]
)
def test_those_who_shut_the_box_win_the_match_whoever_led(length):
    match = Match(["north", "east", "south"], Rules(3), shut_wins_match=True, **length)
    score(match, 5, 1, 6)
    match.next_round()
    score(match, 0, 1)
    assert not match.is_over
    score(match, 0)
    assert (match.is_over, match.winners) == (True, (0, 2))


def test_a_shut_box_that_wins_the_round_at_once_wins_the_match_too():
    match = played_out(2, Rules(shut_wins=True), points_limit=45, seed=15, shut_wins_match=True)
    assert (match.round_number, match.winners) == (1, (0,))


def test_a_penalty_can_decide_the_lowest_total():
    match = played_out(2, Rules(), rounds=5, seed=8, lowest_total=True, shut_penalty=20)
    assert (match.points, match.winners) == ((49, 67), (0,))


def test_each_shut_box_penalises_all_others_who_are_still_in_once_the_round_ends():
    match = Match(["north", "east", "south", "west"], Rules(3), points_limit=6, shut_penalty=2)
    score(match, 1, 1, 1, 6)
    match.next_round()
    score(match, 0, 0)
    assert match.points == (1, 1, 1, 6)
    score(match, 1)
    assert (match.points, match.out) == ((3, 3, 6, 6), (2, 3))


def test_a_seat_that_was_cut_off_gets_the_penalty():
    match = Match(["north", "south"], Rules(3, shut_wins=True), shut_penalty=7)
    score(match, 0)
    assert match.points == (0, 7)


def test_in_rotation_anyone_may_play_to_win_on_any_box():
    match = Match(["a", Contestant("b", "to-win")], Rules(13), order="rolls", seed=1)
    match.game.enter_roll(7)
    match.game.shut([7])
    match.play_computers()
    assert [step.seat for step in match.game.history] == [0, 1]


def test_a_match_plays_on_from_where_it_ended():
    match = played_out(2, Rules(), rounds=3, seed=2, rotate=True)
    with pytest.raises(ValueError, match="no round to play"):
        play_on(match, 3, None)
    play_on(match, 4, None)
    match.play_computers()
    assert match.to_json() == played_out(2, Rules(), rounds=4, seed=2, rotate=True).to_json()


def test_copies_share_nothing():
    match, statistics = Match(["north"], seed=1), Statistics()
    saved = match.to_json()
    copy.copy(match).game.roll()
    copy.copy(statistics).record_turn(Rules(), 3)
    assert (match.to_json(), len(statistics)) == (saved, 0)


def test_a_save_cannot_name_a_program():
    saved = Match([Contestant("a", "best")]).to_json()
    with pytest.raises(SaveError, match="there is no player 'cmd:true'"):
        Match.from_json(saved.replace('"best"', '"cmd:true"'))


def test_seats_cut_off_by_a_shut_box_get_no_points():
    match = Match(["north", "south"], Rules(3, shut_wins=True))
    score(match, 0)
    assert (match.wins, match.points) == ((1, 0), (0, 0))


def test_computers_wait_for_people():
    match = Match([Contestant("machine", "best"), "person"], seed=1)
    match.play_computers()
    assert (match.current, len(match.game.scores)) == (1, 1)
    with pytest.raises(IllegalMoveError, match="'person', who is not a computer"):
        match.step()
    with pytest.raises(IllegalMoveError, match="round 1 is not over"):
        match.next_round()


@given(
    rule_sets(max_tiles=5),
    st.lists(st.sampled_from(BUILT_INS), min_size=1, max_size=4),
    st.sampled_from(FORMS),
    seeds,
)
def test_a_match_resumed_after_every_action_ends_the_same(rules, players, form, seed):
    straight = Match(
        [Contestant(str(seat), name) for seat, name in enumerate(players)],
        rules,
        rotate=True,
        seed=seed,
        **form,
    )
    resumed = Match.from_json(straight.to_json())
    while not straight.is_over and straight.round_number < 6:
        for match in (straight, resumed):
            match.next_round() if match.current is None else match.step()
        resumed = Match.from_json(resumed.to_json())
        for name in ("contestants", "seats", "wins", "points", "out", "winners", "is_over"):
            assert getattr(resumed, name) == getattr(straight, name)
        assert resumed.game.history == straight.game.history


def test_a_save_does_not_grow_with_the_rounds():
    match = Match([Contestant("machine", "simple")], seed=1)
    first = len(match.to_json())
    for _ in range(500):
        match.play_computers()
        match.next_round()
    assert len(match.to_json()) < first + 12


def test_a_users_bot_is_given_again_on_resuming():
    saved = Match([Contestant("mine", bots.first_move)]).to_json()
    with pytest.raises(SaveError, match=r"'mine' .* players="):
        Match.from_json(saved)
    assert Match.from_json(saved, players={"mine": bots.first_move}).contestants[0].player is bots.first_move


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Match([]), "1 to 8"),
        (lambda: Match(["a", Contestant("a", "best")]), "two contestants are named 'a'"),
        (lambda: Match([""]), "1 to 200 characters"),
        (lambda: Match(["a"], rounds=2, points_limit=45), "not both"),
        (lambda: Match(["a", Contestant("b", "to-win")], Rules(13)), "up to 12 tiles"),
        (lambda: Statistics().record_turn(Rules([2, 4]), 3), "no turn can score 3"),
        (lambda: Statistics().record_round(Rules(), "draw"), '"win", "tie" or "loss"'),
    ],
)
def test_refusals_name_the_cause(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_there_is_no_best_score_before_a_first_game():
    statistics = Statistics()
    statistics.record_round(Rules(), "loss")
    for record in (Record(), statistics[Rules()]):
        assert (record.games, record.best_score, record.mean_score, record.best_share) == (
            0,
            None,
            None,
            None,
        )


def test_statistics_keep_rule_sets_apart():
    statistics, decisions = (
        Statistics(),
        [Decision((1, 2, 4), None, 2, 1, 1.5), Decision((1, 2), None, 1, 1, 0)],
    )
    for points in (12, 0, 12):
        statistics.record_turn(Rules(), points, decisions)
    statistics.record_turn(Rules(one_die=False), 30)
    for result in ("win", "win", "tie"):
        statistics.record_round(Rules(), result)
    record = statistics[Rules()]
    assert (record.games, record.boxes_shut, record.best_score, record.mean_score) == (3, 1, 0, 8)
    assert (record.counts, record.wins, record.ties, record.losses) == ({0: 1, 12: 2}, 2, 1, 0)
    assert (record.best_share, record.loss_per_choice) == (0.5, 0.75)
    assert statistics[Rules(one_die=False)] == Record({30: 1})
    record.counts.clear()
    assert statistics[Rules()].games == 3
    assert Statistics.from_json(statistics.to_json()) == statistics
