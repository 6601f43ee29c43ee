"""Every Python that an entry runs imports this as it starts, since its folder is on the PYTHONPATH.

It makes the file that SHUTBOX_SOLVER_USED names, once the entry uses our solver or one of our players.
"""

import os
import sys
from contextlib import suppress
from functools import wraps
from pathlib import Path
from types import FrameType
from typing import Any

_MARK = Path(os.environ["SHUTBOX_SOLVER_USED"])
# A student may well try a bot out with these, and they use the solver themselves.
_GRADING = tuple(
    f"shutbox._analysis.{name}" for name in ("evaluate", "head_to_head", "simulate", "tournament")
)


def _is_for_grading(frame: FrameType | None) -> bool:
    """Whether one of those lies between the frame and the entry's own code."""
    while frame and (module := frame.f_globals.get("__name__", "")).startswith("shutbox."):
        if module in _GRADING:
            return True
        frame = frame.f_back
    return False


def _watch(kind: Any, name: str) -> None:
    method = getattr(kind, name)

    @wraps(method)
    def watched(*args: Any, **kwargs: Any) -> Any:
        if not _is_for_grading(sys._getframe(1)):
            setattr(kind, name, method)
            _MARK.touch()
        return method(*args, **kwargs)

    setattr(kind, name, watched)


with suppress(ImportError):  # this may be some other Python
    from shutbox import Prefer, Solution, get_player

    _watch(Solution, "__init__")
    for _kind in (Prefer, type(get_player("best")), type(get_player("simple"))):
        _watch(_kind, "choose_tiles")
