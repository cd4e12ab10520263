"""The proxy that the environment names for a server."""

import socket
from http.client import HTTPConnection, HTTPResponse, HTTPSConnection
from urllib.request import BaseHandler, HTTPHandler, HTTPSHandler, ProxyHandler, Request

from python_socks import ProxyType
from python_socks.sync import Proxy as Socks
from websockets.exceptions import InvalidProxy
from websockets.proxy import Proxy, get_proxy, parse_proxy
from websockets.uri import parse_uri

from samedeal_client.address import Address
from samedeal_client.errors import SamedealError


def proxy_for(address: Address) -> Proxy | None:
    """The one that websockets picks. Its URL may hold a password, so no error repeats it."""
    if address.is_loopback or not (url := get_proxy(parse_uri(address.socket))):
        return None
    try:
        return parse_proxy(url)
    except (InvalidProxy, ValueError) as fault:
        cause = fault.msg if isinstance(fault, InvalidProxy) else fault
        raise SamedealError("unreachable", f"the proxy variable cannot be used: {cause}") from None


def download_handlers(address: Address) -> list[BaseHandler]:
    """For urllib, which finds an HTTP proxy by itself but knows nothing of SOCKS."""
    if (proxy := proxy_for(address)) and proxy.scheme.startswith("socks"):
        return [ProxyHandler({}), _SocksHandler(proxy)]
    return [ProxyHandler({} if address.is_loopback else None)]


class _SocksHandler(HTTPHandler, HTTPSHandler):
    def __init__(self, proxy: Proxy) -> None:
        super().__init__()
        version = ProxyType.SOCKS5 if "5" in proxy.scheme else ProxyType.SOCKS4
        finds_names = proxy.scheme in ("socks5h", "socks4a")
        socks = Socks(version, proxy.host, proxy.port, proxy.username, proxy.password, finds_names)

        class Plain(HTTPConnection):
            def connect(self) -> None:
                self.sock: socket.socket = socks.connect(self.host, self.port, self.timeout)

        class Secure(HTTPSConnection, Plain):
            """It starts TLS on the socket that `Plain` has opened."""

        self._plain, self._secure = Plain, Secure

    def http_open(self, request: Request) -> HTTPResponse:
        return self.do_open(self._plain, request)

    def https_open(self, request: Request) -> HTTPResponse:
        return self.do_open(self._secure, request)
