import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.rule_sets import rule_sets

from shutbox import Game, Rules, SaveError, ShutboxError
from shutbox._games.notation import with_names

TURN = "5+3:8 12:3+9 2:2 3"
EITHER = Rules(matching="either")


def steps(game):
    return [(step.seat, sum(step.roll), step.shut) for step in game.history]


def test_the_manuals_turn():
    game = Game.from_text(TURN)
    assert steps(game) == [(0, 8, (8,)), (0, 12, (3, 9)), (0, 2, (2,)), (0, 3, ())]
    assert (game.scores, game.is_over, game.history[0].roll) == ((23,), True, (5, 3))
    assert game.to_text() == Game.from_json(game.to_json()).to_text() == TURN


@pytest.mark.parametrize(
    "typed",
    [
        "  5 + 3 : 8   12 : 3 + 9   2 : 2   3  ",
        "5+3:8, 12:3+9, 2:2, 3",
        "5+3:8,12:3+9,2:2,3",
        "5,3:8 12:3,9 2:2 3",
        "5,3:8,12:3,9,2:2,3",
        "5 3: 8; 12: 3 9; 2: 2; 3",
        "5 3:8 6 6:9 3 1 1:2 2 1",
        "5+3:8|12:3+9|2:2|3",
        "5/3:8 / 12:3/9 / 2:2 / 3.",
        "5+3:8\t12:3+9\t2:2\t3",
        "5+3->8 12 --> 3+9 2=>2 3",
        "5+3 \u2192 8; 12 \u2192 3 & 9; 2 \u27a1\ufe0f 2; 3 \u2192 X",
        "5+3 ? 8; 12 ? 3+9; 2 ? 2; 3",
        "5+3>8 12>3+9 2>2 3>-",
        "5+3=8 12=3+9 2=2 3",
        "5+3=8:8 6+6=12:3+9 1+1=2:2 1+2=3",
        "8-8 12-3+9 2\u20132 3",
        "5-3:8 6-6:3-9 2:2 3:",
        "(5,3):8 (6,6):[3,9] (1,1):2 (1,2):none",
        "ROLL 5 AND 3 SHUT 8, ROLL 12 SHUT 3 AND 9, ROLL 2 SHUT 2, ROLL 3 NO MOVE",
        "\uff15\uff0b\uff13\uff1a\uff18\u3000 12:3+9\u00a02:2 3",
        f"\ufeff\r\n\r\n# Monday\r\n{TURN}  # unlucky\r\n\r\n",
        f"Zo\u00eb O'Neill:{TURN}",
        f"Player 1: {TURN}",
        f"Roland 2: {TURN}",
        f"12. Ann: {TURN}",
        f"4. {TURN}",
        f"- Ann: {TURN}",
        f"\u2022 {TURN}",
    ],
)
def test_it_reads_what_people_type(typed):
    assert steps(Game.from_text(typed)) == steps(Game.from_text(TURN))


@pytest.mark.parametrize(
    "name", ["Ann", "best #2", "bots/v2.py:choose", "cmd:node bot.js", "2pac", "b2", "C++", "./a.py"]
)
def test_any_name_may_head_a_line(name):
    assert Game.from_text(with_names(TURN, [name])).to_text() == TURN


@pytest.mark.parametrize("roll", ["4x4", "4 X 4", "4*4", "4\u00d74=16", "4 \u00d7 4 = 16", "4+4=16"])
def test_a_product_as_it_is_written(roll):
    game = Game.from_text(f"{roll}:5+11 2x3=6:6", Rules.named("times-tables"))
    assert [(step.roll, step.shut) for step in game.history] == [((4, 4), (5, 11)), ((2, 3), (6,))]


def test_back_tiles_in_either_case():
    game = Game.from_text("10:1+B9 4+6: b 8, 2", Rules.named("two-rows"))
    assert [step.shut for step in game.history] == [(1, 109), (2, 108)]
    assert game.to_text() == "10:1+b9 4+6:2+b8"


def test_a_lone_number_is_one_die_wherever_it_can_be():
    game = Game.from_text("4:4 9:9 8:8 7:7 3:3 1+1:2 11:5+6 1:1")
    assert [len(step.roll) for step in game.history] == [2, 2, 2, 2, 1, 2, 2, 1]
    assert game.scores == (0,)


def test_an_unfinished_game_plays_on():
    game = Game.from_text(f"{TURN}\n9:9 3+4\n-")
    assert (game.state.seat, game.state.players, game.state.roll) == (1, 3, (3, 4))
    game.shut([7])
    assert game.to_text() == f"{TURN}\n9:9 3+4:7\n-"


def test_the_order_is_marked_or_given():
    marked = Game.from_text("9:9 8:8\n7:7 (in rotation)")
    assert [step.seat for step in marked.history] == [0, 1, 0]
    assert Game.from_text("9:9 8:8\n7:7", order="rolls").to_text() == marked.to_text()


