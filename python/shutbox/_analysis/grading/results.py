"""What is found out about an entry. It is kept in the folder of marks, so a change is a change of format."""

from typing import Literal

from msgspec import Struct

from shutbox._rules.state import Decision


class Figures(Struct):
    """Its results alone at a box, as in an `Evaluation`."""

    mean_score: float
    regret: float
    shut_chance: float
    forfeit_chance: float
    distribution: dict[int, float]
    mistakes: tuple[Decision, ...]
    mistake_count: int
    lost_to_default_dice: float


class InRounds(Struct):
    """What its share against any other entry follows from."""

    as_first: dict[int, float]
    """The chance of each score in the first seat. The rest is the chance of a forfeit."""
    as_second: dict[int, float]
    """Its share of the round after each score of the first seat."""
    after_a_forfeit: float
    error: float
    """A bound on the standard error that its own simulation adds to a share."""


class EntryGrade(Struct):
    name: str
    id: str = ""
    files_digest: str = ""
    """Empty if its grading was cut short, so that it is graded again."""
    settings_digest: str = ""
    was_confined: bool = False
    method: Literal["exact", "simulated", "given up", "not run"] = "not run"
    note: str = ""
    """Why it, or its share, is not exact."""
    figures: Figures | None = None
    """`None` if it was not run."""
    std_error: float | None = None
    games: int | None = None
    """How many turns `figures` comes of, if it was simulated."""
    has_moved: bool = False
    in_rounds: InRounds | None = None
    """`None` if it is no opponent: it never moved, or was too slow to be tried in every seat."""
    used_solver: bool = False
    fingerprint: str = ""
    first_error: str = ""
    source_line: str = ""
    printed: str = ""
    is_printed_cut: bool = False

    @property
    def key(self) -> tuple[str, str]:
        return student_key(self.name, self.id)


def student_key(name: str, student_id: str) -> tuple[str, str]:
    """What tells students apart, from one run to the next."""
    return ("id", student_id) if student_id else ("name", name)
