"""Who is at a table: people with seats, people who watch or wait, and computer players."""

import hmac

from msgspec import Struct, field

from shutbox._play.checks import check_name
from shutbox._play.errors import RefusedError
from shutbox._play.tables import limits
from shutbox._play.tables.names import is_blank, name_key, tidied
from shutbox._play.words import YOU


class Member(Struct, omit_defaults=True):
    id: int
    name: str
    key: str | None = None
    """The hash of the secret in a person's browser."""
    level: str | None = None
    """A computer player's built-in name."""
    seated: bool = False
    stand_in: bool = False
    """Whether the computer plays for this person until they return."""
    acted: int = 0
    """The number of their last action."""
    claims: int | None = None
    """The member whom this newcomer says they are, on another device. They wait for the host's approval."""
    other_keys: tuple[str, ...] = ()
    """Like `key`, for the host's further computers."""

    def has_key(self, key: str) -> bool:
        return any(own and hmac.compare_digest(own, key) for own in (self.key, *self.other_keys))


class Roster(Struct):
    members: list[Member] = field(default_factory=list)
    host: int = 0
    admitted: int = 0
    """How many have ever come, so that no id is used twice."""
    host_key: str | None = None
    """The hash of the key with which the host gets in from another computer."""
    asks_host: bool = False
    """Whether newcomers wait to be given a seat, as they do from someone's removal until the next start."""

    @property
    def seated(self) -> list[Member]:
        return [member for member in self.members if member.seated]

    def find(self, id: int | None) -> Member | None:
        return next((member for member in self.members if member.id == id), None)

    def holder(self, key: str) -> Member | None:
        """The member whose secret has that key."""
        return next((member for member in self.members if member.has_key(key)), None)

    def named(self, name: str) -> Member | None:
        wanted = name_key(name)
        return next(
            (one for one in self.members if one.claims is None and name_key(one.name) == wanted), None
        )

    def add(self, name: str, *, seated: bool, key: str | None = None, level: str | None = None) -> Member:
        return self._append(Member(self.admitted, self._checked(name), key, level, seated))

    def add_claim(self, member: Member, key: str) -> Member:
        return self._append(Member(self.admitted, member.name, key, claims=member.id))

    def approve(self, claim: Member) -> None:
        """Move the claimed member to the claim's browser. Their old one no longer gets in."""
        member = self.find(claim.claims)
        assert member is not None
        member.key, member.stand_in = claim.key, False
        self._drop_claims_on(member)

    def rename(self, member: Member, name: str) -> None:
        member.name = self._checked(name, member)
        for claim in self.members:
            if claim.claims == member.id:
                claim.name = member.name

    def remove(self, member: Member) -> None:
        self.members.remove(member)
        self._drop_claims_on(member)

    def make_host(self, member: Member) -> None:
        self.host, self.host_key = member.id, None
        self._drop_claims_on(member)

    def make_room(self, name: str, present: set[int]) -> None:
        """Forget those who have gone without a seat, where a newcomer needs their name or their place."""
        is_full = len(self.members) >= limits.PEOPLE
        gone = [one for one in self.members if not (one.seated or one.id in present or one.id == self.host)]
        for member in gone:
            if member in self.members and (is_full or name_key(member.name) == name_key(name)):
                self.remove(member)

    def _append(self, member: Member) -> Member:
        if len(self.members) >= limits.PEOPLE:
            raise RefusedError(f"This table is full: it has {limits.PEOPLE} people.")
        self.members.append(member)
        self.admitted += 1
        return member

    def _drop_claims_on(self, member: Member) -> None:
        self.members = [one for one in self.members if one.claims != member.id]

    def _checked(self, name: str, owner: Member | None = None) -> str:
        name = tidied(name)
        check_name(name)
        if is_blank(name) or name_key(name) == name_key(YOU):
            raise RefusedError("Choose a name that the others will know you by.")
        if self.named(name) not in (None, owner):
            raise RefusedError("Someone here has that name. Choose another.")
        return name
