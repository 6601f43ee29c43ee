"""The save in a real browser: reloads, restarts, other tabs, damage, and files."""

import json

import pytest
from playwright.sync_api import expect
from support.board import BEFORE_EACH_ACTION, SAVE_KEY, Board
from support.saves import DOWN_TO_2_5_9, Visitor, edited, new_save, save_that_rolls

from shutbox import Rules

SET_ASIDE = "Object.keys(localStorage).filter(key => key.includes('set-aside')).map(key => localStorage[key])"
NO_LOCKS = "delete Navigator.prototype.locks"
BLOCKED = (
    "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError') }})"
)
FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
SAFARI = "Mozilla/5.0 (iPhone) AppleWebKit/605.1.15 Version/18.1 Mobile/15E148 Safari/604.1"
CHROME = "Mozilla/5.0 (Linux; Android 10) AppleWebKit/537.36 Chrome/140.0.0.0 Mobile Safari/537.36"


def played(**settings):
    """A save with one game in its statistics, and the first roll of the next on the table."""
    visitor = Visitor(new_save(**settings))
    visitor.finish_round()
    visitor.do("new_game")
    visitor.do("roll")
    return visitor.text


def test_a_reload_and_a_closed_tab_keep_the_roll_and_the_settings(open_board):
    board = open_board(played(speed="fast"), alone=True)
    board.play_on()
    board.play_on()
    text, status, tiles = board.text, board.status.text_content(), board.open_tiles
    board.reload()
    assert (board.text, board.status.text_content(), board.open_tiles) == (text, status, tiles)
    board.page.close()
    again = open_board(beside=board)
    assert (again.text, again.status.text_content(), again.open_tiles) == (text, status, tiles)


def test_a_reload_in_a_computers_turn_keeps_its_result(open_board):
    board = open_board(save_that_rolls((1, 2), DOWN_TO_2_5_9, mode="computer", computers=3))
    board.button("Roll").click()
    expect(board.status).to_contain_text("Computer 1")
    text = board.text
    board.reload()
    assert board.text == text
    expect(board.cards.locator(".card-value")).to_have_text([str(score) for score in board.game.scores])
    assert board.save.games == 1


def test_play_goes_on_through_restarts_with_only_our_notice_meanwhile(open_board, own_server):
    own_server.start()
    board = open_board(new_save(), url=own_server.url, framed=True)
    expected, notice = Visitor(new_save()), board.root.get_by_text("Waiting for the server")
    board.press("Space")
    expected.do("roll")
    for _ in range(2):  # with nothing touched between them
        own_server.kill()
        expect(notice).to_be_visible()
        expect(board.page.get_by_text("Connection error")).to_be_hidden()
        own_server.start()
        expect(notice).to_be_hidden()
    board.play_on()
    expected.attempt(expected.next_action())
    assert board.text == expected.text
    expect(board.status).to_have_text(expected.message)


def test_a_move_made_in_a_third_network_drop_lands_after_it(open_board, server, proxy_to):
    network = proxy_to(server)
    board = open_board(new_save(roll=(4, 5)), url=network.url, framed=True)
    notice = board.root.get_by_text("Waiting for the server")
    for _ in range(2):
        network.cut()
        expect(notice).to_be_visible()
        network.mend()
        expect(notice).to_be_hidden()
    network.cut()
    board.tile(9).click()
    network.mend()
    assert board.settle().game.history[-1].shut == (9,)


@pytest.mark.server
def test_the_game_survives_a_visit_to_another_page(open_board):
    text = played()
    board = open_board(text, framed=True)
    board.page.get_by_role("link", name="Odds").click()
    expect(board.page.get_by_text("Your mean over 1 game")).to_be_visible()
    board.page.keyboard.press("h")  # The board has gone, and its keys with it.
    board.page.get_by_role("link", name="Play", exact=True).click()
    expect(board.button("Settings")).to_be_visible()
    assert board.settle().text == text
    board.play_on()
    assert len(board.game.history) == 1


@pytest.mark.parametrize(("agent", "notices"), [(SAFARI, 1), (CHROME, 0)], ids=["Safari", "Chrome"])
def test_a_third_game_asks_to_keep_the_storage_and_only_safari_is_warned_of(open_board, agent, notices):
    visitor = Visitor(played(speed="instant"))
    visitor.finish_round()
    visitor.start(tiles="2")  # A short game.
    count = "window.asked = 0; StorageManager.prototype.persist = async () => ++window.asked"
    board = open_board(visitor.text, before=count, user_agent=agent)
    board.finish_round()
    assert board.page.evaluate("asked") == 1
    expect(board.root.get_by_text("Safari erases")).to_have_count(notices)
    expect(board.open("Settings").get_by_text("iPhone")).to_have_count(notices)


def test_one_record_is_deleted_after_asking(open_board):
    board = open_board(played())
    board.open("Statistics").get_by_role("button", name="Delete").click()
    assert board.save.games == 1
    board.click("Delete the record")
    expect(board.panel).to_contain_text("No games yet.")
    assert board.save.games == 0


@pytest.mark.parametrize("before", [None, NO_LOCKS], ids=["locks", "no locks"])
def test_two_tabs_stay_in_step_and_keep_each_others_games(open_board, before):
    first = open_board(new_save(speed="instant", rules=Rules(4)), before=before)
    second = open_board(beside=first)
    for games, (playing, watching) in enumerate([(first, second), (second, first)], start=1):
        playing.press("n")
        playing.press("Enter")
        playing.finish_round()
        expect(watching.status).to_have_text(playing.status.text_content())
        assert watching.settle().open_tiles == playing.open_tiles
        assert watching.save.games == games


