import copy
import pickle
from collections import Counter

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from scipy.stats import chisquare
from support import slow
from support.rule_sets import played, rule_sets, seeds

from shutbox import Game, IllegalMoveError, Rules, State, Step
from shutbox._games.game import can_undo, last_events, seat_scores, undo
from shutbox._games.round import Rolled, RoundEnded, Shut, TurnEnded, TurnPassed


class SlowDice:
    """The generator as the manual describes it."""

    def __init__(self, seed, seat):
        self.state = seed
        self.state = [self.word() for _ in range(seat + 1)][-1]

    def word(self):
        self.state = mixed = (self.state + 0x9E3779B97F4A7C15) % 2**64
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % 2**64
        return mixed ^ mixed >> 31

    def face(self, sides):
        face, rest = divmod(self.word() * sides, 2**64)
        return face + 1 if rest >= 2**64 % sides else self.face(sides)


class GameAgainstAModel(RuleBasedStateMachine):
    @initialize(
        rules=rule_sets(), players=st.integers(1, 8), seed=seeds, order=st.sampled_from(["turns", "rolls"])
    )
    def start(self, rules, players, seed, order):
        self.game, self.rules, self.order = Game(rules, players=players, seed=seed, order=order), rules, order
        self.dice = [SlowDice(seed, seat) for seat in range(players)]
        self.boxes, self.roll, self.seat, self.over = [slow.full(rules)] * players, None, 0, False
        self.scores, self.history = {}, []

    def options(self):
        return () if self.over or self.roll else slow.dice_options(self.rules, self.boxes[self.seat])

    def moves(self):
        return slow.moves(self.rules, self.boxes[self.seat], self.roll) if self.roll else ()

    def rolled(self, roll):
        self.roll = roll
        if not self.moves():
            self.settled(())

    def settled(self, shut):
        seat, boxes = self.seat, self.boxes
        self.history.append(Step(seat, boxes[seat], self.roll, shut))
        boxes[seat], self.roll = slow.without(boxes[seat], shut), None
        if not shut or not boxes[seat]:
            self.scores[seat] = slow.score(self.rules, boxes[seat])
        playing = [other for other in range(len(boxes)) if other not in self.scores]
        self.over = not playing or (self.rules.shut_wins and not boxes[seat])
        if self.order == "turns":
            self.seat = seat if self.over else playing[0]
        elif self.over:
            self.scores = {other: slow.score(self.rules, box) for other, box in enumerate(boxes)}
        else:
            self.seat = next((other for other in playing if other > seat), playing[0])

    def refused(self, action, argument):
        before = self.game.to_json()
        with pytest.raises(IllegalMoveError):
            action(argument)
        assert self.game.to_json() == before

    @rule(dice=st.none() | st.integers(-1, 5))
    def roll_dice(self, dice):
        count = max(self.options(), default=None) if dice is None else dice
        if count not in self.options():
            self.refused(self.game.roll, dice)
            return
        roll = tuple(self.dice[self.seat].face(self.rules.sides) for _ in range(count))
        assert self.game.roll(dice) == roll
        self.rolled(roll)

    @rule(faces=st.lists(st.integers(0, 4), max_size=5))
    def enter_roll(self, faces):
        if len(faces) in self.options() and all(1 <= face <= self.rules.sides for face in faces):
            self.game.enter_roll(faces)
            self.rolled(tuple(faces))
        else:
            self.refused(self.game.enter_roll, faces)

    @rule(tiles=st.lists(st.integers(0, 12), max_size=3))
    def shut_anything(self, tiles):
        if tuple(sorted(tiles)) in self.moves():
            self.game.shut(tiles)
            self.settled(tuple(sorted(tiles)))
        else:
            self.refused(self.game.shut, tiles)

    @rule(pick=st.integers(0, 9))
    def play_on(self, pick):
        if moves := self.moves():
            self.shut_anything(moves[pick % len(moves)][::-1])
        else:
            self.roll_dice(None)

    @rule()
    def save_and_resume(self):
        self.game = Game.from_json(self.game.to_json())

    @rule(copier=st.sampled_from([copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]))
    def go_on_with_a_copy(self, copier):
        original, self.game = self.game, copier(self.game)
        if original.state.dice_options:
            original.roll()

    @invariant()
    def reads_as_the_model(self):
        game, boxes = self.game, tuple(self.boxes)
        scores = tuple(self.scores.values()) if self.over or self.order == "turns" else ()
        choices = self.roll, self.moves(), self.options()
        finished = tuple(sorted(self.scores)) if self.order == "rolls" else ()
        assert game.state == State(
            self.rules, boxes[self.seat], *choices, self.seat, len(boxes), scores, boxes, self.order, finished
        )
        assert seat_scores(game) == tuple(map(self.scores.get, range(len(boxes))))
        assert (game.scores, game.is_over, game.history) == (scores, self.over, tuple(self.history))
        assert game.winners == tuple(
            s for s, score in enumerate(scores) if self.over and score == min(scores)
        )


