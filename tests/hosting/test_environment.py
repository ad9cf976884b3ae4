from concurrent.futures import ThreadPoolExecutor

import pytest

from tourney.errors import TourneyError
from tourney.hosting import proxy_address, public_host
from tourney.postgresql.address import database_at
from tourney.secret import secret_key


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("results.example.org", "https://results.example.org"),
        (" https://Results.Example.org:443/", "https://results.example.org"),
        ("results.example.org:8443", "https://results.example.org:8443"),
    ],
)
def test_a_host_is_read_as_a_browser_writes_it(given, origin):
    assert public_host(given) == ("results.example.org", origin)


@pytest.mark.parametrize("given", ["*", ".example.org", "http://example.org", "example.org/bridge", "a.org,b.org"])
def test_anything_but_one_host_is_refused(given):
    with pytest.raises(TourneyError, match="TOURNEY_HOST should be one name"):
        public_host(given)


def test_not_everybody_can_be_the_proxy():
    with pytest.raises(TourneyError, match="TOURNEY_PROXY should be"):
        proxy_address("*")


@pytest.mark.parametrize("url", ["hunter2", "mysql://a:hunter2@localhost/club", "postgres://a:hunter2/@localhost/club"])
def test_a_bad_database_address_is_explained_without_its_password(url):
    with pytest.raises(TourneyError, match="DATABASE_URL should look like") as refusal:
        database_at(url, lock_seconds=1)
    assert "hunter2" not in str(refusal.value)


def test_servers_that_start_together_agree_on_the_secret_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        for folder in range(20):
            assert len(set(pool.map(secret_key, [tmp_path / str(folder)] * 8))) == 1
