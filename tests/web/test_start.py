"""The first moments of a visit, and what happens when the runtime fails."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.board import Board
from support.saves import Visitor, new_save, save_that_rolls
from support.site_host import SITE, SUB_PATH
from support.site_visits import alert, break_off, holding_back, open_play


@pytest.fixture
def page(new_window):
    """With no service worker, so that every visit goes to the host."""
    return new_window(service_workers="block").new_page()


@pytest.mark.smoke
def test_a_game_is_played_to_its_end(page, host):
    board = open_play(page, host)
    board.finish_round()
    assert board.game.is_over
    assert board.save.statistics[board.game.rules].counts == {board.game.scores[0]: 1}


def test_the_box_comes_first_and_an_early_roll_is_kept(page, host):
    with holding_back(host, "interpreter.bin"):
        page.goto(f"{host.url}/")
        board = Board(page)
        expect(board.tile(9)).to_be_visible()
        board.button("Roll").dblclick()
        progress = page.get_by_role("progressbar", name="Loading the game")
        page.wait_for_function("bar => bar.value > 0.1 && bar.value < 1", arg=progress.element_handle())
        assert board.text is None
    assert (bool(board.settle().game.state.roll), board.game.history) == (True, ())
    expect(progress).to_have_count(0)


@pytest.mark.smoke
def test_the_box_needs_under_150_kb_even_uncompressed_and_the_whole_site_under_6_mb(page, host):
    with holding_back(host, "worker.js"):
        page.goto(f"{host.url}/")
        expect(Board(page).tile(9)).to_be_visible()
        names = [path.removeprefix(f"{SUB_PATH}/") or "index.html" for path in host.requested]
    files = [SITE / name for name in names if not name.endswith(("worker.js", "favicon.ico"))]
    assert sum(file.stat().st_size for file in files) < 150_000
    assert sum(file.stat().st_size for file in SITE.rglob("*") if file.is_file()) < 6_000_000


def test_a_later_visit_shows_the_saved_game_at_once_and_never_a_stale_one(page, host):
    board = open_play(page, host, new_save(roll=(4, 5)))
    board.press("9")
    with holding_back(host, "worker.js"):
        page.reload()
        expect(board.tile(9)).to_be_disabled()
        expect(board.status).to_have_text(Visitor(board.text).message)
    board.settle()

    page.evaluate("save => { localStorage['shutbox.save'] = save }", new_save())
    with holding_back(host, "worker.js"):
        page.reload()
        expect(board.button("Settings")).to_be_visible()
        expect(board.tile(9)).to_have_count(0)
    assert len(board.settle().open_tiles) == 9


def test_an_early_move_on_the_saved_game_is_kept(page, host):
    board = open_play(page, host, save_that_rolls((4, 5)))
    board.click("Roll")
    with holding_back(host, "worker.js"):
        page.reload()
        board.tile(9).click()
    assert [step.shut for step in board.settle().game.history] == [(9,)]


def test_each_visitor_gets_dice_of_their_own(new_window, host):
    boards = [open_play(new_window(service_workers="block").new_page(), host) for _ in range(2)]
    for board in boards:
        board.click("Roll")
    assert boards[0].game.seed != boards[1].game.seed


@pytest.mark.parametrize("file", ["worker.js", "glue.bin", "interpreter.bin", "library.bin"])
def test_a_runtime_that_breaks_off_is_tried_again(page, host, file):
    host.intercept = break_off(file)
    page.goto(f"{host.url}/")
    board = Board(page)
    board.button("Roll").click()
    expect(alert(page)).to_contain_text("could not be loaded")
    host.intercept = lambda request: False
    page.get_by_role("button", name="Try again").click()
    assert board.settle().game.state.roll
    expect(alert(page)).to_have_count(0)


def test_a_page_whose_scripts_break_off_is_tried_again(page, host):
    host.intercept = break_off("main.js")
    page.goto(f"{host.url}/")
    expect(alert(page)).to_contain_text("could not be loaded")
    host.intercept = lambda request: False
    page.get_by_role("button", name="Try again").click()
    assert len(Board(page).settle().open_tiles) == 9


@pytest.mark.parametrize("death", ["close()", "throw new Error('dead')"])
def test_a_worker_that_dies_leaves_the_save_and_the_move_is_made_once(page, host, death):
    save = new_save(roll=(4, 5))
    board = open_play(page, host, save)
    (worker,) = page.workers
    worker.evaluate(f"() => {{ self.onmessage = () => {{ {death} }} }}")
    board.tile(9).click()
    expect(alert(page)).to_contain_text("has stopped")
    assert board.text == save
    page.get_by_role("button", name="Try again").click()
    assert [step.shut for step in board.settle().game.history] == [(9,)]


def without_locks(request):
    if not request.path.endswith("/worker.js"):
        return False
    request.send_response(200)
    request.send_header("Content-Type", "text/javascript")
    request.end_headers()
    script = Path(request.translate_path(request.path)).read_bytes()
    request.wfile.write(b"delete WorkerNavigator.prototype.locks;" + script)
    return True


def test_over_plain_http_it_plays_and_notices_a_worker_that_has_gone_silent(page, host):
    """A browser trusts loopback, so what it would withhold from another address is taken away."""
    host.intercept = without_locks
    page.add_init_script("delete Navigator.prototype.serviceWorker; delete Navigator.prototype.locks")
    board = open_play(page, host, new_save())
    page.clock.install()
    page.workers[0].evaluate("() => { self.onmessage = null }")
    board.button("Roll").click()
    page.clock.run_for(21_000)
    expect(alert(page)).to_contain_text("slow to answer")
    page.get_by_role("button", name="Try again").click()
    assert board.settle().game.state.roll


def test_the_page_responds_while_the_worker_is_busy(page, host):
    board = open_play(page, host, new_save())
    # A blocking request stands in for a long solve, and lasts for just as long as the test needs.
    page.workers[0].evaluate("""() => {
        const answer = self.onmessage;
        self.onmessage = (event) => {
            const request = new XMLHttpRequest();
            request.open("GET", "busy", false);
            request.send();
            answer(event);
        };
    }""")
    with holding_back(host, "busy"):
        board.button("Roll").click()
        board.button("Help").click()
        expect(board.panel).to_be_visible()
        assert board.game.state.roll is None
    assert board.settle().game.state.roll


@pytest.mark.parametrize(
    ("lacking", "told"),
    [("Promise.withResolvers", "too old for Shut the Box"), ("self.WebAssembly", "cannot run the game")],
)
def test_a_browser_that_cannot_run_it_is_told(page, host, lacking, told):
    page.add_init_script(f"delete {lacking}")
    page.goto(f"{host.url}/")
    expect(page.get_by_role("alert").filter(has_text=told)).to_be_visible()


def test_files_opened_without_a_host_say_what_to_do(page):
    page.goto((SITE / "index.html").as_uri())
    expect(alert(page)).to_contain_text("only from a web host")
