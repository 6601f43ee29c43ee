"""Who is at a table: people with seats, people who watch, and computer players."""

import hmac
import re
import unicodedata

from msgspec import Struct, field

from shutbox._play.checks import check_name
from shutbox._play.errors import RefusedError
from shutbox._play.tables import limits
from shutbox._play.words import YOU

# These would turn the rest of a sentence back to front on everyone's screen.
_REVERSING = re.compile("[\u202a-\u202e\u2066-\u2069]")


class Member(Struct, omit_defaults=True):
    id: int
    name: str
    key: str | None = None
    """The hash of a person's secret."""
    level: str | None = None
    """A computer player's built-in name."""
    seated: bool = False
    stand_in: bool = False
    """Whether the computer plays for this person until they return."""
    acted: int = 0


class Roster(Struct):
    members: list[Member] = field(default_factory=list)
    host: int = 0
    admitted: int = 0
    """How many have ever come, so that no id is used twice."""

    @property
    def seated(self) -> list[Member]:
        return [member for member in self.members if member.seated]

    def find(self, id: int) -> Member | None:
        return next((member for member in self.members if member.id == id), None)

    def holder(self, key: str) -> Member | None:
        """The member whose secret has that key."""
        return next((one for one in self.members if one.key and hmac.compare_digest(one.key, key)), None)

    def has(self, name: str) -> bool:
        return any(_plain(member.name) == _plain(name) for member in self.members)

    def add(self, name: str, *, seated: bool, key: str | None = None, level: str | None = None) -> Member:
        name = " ".join(_REVERSING.sub("", name).split())
        check_name(name)
        if _plain(name) in ("", _plain(YOU)):
            raise RefusedError("Choose a name that the others will know you by.")
        if self.has(name):
            raise RefusedError("Someone at this table has that name. Choose another.")
        if len(self.members) >= limits.PEOPLE:
            raise RefusedError(f"This table is full: it has {limits.PEOPLE} people.")
        self.members.append(member := Member(self.admitted, name, key, level, seated))
        self.admitted += 1
        return member

    def make_room(self, name: str, present: set[int]) -> None:
        """Forget watchers who have gone, where a newcomer needs their name or their place."""
        is_full = len(self.members) >= limits.PEOPLE
        gone = [one for one in self.members if not (one.seated or one.id in present or one.id == self.host)]
        for watcher in gone:
            if is_full or _plain(watcher.name) == _plain(name):
                self.members.remove(watcher)


def _plain(name: str) -> str:
    """The same for names that would be taken for each other."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(one for one in letters if not one.isspace() and unicodedata.category(one) != "Cf")
