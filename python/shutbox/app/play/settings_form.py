"""What the settings form shows: the controls that apply, their values and their options."""

from dataclasses import asdict, replace
from typing import Any

from shutbox import InvalidRulesError, Rules
from shutbox.app.play.settings import BOX_SIZES, CHOICES, FEWEST_PEOPLE, LONGEST_NAME, MOST_PEOPLE, Settings
from shutbox.app.solutions import offers_to_win

#: The house rules on offer. The engine says which of them go with the other rules chosen.
RULE_CHOICES: dict[str, dict[Any, str]] = {
    "tiles": {size: str(size) for size in BOX_SIZES},
    "dice": {count: str(count) for count in range(1, 5)},
    "sides": {count: str(count) for count in range(2, 25)},
    "one_die": {"optional": "A choice", "forced": "Compulsory", "never": "Never allowed"},
    "one_die_when": {"high-shut": "High tiles are shut", "low-total": "The total is low"},
    "matching": {
        "total": "Tiles that add up",
        "one-tile": "A single tile",
        "each-die": "The total or each die",
    },
    "max_tiles": {None: "Any number", **{count: f"At most {count}" for count in range(1, 7)}},
    "scoring": {
        "sum": "The sum of tiles",
        "count": "The count of tiles",
        "digits": "The tiles as digits",
    },
}
_MATCH_SETTINGS = ("level", "rounds", "points_limit", "rotate")
_LEFT_OUT = {
    "solo": ("people", "computers", "computers_with_people", *_MATCH_SETTINGS),
    "computer": ("people", "computers_with_people"),
    "people": ("computers",),
}


def settings_form(settings: Settings, waiting: bool) -> dict[str, Any]:
    """The form's data. `waiting` says that the game in progress was set up differently."""
    rules = settings.rules
    values = {
        **settings.as_dict,
        **asdict(rules),
        "tiles": len(rules.tiles),
        "one_die_rule": rules.one_die != "never",
    }
    for name in ("rules", *_LEFT_OUT[settings.mode]):
        del values[name]
    if settings.mode == "people" and not settings.computers_with_people:
        del values["level"]

    winnable = offers_to_win(rules, len(settings.setup.contestants))
    unavailable = () if winnable else (("level", "to-win"), ("hint_goal", "win"))
    options: dict[str, Any] = {
        name: [_option(value, label, (name, value) not in unavailable) for value, label in choices.items()]
        for name, choices in CHOICES.items()
    }
    for name, choices in RULE_CHOICES.items():
        offered = {**choices, values[name]: choices.get(values[name], str(values[name]))}
        options[name] = [_option(value, label, _fits(rules, name, value)) for value, label in offered.items()]
    options["people"] = {"fewest": FEWEST_PEOPLE, "most": MOST_PEOPLE, "longest": LONGEST_NAME}

    notes = []
    if any(values.get(name) == value for name, value in unavailable):
        why = "needs an opponent" if settings.mode == "solo" else "is too costly to work out for this table"
        notes.append(f"Playing to win {why}, so the lowest score is played for instead.")
    if values.get("points_limit"):
        notes.append("A player whose scores add up to the points limit is out.")
    return {
        "values": values,
        "options": options,
        "rules": rules.describe().splitlines(),
        "notes": notes,
        "waiting": waiting,
    }


def _option(value: object, label: str, available: bool) -> dict[str, Any]:
    return {"value": value, "label": label, "disabled": not available}


def _fits(rules: Rules, name: str, value: Any) -> bool:
    try:
        replace(rules, **{name: value})
    except InvalidRulesError:
        return False
    return True
