"""Where the server listens, and where people can reach it."""

import errno
import socket
import time
from contextlib import suppress
from ipaddress import ip_address

from battles.engine.core.errors import BadInput, quoted

LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def resolve(host: str) -> str:
    try:
        found = socket.getaddrinfo(host.strip("[]"), None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise BadInput(f"--host: {quoted(host)} is not an address or a known name.") from None
    return str(min(found, key=lambda entry: entry[0] != socket.AF_INET)[4][0])


def require_free(address: str, port: int, patience: float = 1.5) -> None:
    """Granian would share a busy port without a word. One that is just closing gets a moment."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    deadline = time.monotonic() + patience
    while True:
        try:
            socket.create_server((address, port), family=family).close()
            return
        except OSError as error:
            if error.errno == errno.EACCES:
                raise BadInput(f"--port: this user may not listen on port {port}.") from None
            if error.errno != errno.EADDRINUSE:
                raise BadInput(f"--host: {address} is not an address of this machine.") from None
            if time.monotonic() > deadline:
                raise BadInput(
                    f"Port {port} is already in use. Stop what is using it, or choose another "
                    "with --port."
                ) from None
        time.sleep(0.1)


def is_listening(address: str, port: int) -> bool:
    with suppress(OSError), socket.create_connection((LOOPBACK.get(address, address), port), 1):
        return True
    return False


def network_addresses(address: str) -> list[str]:
    """Where other machines can reach a server that listens here, the likeliest first."""
    if address not in LOOPBACK:
        return [] if ip_address(address).is_loopback else [address]
    import psutil

    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
        if not ip_address(entry.address).is_loopback
    ]
    # Home and hall routers hand out 192.168; containers and VPNs tend to take 172 and 10.
    return sorted(found, key=lambda a: (not a.startswith("192.168."), not a.startswith("10.")))


def as_host(address: str) -> str:
    return f"[{address}]" if ":" in address and "[" not in address else address


def own_names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, f"{name.partition('.')[0]}.local"]
