"""Who is at a table: people with seats, people who watch or wait, and computer players."""

from itertools import count

from msgspec import Struct

from shutbox._base.language import _
from shutbox._play.checks import check_name
from shutbox._play.errors import RefusedError
from shutbox._play.tables import limits
from shutbox._play.tables.names import computer_name, is_blank, name_key, tidied
from shutbox._play.words import YOU


class Member(Struct, omit_defaults=True):
    id: int
    name: str = ""
    """A person's."""
    keys: tuple[str, ...] = ()
    """The hashes of the secrets in a person's browsers. A teacher's are in `Table.teachers_keys`."""
    computer: int = 0
    """A computer player's number at this table, from 1."""
    level: str | None = None
    """A computer player's built-in name."""
    seated: bool = False
    stand_in: bool = False
    """Whether the computer plays for this person until they return."""
    done: tuple[int, ...] = ()
    """The ids of their latest actions."""
    claims: int | None = None
    """The member whom this newcomer says they are, on another device. They wait for the host's approval."""
    shares_device: bool = False
    """Whether they joined from a browser that held another guest's seat."""

    @property
    def display_name(self) -> str:
        return computer_name(self.computer) if self.computer else self.name


class Roster(Struct):
    members: list[Member] = []
    host: int = 0
    admitted: int = 0
    """How many have ever come, so that no id is used twice."""
    asks_host: bool = False
    """Whether newcomers wait to be given a seat, as they do from someone's removal until the next start."""

    @property
    def seated(self) -> list[Member]:
        return [member for member in self.members if member.seated]

    def find(self, id: int | None) -> Member | None:
        return next((member for member in self.members if member.id == id), None)

    def named(self, name: str) -> Member | None:
        wanted = name_key(name)
        return next(
            (one for one in self.members if one.claims is None and name_key(one.display_name) == wanted), None
        )

    def add(self, name: str, key: str | None) -> Member:
        return self._append(Member(self.admitted, self._checked(name), (key,) if key else ()))

    def add_computer(self, level: str) -> None:
        number = next(number for number in count(1) if not self.named(computer_name(number)))
        self._append(Member(self.admitted, computer=number, level=level, seated=True))

    def add_claim(self, member: Member, key: str) -> Member:
        return self._append(Member(self.admitted, member.name, (key,), claims=member.id))

    def put_back(self, member: Member) -> None:
        """Someone who was removed, in the place that they had."""
        self._check_room()
        self.members = sorted([*self.members, member], key=lambda one: one.id)

    def approve(self, claim: Member) -> None:
        """Move the claimed member to the claim's browser. Their old one no longer gets in."""
        member = self.find(claim.claims)
        assert member is not None
        member.keys, member.stand_in = claim.keys, False
        self._drop_claims_on(member)

    def merge(self, member: Member, into: Member) -> None:
        into.keys = (*member.keys, *into.keys)[: limits.PUPILS_DEVICES]
        self.remove(member)

    def rename(self, member: Member, name: str) -> None:
        member.name = self._checked(name, member)
        for claim in self.members:
            if claim.claims == member.id:
                claim.name = member.name

    def remove(self, member: Member) -> None:
        self.members.remove(member)
        self._drop_claims_on(member)

    def make_host(self, member: Member) -> None:
        self.host = member.id
        self._drop_claims_on(member)

    def make_room(self, name: str, present: set[int]) -> None:
        """Forget those who have gone without a seat, where a newcomer needs their name or their place."""
        is_full = len(self.members) >= limits.PEOPLE
        gone = [one for one in self.members if not (one.seated or one.id in present or one.id == self.host)]
        for member in gone:
            if member in self.members and (is_full or name_key(member.name) == name_key(name)):
                self.remove(member)

    def _check_room(self) -> None:
        if len(self.members) >= limits.PEOPLE:
            raise RefusedError(_("This table is full: it has {most} people.", most=limits.PEOPLE))

    def _append(self, member: Member) -> Member:
        self._check_room()
        self.members.append(member)
        self.admitted += 1
        return member

    def _drop_claims_on(self, member: Member) -> None:
        self.members = [one for one in self.members if one.claims != member.id]

    def _checked(self, name: str, owner: Member | None = None) -> str:
        name = tidied(name)
        check_name(name)
        if is_blank(name) or name_key(name) in (name_key(YOU), name_key(_(YOU))):
            raise RefusedError(_("Choose a name that the others will know you by."))
        if self.named(name) not in (None, owner):
            raise RefusedError(_("Someone here has that name. Choose another."))
        return name
