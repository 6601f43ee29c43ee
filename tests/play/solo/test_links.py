"""Play, opened by a link that gives rules."""

from datetime import UTC, datetime

import pytest
from support.saves import STUCK_ON_16, Visitor, by_name, new_save

from shutbox import Rules
from shutbox._play.computers import step


@pytest.mark.parametrize("text", [None, new_save(), new_save(STUCK_ON_16)])
@pytest.mark.parametrize(
    ("link", "rules"),
    [("box=twelve", Rules(12)), ("v=3&tiles=1-10&scoring=digits&roll=8", Rules(10, scoring="digits"))],
)
def test_with_no_game_under_way_it_starts_one_by_those_rules(text, link, rules):
    visitor = Visitor(text)
    assert "controls" not in visitor.do("follow_link", link=link)
    assert visitor.save.match.rules == rules


def test_the_players_stay_and_a_box_brings_its_order():
    visitor = Visitor(new_save(mode="computer", rounds=3))
    visitor.do("follow_link", link="box=four-sided")
    match = visitor.save.match
    assert (len(match.contestants), match.rounds, match.order) == (2, 3, "rolls")
    visitor.do("follow_link", link="tiles=10")
    assert visitor.save.match.order == "turns"


def test_a_game_under_way_is_replaced_only_by_start():
    visitor = Visitor(new_save(roll=(4, 5)))
    reply = visitor.do("follow_link", link="box=twelve")
    assert "save" not in reply
    assert reply["losses"] == ["This throws away the turn that you are playing."]
    assert by_name(reply["controls"])["box"]["value"] == "twelve"
    visitor.do("set_up", link="box=twelve", start=True)
    assert visitor.save.match.rules == Rules(12)


def test_a_game_of_the_day_under_way_stays_on_the_board():
    visitor = Visitor()
    visitor.do("play_daily", date=str(datetime.now(UTC).date()))
    visitor.do("roll")
    assert "controls" in visitor.do("follow_link", link="box=twelve")
    assert visitor.status["daily"]


@pytest.mark.parametrize("link", ["tiles=10", "box=ten", "daily", "utm_source=x&v=1"])
def test_the_same_rules_or_none_change_nothing_and_ask_nothing(link):
    reply = Visitor(new_save(roll=(4, 5), rules=Rules(10))).do("follow_link", link=link)
    assert not {"save", "controls"} & reply.keys()


@pytest.mark.parametrize(
    ("link", "cause"), [("box=twleve", "twleve"), ("tiles=20", "up to 12 tiles"), ("box=", "cut short")]
)
def test_rules_that_cannot_be_played_are_refused_with_the_cause(link, cause):
    reply = Visitor(new_save()).attempt({"type": "follow_link", "link": link})
    assert cause in reply["refused"]
    assert "save" not in reply


def test_a_strategy_from_the_lab_is_an_opponent():
    visitor = Visitor(new_save())
    visitor.do("follow_link", link="tiles=1-9&against=prefer:most-tiles,keep-1")
    assert [one.player for one in visitor.save.match.contestants] == [None, "prefer:most-tiles,keep-1"]
    controls = by_name(visitor.do("set_up")["controls"])
    assert controls["strategy"]["value"] == ["Shut as many tiles as you can.", "Leave the 1 open if you can."]

    match = visitor.save.match
    while not match.game.is_over:
        step(match)
    moves = [one for one in match.game.history if one.seat == 1 and one.shut]
    assert moves
    assert all(len(one.shut) == max(map(len, match.rules.moves(one.open_tiles, one.roll))) for one in moves)


@pytest.mark.parametrize("against", ["prefer:luck", "mine.py", "cmd:ls"])
def test_a_link_can_name_no_other_opponent(against):
    reply = Visitor().attempt({"type": "follow_link", "link": f"against={against}"})
    assert "no preference" in reply["refused"]
