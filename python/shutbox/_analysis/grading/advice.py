"""What a student can do about an entry that failed, going by its error."""

import re

from shutbox._analysis.grading.confinement import FILE_SIZE, MEMORY
from shutbox._analysis.grading.results import EntryGrade

FIVE_LINE_BOT = '''\
def choose(state):
    """Return one of state.moves, such as (1, 7)."""
    # state.open_tiles has the open tiles, and state.roll the dice.
    # This shuts the fewest tiles, and keeps the low ones for later.
    return min(state.moves, key=lambda move: (len(move), -move[0]))'''

# Other languages print the cause of an error, so these are looked for in the prints too.
_ABOUT_CONFINEMENT = {
    r"Permission ?(denied|Error)|not permitted|EACCES|EPERM|AccessDenied|name resolution|EAI_AGAIN": (
        "It tried something that is not allowed in grading. An entry can read only its own files and its "
        "language's, can write only in its own folder, and has no network and no way to reach other programs."
    ),
    r"Function not implemented|ENOSYS": (
        "It asked the system for something that is not allowed in grading, such as changing a file's "
        "permissions."
    ),
    r"MemoryError|out of memory|GB of memory|Cannot allocate": (
        f"It ran out of memory. An entry may use {MEMORY / 10**9:g} GB."
    ),
    r"File too large|EFBIG": f"It wrote too large a file. Each may have {FILE_SIZE // 10**6} MB.",
}
_ABOUT_THE_INTERFACE = {
    r"nothing named 'choose'|has a function `choose`|is not a player": (
        "Add a function named choose, outside any class, that calls your own code to pick one move. The "
        "grader rolls the dice and runs the game."
    ),
    r"EOFError|did not start: (gave no answer|.*SystemExit)": (
        "Your file is imported, and nobody is there to type. Move input(), exit() and any loop that plays a "
        'game under the line if __name__ == "__main__":'
    ),
    r"choose\w*\(\) (missing|takes)": (
        "choose must take one argument, the state. Read the tiles from state.open_tiles, the dice from "
        "state.roll and the legal moves from state.moves."
    ),
    r"is given a State": (
        "The argument of choose is not a list but the whole state. Begin with choices = state.moves, or "
        "tiles = list(state.open_tiles)."
    ),
    r"made an illegal move": (
        "Return the tiles to shut, as one of state.moves. Do not print them, or return their index."
    ),
    r"one question in two ways": (
        "To be graded exactly, a bot must have no memory. If it plays by chance, return each move's chance, "
        "as in {(8,): 0.9, (1, 7): 0.1}."
    ),
    r"could not be asked everything": "To be graded exactly, it must decide more quickly.",
    r"ModuleNotFoundError": "Hand in every file that you import, and use only the libraries of the course.",
}


def advice_for(grade: EntryGrade) -> list[str]:
    found = _matching(_ABOUT_THE_INTERFACE, f"{grade.note}\n{grade.first_error}")
    if grade.was_confined and grade.first_error:
        found += _matching(_ABOUT_CONFINEMENT, f"{grade.first_error}\n{grade.printed}")
    return found


def _matching(advice: dict[str, str], text: str) -> list[str]:
    return [sentence for pattern, sentence in advice.items() if re.search(pattern, text)]
