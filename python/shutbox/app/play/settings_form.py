"""Kept until the study pages use `shutbox._play.forms`."""

from typing import Any

from shutbox.app.play.settings import BOX_SIZES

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