def test_a_save_written_during_an_action_is_not_overwritten(open_board):
    board = open_board(new_save())
    other = played()
    # The write lands after the board has read the save and sent it, as another tab's might.
    write = f"([key, other]) => ({BEFORE_EACH_ACTION})(() => localStorage.setItem(key, other))"
    board.page.evaluate(write, [SAVE_KEY, other])
    board.press("Space")
    assert board.text == other
    expect(board.counter).to_have_text(f"Selected 0 of {sum(board.game.state.roll)}")


def test_two_browsers_never_see_each_others_data(open_board):
    first, second = open_board(played()), open_board()
    text = second.text
    first.play_on()
    second.reload()
    assert (second.text, second.save.games, first.save.games) == (text, 0, 1)


def test_a_newer_save_stays_where_it_is_while_a_game_is_played_beside_it(open_board):
    text = edited(new_save(), lambda save: save.update(version=99))
    board = open_board(text)
    expect(board.root.get_by_role("alert")).to_contain_text("from a newer")
    board.click("Roll")
    expect(board.counter).to_contain_text("Selected 0 of")
    board.open("Settings")
    board.click("Reset")
    board.click("Erase everything")
    expect(board.panel).to_contain_text("Everything was reset.")
    assert (board.text, board.page.evaluate(SET_ASIDE)) == (text, [])


@pytest.mark.parametrize("text", [new_save()[:-20], "[" * 2_000_000], ids=["cut short", "huge"])
def test_a_save_that_cannot_be_read_is_set_aside_untouched(open_board, text):
    board = open_board(text)
    expect(board.root.get_by_role("alert")).to_contain_text("could not be read")
    board.click("Roll")
    assert board.game.state.roll
    assert board.page.evaluate(SET_ASIDE) == [text]
    board.reload()
    board.open("Settings")
    with board.page.expect_download() as download:
        board.click("Download damaged save 1")
    assert download.value.path().read_text() == text


@pytest.mark.parametrize("before", [BLOCKED, FULL], ids=["blocked", "full"])
def test_without_storage_the_game_goes_on_with_a_notice(open_board, before):
    board = open_board(before=before)
    expect(board.root.get_by_role("alert")).to_contain_text("not being saved")
    board.press("Space", "h")
    move = board.tiles(".hinted")
    board.press(*map(str, move))
    assert board.tiles(":disabled") == move != ()
    expect(board.button("Roll")).to_be_enabled()


def test_an_unreadable_save_stays_put_when_there_is_no_room_to_move_it(open_board):
    board = open_board("damaged", before=FULL)
    board.click("Roll")
    expect(board.counter).to_contain_text("Selected 0 of")
    assert board.text == "damaged"


def choose_file(board: Board, content):
    with board.page.expect_file_chooser() as chooser:
        board.button("Import").click()
    chooser.value.set_files({"name": "shutbox.json", "mimeType": "application/json", "buffer": content})


def test_everything_is_exported_reset_and_imported_again(open_board):
    text = played(sound=False)
    board = open_board(text)
    outcome = board.open("Settings").get_by_role("alert")
    with board.page.expect_download() as download:
        board.click("Export")
    exported = download.value.path().read_text()
    assert json.loads(exported) == json.loads(text)

    choose_file(board, exported[:-40].encode())
    expect(outcome).to_contain_text("not imported")
    board.click("Reset")
    board.click("Cancel")
    assert board.text == text

    board.click("Reset")
    board.click("Erase everything")
    expect(outcome).to_have_text("Everything was reset.")
    assert (board.save.games, board.save.settings.sound) == (0, True)

    choose_file(board, exported.replace("\n", "\r\n").encode("utf-16"))
    board.click("Replace them")
    expect(outcome).to_have_text("Imported.")
    expect(board.panel.get_by_role("switch", name="Sound")).not_to_be_checked()
    assert board.text == text


def test_an_import_and_a_reset_are_undone_even_after_a_reload_or_more_play(open_board):
    text = played()
    board = open_board(text)
    board.open("Settings")
    choose_file(board, new_save(sound=False).encode())
    expect(board.panel).to_contain_text("Your statistics here have 1 game. The file has 0.")
    board.click("Replace them")
    expect(board.button("Undo the import")).to_be_visible()
    board.reload()
    board.open("Settings")
    board.click("Undo the import")
    expect(board.panel.get_by_role("switch", name="Sound")).to_be_checked()
    assert board.text == text

    board.click("Reset")
    board.click("Erase everything")
    expect(board.button("Undo the reset")).to_be_visible()
    board.press("Escape", "Space")
    board.open("Settings")
    board.click("Undo the reset")
    expect(board.panel).to_contain_text("throws away the turn")
    board.click("Replace them")
    expect(board.panel).to_contain_text("Imported.")
    assert board.text == text


def test_the_first_visit_to_the_odds_after_a_game_draws_its_chart(open_board, own_server):
    """The save arrives, and the page runs again, while a new server is still importing its libraries."""
    own_server.start()
    page = open_board(played(), url=own_server.url, framed=True).page
    page.get_by_role("link", name="Odds").click()
    expect(page.get_by_text("Your mean over 1 game")).to_be_visible()
    expect(page.get_by_test_id("stVegaLiteChart").first).to_be_visible()
    expect(page.get_by_test_id("stException")).to_have_count(0)
