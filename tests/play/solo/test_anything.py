"""Whatever a browser sends, and whatever the rules, the game goes on and the save stays readable."""

import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support.rule_sets import rule_sets
from support.saves import EXPORT_2, SAVE, SAVE_2, SAVE_4, Visitor, import_action, new_save, step

from shutbox._play.solo import step as step_module
from shutbox._play.solo.document import read_export, write_save
from shutbox._rules.fields import FIELDS

ACTION_TYPES = ["load", "roll", "shut", "hint", "new_game", "next_round", "change", "settings", "statistics"]
ACTION_TYPES += ["coach", "export", "import", "reset", "enter", "undo", "sheet", "forget", "review"]
ACTION_TYPES += ["daily", "play_daily", "leave_daily", "set_up", "play_on", "follow_link"]
SETTING_NAMES = [*json.loads(SAVE_2)["settings"], *FIELDS, "box", "single_die"]

words = st.sampled_from(
    [
        "solo",
        "computer",
        "people",
        "to-win",
        "random",
        "win",
        "digits",
        "each-die",
        "You",
        "two-rows",
        "rolls",
    ]
)
odd_text = st.text(st.characters(), max_size=5)
plain_values = (
    st.none()
    | st.booleans()
    | st.integers(-1, 13)
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | words
    | odd_text
)
json_values = plain_values | st.recursive(
    plain_values,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(odd_text, inner, max_size=3),
    max_leaves=6,
)


def places(node):
    """Every `(container, key)` in a document."""
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield node, key
        yield from places(node[key])


@st.composite
def damaged_documents(draw):
    document = json.loads(draw(st.sampled_from([SAVE, SAVE_2, SAVE_4])))
    container, key = draw(st.sampled_from(list(places(document))))
    if draw(st.integers(0, 4)):
        container[key] = draw(json_values)
    else:
        del container[key]
    return json.dumps(document)


@settings(max_examples=200)
@given(damaged_documents() | st.text() | json_values.map(json.dumps))
@example(SAVE)
@example(SAVE_2)
def test_any_save_plays_or_is_set_aside(text):
    reply = step(text, {"type": "load"})
    if "refused" in reply:
        assert text not in (SAVE, SAVE_2, SAVE_4), "an undamaged save must open"
        assert "save" not in reply, "nothing may overwrite it"
    else:
        visitor = Visitor(text)
        if visitor.view["own_dice"]:
            visitor.start(own_dice=False)
        visitor.finish_round()
        for kind in ("coach", "statistics", "sheet"):
            assert visitor.do(kind)[kind]
        assert all(visitor.do(kind)["controls"] for kind in ("settings", "set_up"))
        assert write_save(visitor.save) == visitor.text


@settings(max_examples=200)
@given(st.binary() | st.builds(str.encode, damaged_documents(), st.sampled_from(["utf-8", "utf-16"])))
@example(EXPORT_2.encode())
def test_any_file_is_imported_whole_or_not_at_all(content):
    visitor = Visitor(new_save())
    if "refused" in visitor.attempt(import_action(content)):
        assert content != EXPORT_2.encode(), "an undamaged export must be imported"
        assert visitor.text == new_save()
    else:
        assert visitor.save.settings == read_export(content).settings


changes = st.fixed_dictionaries(
    {"type": st.just("change"), "name": st.sampled_from(SETTING_NAMES), "value": json_values}
)
actions = st.one_of(
    st.fixed_dictionaries(
        {"type": st.sampled_from(ACTION_TYPES)},
        optional=dict.fromkeys(
            ["dice", "tiles", "seat", "file", "faces", "key", "text", "date", "link"], json_values
        ),
    ),
    changes,
    st.fixed_dictionaries(
        {"type": st.sampled_from(["set_up", "play_on"]), "changes": st.lists(changes), "start": st.booleans()}
    ),
    json_values,
)


@pytest.mark.slow
@settings(max_examples=100)
@given(st.lists(actions | st.just("play on"), max_size=25))
def test_any_actions_leave_a_readable_save_and_the_last_save_kept_changes_nothing(sequence):
    visitor = Visitor(SAVE)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("secrets.randbits", lambda _: 7)
        for action in sequence:
            action = visitor.next_action() if action == "play on" else action
            before = visitor.text
            kept = visitor.attempt(action)
            step_module._cache.pop(before, None)
            afresh = step(before, action)
            assert kept == afresh
            assert not ("refused" in afresh and "save" in afresh)
            assert write_save(visitor.save) == visitor.text


@pytest.mark.slow
@settings(max_examples=80)
@given(rule_sets(), st.sampled_from(["turns", "rolls"]), st.sampled_from(["score", "shut", "win"]))
def test_any_rules_are_played_by_hint_without_a_mistake(rules, order, goal):
    form = {"mode": "computer", "level": "to-win", "rounds": 1, "hint_goal": goal}
    visitor = Visitor(new_save(rules=rules, order=order, **form))
    while visitor.view["phase"] != "over":
        hint = visitor.do("hint")["hint"]
        visitor.do("shut", tiles=hint["tiles"]) if hint["tiles"] else visitor.do("roll", dice=hint["dice"])
    report = visitor.do("coach", seat=0)["coach"]
    assert report["mistakes"] == []
    assert visitor.do("review", text=report["text"], seat=0)["coach"]["rolls"] == report["rolls"]
    assert visitor.record.counts == {visitor.save.match.game.scores[0]: 1}
    assert all(visitor.do(kind)[kind] for kind in ("sheet", "statistics"))
