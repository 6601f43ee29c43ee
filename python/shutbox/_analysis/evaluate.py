"""Grading a player exactly."""

from dataclasses import InitVar, dataclass, field
from functools import cached_property
from math import fsum
from typing import TYPE_CHECKING

from shutbox import _core
from shutbox._analysis.questioner import EngineGrade, Questioner
from shutbox._analysis.seats import Seat
from shutbox._base import notebook
from shutbox._base.checks import whole
from shutbox._base.distribution import Distribution
from shutbox._base.words import percent
from shutbox._games.players import PlayerIn, get_player, in_engine, leaves_dice_to_us, name_of, rules_for
from shutbox._games.referee import Referee
from shutbox._games.remote.bot import running
from shutbox._games.remote.python_bot import allows_forfeits, checked_timeout, isolated
from shutbox._rules.rules import DEFAULT_RULES, Rules, Tiles
from shutbox._rules.state import Decision, decisions_table
from shutbox._solution.goals import Goal
from shutbox._solution.solution import solve

if TYPE_CHECKING:
    from pandas import DataFrame

_MISTAKES_SHOWN = 5
HOW_TO_CHOOSE_DICE = (
    "To choose its own, a bot needs to be a class with choose_dice(state) and choose_tiles(state) or, in "
    'another language, to answer the "dice" question.'
)


@dataclass(frozen=True)
class Evaluation:
    """A player's exact results over every turn that it can have."""

    mean_score: float
    shut_chance: float
    regret: float
    """What it loses to perfect play on average: points or, for another goal, that goal's units."""
    distribution: Distribution = field(repr=False)
    """The chance of each final score, the scores rising."""
    mistakes: tuple[Decision, ...] = field(repr=False)
    """Costliest first. Each cost is weighted by how often it arises, so all of them add up to `regret`.

    Rolls that have the same moves and get the same answer make one mistake, shown with one of those rolls.
    A forfeit is a mistake too, whose `chosen` is no tiles, or 0 dice.
    """
    mistake_count: int = field(repr=False)
    """How many mistakes there are, listed or not."""
    forfeit_chance: float = field(repr=False)
    """The chance that the player fails in a turn. Such a turn scores the full box in the other figures."""
    first_forfeit: str | None = field(repr=False)
    """What went wrong the first time, and where."""
    lost_to_default_dice: float = field(repr=False)
    """The part of `regret` that comes of the dice that were chosen for a player who only chooses tiles."""
    mean_rolls: float = field(repr=False)
    """The mean number of rolls in a turn, the last included."""
    _packed_endings: InitVar[tuple[Rules, bytes]] = (DEFAULT_RULES, b"")

    def __post_init__(self, _packed_endings: tuple[Rules, bytes]) -> None:
        vars(self)["_packed_endings"] = _packed_endings

    @cached_property
    def endings(self) -> dict[Tiles, float]:
        """The chance of each final tuple of open tiles, likeliest first. Forfeited turns are left out."""
        rules, packed = vars(self)["_packed_endings"]
        return _core.unpack_endings(rules._engine, packed)

    def to_frame(self) -> "DataFrame":
        """A row for each of `mistakes`."""
        return notebook.records_frame(Decision, self.mistakes)

    def _repr_html_(self) -> str:
        rows = [
            ("Mean score", f"{self.mean_score:.3f}"),
            ("Chance to shut", percent(self.shut_chance)),
            ("Lost to perfect play", notebook.figure(self.regret)),
            ("Different mistakes", f"{self.mistake_count:,}"),
        ]
        if self.first_forfeit:
            rows += [
                ("Turns forfeited", percent(self.forfeit_chance)),
                ("The first", self.first_forfeit),
            ]
        parts = [notebook.table(rows), notebook.chart(self.distribution)]
        parts.append(decisions_table(self.mistakes[:_MISTAKES_SHOWN]))
        if lost := self.lost_to_default_dice:
            about = f"It loses {notebook.figure(lost)} through dice that were chosen for it."
            parts.append(notebook.note(f"{about} {HOW_TO_CHOOSE_DICE}"))
        return notebook.card("An exact grade", *parts)


def evaluate(
    player: PlayerIn,
    rules: Rules | None = None,
    *,
    goal: Goal = "score",
    mistakes: int | None = None,
    timeout: float | None = None,
    on_error: str = "raise",
) -> Evaluation:
    """Grade a player exactly, by asking it about every position and roll that it can meet.

    The player must have no memory, and no randomness but the chances that it answers with. `PlayerError` is
    raised if it is seen to answer one question in two ways.

    Args:
        rules: `None` means a solution's own rules, or else the default.
        goal: What perfect play is for, as in `solve`.
        mistakes: List only so many, the costliest. A large box has millions.
        timeout: The most seconds that a bot may take over one decision.
        on_error: "raise" gives a `PlayerError` when a bot fails. With "forfeit" the turn scores the full
            box. With this or a timeout, the bot has a process of its own, which is no sandbox.
    """
    player = get_player(player)
    rules, name = rules_for([player], rules), name_of(player)
    keep = None if mistakes is None else whole(mistakes, "mistakes", 0, _core.MAX_GAMES)
    timeout, may_forfeit = checked_timeout(timeout), allows_forfeits(on_error)
    perfect, native = solve(rules, goal), in_engine(player, rules)
    if native is not None:
        return evaluation_of(EngineGrade(*_core.evaluate(perfect._engine, native, keep, Decision)), rules)
    with running(isolated(player, name, timeout) if timeout or may_forfeit else player) as player:
        referee = Referee(player, name, may_forfeit=may_forfeit)
        grade = Questioner(referee).grade(perfect, Seat(rules), keep)
    return evaluation_of(grade, rules, referee.first_forfeit, leaves_dice_to_us(player))


def evaluation_of(
    grade: EngineGrade, rules: Rules, first_forfeit: str | None = None, has_default_dice: bool = False
) -> Evaluation:
    distribution = Distribution(grade.chances)
    forfeit_chance = grade.forfeit_chance if distribution else 1.0  # a sum of all the chances may miss 1
    if forfeit_chance:
        full_box = rules.score(rules.all_tiles)
        distribution[full_box] = distribution.get(full_box, 0.0) + forfeit_chance
    lists_all = len(grade.mistakes) == grade.mistake_count
    return Evaluation(
        mean_score=distribution.mean,
        shut_chance=distribution.shut_chance,
        regret=fsum(mistake.cost for mistake in grade.mistakes) if lists_all else grade.regret,
        distribution=distribution,
        mistakes=tuple(grade.mistakes),
        mistake_count=grade.mistake_count,
        forfeit_chance=forfeit_chance,
        first_forfeit=first_forfeit,
        lost_to_default_dice=grade.dice_regret if has_default_dice else 0.0,
        mean_rolls=grade.mean_rolls,
        _packed_endings=(rules, grade.packed_endings),
    )


def distribution_of(name: str, rules: Rules) -> dict[int, float]:
    """A built-in player's `Evaluation.distribution` alone, which takes much less work than its grade."""
    native = in_engine(get_player(name), rules, kept=True)
    assert native is not None, "the engine plays every built-in"
    return dict(_core.distribution(rules._engine, native))
