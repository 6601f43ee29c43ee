"""Opening an entry's zips and notebooks, finding its bot, and telling copies."""

import struct
import zipfile

import pytest
from support.homework import FIRST, HELPED, LAST, notebook, zipped

from shutbox import ShutboxError
from shutbox._analysis.grading.unpacking import _main_file, copied_program, fingerprint, unpacked


def contents(files):
    return unpacked({tuple(n.split("/")): x.encode() if isinstance(x, str) else x for n, x in files.items()})


def nested(depth):
    return {"work.zip": zipped(nested(depth - 1))} if depth else {"bot.py": FIRST}


@pytest.mark.parametrize(
    ("files", "main"),
    [
        ({"setup.py": FIRST, "src/mine.py": "", "tests/bot.py": FIRST, "test_bot.py": FIRST}, "src/mine.py"),
        ({"conftest.py": FIRST, "bot_test.py": FIRST, "tests.py": FIRST, "contest.py": ""}, "contest.py"),
        ({"bot.py": HELPED, "helpers.py": FIRST, "old/bot.py": LAST}, "bot.py"),
        ({"play.py": "input()", "a/b/smart.py": FIRST}, "a/b/smart.py"),
        ({"bot.py": FIRST, "app/COMMAND.TXT": "x"}, "app/COMMAND.TXT"),
        ({"mine.js": "", "mine.test.js": "", "node_modules/bot.js": ""}, "mine.js"),
        ({"Mine.PY": FIRST, "essay.docx": ""}, "Mine.py"),
        ({"Untitled.ipynb": notebook(FIRST), "broken.ipynb": "{"}, "Untitled.py"),
        ({"WORK.ZIP": zipped({"a/bot.ipynb": notebook(FIRST)})}, "WORK/a/bot.py"),
        (nested(3), "work/work/work/bot.py"),
    ],
)
def test_the_bot_is_found(files, main):
    assert "/".join(_main_file(contents(files), [".js"])) == main


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"setup.py": FIRST, "tests/test_bot.py": FIRST}, "it has no .py file"),
        ({"a.py": FIRST, "b.py": LAST}, "its bot could be a.py or b.py"),
        ({"game.py": "", "dice.py": ""}, "none of dice.py and game.py is named `bot`"),
        ({"command.txt": "a\nb"}, "one command, on one line"),
        ({"bot.py": FIRST, "../x": ""}, "a path that leaves its folder"),
        ({"work.zip": zipped({"../bot.py": FIRST})}, "a path that leaves its folder"),
        ({"work.zip": "no zip"}, "is not a zip, or is damaged"),
        ({"work.zip": zipped({"bot.py": FIRST}, zipfile.ZIP_BZIP2)}, "compressed in an unusual way"),
        (nested(4), "more than 3 deep"),
    ],
)
def test_an_entry_that_cannot_be_run_is_told_why(files, words, tmp_path):
    with pytest.raises(ShutboxError, match=words):
        copied_program("ann", contents(files), tmp_path / "entry", {})
    assert {path.name for path in tmp_path.iterdir()} <= {"entry"}


def test_zips_count_together_towards_the_limit(monkeypatch):
    monkeypatch.setattr("shutbox._analysis.grading.files.MOST_BYTES", 10_000)
    half = zipped({"zeros": bytes(6000)})
    assert len(contents({"a.zip": half})) == 2
    with pytest.raises(ShutboxError, match="its files come to over"):
        contents({"a.zip": half, "b.zip": half})


def test_a_zip_that_understates_a_size_is_not_believed():
    lying = zipped({"zeros": bytes(10**6)}).replace(struct.pack("<I", 10**6), struct.pack("<I", 10))
    with pytest.raises(ShutboxError, match="damaged"):
        contents({"work.zip": lying})


def test_a_notebook_gives_its_code_without_magics():
    cells = [
        "%pip install shutbox\n!ls\nfiles = !ls\nlen?\nseen = []",
        "%%bash\necho not Python",
        "%%time\nif True:\n    !echo hello\nseen.append(7\n% 4\n!= 0)",
        "%%writefile bot.py\nseen.append('''\n%d\n''')",
    ]
    exec(contents({"bot.ipynb": notebook(*cells)})["bot.py",], names := {})
    assert names["seen"] == [True, "\n%d\n"]


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        (
            {"a.py": FIRST},
            {"b.py": '"""Mine."""\r\ndef choose( state ):  # me\r\n\treturn (state.moves[0])'},
            True,
        ),
        (
            {"a.py": FIRST},
            {"b.ipynb": notebook("!ls", FIRST), "README.md": "Mine", "test_b.py": "x = 1"},
            True,
        ),
        ({"a.py": FIRST}, {"a.py": LAST}, False),
        ({"bot.py": HELPED, "helpers.py": FIRST}, {"bot.py": HELPED, "helpers.py": LAST}, False),
        ({"a.js": "f(1, 2); // mine"}, {"b.js": "/* my\nown */ f(\n  1,2\n);"}, True),
        ({"a.js": "f('//a')"}, {"a.js": "f('//b')"}, False),
    ],
)
def test_entries_are_the_same_but_for_comments_and_layout(one, other, is_same):
    assert (fingerprint(contents(one)) == fingerprint(contents(other))) == is_same


def test_entries_with_no_code_are_like_no_other():
    assert fingerprint(contents({"bot.py": "# to do", "essay.docx": "x"})) == ""
