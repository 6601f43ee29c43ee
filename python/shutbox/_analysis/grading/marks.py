"""The folder of marks: a record and a page for each entry that was ever graded into it."""

import re
from itertools import chain, count
from pathlib import Path

import msgspec

from shutbox._analysis.grading.comparison import Placed, compared
from shutbox._analysis.grading.page import entry_page
from shutbox._analysis.grading.results import EntryGrade
from shutbox._base.errors import SaveError, ShutboxError
from shutbox._base.saving import Format, write_whole
from shutbox._rules.flags import flags_for
from shutbox._rules.rules import Rules
from shutbox._rules.saved import rules_from_dict, rules_to_dict

RECORDS = "records"
_FORMAT = Format("shutbox-grade", 1)


class Marks:
    """Raises `ShutboxError` for a folder that was graded under other rules. Writes nothing until `add`."""

    def __init__(self, folder: Path, rules: Rules) -> None:
        self._folder, self._rules = folder, rules
        self._grades: dict[tuple[str, str], EntryGrade] = {}
        self._file_names: dict[tuple[str, str], str] = {}  # of its record and its page, without the extension
        for path in sorted((folder / RECORDS).glob("[!.]*.json")):
            grade = self._read(path)
            self._grades[grade.key], self._file_names[grade.key] = grade, path.stem
        self._taken = {name.casefold() for name in self._file_names.values()}

    def grade_of(self, key: tuple[str, str]) -> EntryGrade | None:
        return self._grades.get(key)

    def add(self, grade: EntryGrade) -> None:
        """Keeps the grade for good. Its page has no share until `write_pages`."""
        name = self._file_names[grade.key] = self._file_names.get(grade.key) or self._new_file_name(grade)
        record = {**_FORMAT.header, "rules": rules_to_dict(self._rules), "grade": grade}
        (self._folder / RECORDS).mkdir(parents=True, exist_ok=True)
        write_whole(self._folder / RECORDS / f"{name}.json", [msgspec.json.encode(record)])
        self._grades[grade.key] = grade
        self._write_page(Placed(grade))

    def placed(self) -> list[Placed]:
        return compared(self._grades.values())

    def write_pages(self) -> None:
        """All of them, as a new entry changes every share."""
        for one in self.placed():
            self._write_page(one)

    def _write_page(self, one: Placed) -> None:
        path = self._folder / f"{self._file_names[one.grade.key]}.html"
        path.write_text(entry_page(one, self._rules), encoding="utf-8")

    def _new_file_name(self, grade: EntryGrade) -> str:
        """Unlike any other, even in a file system that ignores case."""
        endings = chain([""], [f" ({grade.id})"] * bool(grade.id), (f" ({number})" for number in count(2)))
        names = (re.sub(r'[<>:"/\\|?*]', "_", grade.name + ending) for ending in endings)
        name = next(name for name in names if name.casefold() not in self._taken)
        self._taken.add(name.casefold())
        return name

    def _read(self, path: Path) -> EntryGrade:
        try:
            record = _FORMAT.upgraded(msgspec.json.decode(path.read_bytes()))
            rules = rules_from_dict(record.get("rules"))
            grade = msgspec.convert(record.get("grade"), EntryGrade, str_keys=True)
        except (msgspec.DecodeError, SaveError) as error:
            raise ShutboxError(
                f"{path} cannot be read ({error}): delete it to grade that entry again"
            ) from None
        if rules != self._rules:
            used = flags_for(rules) or "the default ones"
            raise ShutboxError(
                f"{self._folder} has marks under other rules ({used}): give those, or another --out"
            )
        return grade
