"""The command behind `.ci/site`."""

import argparse
import sys
from pathlib import Path
from urllib.parse import urlsplit

from shutbox._base.catalogues import languages
from shutbox._base.errors import ShutboxError
from web.build import release
from web.build.documents import Addresses
from web.build.tools import ROOT, build_wheels, pyodide_platform


def main() -> None:
    parser = argparse.ArgumentParser(prog=".ci/site", description="Build the site that needs no server.")
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "site", help="default: site/")
    parser.add_argument(
        "--url", type=_web_address, help="its public address, for link previews and the sitemap"
    )
    parser.add_argument(
        "--app",
        type=_web_address,
        metavar="URL",
        help="the address of the app, for links to Together and Odds",
    )
    parser.add_argument("--tools", type=Path, required=True, help=argparse.SUPPRESS)
    given = parser.parse_args()
    try:
        languages()
    except ShutboxError as error:
        parser.error(str(error))
    if not release.can_be_replaced(given.folder):
        parser.error(f"{given.folder} holds something other than a site. Name a new or empty folder.")
    if not (python := pyodide_platform()["python"]).startswith("{}.{}.".format(*sys.version_info)):
        sys.exit(f"Pyodide has Python {python}. Give the toolchain the same minor version, in .ci/site.")

    wheels = build_wheels(given.tools)
    files = release.site_files(given.tools / "toolchain", wheels, Addresses(given.url, given.app))
    release.write(files, given.folder)
    print(f"The site is in {given.folder} ({sum(map(len, files.values())) / 1e6:.1f} MB).")
    print(f"The wheel for Pyodide is {wheels[-1]}.")


def _web_address(text: str) -> str:
    """The address of a folder, with no slash at the end."""
    address = urlsplit(text)
    if address.scheme not in ("http", "https") or not address.netloc or address.query or address.fragment:
        raise argparse.ArgumentTypeError(f"must be an address such as https://example.org/box, not {text!r}")
    return text.removesuffix("/index.html").rstrip("/")


main()
