"""The catalogue, and wording a text in a language."""

import ast
import json
import re
import runpy
from datetime import date
from pathlib import Path

import pytest
from babel import Locale, dates, lists, numbers
from babel.messages.pofile import write_po
from support import made_up

from shutbox import ShutboxError
from shutbox._base.catalogues import FOLDER, TEMPLATE, for_board, places_in, read_catalogue, read_language
from shutbox._base.language import (
    _,
    cached_by_language,
    long_date,
    ngettext,
    number,
    percentage,
    pgettext,
    worded_in,
)
from shutbox._base.words import dice_in_words, listed

EXTRACTOR = Path(__file__).parents[2] / ".ci" / "extract_messages.py"
STRING = r'"(?:[^"\\]|\\.)*"'
POLISH = r"""
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;\n"

msgid "{count} die"
msgid_plural "{count} dice"
msgstr[0] "jedna kostka"
msgstr[1] "{count} kostki"
msgstr[2] "{count} kostek"

msgid "{name} has {score}."
msgstr "{score} ma {name}."

msgctxt "verb"
msgid "Roll"
msgstr "Rzuć"

#, fuzzy
msgid "Score"
msgstr "Wynik"

msgid "Shut"
msgstr ""
"""


@pytest.fixture
def read(tmp_path):
    def read(name, text=""):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_language(tmp_path / name)

    return read


@pytest.fixture(scope="module")
def extractor():
    return runpy.run_path(str(EXTRACTOR))


def test_the_template_is_up_to_date(extractor):
    assert TEMPLATE.read_bytes() == extractor["template"](), "Run .ci/extract_messages.py."


def test_every_text_is_a_literal_that_was_extracted_and_has_its_places_filled_in(extractor):
    """Babel misses some calls, such as one inside an f-string. `tsc` checks JavaScript's places."""
    extracted = {
        message.id[-1] if message.pluralizable else message.id for message in read_catalogue(TEMPLATE)
    }
    text_at = {"_": 0, "N_": 0, "pgettext": 1, "ngettext": 1}
    for path in extractor["sources"]():
        source = path.read_text(encoding="utf-8")
        if path.suffix == ".js":
            found = re.findall(rf"(?:\b_\(|[np]gettext\(\s*{STRING},)\s*({STRING})", source)
            assert set(map(json.loads, found)) <= extracted, path
            continue
        for call in ast.walk(ast.parse(source)):
            if not isinstance(call, ast.Call) or (name := getattr(call.func, "id", "")) not in text_at:
                continue
            where, text = f"{path}:{call.lineno}", call.args[text_at[name]]
            assert not isinstance(text, ast.JoinedStr | ast.BinOp), where
            if isinstance(text, ast.IfExp):
                assert ast.Constant not in (type(text.body), type(text.orelse)), where
            if isinstance(text, ast.Constant):
                assert text.value in extracted, where
                given = {keyword.arg for keyword in call.keywords}
                counted = {"count"} if name == "ngettext" else set()
                assert name == "N_" or None in given or places_in(text.value) | counted == given | counted, (
                    where
                )


def test_each_language_has_every_entry_and_no_other(extractor, tmp_path):
    paths = [*FOLDER.glob("*.po"), made_up.write_to(tmp_path) / f"{made_up.CODE}.po"]
    assert [f"{path.name}, {fault}" for path in paths for fault in extractor["faults"](path)] == []


def test_entries_that_are_missing_empty_fuzzy_or_stale_are_found(extractor, tmp_path):
    path = made_up.write_to(tmp_path) / f"{made_up.CODE}.po"
    catalogue = read_catalogue(path)
    del catalogue["Rounds"]
    catalogue["Points limit"].string = ""
    catalogue["House rules"].flags.add("fuzzy")
    catalogue["{count} die"].id = ("{count} die", "{count} dies")
    catalogue.add("Gone for good", "Gone")
    with path.open("wb") as file:
        write_po(file, catalogue)
    assert set(extractor["faults"](path)) == {
        *(f"untranslated: {text!r}" for text in ("Rounds", "Points limit", "House rules")),
        *(f"stale: {text!r}" for text in ("{count} die", "Gone for good")),
    }


