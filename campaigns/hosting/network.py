"""The socket that the server listens on, and the address that phones should use."""

import errno
import ipaddress
import os
import socket

import psutil
from django.conf import settings
from django.core.management import CommandError

# Bridges to containers and virtual machines, and tunnels: no phone is behind those.
_VIRTUAL = ("br-", "bridge", "docker", "tun", "utun", "vboxnet", "veth", "virbr", "vmnet", "wg")


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"A port is a number from 0 to 65535, not {port}.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Naming the protocol makes asyncio turn off Nagle's delay on each connection.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen(2048)
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Choose another with --port.") from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}.") from error
    listener.set_inheritable(True)
    return listener


def urls(host: str, port: int) -> tuple[str, str]:
    """The address for this machine, and the one for others (empty when they cannot connect)."""
    address = ipaddress.ip_address(host)
    if address.is_unspecified:
        local = _url("localhost" if address.version == 6 else "127.0.0.1", port)
        return local, _url(lan_address() or socket.gethostname(), port)
    return _url(host, port), "" if address.is_loopback else _url(host, port)


def open_to_network(url: str) -> None:
    # Workers read their settings anew from the environment.
    os.environ["PARAVENT_LAN_URL"] = settings.LAN_URL = settings.LAN_URL or url
    if not settings.PUBLIC_URL:
        settings.ALLOWED_HOSTS.append("*")


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def lan_address() -> str:
    """Read from the machine's interfaces: it works offline, and sends nothing."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    candidates = [
        (name.lower().startswith(_VIRTUAL), not entry.address.startswith("192.168."), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up
        and entry.family == socket.AF_INET
        and not entry.address.startswith(("127.", "169.254."))
    ]
    return min(candidates)[-1] if candidates else ""
