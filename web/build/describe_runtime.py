"""Prints, as JSON, what the build needs to learn from the game itself. It runs under Pyodide."""

import json
import sys
from importlib import import_module

import msgspec

from shutbox._play.channel import HANDLERS, MESSAGE_LIMIT, answer
from shutbox._play.solo.document import FILE_LIMIT, SAVE_LIMIT
from shutbox._play.view import MatchView

first_reply = json.loads(answer(b'1 play {"save": null, "action": {"type": "load"}}').removeprefix(b"1 "))
if "view" not in first_reply:
    raise RuntimeError(f"Play does not start: {first_reply}")
for handler in HANDLERS.values():
    import_module(handler.partition(":")[0])

description = {
    "loaded": sorted(sys.modules),
    "first_view": first_reply["view"],
    "view_schema": json.dumps(msgspec.json.schema(MatchView)),
    "message_limit": MESSAGE_LIMIT,
    "limits": {"save": SAVE_LIMIT, "file": FILE_LIMIT},
}
print(json.dumps(description))