def test_a_new_language_starts_empty_with_its_own_plural_forms(extractor, tmp_path):
    path = tmp_path / "pl.po"
    path.write_bytes(extractor["updated"](path))
    assert read_catalogue(path)["{count} die"].string == ("", "", "")
    assert not read_language(path).messages
    assert extractor["updated"](path) == path.read_bytes()


def test_english_needs_no_catalogue():
    assert _("{name} has {score}.", name="{score}", score=1234) == "{score} has 1,234."
    assert [dice_in_words(count) for count in (0, 1, 2)] == ["0 dice", "1 die", "2 dice"]
    assert (number(1234.56, 1), percentage(0.125, 1)) == ("1,234.6", "12.5%")
    assert long_date(date(2026, 5, 1)) == "1 May 2026"


def test_a_text_is_translated_only_within_the_block(read):
    with worded_in(read("pl.po", POLISH)):
        assert _("{name} has {score}.", name="Ola", score=12345) == "12\N{NO-BREAK SPACE}345 ma Ola."
        assert (pgettext("verb", "Roll"), pgettext("noun", "Roll"), _("Roll")) == ("Rzuć", "Roll", "Roll")
        assert (_("Score"), _("Shut")) == ("Score", "Shut")
    assert pgettext("verb", "Roll") == "Roll"


def test_plural_forms_agree_with_the_unicode_rules(read):
    endings = {"one": "kostka", "few": "kostki", "many": "kostek"}
    with worded_in(read("pl.po", POLISH)):
        for count in [*range(1300), 10**6, 10**6 + 22]:
            said = ngettext("{count} die", "{count} dice", count)
            assert said.endswith(endings[Locale("pl").plural_form(count)])


@pytest.mark.parametrize("code", ["de", "fr", "es", "pt_BR", "tr", "uk"])
def test_numbers_lists_and_dates_agree_with_babel(read, code):
    with worded_in(read(f"{code}.po")):
        assert number(1234567.891, 3) == numbers.format_decimal(1234567.891, locale=code)
        assert percentage(0.25) == numbers.format_percent(0.25, locale=code)
        assert listed("123") == lists.format_list(list("123"), locale=code)
        assert listed("12", "or") == lists.format_list(list("12"), "or", locale=code)
        assert long_date(date(2026, 5, 2)) == dates.format_date(date(2026, 5, 2), "long", locale=code)


def test_spanish_joins_a_list_by_the_sound_of_its_last_item(read):
    with worded_in(read("es.po")):
        names = [listed(["Ana", name]) for name in ("Inés", "Hilda", "Hierro", "Óscar")]
        assert names == ["Ana e Inés", "Ana e Hilda", "Ana y Hierro", "Ana y Óscar"]
        ends = [listed([7, end], "or") for end in (8, 9, 11, 110, 18)]
        assert ends == ["7 u 8", "7 o 9", "7 u 11", "7 o 110", "7 o 18"]
    assert listed([7, 8], "or") == "7 or 8"


@pytest.mark.parametrize(
    "wrong", ["{wynik} ma {name}.", "Ma {name}.", "{score} ma {name}. {", "{score.real}{name}"]
)
def test_a_wrong_place_is_refused(read, wrong):
    with pytest.raises(ShutboxError, match=r"pl\.po cannot be used: .* must have the same \{places\}"):
        read("pl.po", POLISH.replace("{score} ma {name}.", wrong))


@pytest.mark.parametrize(("name", "text"), [("german.po", ""), ("de.po", "Hallo")])
def test_a_file_that_is_no_catalogue_is_refused(read, name, text):
    with pytest.raises(ShutboxError, match=f"{name} cannot be used"):
        read(name, text)


def test_a_cache_keeps_the_languages_apart():
    cached = cached_by_language(4)(lambda count: [dice_in_words(count)])
    english = cached(2)
    with worded_in(made_up.language()):
        assert cached(2) == ["2 đíçéé"]
    assert cached(2) is english


def test_the_board_is_sent_only_its_own_messages():
    messages = for_board(made_up.language())["messages"]
    assert "That is too large to send." in messages
    assert "That is not a request." not in messages
