"""The manual's examples and headline figures, and the example programs."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import shutbox
from shutbox import Rules, evaluate, solve
from shutbox._cli import cli

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
TEXT = {name: path.read_text(encoding="utf-8") for name, path in PAGES.items()}
EXAMPLE = re.compile(r"^```(python|pycon|console)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", [name for name, text in TEXT.items() if EXAMPLE.search(text)])
def test_the_examples_do_what_they_show(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    names = {}
    for language, code in EXAMPLE.findall(TEXT[page]):
        if language == "python":
            exec(code, names)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(code, names, page, page, 0)
            assert doctest.DocTestRunner().run(test, clear_globs=False).failed == 0
            names = test.globs
        else:
            command, shown = code.removeprefix("$ shutbox ").split("\n", 1)
            assert CliRunner().invoke(cli, shlex.split(command)).output.split() == shown.split()


def test_the_packages_own_example():
    assert doctest.testmod(shutbox) == (0, 2)


def test_links_lead_somewhere():
    for name, path in PAGES.items():
        for target, anchor in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', TEXT[name]):
            linked = path.parent / target if target else path
            assert linked.exists(), f"{name}: {target}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", TEXT[linked.name], re.MULTILINE)
                anchors = [re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings]
                assert anchor in anchors, f"{name}: {anchor}"


def test_every_public_name_is_in_the_reference():
    assert [name for name in shutbox.__all__ if f"`{name}" not in TEXT["api.md"]] == []


@pytest.mark.parametrize("tiles", [9, 10, 12])
def test_the_headline_figures(tiles):
    cells = [str(tiles)]
    for rules in (Rules(tiles), Rules(tiles, one_die=False)):
        cells += [f"{solve(rules).value():.1f}", f"{100 * solve(rules, 'shut').value():#.2g}%"]
    assert f"| {' | '.join(cells)} |" in TEXT["README.md"]


def example(name, *arguments):
    return subprocess.check_output([sys.executable, ROOT / "examples" / name, *arguments], text=True)


def test_the_five_line_bot_beats_chance():
    mean = float(re.search(r"mean_score=([\d.]+)", example("five_line_bot.py"))[1])
    assert solve().value() < mean < evaluate("random").mean_score


@pytest.mark.slow
def test_the_q_learner_comes_close_to_perfect_play():
    learned, perfect, regret = map(float, re.findall(r"\d+\.\d+", example("q_learning.py", "30000")))
    assert learned == pytest.approx(perfect + regret, abs=0.002)
    assert 0 < regret < evaluate("random").regret / 5
