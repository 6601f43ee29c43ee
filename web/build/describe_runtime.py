"""Prints, as JSON, what the build needs to learn from the game itself. It runs under Pyodide.

Its arguments are files, each with a `Language` as JSON.
"""

import json
import sys
from importlib import import_module
from pathlib import Path

import msgspec

from shutbox._base.language import Language, worded_in
from shutbox._play.channel import HANDLERS, MESSAGE_LIMIT, answer
from shutbox._play.solo.document import FILE_LIMIT, SAVE_LIMIT
from shutbox._play.view import MatchView


def first_view() -> object:
    reply = json.loads(answer(b'1 play {"save": null, "action": {"type": "load"}}').removeprefix(b"1 "))
    if "view" not in reply:
        raise RuntimeError(f"Play does not start: {reply}")
    return reply["view"]


def worded(language: Language) -> dict[str, object]:
    from web.build import text  # Not before the loaded modules are listed, as the worker does not need it.

    with worded_in(language):
        return {"first_view": first_view(), "rules": text.rules_and_strategy(), "odds": text.odds_tables()}


first_view()
for handler in HANDLERS.values():
    import_module(handler.partition(":")[0])
languages = [Language(**json.loads(Path(name).read_bytes())) for name in sys.argv[1:]]

description = {
    "loaded": sorted(sys.modules),
    "view_schema": json.dumps(msgspec.json.schema(MatchView)),
    "message_limit": MESSAGE_LIMIT,
    "limits": {"save": SAVE_LIMIT, "file": FILE_LIMIT},
    "worded": {language.code: worded(language) for language in languages},
}
print(json.dumps(description))
