"""Writes the catalogue's template from the source, and brings each language's `.po` file in line with it."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from shutbox._base.catalogues import FOLDER, TEMPLATE, read_catalogue

ROOT = Path(__file__).parents[1]
METHODS = {".py": "python", ".js": "javascript"}
# Babel's own header has the time of day, which would differ in every run.
HEADER = b"""# What the app and the site show. Written by .ci/extract_messages.py: do not edit.
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

"""
WORDING = re.compile(rb"\b(N?_|[np]gettext)\(")


def sources() -> Iterator[Path]:
    """The files that word something."""
    for path in sorted([*FOLDER.parent.rglob("*"), *(ROOT / "web").rglob("*")]):
        if path.suffix in METHODS and WORDING.search(path.read_bytes()):
            yield path


def template() -> bytes:
    """Each message names its files but no lines, so that only a change of wording changes the template."""
    catalogue = Catalog()
    for path in sources():
        name = path.relative_to(FOLDER.parent if path.is_relative_to(FOLDER.parent) else ROOT).as_posix()
        for _line, text, comments, context in extract_from_file(
            METHODS[path.suffix],
            path,
            comment_tags=["Translators:"],
            options={"parse_template_string": True, "jsx": False},
            strip_comment_tags=True,
        ):
            catalogue.add(text, locations=[(name, 0)], auto_comments=comments, context=context)
    # Babel takes "5% of" for a place of printf's kind.
    for message in catalogue:
        message.flags.discard("python-format")
    return HEADER + written(catalogue, omit_header=True)


def written(catalogue: Catalog, *, omit_header: bool = False) -> bytes:
    file = io.BytesIO()
    write_po(file, catalogue, 0, omit_header=omit_header, sort_by_file=True, ignore_obsolete=True)
    return file.getvalue().rstrip() + b"\n"


if __name__ == "__main__":
    TEMPLATE.write_bytes(template())
    for path in FOLDER.glob("*.po"):
        translations = read_catalogue(path)
        translations.update(read_catalogue(TEMPLATE), update_creation_date=False)
        path.write_bytes(written(translations))