TestGameAgainstAModel = GameAgainstAModel.TestCase


def test_the_model_generator_is_splitmix64():
    dice = SlowDice(0, 0)
    assert dice.state == 0xE220A8397B1DCDAF


def test_the_dice_are_fair_over_consecutive_seeds():
    rolls = Counter(Game(seed=seed).roll() for seed in range(18_000))
    assert len(rolls) == 36
    assert chisquare(list(rolls.values())).pvalue > 0.001


def test_a_seat_has_the_same_dice_whatever_the_others_do():
    first_rolls = [
        [next(step.roll for step in game.history if step.seat == seat) for seat in range(3)]
        for game in (played(Rules(), 5, player, 3) for player in ("best", "most-tiles", "random"))
    ]
    assert first_rolls[0] == first_rolls[1] == first_rolls[2]


def test_a_seat_has_the_same_dice_in_both_orders():
    by_turns, by_rolls = (played(Rules(), 5, "best", 3, order) for order in ("turns", "rolls"))
    assert [step.seat for step in by_rolls.history[:4]] == [0, 1, 2, 0]
    assert tuple(sorted(by_rolls.history, key=lambda step: step.seat)) == by_turns.history
    assert played(Rules(), 5, "to-win", 3, "rolls").history == by_rolls.history


def test_each_action_reports_its_events():
    game = Game(Rules(3, shut_wins=True), players=2, order="rolls")
    game.enter_roll((1, 2))
    assert last_events(game) == (Rolled(0, (1, 2), has_move=True),)
    game.shut([3])
    assert last_events(game) == (Shut(0, (3,)), TurnPassed(1))
    game.enter_roll((3, 3))
    game.shut([1, 2, 3])
    ends = TurnEnded(1, 0, (), "shut"), TurnEnded(0, 3, (1, 2), "cut-off"), RoundEnded((1,))
    assert last_events(game) == (Shut(1, (1, 2, 3)), *ends)


def test_real_dice_can_be_taken_back_and_seeded_ones_cannot():
    game, saves = Game(seed=1), []
    for act in (lambda: game.enter_roll(9), lambda: game.shut([9]), lambda: game.enter_roll((1, 1))):
        saves.append(game.to_json())
        act()
    for saved in reversed(saves):
        undo(game)
        assert game.to_json() == saved
    game.roll()
    assert not can_undo(game)


def test_an_unseeded_game_tells_its_seed():
    game = Game()
    assert game.roll() == Game(seed=game.seed).roll()
    assert game.seed != Game().seed


@pytest.mark.parametrize(("shut_wins", "scores", "winners"), [(True, (0,), (0,)), (False, (0, 0), (0, 1))])
def test_shut_wins_cuts_off_later_seats(shut_wins, scores, winners):
    game = Game(Rules(2, shut_wins=shut_wins), players=2)
    while not game.is_over:
        game.enter_roll((1, 2))
        game.shut((1, 2))
    assert (game.scores, game.winners) == (scores, winners)


@pytest.mark.parametrize(
    ("settings", "tiles", "message"),
    [
        ({}, (5, 2), r"5 \+ 2 makes 7, but the roll is 8"),
        ({}, (), "no passing"),
        ({}, (4, 4), "tile 4 is given twice"),
        ({"max_tiles": 2}, (1, 2, 5), "more tiles than one move may shut"),
        ({"matching": "each-die"}, (1, 7), r"a roll of 3 and 5 shuts 8 or 3 \+ 5, not 1 \+ 7"),
    ],
)
def test_an_illegal_move_names_the_cause(settings, tiles, message):
    game = Game(Rules(**settings))
    game.enter_roll((3, 5))
    with pytest.raises(IllegalMoveError, match=message):
        game.shut(tiles)
