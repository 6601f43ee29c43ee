"""Rules as they stand in saved documents."""

from typing import Any

from shutbox._base.errors import SaveError, shown
from shutbox._base.saving import field, refusing
from shutbox._rules.rules import RULE_NAMES, Rules


def rules_to_dict(rules: Rules) -> dict[str, Any]:
    return {**{name: getattr(rules, name) for name in RULE_NAMES}, "tiles": list(rules.tiles)}


def rules_from_dict(data: Any) -> Rules:
    tiles = field(data, "tiles", list)
    for name in [*RULE_NAMES, *data]:
        if name not in data or name not in RULE_NAMES:
            raise SaveError(
                f"the saved rules {'have an unknown' if name in data else 'lack the'} field {shown(name)}"
            )
    with refusing("the rules"):
        return Rules(**{**data, "tiles": tiles})
