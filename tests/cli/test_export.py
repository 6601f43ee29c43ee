import csv
import json
from pathlib import Path

import pytest
from support import slow
from support.command import as_json, run

from shutbox import Rules, solve

SAMPLES = Path(__file__).parents[1] / "samples"


def test_export_holds_the_whole_strategy(tmp_path):
    rules = Rules(7)
    solution, rows = solve(rules), as_json("export --tiles 7")["rows"]
    assert {(tuple(row["open_tiles"]), row["roll"]) for row in rows} == {
        (tiles, sum(roll))
        for tiles in slow.subsets(rules.tiles)
        for n in rules.dice_options(tiles)
        for roll in slow.rolls(rules, n)
    }
    for row in rows:
        tiles = row["open_tiles"]
        assert (row["value"], row["best_dice"]) == (solution.value(tiles), solution.best_dice(tiles))
        assert tuple(row["best_move"] or ()) == (solution.best_move(tiles, row["roll"]) or ())
    for name in ("out.csv", "out.JSON"):
        run(f"export --tiles 7 -o {(tmp_path / name).as_posix()}")
    assert json.loads((tmp_path / "out.JSON").read_text())["rows"] == rows
    with (tmp_path / "out.csv").open(newline="") as file:
        assert [line["best_move"] for line in csv.DictReader(file)] == [
            " + ".join(map(str, row["best_move"] or ())) for row in rows
        ]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.JSON", "out.csv"]
    assert run("export --tiles 3 -o -") == run("export --tiles 3")
    assert as_json("export --tiles 3 --matching each-die")["rows"][0]["roll"] == [1]


@pytest.mark.parametrize(("version", "flags"), [(1, ""), (2, "--box two-rows")])
def test_exports_keep_their_form(version, flags):
    line, sample = f"export {flags} --tiles 2 --sides 2", SAMPLES / f"strategy-v{version}"
    assert run(f"{line} --csv").splitlines() == sample.with_suffix(".csv").read_text().splitlines()
    new, old = as_json(line), json.loads(sample.with_suffix(".json").read_text())
    assert new == old | {"version": 2, "rules": new["rules"] | old["rules"]}


def test_two_rows_export_the_positions_that_can_arise():
    found, solution = as_json("export --rows 2 --tiles 3"), solve(Rules(3, rows=2))
    assert (found["version"], len({tuple(row["open_tiles"]) for row in found["rows"]})) == (2, 3**3 - 1)
    for row in found["rows"]:
        assert tuple(row["best_move"] or ()) == (solution.best_move(row["open_tiles"], row["roll"]) or ())


def test_csv_is_not_written_under_a_workbooks_name(tmp_path):
    assert "not .xlsx; spreadsheets open 's.csv'" in run(f"export -o {tmp_path.as_posix()}/s.XLSX", 2)
    assert list(tmp_path.iterdir()) == []
