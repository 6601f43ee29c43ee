"""Rules as they stand in saved documents."""

from typing import Any

from shutbox._base.errors import SaveError, short_repr
from shutbox._base.saving import Document, converted, refusing
from shutbox._rules.rules import RULE_NAMES, Rules

# Version 1 of the formats has only the fields before `rows`. A later field that a save lacks has its default.
_REQUIRED = RULE_NAMES[: RULE_NAMES.index("rows")]


def rules_to_dict(rules: Rules) -> Document:
    values = {name: getattr(rules, name) for name in RULE_NAMES}
    return {name: list(value) if type(value) is tuple else value for name, value in values.items()}


def rules_from_dict(data: Any) -> Rules:
    values = converted(data, dict[str, bool | int | str | list[Any] | None])
    if missing := [name for name in _REQUIRED if name not in values]:
        raise SaveError(f"the saved rules lack the field {short_repr(missing[0])}")
    if unknown := [name for name in values if name not in RULE_NAMES]:
        raise SaveError(f"the saved rules have an unknown field {short_repr(unknown[0])}")
    with refusing("the rules"):
        return Rules(**data)
