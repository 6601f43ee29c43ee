"""Rules as the command line's flags."""

from shutbox._rules.fields import FIELDS, value_of
from shutbox._rules.rules import DEFAULT_RULES, Rules


def flag_of(name: str) -> str:
    """The flag that sets a field."""
    return "--" + name.replace("_", "-")


def negated(flag: str) -> str:
    return "--no-" + flag.removeprefix("--")


def flags_for(rules: Rules, order: str = "turns") -> str:
    """The flags that ask for these rules and this order, in a form that no shell needs quoted."""
    words = [] if order == "turns" else ["--order", order]
    for name, field in FIELDS.items():
        value, flag = value_of(rules, name), flag_of(name)
        if value == value_of(DEFAULT_RULES, name):
            continue
        if field.is_switch:
            words.append(flag if value else negated(flag))
        else:
            words += [flag, field.write(value).replace(" ", "+")]
    return " ".join(words)
