"""Installs the package as a stranger would, away from the checkout, and plays it.

It builds the extension from each source and each release, so it runs only when named: `.ci/run installs`.
"""

import email
import json
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import tomllib
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.board import TILE_KEYS, Board
from support.documents import holds

from shutbox import Game

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")
UV = os.environ.get("UV") or shutil.which("uv")
SYSTEM_PYTHON = "/usr/bin/python3"
RELEASES = {"1.0.0": "a8dc9b0", "1.1.0": "d252c68", "1.2.0": "757e3f9"}


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def path_without(program):
    folders = os.environ["PATH"].split(os.pathsep)
    return os.pathsep.join(folder for folder in folders if not shutil.which(program, path=folder))


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """The wheel and the sdist, built as for a release."""
    folder = tmp_path_factory.mktemp("dist")
    run(ROOT / ".ci" / "dist", folder)
    (wheel,), (sdist,) = folder.glob("*.whl"), folder.glob("*.tar.gz")
    return {"wheel": wheel, "sdist": sdist}


@pytest.fixture
def quick_builds(monkeypatch):
    """Builds that only show that a source is whole: not optimised, and sharing their dependencies."""
    monkeypatch.setenv("CARGO_TARGET_DIR", str(ROOT / "target" / "installs"))
    for name, value in {"OPT_LEVEL": "0", "LTO": "off", "CODEGEN_UNITS": "256"}.items():
        monkeypatch.setenv(f"CARGO_PROFILE_RELEASE_{name}", value)
    run("cargo", "clean", "--release", "-p", "shutbox-engine", "-p", "shutbox-bindings", cwd=ROOT)


def install(package, folder):
    """Into a virtual environment in the folder, whose Python it returns."""
    python = folder / "venv" / "bin" / "python"
    if not python.exists():
        run(UV, "venv", "--python", sys.executable, folder / "venv", cwd=folder)
    run(UV, "pip", "install", "--python", python, "--reinstall-package", "shutbox", package, cwd=folder)
    return python


@contextmanager
def visit(browser):
    with browser.new_context(reduced_motion="reduce") as context:
        yield context.new_page()


def serve(server, *command):
    server.command = [*command, "--no-browser", "--port", str(server.port)]
    server.start()


def play_a_game(page, server):
    page.goto(server.url)
    board = Board(page).settle()
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())
    background = "rgb({}, {}, {})".format(*bytes.fromhex(config["theme"]["light"]["backgroundColor"][1:]))
    expect(page.get_by_test_id("stApp")).to_have_css("background-color", background)
    board.finish_round()
    expect(board.status).to_contain_text(re.compile("You score|shut the box"))
    assert "Traceback" not in server.output()


def open_each_page(page, server):
    """No page fails, or asks for a file that the package lacks."""
    missing = []
    page.on(
        "response", lambda got: got.status == 404 and "_stcore" not in got.url and missing.append(got.url)
    )
    links = page.get_by_test_id("stTopNavLink")
    addresses = set(links.evaluate_all("links => links.map(link => link.href)"))
    assert len(addresses) > 4
    for address in addresses:
        page.goto(address)
        expect(page.get_by_test_id("stMain").get_by_role("button").first).to_be_visible()
        expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
        expect(page.get_by_test_id("stException")).to_have_count(0)
    assert (missing, "Traceback" in server.output()) == ([], False)


def test_a_package_index_would_take_the_release(dist):
    report = " ".join(run(UV, "tool", "run", "auditwheel", "show", dist["wheel"]).split())
    assert re.search(r'is consistent with the following platform tag: "manylinux_2_17_', report)
    assert "manylinux_2_17_" in dist["wheel"].name
    run(UV, "tool", "run", "twine", "check", "--strict", *dist.values())
    with zipfile.ZipFile(dist["wheel"]) as wheel:
        (metadata,) = (name for name in wheel.namelist() if name.endswith("/METADATA"))
        description = email.message_from_bytes(wheel.read(metadata)).get_payload(decode=True).decode()
    assert "Shut the Box" in description
    assert targets_in(description) == []


def targets_in(markdown):
    """The links and pictures that are left when PyPI's own renderer has been over a description."""
    render = "import sys, readme_renderer.markdown as m; print(m.render(sys.stdin.read()))"
    html = run(
        UV, "run", "--no-project", "--with", "readme_renderer[md]", "python", "-c", render, input=markdown
    )
    return re.findall(r'(?:href|src)="([^#"][^"#]*)', html)


def test_with_an_address_the_description_is_the_whole_readme():
    repository = "https://example.org/owner/shutbox"
    described = runpy.run_path(str(ROOT / ".ci" / "describe.py"))["described"](README, repository, "v1")
    for before, after in zip(targets_in(README), targets_in(described), strict=True):
        view = "raw" if before.endswith(".png") else "blob"
        assert after == (before if before.startswith("https:") else f"{repository}/{view}/v1/{before}")
    assert "/raw/v1/docs/images/" in described


@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
def test_a_fresh_install_plays(source, dist, quick_builds, tmp_path, own_server, browser, monkeypatch):
    if source == "wheel":
        monkeypatch.setenv("PATH", path_without("cargo"))
    python = install(dist.get(source, f"git+{ROOT.as_uri()}"), tmp_path)
    example = re.search(r"```python\n(.*?)```", README, re.DOTALL)[1]
    printed = run(python, "-c", f"{example}\nimport shutbox; print(shutbox.__file__)", cwd=tmp_path)
    assert "more than perfect play" in printed
    assert str(tmp_path) in printed
    assert "You rolled" in run(python.with_name("shutbox"), "play", "--terminal", input="\n")

    serve(own_server, python.with_name("shutbox"))
    with visit(browser) as page:
        play_a_game(page, own_server)
        open_each_page(page, own_server)


