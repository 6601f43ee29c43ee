"""Any order of edits in Settings, between moves of a match: what reaches the match, and what does not."""

import json

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from support.saves import STUCK_ON_16, Visitor, by_name, new_save

from shutbox._play.terms import Terms

LENGTHS = [
    {},
    {"points_limit": 45},
    {"rounds": 3},
    {"rounds": 3, "points_limit": 45, "lowest_total": True},
]
VALUES = {
    "rounds": [None, 1, 2, 5],
    "points_limit": [None, 10, 45, 90, "45-"],
    "lowest_total": [False, True],
    "order": ["turns", "rolls"],
    "box": ["classic", "ten", "four-sided"],
    "rotate": [False, True],
    "level": ["most-tiles", "best", "to-win"],
    "computers_with_people": [0, 1],
    "mode": ["solo", "computer", "people"],
    "own_dice": [False, True],
}
NAMES = [*VALUES, *["rounds", "points_limit"] * 3, "lowest_total"]
edits = st.sampled_from(NAMES).flatmap(lambda name: st.tuples(st.just(name), st.sampled_from(VALUES[name])))


def without_names_and_length(text):
    save = json.loads(text)
    for one in save["match"]["contestants"]:
        del one["name"]
    return save["match"] | {"rounds": None, "points_limit": None}, save["own_dice"], save["sheet"]


class EditedMatch(RuleBasedStateMachine):
    @initialize(length=st.sampled_from(LENGTHS), level=st.sampled_from(["best", "to-win"]))
    def begin(self, length, level):
        players = {"mode": "people", "people": ("A", "B"), "computers_with_people": 1, "level": level}
        self.visitor = Visitor(new_save(STUCK_ON_16, **players, **length))
        self.seated, self.typed = ["A", "B", "Computer"], 0
        self.note_play()

    def note_play(self):
        match = self.visitor.save.match
        self.played = without_names_and_length(self.visitor.text)
        self.length = (match.rounds, match.points_limit)

    def seen(self):
        """All that the player can see of the settings and the match."""
        reply = self.visitor.do("settings")
        return reply, json.loads(self.visitor.text)["match"]

    def new_name(self):
        self.typed += 1
        return f"Name {self.typed}"

    @rule(whole_round=st.booleans())
    def play(self, whole_round):
        visitor = self.visitor
        if visitor.view["next"] == "next_round":
            visitor.do("next_round")
        elif visitor.view["next"] is None:
            visitor.finish_round() if whole_round else visitor.attempt(visitor.next_action())
        else:
            return
        self.note_play()

    @rule(edit=edits)
    def change(self, edit):
        self.visitor.attempt({"type": "change", "name": edit[0], "value": edit[1]})

    @rule(edit=edits)
    def change_and_take_back(self, edit):
        before = self.seen()
        if control := by_name(before[0]["settings"]).get(edit[0]):
            self.change(edit)
            self.visitor.change(edit[0], control["value"])
            assert self.seen() == before

    @rule(place=st.integers(0, 3), take_back=st.booleans())
    def rename(self, place, take_back):
        people, before = list(self.visitor.save.settings.people), self.seen()
        if self.visitor.save.settings.mode == "people":
            old, new = people[place % len(people)], self.new_name()
            self.visitor.change("people", [new if name == old else name for name in people])
            if take_back:
                self.visitor.change("people", people)
                assert self.seen() == before
            else:
                self.seated = [new if name == old else name for name in self.seated]

    @rule(place=st.integers(0, 5))
    def add_or_remove(self, place):
        people = list(self.visitor.save.settings.people)
        if len(people) == 2 or (len(people) == 3 and place > 2):
            people.append(self.new_name())
        else:
            del people[place % len(people)]
        self.visitor.change("people", people)

    @invariant()
    def only_names_and_length_reach_the_match(self):
        save = self.visitor.save
        match, wanted = save.match, save.settings.terms
        assert without_names_and_length(self.visitor.text) == self.played
        assert [one.name for one in match.contestants] == self.seated
        assert (match.rounds, match.points_limit) in (self.length, (wanted.rounds, wanted.points_limit))


@pytest.mark.slow
def test_a_match_changes_only_as_the_manual_allows_and_an_edit_taken_back_leaves_no_trace():
    run_state_machine_as_test(EditedMatch, settings=settings(max_examples=80, stateful_step_count=25))


@pytest.mark.parametrize(("has", "typed"), [("points_limit", "rounds"), ("rounds", "points_limit")])
def test_an_end_that_is_typed_and_deleted_brings_back_the_other(has, typed):
    visitor = Visitor(new_save(STUCK_ON_16, mode="people", **{has: 45}))
    before = visitor.text
    visitor.change(typed, 5)
    visitor.change(typed, None)
    assert visitor.text == before
    at_a_table = Terms(**{has: 45})
    assert Terms.from_dict(at_a_table.changed(typed, 5).to_dict()).changed(typed, None) == at_a_table


def test_a_new_limit_reaches_the_match_without_the_level_that_waits():
    visitor = Visitor(new_save(roll=(4, 5), mode="computer", points_limit=45))
    visitor.change("level", "most-tiles")
    visitor.change("points_limit", 60)
    match = visitor.save.match
    assert (match.points_limit, match.contestants[1].player) == (60, "best")


def test_a_named_box_keeps_the_order_that_was_chosen_and_takes_back_one_that_it_brought():
    visitor = Visitor(new_save(mode="people"))
    assert [visitor.change("box", box)["order"]["value"] for box in ("four-sided", "ten")] == [
        "rolls",
        "turns",
    ]
    visitor.change("order", "rolls")
    for box in ("twelve", "ten", "four-sided", "classic"):
        form = visitor.change("box", box)
        assert (form["box"]["value"], form["order"]["value"]) == (box, "rolls")
