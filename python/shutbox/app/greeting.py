"""What the terminal shows once the server listens: its addresses, and a QR code for phones."""

import io
import sys

import segno
from rich.console import Console
from rich.text import Text

from shutbox.app.server import addresses


def greet(host: str, port: int, base_path: str, public_url: str | None) -> None:
    """Print the greeting. Rich sets the colours, since older Windows consoles do not read escape codes."""
    text = Text(f"Shut the Box is at {addresses.url(host, port, base_path)}\n")
    if shared := public_url or addresses.network_url(host, port, base_path):
        text.append(f"On a phone{'' if public_url else ' on the same network'}, open {shared}\n")
        # The blocks are the light squares, whatever the terminal's own colours are.
        text.append(_qr_code(shared), "bright_white on black")
        text.append("Anyone who can reach that address can play; each browser keeps its own game.\n")
    elif addresses.is_every_address(host):
        text.append(f"On a phone on the same network, open http://<this computer's address>:{port}\n")
    text.append("Press Ctrl-C to stop.")
    Console(soft_wrap=True).print(text)


def _qr_code(url: str) -> str:
    """A QR code in block characters, or nothing if the output's encoding lacks them."""
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    try:
        drawing.getvalue().encode(sys.stdout.encoding or "ascii")
    except UnicodeError:
        return ""
    return drawing.getvalue()
