"""What the build needs to learn from the game itself. It runs in the site's interpreter."""

import json
import marshal
import sys
from pkgutil import resolve_name
from typing import TYPE_CHECKING

import msgspec

from shutbox._base.language import Language, worded_in
from shutbox._play.channel import HANDLERS, MESSAGE_LIMIT, answer
from shutbox._play.solo.document import FILE_LIMIT, SAVE_LIMIT
from shutbox._play.view import MatchView

if TYPE_CHECKING:
    from web.build import rules_html
    from web.worker import start
else:  # The interpreter's library has them at its top.
    import rules_html
    import start


def describe(languages: bytes) -> bytes:
    """From a list of each `Language`. Both are JSON."""
    for handler in HANDLERS.values():
        resolve_name(handler)
    description = {
        "loaded": sorted(sys.modules),
        "precompiled": f"import marshal; CODE = marshal.loads({marshal.dumps(start.CODE)!r})",
        "view_schema": json.dumps(msgspec.json.schema(MatchView)),
        "message_limit": MESSAGE_LIMIT,
        "limits": {"save": SAVE_LIMIT, "file": FILE_LIMIT},
        "worded": {fields["code"]: _worded(Language(**fields)) for fields in json.loads(languages)},
    }
    return json.dumps(description).encode()


def _worded(language: Language) -> dict[str, object]:
    with worded_in(language):
        reply = json.loads(answer(start.FIRST_REQUEST).removeprefix(b"1 "))
        if "view" not in reply:
            raise RuntimeError(f"Play does not start: {reply}")
        return {
            "first_view": reply["view"],
            "rules": rules_html.rules_and_strategy(),
            "odds": rules_html.odds_tables(),
        }
