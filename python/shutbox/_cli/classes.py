"""`shutbox classes`: what whoever runs the server can do for a teacher who has lost their key."""

from contextlib import closing
from datetime import date
from pathlib import Path
from textwrap import wrap
from typing import TYPE_CHECKING

import click

from shutbox import ShutboxError

from .output import print_table

if TYPE_CHECKING:
    from shutbox._play.tables.messages import ClassEntry


@click.command()
@click.option(
    "--new-key",
    "typed",
    metavar="CODE",
    help="Make a key for this class and its teacher's others. Their earlier keys stop working.",
)
@click.option(
    "--data",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The server's folder of tables; by default, your data folder.",
)
def classes(typed: str | None, data: Path | None) -> None:
    """List a server's classes, or issue a new teacher's key.

    The server may be running.
    """
    # Only this command pays for loading these.
    from shutbox._play.tables import codes
    from shutbox.app.server.options import default_data
    from shutbox.app.server.tables import keys
    from shutbox.app.server.tables.database import Database, StoreError

    folder = (data or default_data()).expanduser()
    with closing(Database(folder, is_servers=False)) as database:
        if not database.exists():
            raise ShutboxError(f"there are no tables in {folder}: give the server's folder with --data")
        try:
            if typed is None:
                _print(f"Classes in {folder}", database.run(keys.classes))
                return
            code, secret = codes.read_code(typed) or "", codes.new_teachers_secret()
            earlier = database.run(lambda file: keys.keys_of(file, [code]))[code]
            opened = database.run(lambda file: keys.replace_key(file, codes.key_of(secret), earlier))
        except StoreError as error:
            raise ShutboxError(f"cannot use the server's tables in {folder}. {error}") from None
    if not opened:
        raise ShutboxError(f"no class has the code {typed!r}: `shutbox classes` lists them")
    _print("The new key opens", opened)
    click.echo(f'Give it to the teacher, for "I have a teacher\'s key": {" ".join(wrap(code + secret, 4))}')


def _print(title: str, entries: "list[ClassEntry]") -> None:
    rows = [
        [
            one.code,
            one.teacher,
            f"{one.title} (removed)".strip() if one.is_removed else one.title,
            date.fromtimestamp(one.visited).isoformat(),
            str(one.pupils),
        ]
        for one in entries
    ]
    print_table(title, ["Code", "Teacher", "Title", "Last visit", "Pupils"], rows, text_columns=4)
