"""Sorting a course site's download into entries."""

import os
import zipfile

import pytest
from support.homework import FIRST, LAST, write, zipped

from shutbox import ShutboxError
from shutbox._analysis.grading import download, files
from shutbox._analysis.grading.download import opened
from shutbox._analysis.grading.files import read_all

MONDAY, TUESDAY = "attempt_2026-11-02-09-00-00", "attempt_2026-11-03-08-00-00"
DOWNLOADS = {
    "a download from Canvas": (
        {
            "oakred_101_9001_bot.py": LAST,
            "oakred_101_10002_bot-1.py": FIRST,
            "oakred_101_9003_my_helper.py": "",
            "elmblue_LATE_102_9004_bot-2.py": LAST,
            "elmblue_103_9005_2026_1_bot.py": FIRST,
            "ashgreen_104_text.html": "",
            "sample.py": LAST,
        },
        {
            ("oakred", "101"): {"bot.py": FIRST, "my_helper.py": ""},
            ("elmblue", "102"): {"bot.py": LAST},
            ("elmblue", "103"): {"2026_1_bot.py": FIRST},
            ("ashgreen", "104"): {},
            ("sample", ""): {"sample.py": LAST},
        },
    ),
    "a download from Moodle": (
        {
            "Zoë Oak_201_assignsubmission_file_/bot.py": FIRST,
            "Zoë Oak_201_assignsubmission_file_/data/table.txt": "1",
            "Zoë Oak_201_assignsubmission_onlinetext_/onlinetext.html": "",
            "Blue Elm_202_assignsubmission_file/bot.py": LAST,
            "Green Ash_203_assignsubmission_file_my_bot.py": LAST,
        },
        {
            ("Zoë Oak", "201"): {"bot.py": FIRST, "data/table.txt": "1"},
            ("Blue Elm", "202"): {"bot.py": LAST},
            ("Green Ash", "203"): {"my_bot.py": LAST},
        },
    ),
    "a download from Blackboard": (
        {
            f"HW_3_r_oak_{MONDAY}.txt": "Name: Red Oak (r_oak)\n",
            f"HW_3_r_oak_{MONDAY}_bot.py": LAST,
            f"HW_3_r_oak_{MONDAY}_old.py": LAST,
            f"HW_3_r_oak_{TUESDAY}.txt": "Name: Red Oak (r_oak)\n",
            f"HW_3_r_oak_{TUESDAY}_bot.py": FIRST,
            f"HW_3_b_oak_{MONDAY}.txt": "Name: Blue (Bo) Oak (b_oak)\r\nAssignment: HW_3 (bots)\r\n",
            f"HW_3_b_oak_{MONDAY}_command.txt": "x",
        },
        {("r_oak", "r_oak"): {"bot.py": FIRST}, ("b_oak", "b_oak"): {"command.txt": "x"}},
    ),
    "a folder or repository for each student": (
        {
            "bot-roak/src/bot.py": FIRST,
            "bot-roak/.git/HEAD": "",
            "bot-roak/env/pyvenv.cfg": "",
            "bot-roak/env/lib/bot.py": LAST,
            "bot-belm/bot.py": LAST,
        },
        {("bot-roak", ""): {"src/bot.py": FIRST}, ("bot-belm", ""): {"bot.py": LAST}},
    ),
}


def found_in(path):
    with opened(path, skipping=path / "out") as (layout, entries):
        return layout, {
            (one.name, one.id): {
                "/".join(parts): data.decode() for parts, data in read_all(one.files).items()
            }
            for one in entries
        }


@pytest.mark.parametrize("wrapper", ["", "Homework 3/"])
@pytest.mark.parametrize("layout", DOWNLOADS)
def test_a_zip_and_its_unpacked_folder_give_an_entry_for_each_student(layout, wrapper, tmp_path):
    given, expected = DOWNLOADS[layout]
    given = {wrapper + name: text for name, text in given.items()} | {"__MACOSX/._x": "", ".DS_Store": ""}
    write(tmp_path / "in", given)
    write(tmp_path, {"in.zip": zipped(given)})
    assert found_in(tmp_path / "in.zip") == found_in(tmp_path / "in") == (layout, expected)


@pytest.mark.parametrize(
    ("given", "names"),
    [
        ({"ann/bot.py": "", "ann/helpers.py": ""}, ["ann"]),
        ({"ann/src/bot.py": "", "ann/tests/test_bot.py": ""}, ["ann"]),
        ({"class/ann.py": "", "class/ben.py": ""}, ["ann", "ben"]),
        (
            {"ann.py": "", "Ann.js": "", "ben/": "", "a\x1b.py": "", "a\x07.py": ""},
            ["Ann.js", "a_.py", "a_.py (2)", "ann.py", "ben"],
        ),
        ({"ann_1_2_bot.py": "", "ben.py": "", "cy.py": ""}, ["ann_1_2_bot", "ben", "cy"]),
        ({"ann\\bot.py": "", "./ben/bot.py": "", "cy.py": ""}, ["ann", "ben", "cy"]),
    ],
)
def test_the_names_of_entries_from_no_site(given, names, tmp_path):
    write(tmp_path, {"class.zip": zipped(given)})
    assert [name for name, _ in found_in(tmp_path / "class.zip")[1]] == names


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_name_is_read_from_a_zip_that_does_not_say_its_encoding(encoding, tmp_path):
    name = "Zoë".encode(encoding)
    write(
        tmp_path,
        {"in.zip": zipped({"?" * len(name) + ".py": ""}).replace(b"?" * len(name) + b".py", name + b".py")},
    )
    assert list(found_in(tmp_path / "in.zip")[1]) == [("Zoë", "")]


@pytest.mark.parametrize("name", ["../x.py", "ann/../../x.py", "/x.py", "..\\x.py"])
def test_no_path_leaves_a_zip(name, tmp_path):
    write(tmp_path, {"in.zip": zipped({name: ""})})
    with pytest.raises(ShutboxError, match="a path that leaves its folder"):
        found_in(tmp_path / "in.zip")


@pytest.mark.posix
def test_links_and_pipes_are_never_read(tmp_path):
    write(tmp_path, {"teacher/solution.py": "secret", "in/ann/bot.py": FIRST, "in/ben.py": LAST})
    (tmp_path / "in/ann/notes.py").symlink_to(tmp_path / "teacher/solution.py")
    (tmp_path / "in/ann/more").symlink_to(tmp_path / "teacher")
    os.mkfifo(tmp_path / "in/ann/pipe")
    assert found_in(tmp_path / "in")[1]["ann", ""] == {"bot.py": FIRST}
    (tmp_path / "in/cy.py").symlink_to(tmp_path / "teacher/solution.py")
    with pytest.raises(ShutboxError, match="only links"):
        found_in(tmp_path / "in")


@pytest.mark.parametrize(
    ("module", "limit", "words"),
    [
        (download, "MOST_BYTES", "unpack it first"),
        (download, "MOST_FILES", "unpack it first"),
        (files, "MOST_BYTES", "its files come to over"),
        (files, "MOST_FILES", "it has over 2 files"),
    ],
)
def test_past_a_limit_nothing_is_unzipped(module, limit, words, tmp_path, monkeypatch):
    write(tmp_path, {"in.zip": zipped({f"ann/{name}.py": "x" for name in "abc"})})
    monkeypatch.setattr(module, limit, 2)
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(ShutboxError, match=words):
        found_in(tmp_path / "in.zip")
