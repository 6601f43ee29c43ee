"""The addresses at which a server can be reached, from this computer and from others."""

import ipaddress
import socket


def is_every_address(host: str) -> bool:
    """Whether listening on `host` means listening on all of this computer's addresses."""
    try:
        return ipaddress.ip_address(host).is_unspecified
    except ValueError:
        return False


def is_loopback(host: str) -> bool:
    """Whether `host` is like `localhost` or 127.0.0.1, which on every computer means that computer."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower().rpartition(".")[2] == "localhost"


def is_private_to_this_computer(host: str) -> bool:
    """Whether another device cannot reach this computer by `host`."""
    return is_loopback(host) or is_every_address(host)


def reached_at(host: str) -> str:
    """Where this computer reaches a server that listens on `host`."""
    if not is_every_address(host):
        return host
    return "::1" if ":" in host else "127.0.0.1"


def url(host: str, port: int, base_path: str = "") -> str:
    """The app's address on this computer."""
    host = reached_at(host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/{base_path.strip('/')}".rstrip("/")


def network_url(host: str, port: int, base_path: str = "") -> str | None:
    """The app's address for other devices on the network, if they can reach it."""
    address = network_address() if is_every_address(host) else host
    return None if address is None or is_private_to_this_computer(address) else url(address, port, base_path)


def network_address() -> str | None:
    """This computer's address on its network, if it has one."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as route:
            # Connecting a datagram socket sends nothing: it only asks the system for a route. The
            # address is one reserved for documentation.
            route.connect(("192.0.2.1", 9))
            return str(route.getsockname()[0])
    except OSError:
        return None
