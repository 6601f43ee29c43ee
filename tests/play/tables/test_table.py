"""A table of friends: seats, turns, absences and the host."""

import json

import msgspec
import pytest
from support.club import play

from shutbox import Match
from shutbox._play.view import match_view
from shutbox._play.viewer import Viewer
from shutbox._rules.boxes import BOXES


def stored_match(club, code):
    return Match.from_json(json.dumps(json.loads(club.stored(code)["match"])["match"]))


def events(client, kind):
    return [event for notice in client.heard for event in notice.get("events", []) if event["kind"] == kind]


@pytest.fixture
def started(club):
    clients = club.table("Ann", "Bob", "Cy", shut_wins=False)
    clients[0].do("new_game")
    return clients


@pytest.mark.slow
@pytest.mark.parametrize("box", BOXES, ids=lambda box: box.name)
def test_everyone_sees_every_roll_of_a_match_on_any_box(club, box):
    ann, bob = club.table("Ann", "Bob", box=box.name, rounds=2)
    ann.do("add_computer", level="simple")
    ann.do("new_game")
    watcher = club.join(ann.code, "Wendy")
    rolled = []
    for _ in range(2):
        play([ann, bob], until=lambda: ann.view["match"]["phase"] == "over")
        match = stored_match(club, ann.code)
        rolled += [list(step.roll) for step in match.game.history]
        match.is_over or ann.do("next_round")
    assert (match.rules, match.order, match.is_over) == (box.rules, box.order, True)
    for client in (ann, bob, watcher):
        assert [event["dice"] for event in events(client, "roll")] == rolled
        assert client.view["stage"] == "over"
        totals = next(row for row in client.do("sheet")["sheet"]["rows"] if row["title"] == "Total")
        assert totals["cells"] == [str(points) for points in match.points]


@pytest.mark.slow
@pytest.mark.parametrize("order", ["turns", "rolls"])
def test_each_player_sees_the_board_that_play_would_show_them(club, order):
    names = ("Ann", "Bob", "Cy", "Di")
    clients = club.table(*names, order=order, rounds=2)
    clients[0].do("new_game")

    def compare():
        match = stored_match(club, clients[0].code)
        for index, client in enumerate(clients):
            own = json.loads(msgspec.json.encode(match_view(match, Viewer(index, frozenset({index}), names))))
            seen = client.view["match"]
            for part in ("phase", "box", "scoreboard"):
                assert seen[part] == own[part]
            assert seen["message"][: len(own["message"])] == own["message"]

    play(clients, until=compare)
    assert clients[0].view["stage"] == "over"


def test_a_match_to_a_points_limit_goes_on_without_those_who_are_out(club):
    clients = club.table("Ann", "Bob", "Cy", points_limit=40)
    clients[0].do("new_game")
    play(clients)
    match = stored_match(club, clients[0].code)
    assert match.is_over
    assert [card["winner"] for card in clients[2].view["match"]["scoreboard"]["cards"]] == [
        index in match.winners for index in range(3)
    ]


def test_a_host_can_have_a_shut_box_win_the_match(club):
    clients = club.table("Ann", "Bob", tiles="3", rounds=None, shut_wins_match=True, shut_penalty=50)
    clients[0].do("new_game")
    play(clients)
    assert max(stored_match(club, clients[0].code).points) >= 50
    assert clients[1].view["match"]["message"][0].endswith("the match with a shut box.")


def test_a_table_seats_two_to_eight_and_later_arrivals_watch(club):
    (ann,) = club.table("Ann")
    assert "second player" in ann.refusal("new_game")
    for _ in range(6):
        ann.do("add_computer", level="random")
    club.join(ann.code, "Bob")
    assert "All 8 seats" in ann.refusal("add_computer", level="random")
    assert not club.join(ann.code, "Ninth").person("Ninth")["seated"]
    ann.manage("remove", "Computer 3")
    ann.do("new_game")
    assert not club.join(ann.code, "Late").person("Late")["seated"]
    assert len(ann.view["match"]["scoreboard"]["cards"]) == 7


