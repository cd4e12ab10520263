"""The port, and the addresses that lead to it."""

import errno
import os
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

from samedeal.cli.failure import Failure
from samedeal.settings import Settings

_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg")
_CONTAINER_MARKS = (Path("/.dockerenv"), Path("/run/.containerenv"))


def bind(host: str, port: int) -> socket.socket:
    """Takes the port without listening, so that connections are refused until a node is ready for them."""
    try:
        found = socket.getaddrinfo(host.strip("[] "), port, type=socket.SOCK_STREAM)
        family, kind, protocol, _, address = min(found)  # IPv4, for a name such as localhost that has both
        bound = socket.socket(family, kind, protocol)
        if sys.platform != "win32":  # there it would let two servers have one port
            bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
        if family == socket.AF_INET6:
            bound.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, False)
        bound.bind(address)
    except (OSError, UnicodeError) as error:
        raise cannot_listen(host, port, error, "--port") from None
    return bound


def cannot_listen(host: str, port: int, error: Exception, option: str) -> Failure:
    if getattr(error, "errno", None) == errno.EADDRINUSE:
        return Failure(f"port {port} is in use: stop what is using it, or choose another with {option}")
    return Failure(f"cannot listen on port {port} of {host!r}: {getattr(error, 'strerror', error)}")


def allow_many_sockets() -> None:
    """Systems allow a process as few as 256 open files until it asks for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in hard, max(soft, 10_240):  # macOS refuses its own hard limit
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return


def outside_address(bound: socket.socket, settings: Settings) -> str | None:
    """Where other machines reach the site, if they can and it is known."""
    if public := settings.public_url:
        return f"{str(public).rstrip('/')}/"
    host, port = bound.getsockname()[:2]
    if ip_address(host).is_unspecified:
        # A container's own address leads nowhere from outside.
        host = None if any(map(os.path.exists, _CONTAINER_MARKS)) else lan_address(_interfaces())
    return _url(host, port) if host and not ip_address(host).is_loopback else None


def lan_address(interfaces: list[tuple[str, str]]) -> str | None:
    """Of (interface, address) pairs, the address that a friend on the same network most likely reaches."""
    ranked = [
        (name.lower().startswith(_VIRTUAL), not ip_address(host).is_private, not host.startswith("192.168."), host)
        for name, host in interfaces
        if not (ip_address(host).is_loopback or ip_address(host).is_link_local)
    ]
    return min(ranked)[-1] if ranked else None


def greeting(bound: socket.socket, settings: Settings) -> str:
    host, port = bound.getsockname()[:2]
    here = _url("localhost" if ip_address(host).is_unspecified else host, port)
    outside = outside_address(bound, settings)
    if settings.public_url:
        return f"Samedeal is at {outside}\nIt listens on port {port} of {host}."
    if ip_address(host).is_loopback:
        advice = "Only this machine can reach it. To let in friends on your network: samedeal serve --host 0.0.0.0"
    elif outside:
        advice = f"Friends on your network can open {outside}"
    else:
        advice = "Friends need this machine's address. Set SAMEDEAL_PUBLIC_URL to put it in invitations."
    return f"Samedeal is at {here}\n{advice}"


def _interfaces() -> list[tuple[str, str]]:
    import psutil  # imported only where it is used, for a quicker start

    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    pairs = [(name, each) for name, addresses in psutil.net_if_addrs().items() for each in addresses]
    return [(name, each.address) for name, each in pairs if name in up and each.family == socket.AF_INET]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
