"""The pages beside Play. Listing them here imports none of them."""

from typing import NamedTuple


class StudyPage(NamedTuple):
    """A page in the navigation. `module` is imported, and its `show()` called, only when it is opened."""

    title: str
    icon: str
    url_path: str
    module: str


PAGES: tuple[StudyPage, ...] = ()
