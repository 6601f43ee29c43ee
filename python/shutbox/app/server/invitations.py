"""An invitation to a table, with an address that its recipient can open."""

from functools import lru_cache
from urllib.parse import urlsplit

import segno
import streamlit as st

from shutbox._base.language import N_, _
from shutbox._play.errors import RefusedError
from shutbox._play.tables.messages import Invitation
from shutbox.app.pages import TOGETHER
from shutbox.app.server import addresses
from shutbox.app.server.options import Options

_LONGEST_PAGE = 500
_ONLY_HERE = N_(
    "Only this computer can open this link. To let others in, stop Shut the Box and start it with "
    "“shutbox --host 0.0.0.0”. The table will still be here."
)
_NO_NETWORK = N_("This computer seems to be on no network, so only it can open this link.")


def invitation(options: Options, code: str, page: str) -> Invitation:
    """`page` is the Together page's address in the asking browser, so it is correct behind a proxy too."""
    host, port = st.get_option("server.address") or "0.0.0.0", st.get_option("server.port")
    query = f"?table={code}"
    if options.public_url:
        return _scannable(f"{options.public_url.rstrip('/')}/{TOGETHER}{query}", "")
    if not addresses.is_private_to_this_computer(_host_of(page)):
        return _scannable(page + query, "")
    if network := addresses.network_url(host, port, st.get_option("server.baseUrlPath")):
        return _scannable(
            f"{network}/{TOGETHER}{query}", _("The others must be on the same network as this computer.")
        )
    return Invitation(page + query, [], _(_NO_NETWORK) if addresses.is_every_address(host) else _(_ONLY_HERE))


def _host_of(page: str) -> str:
    try:
        host = urlsplit(page).hostname
    except ValueError:
        host = None
    if not host or len(page) > _LONGEST_PAGE:
        raise RefusedError(_("No invitation can be made from this page's address."))
    return host


@lru_cache(maxsize=256)
def _scannable(url: str, advice: str) -> Invitation:
    return Invitation(url, ["".join(map(str, row)) for row in segno.make_qr(url, error="m").matrix], advice)
