"""The board on a phone, in both themes, and under axe-core."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.board import DESKTOP, PHONE
from support.saves import STUCK_ON_16, STUCK_ON_43, Visitor, new_save

import shutbox.app
from shutbox import Rules

MEASURE = """elements => elements.filter(element => element.checkVisibility()).map(element => {
    const {left, top, right, bottom, width, height} = element.getBoundingClientRect();
    return {name: element.ariaLabel ?? element.textContent, left, top, right, bottom, width, height};
})"""
#: The parts whose top or bottom edge is cut off, or lies under something else.
HIDDEN = """parts => parts.filter(part => {
    const {left, top, right, bottom} = part.getBoundingClientRect();
    const shown = y => part.contains(part.getRootNode().elementFromPoint((left + right) / 2, y));
    return part.checkVisibility() && !(shown(top + 2) && shown(bottom - 2));
}).map(part => part.textContent)"""
SERIOUS = """async board => (await axe.run(board)).violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .map(({id, nodes}) => [id, nodes.map(node => node.html)])"""
TARGETS = "button, select, summary, input"
ESSENTIALS = ".tile, .die, .die-key, .message, .controls button"
SCREENS = [(320, 553), (375, 553), (360, 640), (568, 320), (667, 375), (740, 360), (844, 390), (1280, 600)]
SEVEN = {"mode": "people", "people": ("Anna", "Ben", "Chidi", "Dev"), "computers_with_people": 3}


def too_small(board):
    boxes = board.root.locator(TARGETS).evaluate_all(MEASURE)
    return [box["name"] for box in boxes if min(box["width"], box["height"]) < 44]


def one_die_allowed(size):
    return [((tile // 2, tile - tile // 2), (tile,)) for tile in range(7, size + 1)]


def test_everything_fits_a_small_phone_and_is_big_enough_to_tap(open_board):
    board = open_board(viewport=PHONE, has_touch=True, is_mobile=True, framed=True)
    wide_names = {**SEVEN, "people": tuple("W" * 39 + end for end in "1234")}
    for size, table in [(9, {}), (10, {"mode": "computer", "computers": 3}), (12, wide_names)]:
        board.load(new_save(one_die_allowed(size), rules=Rules(size), **table))
        for name in ("Hint", "Roll 1 die"):
            board.button(name).tap()
            boxes = board.settle().root.locator(ESSENTIALS).evaluate_all(MEASURE)
            assert len(boxes) >= size + 3
            for box in boxes:
                assert 0 <= box["left"] < box["right"] <= PHONE["width"], box
                assert 0 <= box["top"] < box["bottom"] <= PHONE["height"], box
            assert len({box["top"] for box in boxes if box["name"].startswith("Tile")}) == 2
            assert too_small(board) == []
    expect(board.open("Help").get_by_text("Keyboard")).to_be_hidden()
    board.press("Escape")
    board.open("New game").get_by_text("House rules").tap()
    assert too_small(board) == []
    sizes = "fields => fields.map(field => parseFloat(getComputedStyle(field).fontSize))"
    assert min(board.root.locator("input, select").evaluate_all(sizes)) >= 16


def test_two_rows_are_big_enough_to_tap_with_each_back_tile_behind_its_own(open_board):
    board = open_board(viewport=PHONE, framed=True)
    for size in (9, 10):
        board.load(
            new_save(roll=(4, 6), rules=Rules(size, rows=2), mode="computer", computers=3, order="rolls")
        )
        assert too_small(board) == []
        tiles = {box["name"]: box for box in board.root.locator(".tile").evaluate_all(MEASURE)}
        for number in range(1, size + 1):
            front, back = tiles[f"Tile {number}"], tiles[f"Back tile {size + 1 - number}, covered"]
            assert (back["left"], back["bottom"]) == pytest.approx((front["left"], front["top"]), abs=0.5)


def test_the_whole_game_is_in_one_view_on_any_screen(open_board):
    saves = {
        "a choice of dice": new_save(one_die_allowed(9)),
        "seven players": new_save(roll=(6, 6), rules=Rules(12), **SEVEN),
        "two rows": new_save(
            roll=(4, 6), rules=Rules(10, rows=2), mode="computer", computers=3, order="rolls"
        ),
        "own dice": new_save(STUCK_ON_16, mode="people", own_dice=True),
        "a verdict": new_save(STUCK_ON_16, mode="computer", computers=3, rounds=1, speed="instant"),
    }
    board = open_board(framed=True)
    for width, height in SCREENS:
        board.page.set_viewport_size({"width": width, "height": height})
        for name, save in saves.items():
            board.load(save)
            for part in board.root.locator(ESSENTIALS).evaluate_all(MEASURE):
                assert 0 <= part["left"] < part["right"] <= width, (name, width, height, part)
                assert 56 <= part["top"] < part["bottom"] <= height, (name, width, height, part)


def test_notices_leave_the_title_every_players_score_and_the_controls_in_view(open_board):
    def finished(**settings):
        visitor = Visitor(new_save(**SEVEN | settings))
        visitor.finish_match()
        return visitor.text

    saves = [
        finished(points_limit=45),
        finished(rounds=2, people=tuple("W" * 39 + end for end in "1234")),
        new_save(roll=(6, 6), rules=Rules(12), level="bot:gone", **SEVEN),
    ]
    board = open_board("{damaged", framed=True)
    for save in saves:
        board.load(save)
        for width, height in [(320, 553), (360, 640), (568, 320), (740, 360)]:
            board.page.set_viewport_size({"width": width, "height": height})
            for part in board.root.locator(f"{ESSENTIALS}, .notice").evaluate_all(MEASURE):
                assert 56 <= part["top"] < part["bottom"] <= height, (width, height, part)
            if width != 568:
                assert board.root.locator(".caption, .card, .controls button").evaluate_all(HIDDEN) == []
    expect(board.root.get_by_role("alert")).to_contain_text("without the bot")
    board.click("Dismiss")
    expect(board.root.get_by_role("alert")).to_contain_text("could not be read")


@pytest.mark.parametrize("computers", [0, 1, 3])
def test_the_score_sheet_shows_every_player_whole_on_a_phone(open_board, computers):
    people = ("Annabell", "Benjamin", "Christie", "Dominika")
    visitor = Visitor(new_save(mode="people", people=people, computers_with_people=computers, rounds=8))
    visitor.finish_match()
    sheet = open_board(visitor.text, viewport=PHONE).open("Scores")
    sheet.page.evaluate("async () => { for (const _ of 'abc') await new Promise(requestAnimationFrame) }")
    totals = sheet.get_by_role("row").filter(has_text="Total").get_by_role("cell")
    expect(totals).to_have_text(list(map(str, visitor.save.match.points)))
    edge = sheet.bounding_box()
    assert max(cell["right"] for cell in totals.evaluate_all(MEASURE)) < edge["x"] + edge["width"]


def test_the_style_has_what_firefox_and_phones_need(open_board):
    board = open_board()
    expect(board.tile(1).locator(".face")).not_to_have_css("transform", "none")
    expect(board.root.locator(".felt")).to_have_css("touch-action", "manipulation")
    for sheet in Path(shutbox.app.__file__).parent.rglob("*.css"):
        style = sheet.read_text(encoding="utf-8")
        assert style.count(" user-select:") == style.count("-webkit-user-select:"), sheet


def test_seven_names_and_the_longest_scores_are_whole(open_board):
    board = open_board(
        new_save(STUCK_ON_43 * 3, rules=Rules(12, scoring="digits"), **SEVEN), viewport=PHONE, framed=True
    )
    expect(board.cards.first).to_contain_text("13456789101112")
    cut_or_broken = """parts => parts.filter(part => {
        const text = document.createRange();
        text.selectNodeContents(part);
        const room = part.closest(".card").getBoundingClientRect();
        const [{left, right}, ...more] = text.getClientRects();
        return more.length || left < room.left || right > room.right || part.scrollWidth > part.clientWidth;
    }).map(part => part.textContent)"""
    assert board.cards.locator(".card-name span:not(:empty), .card-value").evaluate_all(cut_or_broken) == []


def test_a_notice_leaves_the_controls_on_a_small_phone(open_board):
    board = open_board("{damaged", viewport=PHONE, framed=True)
    expect(board.root.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(board.button("Roll")).to_be_in_viewport(ratio=1)
    assert too_small(board) == []

    board.page.set_viewport_size({"width": 568, "height": 320})
    for part in (board.root.get_by_role("alert"), board.cards.first, board.button("Roll")):
        expect(part).to_be_in_viewport(ratio=0.7)
    board.click("Dismiss")
    board.load(new_save([((4, 5), (9,))] * 3, order="rolls", **SEVEN))
    expect(board.cards.nth(3)).to_be_in_viewport(ratio=0.95)


@pytest.mark.parametrize(("theme", "viewport"), [("light", DESKTOP), ("dark", PHONE)])
def test_axe_finds_nothing_serious(open_board, axe_source, theme, viewport):
    save = new_save(STUCK_ON_16, mode="people", computers_with_people=1, speed="instant")
    board = open_board(save, color_scheme=theme, viewport=viewport, framed=True)
    expect(board.root).to_have_attribute("data-theme", theme)
    board.page.evaluate(axe_source)
    board.open("Coach")
    assert board.root.evaluate(SERIOUS) == []
    board.press("Escape")
    board.press("Space", "h", "1")
    assert board.root.evaluate(SERIOUS) == []
    finished = Visitor(board.text)
    finished.finish_round()
    board.load(finished.text)
    assert board.root.evaluate(SERIOUS) == []
    for name in ("Scores", "Daily", "Statistics", "Help", "Settings", "New game"):
        board.open(name)
        assert board.root.evaluate(SERIOUS) == [], name
        board.click("Close")


def test_axe_finds_nothing_serious_in_two_rows_in_rotation_with_real_dice(open_board, axe_source):
    board = open_board(new_save(rules=Rules(rows=2), mode="people", order="rolls", own_dice=True))
    board.page.evaluate(axe_source)
    assert board.root.evaluate(SERIOUS) == []


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_reduced_motion_stills_the_dice_and_the_tiles(open_board, motion, moves):
    count = "const animate = Element.prototype.animate; window.animations = 0;"
    count += (
        "Element.prototype.animate = function (...given) { animations++; return animate.apply(this, given) }"
    )
    board = open_board(new_save(), reduced_motion=motion, before=count)
    board.click("Roll")
    assert (board.page.evaluate("animations") > 0) == moves
    flip = board.tile(9).locator(".flap").evaluate("flap => getComputedStyle(flap).transitionDuration")
    assert (flip != "0s") == moves


def test_a_small_phone_shows_every_control_and_does_not_slide(open_board):
    board = open_board(viewport=PHONE, framed=True)
    wide_names = tuple("Wide name " * 3 + end for end in "12")
    for save in [
        new_save(),
        new_save([((12, 12), (7, 8, 9)), ((12, 12), ())], mode="people", rules=Rules(sides=12)),
        new_save(STUCK_ON_43 * 2, mode="people", people=wide_names, rounds=1),
    ]:
        board.load(save)
        for control in board.root.locator(".controls button:visible").all():
            expect(control).to_be_in_viewport(ratio=1)
        scrolling = board.page.locator("html, [data-testid=stMain]").last
        assert scrolling.evaluate("page => page.scrollWidth") == PHONE["width"]
