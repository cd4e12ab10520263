"""The parameters of a PostgreSQL URL, as libpq defines them. asyncpg takes any that it does not know for a setting."""

import os
import re
import ssl
from pathlib import Path
from typing import Any

from sqlalchemy import URL

CONNECT_SECONDS = 5
_FILES = {"sslrootcert", "sslcert", "sslkey", "sslcrl"}
_TLS_VERSIONS = {"ssl_min_protocol_version": "minimum_version", "ssl_max_protocol_version": "maximum_version"}
_FOR_ASYNCPG = {
    *("host", "port", "dbname", "database", "user", "password", "passfile", "service", "options"),
    *("sslmode", "sslpassword", "sslnegotiation", "target_session_attrs", "krbsrvname", "gsslib"),
    *_FILES,
    *_TLS_VERSIONS,
}
_READ_HERE = {"application_name", "fallback_application_name", "connect_timeout", "channel_binding"}
# These have no bearing on safety, and the server has its own timeouts for a database that has gone silent.
_UNUSED = {
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count", "tcp_user_timeout"),
    *("sslcompression", "load_balance_hosts", "client_encoding"),
}
_CHOICES = {
    "sslmode": ("disable", "allow", "prefer", "require", "verify-ca", "verify-full"),
    "channel_binding": ("disable", "prefer", "require"),
    "gssencmode": ("disable", "prefer"),
    "sslsni": ("1",),
    **dict.fromkeys(_TLS_VERSIONS, ("tlsv1.2", "tlsv1.3")),
}
_VARIABLES = {"channel_binding", "gssencmode", "sslmode", *_FILES, *_TLS_VERSIONS}
"""Where the URL is silent these come from the environment, so that none that asks for safety is passed over."""


class BadParameter(ValueError):
    """Its message quotes no value."""


def connection_arguments(url: URL, *, role: str = "samedeal") -> dict[str, Any]:
    """For `asyncpg.connect`. Raises `BadParameter`."""
    given = _parameters(url)
    arguments: dict[str, Any] = {"timeout": _timeout(given.get("connect_timeout"))}
    if _must_verify(given):
        given["sslmode"] = "verify-full"
        if given.setdefault("sslrootcert", "system") == "system":
            arguments["ssl"] = _system_trust(given)
    name = given.get("application_name") or given.get("fallback_application_name")
    arguments["server_settings"] = {"application_name": f"{role}: {name}" if name else role}
    for version in given.keys() & _TLS_VERSIONS:
        given[version] = given[version].replace("tls", "TLS")
    passed_on = url.set(query={key: given[key] for key in given.keys() & _FOR_ASYNCPG})
    return arguments | {"dsn": passed_on.render_as_string(hide_password=False)}


def _parameters(url: URL) -> dict[str, str]:
    inherited = {key: value for key in _VARIABLES if (value := os.environ.get(f"PG{key.replace('_', '').upper()}"))}
    typed = {key.strip().lower(): values[-1] for key, values in url.normalized_query.items()}
    if (mode := typed.pop("ssl", None)) is not None:  # as Java's and SQLAlchemy's URLs have it
        typed.setdefault("sslmode", "require" if mode.lower() == "true" else mode)
    given = inherited | typed
    for key, value in given.items():
        if key in _CHOICES:
            given[key] = value.strip().lower()
            if given[key] not in _CHOICES[key]:
                raise BadParameter(f"{key} can only be {' or '.join(_CHOICES[key])}")
        elif key not in _FOR_ASYNCPG | _READ_HERE | _UNUSED:
            raise _unknown(key, typed)
        elif key in _FILES and (key, value) != ("sslrootcert", "system") and not Path(value).is_file():
            raise BadParameter(f"the file that {key} names does not exist")
    return given


def _unknown(key: str, typed: dict[str, str]) -> BadParameter:
    # An unescaped & or ? makes a parameter of the rest of a password.
    if any("password" in name or "@" in name + value for name, value in typed.items()) or not re.fullmatch(r"\w+", key):
        return BadParameter("one of its parameters is not supported: in a password, write & as %26 and @ as %40")
    return BadParameter(f"the parameter {key} is not supported: a setting of PostgreSQL goes in options=-cNAME%3DVALUE")


def _timeout(seconds: str | None) -> int | None:
    if seconds is None:
        return CONNECT_SECONDS
    if not seconds.strip().isdecimal():
        raise BadParameter("connect_timeout must be a whole number of seconds")
    return int(seconds) or None


def _must_verify(given: dict[str, str]) -> bool:
    """Channel binding proves that nobody stands in between. asyncpg lacks it, so the certificate must prove that."""
    if given.get("channel_binding") == "require" and given.get("sslmode") == "disable":
        raise BadParameter("channel_binding=require needs TLS, which sslmode=disable turns off")
    if given.get("sslrootcert") == "system" and given.get("sslmode") == "disable":
        raise BadParameter("sslrootcert=system needs TLS, which sslmode=disable turns off")
    return given.get("channel_binding") == "require" or given.get("sslrootcert") == "system"


def _system_trust(given: dict[str, str]) -> ssl.SSLContext:
    """asyncpg reads none of the URL's TLS parameters once it is given a context."""
    context = ssl.create_default_context()
    context.set_alpn_protocols(["postgresql"])
    try:
        if "sslcert" in given:
            context.load_cert_chain(given["sslcert"], given.get("sslkey"), given.get("sslpassword", ""))
        if "sslcrl" in given:
            context.load_verify_locations(given["sslcrl"])
            context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
    except OSError:
        raise BadParameter("sslcert, sslkey or sslcrl cannot be read: check the files, and sslpassword") from None
    for key in given.keys() & _TLS_VERSIONS:
        setattr(context, _TLS_VERSIONS[key], ssl.TLSVersion[f"TLSv1_{given[key][-1]}"])
    return context