def test_an_install_into_a_plain_folder_plays(dist, tmp_path, own_server, browser):
    run(SYSTEM_PYTHON, "-m", "pip", "install", "--no-compile", "--target", tmp_path / "here", dist["wheel"])
    own_server.environment["PYTHONPATH"] = str(tmp_path / "here")
    serve(own_server, SYSTEM_PYTHON, "-m", "shutbox")
    with visit(browser) as page:
        play_a_game(page, own_server)


def test_the_readmes_commands_work_on_the_systems_python(
    quick_builds, tmp_path, own_server, browser, monkeypatch
):
    play, test = re.findall(r"^([^#\n]+?) *#", re.search(r"```sh\n(.*?)```", README, re.DOTALL)[1], re.M)
    clone, rust = tmp_path / "clone", tmp_path / "rust"
    run("git", "clone", "--quiet", ROOT, clone)
    rust.mkdir()
    for tool in ("cargo", "rustc"):  # their own folder may hold uv too
        (rust / tool).symlink_to(shutil.which(tool))
    monkeypatch.setenv("PATH", f"{Path(SYSTEM_PYTHON).parent}:{rust}")
    for name in [name for name in os.environ if re.fullmatch("UV|VIRTUAL_ENV|PYTEST_.*|PYTHON.*", name)]:
        monkeypatch.delenv(name)
    assert (shutil.which("python3"), shutil.which("uv")) == (SYSTEM_PYTHON, None)

    assert " passed" in run("sh", "-c", f"{test} tests/rules/test_parse.py", cwd=clone)
    script = f'cd {shlex.quote(str(clone))} && {play.replace("&&", "&& exec")} "$@"'
    serve(own_server, "sh", "-c", script, "sh")
    with visit(browser) as page:
        play_a_game(page, own_server)


COMMANDS = [
    "odds --tiles 10 --one-die forced --distribution --players 2",
    "hint --open 1,4,5,6,7,8 --roll 12",
    "hint --open 124 --scores 3",
    "evaluate simple --mistakes 2",
    "simulate random --games 500 --seed 1",
]
JSON_EXPORT = "export --tiles 7 --format json"
EXPORT = "export --tiles 5 --matching each-die --goal shut"


def saved_in(page):
    return json.loads(page.evaluate("localStorage['shutbox.save']"))


def play_on_in_an_earlier_release(page):
    """As `Board.play_on`, but reading only the game out of the older save. False once that is over."""
    game = Game.from_json(json.dumps(saved_in(page)["match"]["game"]))
    if not game.is_over:
        Board(page).press(
            *([TILE_KEYS[tile] for tile in game.state.moves[0]] if game.state.roll else ["Space"])
        )
    return not game.is_over


def create_a_table(page, server):
    """Returns its link."""
    page.goto(f"{server.url}/together")
    page.get_by_label("Your name").fill("Ann")
    page.get_by_role("button", name="Create a table").click()
    return page.get_by_label("Link to this table").input_value()


@pytest.mark.parametrize("release", RELEASES)
def test_what_an_earlier_release_saved_opens_after_an_upgrade(
    release, dist, quick_builds, tmp_path, own_server, browser
):
    python = install(f"git+{ROOT.as_uri()}@{RELEASES[release]}", tmp_path)
    shutbox, program = (
        python.with_name("shutbox"),
        shutil.copy(Path(__file__).with_name("first_release.py"), tmp_path),
    )

    def outputs():
        answers = [json.loads(run(shutbox, *line.split(), "--json")) for line in COMMANDS]
        answers += [json.loads(run(shutbox, *JSON_EXPORT.split()))]
        answers += [json.loads(run(python, program, "open", cwd=tmp_path))]
        return run(shutbox, *EXPORT.split()), answers

    assert release in run(shutbox, "--version")
    run(python, program, "save", cwd=tmp_path)
    csv, answers = outputs()

    with visit(browser) as page:
        serve(own_server, shutbox)
        page.goto(own_server.url)
        board = Board(page).settle()
        while play_on_in_an_earlier_release(page):
            pass
        board.click("Play again")
        for _ in range(2):
            play_on_in_an_earlier_release(page)
        before, open_tiles = saved_in(page), page.locator(".box .tile:enabled").all_inner_texts()
        table = release != "1.0.0" and create_a_table(page, own_server)
        page.goto("about:blank")
        own_server.stop()

        install(dist["wheel"], tmp_path)
        assert "review" in run(shutbox, "--help")
        csv_now, answers_now = outputs()
        assert csv_now == csv
        assert holds(answers_now, answers)

        serve(own_server, shutbox)
        page.goto(own_server.url)
        board.settle()
        assert board.open_tiles == tuple(map(int, open_tiles))
        assert holds(json.loads(board.game.to_json()), before["match"]["game"])
        assert holds(json.loads(board.save.statistics.to_json()), before["statistics"])
        board.finish_round()
        assert board.save.statistics[board.game.rules].games == 2
        if table:  # The browser still has the host's seat.
            page.goto(table)
            expect(page.get_by_role("button", name="Start")).to_be_visible()
