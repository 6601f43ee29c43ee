"""Changing one house rule from a form, with refusals that use the form's labels."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from shutbox._base.errors import InvalidRulesError, short_repr
from shutbox._base.language import _
from shutbox._play.checks import wrong
from shutbox._play.errors import RefusedError
from shutbox._play.solutions import RulesRefusedError, check_row, check_rules
from shutbox._rules.boxes import box_named
from shutbox._rules.fields import FIELDS, changed
from shutbox._rules.rules import Rules, unusual


def rules_changed(rules: Rules, name: str, value: object) -> Rules:
    """The rules with a field set as a form sends it or, if `name` is "box", those of a named box."""
    if name != "box" and name not in FIELDS:
        raise RefusedError(f"there is no rule called {short_repr(name)}")
    if not isinstance(value, str | int):
        raise wrong(name, value, "text, a whole number or a switch")
    if name == "box":
        return box_named(str(value)).rules
    read = FIELDS[name].read(str(value))
    if name == "tiles" and not read:
        raise RulesRefusedError(_("A box needs at least one tile."))
    if name == "tiles":
        check_row(read if isinstance(read, int) else len(read))
    try:
        new = changed(rules, name, read)
    except InvalidRulesError:
        if clash := _clash(rules, name, read):
            raise RulesRefusedError(clash) from None
        raise
    check_rules(new)
    return new


def _clash(rules: Rules, name: str, value: Any) -> str:
    """Say which other rule conflicts with a refused value. Empty if the value is wrong in itself."""
    for other, present in unusual(rules).items():
        with suppress(InvalidRulesError, TypeError):
            replace(rules, **{other: FIELDS[other].default, name: value})
            return _("That does not go with “{rule}”.", rule=FIELDS[other].set_to(present))
    is_offered = name != "tiles" and value in FIELDS[name].offered
    return _("That does not go with these tiles and dice.") if is_offered else ""