@pytest.mark.parametrize("level", ["cmd:true", "bot:mine", "os:getcwd", ""])
def test_only_the_apps_own_levels_can_be_seated(club, level):
    assert "no such computer" in club.table("Ann")[0].refusal("add_computer", level=level)


def test_nobody_acts_out_of_turn_or_as_the_host_and_a_watcher_not_at_all(club, started):
    ann, bob, _ = started
    watcher = club.join(ann.code, "Wendy")
    assert bob.refusal("roll") == "It is not your turn."
    assert "your own turn" in bob.refusal("hint")
    assert watcher.refusal("roll") == "You are watching."
    assert watcher.refusal("leave")
    orders = [
        *({"type": name} for name in ("new_game", "next_round", "to_lobby", "end_lesson", "delete")),
        {"type": "change", "name": "hints", "value": False},
        {"type": "add_computer", "level": "best"},
        {"type": "manage", "action": "make_host", "member": 1},
    ]
    for order in orders:
        assert bob.refusal(**order) == watcher.refusal(**order) == "Only the host can do that."
    assert club.client(code=ann.code).refusal("roll") == "You are not at a table."


def test_an_illegal_or_stale_move_is_refused(started):
    ann = started[0]
    assert "Roll before" in ann.refusal("shut", tiles=[1])
    ann.do("roll")
    assert ann.refusal("shut", tiles=list(range(1, 10)))
    move = ann.next_action()
    ann.view["step"] -= 1
    assert "moved on" in ann.refusal(**move)


def test_an_action_sent_twice_counts_once_even_across_a_restart(club):
    (ann,) = club.table("Ann")
    message = ann.message("add_computer", level="best")
    ann.say(message)
    club.restart()
    ann.enter()
    assert ann.say(message) == {}
    assert len(ann.view["people"]) == 2
    assert ann.send(type="create", kind="match", name="Ann", secret=ann.secret)["code"] == ann.code
    bob = club.join(ann.code, "Bob")
    bob.enter("Bob")
    assert len(ann.view["people"]) == 3


def test_hints_are_on_until_the_host_turns_them_off(started):
    ann = started[0]
    ann.do("roll")
    assert ann.do("hint")["hint"]["tiles"] in ann.view["match"]["box"]["choice"]["moves"]
    ann.do("change", name="hints", value=False)
    assert not ann.view["match"]["hints"]
    assert "turned hints off" in ann.refusal("hint")
    assert "only before" in ann.refusal("change", name="rounds", value=9)


def test_the_coach_is_still_there_when_the_host_has_gone_on(club, started):
    ann, _, cy = started
    play(started, until=lambda: ann.view["match"]["phase"] == "over")
    report = cy.do("coach")["coach"]
    assert report["text"] == stored_match(club, ann.code).game.to_text()
    ann.do("next_round")
    assert cy.view["match"]["coach"]
    assert cy.do("coach")["coach"] == report


def test_the_computer_minds_an_absent_seat_until_its_player_returns(club):
    ann, bob = club.table("Ann", "Bob", rounds=9, rotate=False, shut_wins=False)
    ann.do("new_game")
    assert "no longer" in ann.refusal("manage", action="stand_in", member=1)
    bob.drop()
    play([ann])
    assert ann.person("Bob")["away"]
    assert ann.view["match"]["message"] == ["Bob to roll.", "Bob is away."]
    ann.manage("stand_in", "Bob")
    assert len(stored_match(club, ann.code).game.scores) == 2
    ann.do("next_round")
    bob.enter()
    play([ann])
    assert bob.view["match"]["phase"] == "roll"
    assert not ann.person("Bob")["stand_in"]


