"""A class's common mistakes."""

from shutbox import Game, Rules
from shutbox._play.tables.mistakes import CommonMistakes
from shutbox._play.tables.turn_result import turn_result


def test_a_tiny_cost_does_not_read_as_nothing():
    (mistake,) = turn_result(Game.from_text("2+2:4 6+6:5+7 1+1:2 1+1"), ()).mistakes
    common = CommonMistakes(Rules())
    common.add(mistake)
    assert common.discussions()[0].answer.text.endswith("Choosing 5 + 7 costs 0.004 points on average.")
