"""What a program that follows the manual relies on, and the pickles that releases have written."""

import inspect
import json
import pickle
import subprocess
import sys
from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest
from support.rule_sets import played

import shutbox
import shutbox.envs
from shutbox import Rules, WinRound, solve
from shutbox._cli import cli

SAMPLES = Path(__file__).parents[1] / "samples"


def call(name, function):
    parameters = inspect.signature(function).parameters.values()
    public = [p.replace(annotation=p.empty) for p in parameters if p.name != "self" and p.name[0] != "_"]
    return f"{name}{inspect.Signature(public)}"


def members(name, kind):
    yield f"class {name}({', '.join(base.__name__ for base in kind.__bases__)})"
    if "__init__" in vars(kind) and kind is not shutbox.Player:
        yield call(name, kind.__init__)
    data = [field.name for field in fields(kind)] if is_dataclass(kind) else inspect.get_annotations(kind)
    for member in sorted({*data, *vars(kind)}):
        if not member.startswith("_"):
            value = getattr(kind, member, None)
            is_method = callable(value) and inspect.isroutine(value)  # A cached property is no method.
            yield call(f"{name}.{member}", value) if is_method else f"{name}.{member}"


def public_surface():
    for module in (shutbox, shutbox.envs):
        for short in module.__all__:
            name, value = f"{module.__name__}.{short}", getattr(module, short)
            yield from members(name, value) if inspect.isclass(value) else [call(name, value)]
    for name, command in sorted(cli.commands.items()):
        yield f"shutbox {name} " + " ".join(
            option for parameter in command.params for option in parameter.opts
        )


def parts(line):
    """A line of the surface as what it names, and its parameters or flags."""
    if line.startswith("shutbox "):
        _, command, *flags = line.split()
        return command, flags
    name, _, rest = line.partition("(")
    return name, rest.removesuffix(")").split(", ") if rest else []


def still_accepts(released, present):
    """Whether the parameters are the released ones, in their order, and only optional ones besides."""
    rest = iter(present)
    by_position = released[: released.index("*")] if "*" in released else released
    return (
        all(any(one == old or one.startswith(f"{old}=") for one in rest) for old in released if old)
        and all("=" in one or one in ("", "*") for one in present if one not in released)
        and all(new.startswith(old) for old, new in zip(by_position, present, strict=False))
    )


def test_every_documented_name_is_still_there_and_takes_what_it_took():
    present = dict(map(parts, public_surface()))
    for line in (SAMPLES / "public-surface.txt").read_text().splitlines():
        name, released = parts(line)
        if line.startswith("shutbox "):
            assert set(released) <= set(present[name]), line
        else:
            assert still_accepts(released, present[name]), line


def test_pickles_of_the_first_release_open():
    saved = pickle.loads((SAMPLES / "pickles-v1.pickle").read_bytes())
    unusual = Rules(
        [2, 3, 5, 7, 8],
        dice=3,
        sides=4,
        one_die="forced",
        one_die_when="low-total",
        matching="each-die",
        max_tiles=2,
        scoring="count",
        shut_wins=True,
    )
    assert (saved["rules"], saved["unusual"]) == (Rules(), unusual)
    assert saved["score"].exact() == solve().exact()
    assert saved["shut"].exact() == solve(Rules(10), "shut").exact()
    assert saved["win"].value() == solve(Rules(), WinRound(3, [7])).value()
    assert saved["function"].exact() == solve(unusual, lambda score: score <= 1).exact()


def test_pickles_of_the_second_release_open():
    saved = pickle.loads((SAMPLES / "pickles-v2.pickle").read_bytes())
    assert saved["rules"] == Rules.named("two-rows")
    assert saved["win"].goal == WinRound(2, [4])
    assert saved["win"].value() == solve(Rules(6, targets=["sum", "product"]), WinRound(2, [4])).value()


def test_nothing_else_looks_public():
    assert {name for name in dir(shutbox) if name[0] != "_"} - {"app", "envs"} == set(shutbox.__all__)


@pytest.mark.parametrize(
    "case", json.loads((SAMPLES / "seeded-games.json").read_text()), ids=lambda c: c["seed"]
)
def test_seeded_games_roll_by_roll(case):
    game = played(Rules(**case["rules"]), int(case["seed"]), case["player"], case["players"])
    assert [[step.seat, list(step.roll), list(step.shut)] for step in game.history] == case["steps"]


def test_importing_shutbox_loads_no_front_end():
    code = "import sys, shutbox; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "shutbox._core" in loaded
    assert not loaded & {"streamlit", "pandas", "gymnasium", "numpy", "click", "rich"}


def test_the_package_says_that_it_is_typed():
    assert Path(shutbox.__file__).with_name("py.typed").exists()
