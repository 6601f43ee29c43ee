from collections import Counter

import pytest
from core import slow
from core.samples import played, rule_sets, seeds
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from scipy.stats import chisquare

from shutbox import Game, IllegalMoveError, Rules, State, Step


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
    @initialize(rules=rule_sets(), players=st.integers(1, 8), seed=seeds)
    def start(self, rules, players, seed):
        self.game, self.rules, self.players = Game(rules, players=players, seed=seed), rules, players
        self.dice = [SlowDice(seed, seat) for seat in range(players)]
        self.open, self.roll, self.seat, self.over = rules.tiles, None, 0, False
        self.scores, self.history = [], []

    def options(self):
        return () if self.over or self.roll else slow.dice_options(self.rules, self.open)

    def moves(self):
        return slow.moves(self.rules, self.open, self.roll) if self.roll else ()

    def rolled(self, roll):
        self.roll = roll
        if not self.moves():
            self.settled(())

    def settled(self, shut):
        self.history.append(Step(self.seat, self.open, self.roll, shut))
        self.open, self.roll = slow.without(self.open, shut), None
        if not shut or not self.open:
            self.scores.append(slow.score(self.rules, self.open))
            self.over = len(self.scores) == self.players or (self.rules.shut_wins and not self.open)
            if not self.over:
                self.open, self.seat = self.rules.tiles, self.seat + 1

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

    @invariant()
    def reads_as_the_model(self):
        game, scores = self.game, tuple(self.scores)
        assert game.state == State(
            self.rules, self.open, self.roll, self.moves(), self.options(), self.seat, self.players, scores
        )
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