def test_someone_removed_is_out_on_every_tab_and_the_match_goes_on(club, started):
    ann, bob, cy = started
    second_tab = club.client(code=bob.code, secret=bob.secret)
    second_tab.enter()
    ann.manage("remove", "Bob")
    assert bob.heard[-1]["cause"] == second_tab.heard[-1]["cause"] == "no_table"
    assert bob.refusal("roll") == "You are no longer at this table."
    assert bob.enter()["cause"] == "no_table"
    play([ann, cy])
    assert ann.view["stage"] == "over"


def test_a_closed_table_lets_in_only_its_members(club, started):
    ann, bob, _ = started
    ann.do("change", name="locked", value=True)
    assert "closed" in club.join(ann.code, "Late").heard[-1]["refused"]
    bob.drop()
    assert bob.enter()["table"]["you"] == 1


def test_a_host_who_stays_away_is_replaced_by_a_player_who_is_there(club, started):
    ann, bob, cy = started
    club.join(ann.code, "Wendy")
    for client in started:
        client.drop()
    club.wait(600)
    cy.enter()
    club.wait(59)
    assert not cy.view["hosting"]
    club.wait(1)
    assert cy.view["hosting"]
    club.restart()
    assert [client.enter()["table"]["hosting"] for client in (ann, bob, cy)] == [False, False, True]


def test_a_host_who_leaves_hands_over_at_once(started):
    ann, bob, _ = started
    ann.ask("leave")
    assert bob.view["hosting"]
    assert [person["name"] for person in bob.view["people"]] == ["Bob", "Cy"]
    assert bob.view["to_play"] != 0


def test_leaving_or_deleting_is_no_error_for_whoever_does_it(started):
    ann, bob, cy = started
    assert bob.ask("leave") == {}
    assert bob.heard[-2] == {"refused": "You have left.", "cause": "left"}
    assert ann.ask("delete") == {}
    assert (ann.heard[-2]["cause"], cy.heard[-1]["cause"]) == ("left", "no_table")


@pytest.mark.parametrize("how", ["leaves", "is removed", "is away"])
def test_nobody_gets_the_credit_for_a_seat_that_expert_finished(club, how):
    bob, ann, cy = club.table("Bob", "Ann", "Cy", rounds=9, lowest_total=True)
    bob.do("new_game")
    if how == "leaves":
        ann.do("leave")
    else:
        ann.drop()
        bob.manage("remove" if how == "is removed" else "stand_in", "Ann")
    play([bob, cy], choice=-1)
    club.restart()
    readers = [bob, ann] if how == "is away" else [bob]
    for reader in readers:
        assert reader.enter()["table"]["match"]["message"][0] == "Ann with Expert wins the match."
        sheet = reader.do("sheet")["sheet"]
        assert sheet["names"][1] == "Ann with Expert"
        assert [row["cells"][1] for row in sheet["rows"][-2:]] == ["\N{EN DASH}"] * 2
        assert "chose best" in sheet["remarks"][1]
        assert "Ann" not in str(sheet["remarks"])


def test_someone_with_no_seat_is_told_so_all_through_a_match(club, started):
    wendy = club.join(started[0].code, "Wendy")
    told = set()
    play(
        started,
        until=lambda: told.add("You have no seat, so you are watching." in wendy.view["match"]["message"]),
    )
    assert (told, wendy.view["stage"]) == ({True}, "over")
    assert wendy.view["status"] == "You have no seat yet. Ann can give you one."


def test_a_computers_name_is_not_stored(club):
    (ann,) = club.table("Ann")
    for _ in range(2):
        ann.do("add_computer", level="best")
    ann.do("new_game")
    cards = ann.view["match"]["scoreboard"]["cards"]
    assert [card["name"] for card in cards] == ["Ann", "Computer", "Computer 2"]
    assert "Computer" not in str(club.stored(ann.code))


