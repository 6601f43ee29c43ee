"""Builds saves for tests, and plays them through the server's step as the board would."""

import base64
import json

from shutbox import Match, Statistics
from shutbox.app.play.save import Save, read_save, write_save
from shutbox.app.play.settings import Settings
from shutbox.app.play.step import step

# Rolls and moves that bring a standard box to a known position.
DOWN_TO_1_2_3_4 = [((4, 5), (9,)), ((4, 4), (8,)), ((3, 4), (7,)), ((5, 6), (5, 6))]
DOWN_TO_2_5_9 = [((4, 4), (8,)), ((3, 4), (7,)), ((3, 3), (6,)), ((4, 4), (1, 3, 4))]


def new_save(script=(), *, roll=None, seed=1, **settings):
    """A seeded save, after the `(roll, move)` pairs of `script` and then `roll`, all as real dice."""
    chosen = Settings(**settings)
    contestants, rules, rounds, points_limit, rotate = chosen.setup
    match = Match(contestants, rules, rounds=rounds, points_limit=points_limit, rotate=rotate, seed=seed)
    for faces, move in script:
        match.game.enter_roll(faces)
        if move:
            match.game.shut(move)
    if roll:
        match.game.enter_roll(roll)
    return write_save(Save(chosen, match, frozenset(), Statistics()))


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


def import_action(content):
    return {"type": "import", "file": base64.b64encode(content).decode()}


class Visitor:
    """Holds a save and the last reply, as a browser does."""

    def __init__(self, text=None):
        self.text = text
        self.last_save = {}
        self.do("load")

    def attempt(self, action):
        self.reply = json.loads(json.dumps(step(self.text, action, self.last_save), allow_nan=False))
        self.text = self.reply.get("save", self.text)
        self.view = self.reply["view"]
        return self.reply

    def do(self, kind, **details):
        reply = self.attempt({"type": kind, **details})
        assert "refused" not in reply, reply["refused"]
        return reply

    def change(self, name, value):
        return self.do("change", name=name, value=value)["settings"]

    def next_action(self):
        """A roll, or the first move."""
        if self.view["phase"] == "pick":
            return {"type": "shut", "tiles": self.view["choice"]["moves"][0]}
        return {"type": "roll"}

    def finish_round(self):
        """Play to the end of the round, and return all its events."""
        events = []
        while self.view["phase"] != "over":
            reply = self.attempt(self.next_action())
            assert "refused" not in reply, reply["refused"]
            events += reply["events"]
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
