"""The statistics as the board shows them: by size of box, then by set of rules."""

from dataclasses import fields
from typing import Any

from shutbox import Record, Rules, Statistics
from shutbox.app.play.settings import BOX_SIZES
from shutbox.app.play.settings_form import RULE_CHOICES

_DIFFERENCES = {
    "dice": "dice: {}",
    "sides": "{}-sided dice",
    "one_die": "one die: {}",
    "one_die_when": "one die once {}",
    "matching": "a roll shuts {}",
    "max_tiles": "tiles in one move: {}",
    "scoring": "the score is {}",
    "shut_wins": "a shut box wins at once",
}


def statistics_report(statistics: Statistics) -> list[dict[str, Any]]:
    return [
        {
            "title": f"{size} tiles",
            "lines": [
                {"rules": _house_rules(rules), "figures": _figures(record)}
                for rules, record in statistics.items()
                if len(rules.tiles) == size
            ],
        }
        for size in BOX_SIZES
    ]


def _house_rules(rules: Rules) -> str:
    """A name for a set of rules: the ways in which it differs from the standard ones."""
    standard = Rules(rules.tiles)
    differences = []
    for rule in fields(rules):
        value = getattr(rules, rule.name)
        if value != getattr(standard, rule.name):
            label = RULE_CHOICES.get(rule.name, {}).get(value, str(value))
            differences.append(_DIFFERENCES[rule.name].format(label))
    return "; ".join(differences).capitalize() or "Standard rules"


def _figures(record: Record) -> dict[str, str]:
    figures = {
        "Games played": (record.games, ","),
        "Boxes shut": (record.boxes_shut, ","),
        "Best score": (record.best_score, ""),
        "Average score": (record.mean_score, ",.1f"),
        "Wins": (record.wins, ","),
        "Ties": (record.ties, ","),
        "Losses": (record.losses, ","),
        "Best choices": (record.best_share, ".0%"),
        "Points lost per choice": (record.loss_per_choice, ",.2f"),
    }
    return {
        name: "\N{EN DASH}" if value is None else format(value, form)
        for name, (value, form) in figures.items()
    }