def test_a_rematch_has_new_dice_and_whoever_was_given_a_seat(club, started):
    ann = started[0]
    late = club.join(ann.code, "Late")
    ann.manage("seat", "Late")
    assert late.refusal("roll") == "You are watching."
    play(started)
    assert [client.view["match"]["next"] for client in started] == ["new_game", None, None]
    seed = stored_match(club, ann.code).seed
    ann.do("new_game")
    match = stored_match(club, ann.code)
    assert [card["name"] for card in ann.view["match"]["scoreboard"]["cards"]] == ["Ann", "Bob", "Cy", "Late"]
    assert match.seed != seed


@pytest.mark.parametrize(
    "name", ["", "  ", "x" * 41, "a\0b", "You", "ann", "A n n", "\uff21nn", "Ann\u3164\ufe0f"]
)
def test_a_name_that_would_confuse_is_refused(club, name):
    (ann,) = club.table("Ann")
    assert club.join(ann.code, name).heard[-1]["cause"] == "request"
    assert len(ann.view["people"]) == 1


def test_a_name_cannot_turn_the_text_around_it(club):
    assert club.table("\u202eAnn\n B")[0].view["name"] == "Ann B's table"


@pytest.mark.parametrize(
    "name",
    [*"\u200b\u3164\u2800\u115f\u1160\uffa0\u034f\u17b4\ufe0f\U0001d159\U000e0100", "\u3164 \u2800\u00ad"],
)
def test_a_name_that_shows_as_blank_is_refused(club, name):
    (ann,) = club.table("Ann")
    assert "will know you by" in club.join(ann.code, name).heard[-1]["refused"]


def test_names_in_any_script_are_told_apart(club):
    names = ["Ann", "किरण", "करण", "민준", "⠁⠝⠝", "🎲", "Zoë", "Zoe"]
    assert [person["name"] for person in club.table(*names)[0].view["people"]] == names


def test_the_last_matchs_sheet_can_be_looked_up_after_a_rematch(club, started):
    ann, bob, _ = started
    assert "No match" in bob.refusal("last_match")
    play(started)
    sheet, headline = bob.do("sheet")["sheet"], bob.view["match"]["message"][0]
    ann.do("new_game")
    club.restart()
    assert bob.enter()["table"]["earlier_games"] == 1
    assert bob.do("last_match")["sheet"] == sheet | {"remarks": [headline, *sheet["remarks"]]}


def test_a_watcher_in_the_lobby_is_told_so_and_the_host_is_asked(club, started):
    ann = started[0]
    wendy = club.join(ann.code, "Wendy")
    assert ann.view["prompts"] == []
    ann.do("to_lobby")
    assert wendy.view["status"] == "You have no seat yet. Ann can give you one."
    ann.follow("Wendy is waiting for a seat.")
    assert wendy.view["status"] == "You are in. Waiting for Ann to start."


def test_a_host_has_time_to_send_the_link_and_the_wait_is_explained(club):
    ann, bob = club.table("Ann", "Bob")
    ann.drop()
    assert bob.view["status"].endswith("If the host is away for 10 minutes, Bob takes over.")
    club.wait(599)
    assert ann.enter()["table"]["hosting"]
    ann.do("new_game")
    ann.drop()
    assert bob.view["match"]["message"][1:] == [
        "Ann is away.",
        "If the host is away for 1 minute, Bob takes over.",
    ]


def test_the_host_lets_a_player_back_in_on_another_phone_but_nobody_can_ask_for_the_hosts_seat(club, started):
    ann, bob, cy = started
    bob.drop()
    ann.manage("stand_in", "Bob")
    assert club.join(ann.code, "Ann", returning=True).view is None
    new_phone = club.join(ann.code, "bob", returning=True)
    assert (new_phone.view["match"], len(cy.view["people"])) == (None, 3)
    assert "not been let in" in new_phone.refusal("sheet")
    assert new_phone.refusal("roll")
    ann.follow("Bob asks to come back")
    play([ann], until=lambda: ann.view["to_play"] != 0)
    assert new_phone.view["to_play"] == new_phone.view["you"] == 1
    assert bob.enter()["cause"] == "no_table"