def test_a_space_parts_rolls_unless_only_joining_is_legal():
    rules = Rules(6, matching="either")
    assert Game.from_text("3+6:3 6", rules).history[0].shut == (3,)
    assert Game.from_text("12:3 9").history[0].shut == (3, 9)


@pytest.mark.parametrize(
    ("text", "rules", "message"),
    [
        ("", Rules(), "there is no game"),
        (":::", Rules(), "line 1 has no roll"),
        ("9:9 3+", Rules(), r"line 1, roll 2 \('3\+'\): '\+' is out of place"),
        ("5+3:9", Rules(), r"line 1, roll 1 \('5\+3:9'\): .*9"),
        ("\n\n8:8 8:8", Rules(), r"line 3, roll 2 \('8:8'\): .*8 is .*shut"),
        (f"{TURN}\n9:9 13:4+9", Rules(), r"line 2, roll 2 \('13'\): .*13"),
        ("9:9 7+1:8", Rules(), r"line 1, roll 2 \('7\+1'\): .*7"),
        ("8:8 12:3 8 2:2", Rules(), r"roll 2 \('12:3 8'\)"),
        ("8:5; 3 2:5", Rules(), r"roll 1 \('8:5'\)"),
        ("8:b8", Rules(), "roll 1 .* no tile b8"),
        ("b8:8", Rules(), "roll 1 .* not a tile"),
        ("8:4+4", Rules(), "roll 1 .* twice"),
        ("5+3 12:3+9", Rules(), r"roll 1 \('5\+3'\): this roll has a move, .* '5\+3:8'"),
        (f"{TURN}; 7:7", Rules(), r"roll 5 \('7'\): the turn was over"),
        (f"{TURN}:3", Rules(), r"roll 4 \('3:3'\): this roll has no move"),
        ("4+4:8", Rules(unlucky="doubles"), "roll 1 .* double"),
        ("4x4=15:5+11", Rules.named("times-tables"), "roll 1"),
        ("9", EITHER, "roll 1 .* faces"),
        ("3+6:3 6 4:4", EITHER, "roll 1 .* not clear"),
        ("8:8+9:9", Rules(), "roll 1 .* put a space"),
        ("8:8 9:9 banana", Rules(), r"line 1, roll 3 \('banana'\)"),
        ("8:8 9:4+S 2", Rules(), r"line 1, roll 2 \('9:4\+S'\): 'S'"),
        ("8:8 \x1b[31m", Rules(), r"roll 2 .*'\\x1b'"),
        ("8:8\n9:9", Rules(), "line 1, roll 2 is missing: .* line 2 goes on"),
        ("3:1+2\n3:1+2", Rules(2, one_die=False, shut_wins=True), "line 2, roll 1 .* round was over"),
        ("-\n" * 9, Rules(), "line 9: .* at most 8 seats"),
        ("1 " * 20_000, Rules(), "too long"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_an_error_names_the_line_the_roll_and_the_cause(text, rules, message):
    with pytest.raises(SaveError, match=message):
        Game.from_text(text, rules)


@settings(max_examples=200)
@given(rule_sets(), st.integers(1, 4), st.sampled_from(["turns", "rolls"]), st.randoms(use_true_random=True))
def test_every_game_survives_the_round_trip(rules, players, order, random):
    game = Game(rules, players=players, order=order, seed=random.getrandbits(64))
    for _ in range(random.choice([random.randrange(12), 1000])):
        if game.is_over:
            break
        if game.state.roll is not None:
            game.shut(random.choice(game.state.moves))
            continue
        dice = random.choice(game.state.dice_options)
        try:
            if random.random() < 0.7:
                game.roll(dice)
            else:
                game.enter_roll(sum(random.randint(1, rules.sides) for _ in range(dice)))
        except ShutboxError:  # a total does not decide the roll here
            game.roll(dice)
    text = game.to_text()
    again = Game.from_text(text, rules)
    assert len(text.splitlines()) == players
    assert (again.history, again.state, again.to_text()) == (game.history, game.state, text)


PIECES = [*"0123456789++::,;-=>()#b \n", "12", "5+3:8", "7:7", "9:4 5", "->", "roll", "Ann:", "in rotation"]


@settings(max_examples=600)
@given(
    st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=25).map("".join)),
    st.sampled_from([Rules(), Rules(3, shut_wins=True), EITHER, Rules(4, rows=2)]),
)
def test_any_text_is_a_game_or_a_clear_error(text, rules):
    try:
        game, message = Game.from_text(text, rules), None
    except SaveError as error:
        message = str(error)
    if message is None:
        assert Game.from_text(game.to_text(), rules).history == game.history
    else:
        assert message.startswith(("line ", "there is no game"))
        assert message.isprintable()
