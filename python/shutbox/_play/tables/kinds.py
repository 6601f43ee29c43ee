"""Making a table of either kind: a new one, or one from the store."""

from collections.abc import Mapping

import msgspec

from shutbox._play.tables.class_table import ClassTable
from shutbox._play.tables.match_table import MatchTable
from shutbox._play.tables.messages import Kind
from shutbox._play.tables.roster import Roster
from shutbox._play.tables.setup import Setup
from shutbox._play.tables.table import HEAD, Head, Table

_KINDS: dict[Kind, type[MatchTable | ClassTable]] = {"match": MatchTable, "class": ClassTable}


def new_table(kind: Kind, host_name: str, key: str) -> Table:
    roster = Roster()
    roster.host = roster.add(host_name, seated=_KINDS[kind].host_plays, key=key).id
    return _KINDS[kind](Head(kind, roster, Setup().saved, starts=0), {})


def table_from_parts(parts: Mapping[str, str]) -> Table:
    head = msgspec.json.decode(parts[HEAD], type=Head)
    return _KINDS[head.kind](head, parts)
