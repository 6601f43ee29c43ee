"""Each rule is declared once, and everything else is made from that."""

import inspect
import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from support.rule_sets import NEWER, rule_sets

import shutbox
from shutbox import ArgumentError, InvalidRulesError, Rules
from shutbox._rules.boxes import BOXES, box_named, box_of
from shutbox._rules.fields import FIELDS, changed, matters, offers, read_rules, summary, write_rules
from shutbox._rules.parse import parse_tiles, tiles_text
from shutbox._rules.rules import RULE_NAMES
from shutbox._rules.saved import rules_from_dict, rules_to_dict
from shutbox._rules.wording import FIELD_WORDS

ROOT = Path(__file__).parents[2]


def test_the_signature_and_the_manual_have_the_engines_fields():
    parameters = inspect.signature(Rules).parameters
    assert set(parameters) == set(RULE_NAMES) == set(FIELDS)
    assert list(FIELD_WORDS) == list(FIELDS)
    manual = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
    for name, field in FIELDS.items():
        assert getattr(Rules(), name) == field.default
        assert f"`{name}`" in manual
        assert f"{name}:" in Rules.__doc__


# The others are everyday words, which code uses for much else.
@pytest.mark.parametrize("name", sorted(set(FIELDS) - {"tiles", "dice", "sides", "rows"}))
def test_no_field_is_named_in_more_than_five_source_files(name):
    sources = [*Path(shutbox.__file__).parent.rglob("*.[pj][ys]"), *ROOT.glob("rust_core/*/src/**/*.rs")]
    sources.remove(ROOT / "rust_core/engine/src/rules/boxes.rs")  # It only uses some.
    as_a_field = re.compile(rf"""[."']{name}\b(?![ (][a-z])|\b{name}(?: = ["&\dtf]|=|: )""")
    texts = {path: path.read_text(encoding="utf-8").split("#[cfg(test)]")[0] for path in sources}
    naming = [path.name for path, text in texts.items() if path.stem != "tests" and as_a_field.search(text)]
    assert 2 <= len(naming) <= 5, naming


@given(rule_sets())
def test_rules_survive_flags_links_and_saves(rules):
    assert read_rules(write_rules(rules)) == rules
    assert rules_from_dict(json.loads(json.dumps(rules_to_dict(rules)))) == rules
    assert parse_tiles(tiles_text(rules.all_tiles) + ",", rules.all_tiles) == rules.all_tiles


@given(rule_sets(), rule_sets())
def test_different_rules_have_different_labels(first, second):
    assert (summary(first) == summary(second)) == (first == second)


@pytest.mark.parametrize("rules", [Rules(), *NEWER], ids=repr)
def test_an_offer_works_or_says_why_not(rules):
    for name, field in FIELDS.items():
        for value, label in offers(rules, name):
            assert label
            try:
                expected = changed(rules, name, value)
            except InvalidRulesError as error:
                refusal = str(error)
            else:
                assert changed(rules, name, field.write(value)) == expected
                continue
            with pytest.raises(InvalidRulesError, match=re.escape(refusal)):
                changed(rules, name, field.write(value))


def test_text_is_read_as_people_type_it():
    typed = {"scoring": " Front double", "one_die": "No", "targets": "Product or sum", "max_tiles": "none"}
    assert read_rules(typed) == Rules(scoring="front-double", one_die=False, targets=["sum", "product"])
    assert parse_tiles("1, B9, back 8 b3-b1", Rules(rows=2).all_tiles) == (1, 101, 102, 103, 108, 109)
    with pytest.raises(ArgumentError, match="shut_wins must be yes or no"):
        read_rules({"shut_wins": "perhaps"})
    with pytest.raises(ArgumentError, match="there is no tile b9"):
        parse_tiles("b9", Rules().all_tiles)


def test_a_form_leaves_out_what_cannot_matter():
    assert not matters(Rules(), "reach_behind")
    assert matters(Rules(rows=2), "reach_behind")
    assert matters(Rules(reach_behind=False), "reach_behind")


def test_the_named_boxes():
    labels = ["Classic", "Ten", "Twelve", "Two rows", "Four-sided", "Thai", "Times tables", "First box"]
    assert [box.label for box in BOXES] == labels
    for box in BOXES:
        assert box_named(box.label.upper()) == box_of(box.rules, box.order) == box
        assert Rules.named(box.name) == box.rules
    with pytest.raises(InvalidRulesError, match="no box called 'nine': choose classic, ten"):
        Rules.named("nine")
