"""The site's worker, with its trimmed library, answers every request as the app does."""

import json
from datetime import date

import pytest
from support.saves import EXPORT, EXPORT_2, SAVE, SAVE_2, edits, import_action, new_save
from support.site_host import SITE, Host
from support.site_visits import release_of

from shutbox import Rules
from shutbox._play.channel import HANDLERS, answer
from shutbox._play.lab.downloads import downloads

START = """(url) => new Promise((started, failed) => {
    const worker = new Worker(url, {type: "module"});
    let settle = started;
    worker.onmessage = ({data: {type, text}}) => ["downloaded", "locked"].includes(type) ||
        settle(text ?? type);
    worker.onerror = failed;
    window.ask = (text) => new Promise((answered) => { settle = answered; worker.postMessage(text) });
})"""
TODAY = date.today().isoformat()
LINKS = ["", "tiles=12&scoring=digits", "rows=2", "tiles=%E2%91%A0", "nonsense=%ff", "one_dye=never"]
PANELS = [
    *({"type": kind} for kind in ("coach", "sheet", "statistics", "settings", "export", "hint", "undo")),
    {"type": "daily", "date": TODAY},
    {"type": "review", "text": "5+3:8 12:3+9 2:2 3"},
    {"type": "review", "text": "５+3:8 ☃"},  # noqa: RUF001
    {"type": "set_up", "changes": edits(("tiles", "1-5, 7"))},
    {"type": "set_up", "changes": edits(("tiles", "seven"))},
    {"type": "change", "name": "spede", "value": "fast"},
    {"type": "play_on"},
    {"type": "reset"},
    {"type": "no such action"},
]


@pytest.fixture(scope="module")
def ask(browser):
    """Asks the worker, checks its reply against this process's, and returns it."""
    with Host(SITE) as host, browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{host.url}/no-such-page")
        assert page.evaluate(START, f"files/{release_of(SITE)}/worker.js") == "started"

        def ask(name, request):
            message = f"1 {name} {json.dumps(request)}"
            reply = page.evaluate("text => ask(text)", message)
            native, again = (answer(message.encode()).decode() for _ in range(2))
            assert "went wrong" not in reply
            # Some requests draw a new seed.
            assert reply == native or native != again
            return json.loads(reply.removeprefix("1 "))

        yield ask


def play(ask, save, action):
    return ask("play", {"save": save, "action": action})


def finish_round(ask, save):
    """Plays by the hints, where there are any."""
    while (view := play(ask, save, {"type": "load"})["view"])["phase"] != "over":
        save = play(ask, save, {"type": "hint"}).get("save", save)
        choice = view["box"].get("choice")
        save = play(ask, save, {"type": "shut", "tiles": choice["moves"][0]} if choice else {"type": "roll"})[
            "save"
        ]
    return save


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"mode": "computer", "computers": 2, "rules": Rules(10)},
        {"mode": "people", "people": ("Zoë", "李"), "order": "rolls", "rules": Rules(6, rows=2)},
    ],
    ids=["solo", "computers", "people"],
)
def test_a_round_and_every_panel(ask, settings):
    save = finish_round(ask, new_save(**settings))
    replies = [play(ask, save, action) for action in PANELS]
    assert {"coach", "statistics", "export", "daily", "refused"} <= set().union(*replies)


def test_the_game_of_the_day_has_the_same_dice(ask):
    save = play(ask, new_save(), {"type": "play_daily", "date": TODAY})["save"]
    assert "events" in play(ask, finish_round(ask, save), {"type": "next_round"})


def test_the_saves_and_exports_of_each_release_open(ask):
    for save, export in [(SAVE, EXPORT), (SAVE_2, EXPORT_2)]:
        assert "view" in play(ask, save, {"type": "load"})
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"):
            assert "refused" not in play(ask, new_save(), import_action(export.encode(encoding)))


@pytest.mark.parametrize("damaged", ["{", "\0", '{"a":' + "[" * 100_000, "1" * 5000], ids=len)
def test_a_damaged_save_is_refused_and_the_worker_lives(ask, damaged):
    assert play(ask, damaged, {"type": "load"})["cause"] == "save"
    assert "refused" in play(ask, new_save(), import_action(damaged.encode()))
    assert "link" in ask("rules-in-play", damaged)


def test_why(ask):
    question = {
        "rules": {},
        "goal": "shut",
        "payoffs": [],
        "open": [1, 2, 3],
        "roll": 3,
        "choices": [[3], [1, 2]],
    }
    assert ask("why", question)["reason"]


def test_the_lab_plays_the_same_games_and_writes_the_same_files(ask):
    link = "seed=7&strategy=prefer:safest"
    run = ask("lab-run", {"link": link, "run": {}, "until": 1, "replay": True})["run"]
    assert sum(run["counts"].values()) == 1
    for download in downloads():
        assert ask("lab-csv", {"link": link, "run": run, "name": download.name})["csv"]


@pytest.mark.parametrize(
    "name", sorted(set(HANDLERS) - {"play", "rules-in-play", "why", "lab-run", "lab-csv"})
)
def test_each_study_handler(ask, name):
    replies = [ask(name, {"state": {"link": link}}) for link in LINKS]
    state = replies[0]["state"]
    for action in [
        {"type": "change", "name": "tiles", "value": "10"},
        {"type": "change", "name": "tiles", "value": "ten"},
        {"type": "roll", "number": 4},
        {"type": "roll", "number": 5},
        {"type": "shut", "tiles": [9]},
        {"type": "next"},
    ]:
        state = ask(name, {"state": state, "action": action}).get("state", state)
    assert "tiles=1-10" in state["link"]
    assert replies[-1]["refused"]
