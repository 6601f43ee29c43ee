"""Making a table of either kind: a new one, or one from the store."""

from collections.abc import Mapping

import msgspec

from shutbox._play.tables.class_table import ClassTable
from shutbox._play.tables.match_table import MatchTable
from shutbox._play.tables.messages import ClassEntry, Kind
from shutbox._play.tables.removed import Removals
from shutbox._play.tables.roster import Roster
from shutbox._play.tables.setup import Setup
from shutbox._play.tables.table import HEAD, Head, Table

_KINDS: dict[Kind, type[MatchTable | ClassTable]] = {"match": MatchTable, "class": ClassTable}


def new_table(kind: Kind, host_name: str, key: str) -> Table:
    """The store keeps a teacher's `key` apart from the class, as it may open several."""
    roster, is_match = Roster(), kind == "match"
    host = roster.add(host_name, key if is_match else None)
    roster.host, host.seated = host.id, is_match
    return _KINDS[kind](Head(kind, roster, Setup(hints=is_match).saved, starts=0), {})


def table_from_parts(parts: Mapping[str, str]) -> Table:
    head = msgspec.json.decode(parts[HEAD], type=Head)
    return _KINDS[head.kind](head, parts)


def class_entry(code: str, parts: Mapping[str, str], visited: float) -> ClassEntry:
    """A line in a list of classes. It needs only the head and the removals."""
    head = msgspec.json.decode(parts[HEAD], type=Head)
    teacher = head.roster.find(head.roster.host)
    assert teacher is not None
    is_removed = bool(Removals(parts).ids("class"))
    return ClassEntry(code, head.setup["title"], teacher.name, len(head.roster.seated), visited, is_removed)
