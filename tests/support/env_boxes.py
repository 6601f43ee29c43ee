"""The rules under which every environment is tried."""

from support.rule_sets import UNUSUAL

from shutbox import Rules

_NEWER = [
    Rules(5, rows=2, one_die_when="low-total", scoring="front-double"),
    Rules(4, rows=2, reach_behind=False, matching="either", unlucky=7),
    Rules(7, targets=("sum", "difference", "product"), one_die_when=5),
    Rules(6, first_tile=2, unlucky="doubles"),
]
BOXES = list(dict.fromkeys([*UNUSUAL, *_NEWER]))
