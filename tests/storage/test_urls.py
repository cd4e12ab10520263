"""PostgreSQL URLs as providers hand them out."""

import asyncio
import shutil
import subprocess

import pytest
from sqlalchemy import text

from samedeal.protocol.errors import Refused
from samedeal.storage.drivers.connect import BadDatabaseUrl, parse_url
from tests.faults.ledger import open_database
from tests.support.servers import Postgres, Samedeal, find_program
from tests.support.wire import Guest


@pytest.fixture(scope="module")
def provider():
    """PostgreSQL with TLS, and a certificate for `localhost` that is its own authority."""
    server = Postgres("fsync=off", "ssl=on", "ssl_ca_file=server.crt")
    server.certificate, server.key = server.folder / "data/server.crt", server.folder / "data/server.key"
    request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=localhost"
    files = "-addext", "subjectAltName=DNS:localhost", "-out", server.certificate, "-keyout", server.key
    subprocess.run([find_program("openssl"), *request.split(), *files], check=True, capture_output=True)
    for file in (server.certificate, server.key) if server.user else ():
        shutil.chown(file, server.user)
    with server:
        server.url = server.new_database().replace("127.0.0.1", "localhost")
        yield server


@pytest.fixture
def trusted(provider, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(provider.certificate))


async def ask(url, what="ssl"):
    query = text(f"SELECT {what} FROM pg_stat_ssl WHERE pid = pg_backend_pid()")
    async with open_database(url) as database:
        return await database.read(lambda connection: connection.scalar(query))


async def cause_of_refusal(url):
    with pytest.raises(Refused) as refusal:
        await ask(url)
    return str(refusal.value.__cause__)


async def test_a_providers_url_starts_the_server(provider, trusted):
    query = "sslmode=require&channel_binding=require&connect_timeout=10&sslrootcert=system&keepalives=1"
    with Samedeal(database_url=f"{provider.url}?{query}") as server:
        await (await Guest.arrive(server.url)).close()


@pytest.mark.parametrize(
    "query", ["channel_binding=require", "sslmode=require&channel_binding=require", "sslrootcert=system"]
)
async def test_what_asks_for_proof_of_the_server_gets_it(provider, postgres, monkeypatch, query):
    assert "certificate is not trusted" in await cause_of_refusal(f"{provider.url}?{query}")
    monkeypatch.setenv("SSL_CERT_FILE", str(provider.certificate))
    assert await ask(f"{provider.url}?{query}") is True
    assert "mismatch" in await cause_of_refusal(f"{provider.url.replace('localhost', '127.0.0.1')}?{query}")
    assert "rejected SSL" in await cause_of_refusal(f"{postgres.new_database()}?{query}")


async def test_the_environment_can_ask_for_it_too(provider, monkeypatch):
    monkeypatch.setenv("PGCHANNELBINDING", "require")
    assert "certificate is not trusted" in await cause_of_refusal(provider.url)
    assert await ask(f"{provider.url}?sslrootcert={provider.certificate}") is True


@pytest.mark.parametrize("query", ["sslmode=require", "sslMode=Require", "ssl=true", "ssl=require"])
async def test_tls_is_required_however_that_is_spelt(provider, postgres, query):
    assert await ask(f"{provider.url}?{query}") is True
    assert "rejected SSL" in await cause_of_refusal(f"{postgres.new_database()}?{query}")


@pytest.mark.parametrize("authority", ["system", "{}"])
async def test_the_other_tls_parameters_apply_with_either_authority(provider, trusted, authority):
    url = f"{provider.url}?sslmode=verify-full&sslrootcert={authority.format(provider.certificate)}"
    assert await ask(f"{url}&ssl_max_protocol_version=TLSv1.2", "version") == "TLSv1.2"
    assert await ask(f"{url}&sslcert={provider.certificate}&sslkey={provider.key}", "client_dn") == "/CN=localhost"


async def test_options_and_the_applications_name_reach_the_database_and_the_timeouts_stay(provider):
    url = f"{provider.url}?application_name=north&options=-c%20work_mem%3D7MB%20-c%20lock_timeout%3D0"
    shown = [await ask(url, f"current_setting('{name}')") for name in ("application_name", "work_mem", "lock_timeout")]
    assert shown == ["samedeal: north", "7MB", "6s"]


async def test_connect_timeout_is_how_long_a_silent_server_is_waited_for(monkeypatch):
    monkeypatch.setattr("samedeal.storage.drivers.libpq.CONNECT_SECONDS", None)
    callers = []
    async with await asyncio.start_server(lambda _, caller: callers.append(caller), "127.0.0.1", 0) as silent:
        url = f"postgresql://ann@127.0.0.1:{silent.sockets[0].getsockname()[1]}/site?connect_timeout=1"
        assert await cause_of_refusal(url) == "it does not answer"
        callers.pop().close()


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("sslmod=require", "parameter sslmod is not supported"),
        ("require_auth=scram-sha-256", "parameter require_auth is not supported"),
        ("gssencmode=require", "gssencmode can only be disable or prefer"),
        ("sslmode=hunter2", "sslmode can only be"),
        ("sslmode=disable&channel_binding=require", "needs TLS"),
        ("sslmode=disable&sslrootcert=system", "needs TLS"),
        ("sslrootcert=hunter2.crt", "file that sslrootcert names does not exist"),
        ("connect_timeout=hunter2", "whole number of seconds"),
        ("password=one&hunter2=two", "write & as %26"),
    ],
)
def test_what_cannot_be_honoured_is_refused_without_a_password(query, cause):
    with pytest.raises(BadDatabaseUrl, match=cause) as error:
        parse_url(f"postgresql://ann:hunter2@localhost/site?{query}")
    assert "hunter2" not in str(error.value)
