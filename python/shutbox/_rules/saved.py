"""Rules as they stand in saved documents.

A field that the first format lacked is written only where it is not at its default, so that a document which
uses nothing new stays one that every release can read.
"""

from typing import Any

from shutbox._base.errors import SaveError, shown
from shutbox._base.saving import field, refusing
from shutbox._rules.fields import FIELDS
from shutbox._rules.rules import RULE_NAMES, Rules

_ALWAYS_SAVED = tuple(name for name in RULE_NAMES if FIELDS[name].since == 1)


def rules_version(rules: Rules) -> int:
    """The oldest version of the saved formats that can hold these rules."""
    return rules._engine.format_version()


def rules_to_dict(rules: Rules) -> dict[str, Any]:
    values = {name: getattr(rules, name) for name in RULE_NAMES}
    return {
        name: list(value) if type(value) is tuple else value
        for name, value in values.items()
        if name in _ALWAYS_SAVED or value != FIELDS[name].default
    }


def rules_from_dict(data: Any) -> Rules:
    field(data, "tiles", list)
    for name in _ALWAYS_SAVED:
        if name not in data:
            raise SaveError(f"the saved rules lack the field {shown(name)}")
    for name, value in data.items():
        if name not in FIELDS:
            raise SaveError(f"the saved rules have an unknown field {shown(name)}")
        if isinstance(value, dict):
            raise SaveError(f"{shown(name)} in the saved rules cannot be {shown(value)}")
    with refusing("the rules"):
        return Rules(**data)
