"""A finished race's record, which comes over HTTP."""

from http.client import HTTPException
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, build_opener

from python_socks import ProxyError

from samedeal.protocol.typed import room_code
from samedeal_client.address import Address
from samedeal_client.errors import SamedealError
from samedeal_client.proxy import download_handlers

DOWNLOAD_SECONDS = 60
_HTTP_CODES = {401: "not_allowed", 403: "sealed", 404: "no_such_room", 429: "rate_limited"}


def authorization(token: str | None, site_key: str | None) -> str:
    """The header that a private site goes by."""
    return f"Bearer {token}" if token else f"Key {quote(site_key or '')}"


def download(address: Address, code: str, shown: str | None) -> str:
    url = f"{address.url}races/{quote(room_code(code))}/record"
    request = Request(url)
    if shown:
        request.add_unredirected_header("Authorization", shown)
    opener = build_opener(*download_handlers(address))
    try:
        with opener.open(request, timeout=DOWNLOAD_SECONDS) as response:
            return str(response.read(), "utf-8")
    except HTTPError as refusal:
        with refusal:
            cause = refusal.read(300).decode(errors="replace").strip()
        raise SamedealError(_HTTP_CODES.get(refusal.code, "unavailable"), cause) from None
    except (OSError, HTTPException, ProxyError) as fault:
        raise SamedealError("unreachable", f"cannot reach {url}: {fault}") from fault
