"""Builds saves for tests, and plays them through the server's step as the board would."""

import base64
import json
from dataclasses import fields
from pathlib import Path

from shutbox._play.solo.document import read_save, write_save
from shutbox._play.solo.new_game import Players, Setup
from shutbox._play.solo.save import Save
from shutbox._play.solo.settings import Settings
from shutbox._play.solo.step import answer
from shutbox._play.terms import EditableTerms

SAMPLES = Path(__file__).parents[1] / "samples"
SAVE = (SAMPLES / "app-save-1.json").read_text(encoding="utf-8").strip()
EXPORT = (SAMPLES / "app-export-1.json").read_text(encoding="utf-8")
SAVE_2 = (SAMPLES / "app-save-2.json").read_text(encoding="utf-8").strip()
EXPORT_2 = (SAMPLES / "app-export-2.json").read_text(encoding="utf-8")
SAVE_3 = (SAMPLES / "app-save-3.json").read_text(encoding="utf-8").strip()
EXPORT_3 = (SAMPLES / "app-export-3.json").read_text(encoding="utf-8")
SAVE_4 = (SAMPLES / "app-save-4.json").read_text(encoding="utf-8").strip()
EXPORT_4 = (SAMPLES / "app-export-4.json").read_text(encoding="utf-8")

# Rolls and moves that bring a standard box to a known position.
DOWN_TO_1_2_3_4 = [((4, 5), (9,)), ((4, 4), (8,)), ((3, 4), (7,)), ((5, 6), (5, 6))]
DOWN_TO_2_5_9 = [((4, 4), (8,)), ((3, 4), (7,)), ((3, 3), (6,)), ((4, 4), (1, 3, 4))]
STUCK_ON_16 = [*DOWN_TO_2_5_9, ((1, 2), ())]
STUCK_ON_43 = [((1, 1), (2,)), ((1, 1), ())]
SHUT = [*DOWN_TO_1_2_3_4, ((5, 5), (1, 2, 3, 4))]


def new_save(script=(), *, roll=None, seed=1, **settings):
    """A seeded save, after the `(roll, move)` pairs of `script` and then `roll`, all as real dice."""
    terms = {
        field.name: settings.pop(field.name) for field in fields(EditableTerms) if field.name in settings
    }
    players = {name: settings.pop(name) for name in Players.__struct_fields__ if name in settings}
    save = Save.new(Settings(**settings), Setup(Players(**players), EditableTerms(**terms)), seed)
    for faces, move in script:
        if save.match.game.is_over:
            save.sheet.record(save.match)
            save.match.next_round()
        save.match.game.enter_roll(faces)
        if move:
            save.match.game.shut(move)
    if roll:
        save.match.game.enter_roll(roll)
    return write_save(save)


def save_that_rolls(wanted, script=(), **settings):
    """A save whose next roll, of as many dice as `wanted`, has those faces in some order."""
    for seed in range(10_000):
        text = new_save(script, seed=seed, **settings)
        if sorted(read_save(text).match.game.roll(len(wanted))) == sorted(wanted):
            return text
    raise AssertionError(f"no seed rolls {wanted}")


def edited(text, edit):
    """The save after `edit` has changed its document in place."""
    document = json.loads(text)
    edit(document)
    return json.dumps(document)


def import_action(content, agreed=True):
    return {"type": "import", "file": base64.b64encode(content).decode(), "agreed": agreed}


def edits(*pairs):
    """`(name, value)` pairs, as a form sends them."""
    return [{"type": "change", "name": name, "value": value} for name, value in pairs]


def step(text, action, **more):
    return json.loads(answer(json.dumps({"save": text, "action": action, **more}).encode()))


def by_name(controls):
    """The controls of a form, with those in its folds."""
    return {one["name"]: one for control in controls for one in (control, *control["controls"])}


class Visitor:
    """Holds a save and the last reply, as a browser does."""

    def __init__(self, text=None):
        self.text = text
        self.do("load")

    def attempt(self, action):
        self.reply = step(self.text, action)
        self.text = self.reply.get("save", self.text)
        if "cause" not in self.reply:
            self.view, self.status = self.reply["view"], self.reply["status"]
        return self.reply

    def do(self, kind, **details):
        reply = self.attempt({"type": kind, **details})
        assert "refused" not in reply, reply["refused"]
        return reply

    def change(self, name, value):
        return by_name(self.do("change", name=name, value=value)["controls"])

    def form(self, **changes):
        """The controls of New game, after these edits."""
        return by_name(self.do("set_up", changes=edits(*changes.items()))["controls"])

    def start(self, **changes):
        """Start a game from New game, after these edits."""
        assert "controls" not in self.do("set_up", changes=edits(*changes.items()), start=True)

    def next_action(self):
        """A roll, or the first move."""
        if self.view["phase"] == "pick":
            return {"type": "shut", "tiles": self.view["box"]["choice"]["moves"][0]}
        return {"type": "roll"}

    def finish_round(self):
        """Play to the end of the round, and return all its events."""
        events = []
        while self.view["phase"] != "over":
            reply = self.attempt(self.next_action())
            assert "refused" not in reply, reply["refused"]
            events += reply["events"]
        return events

    def finish_match(self):
        events = self.finish_round()
        while self.view["next"] == "next_round":
            events += self.do("next_round")["events"] + self.finish_round()
        return events

    @property
    def save(self):
        return read_save(self.text)

    @property
    def record(self):
        return self.save.statistics[self.save.match.rules]

    @property
    def message(self):
        return " ".join(self.view["message"])

    @property
    def cards(self):
        return self.view["scoreboard"]["cards"]
