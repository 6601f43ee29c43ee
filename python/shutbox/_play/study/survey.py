"""A cache of where "fewest tiles, highest first" is right and wrong, for Practice and the printed pages."""

from functools import lru_cache

from shutbox import Rules
from shutbox._play.solutions import solution
from shutbox._solution.survey import Survey, survey

CHOICES_KEPT = 1000


@lru_cache(maxsize=32)
def kept_survey(rules: Rules) -> Survey:
    return survey(solution(rules), CHOICES_KEPT)
