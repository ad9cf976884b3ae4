"""Reading DATABASE_URL."""

from importlib.util import find_spec
from typing import Any

import dj_database_url

from tourney.errors import TourneyError

ENGINE = "tourney.postgresql"
# It never repeats what was given, which may hold a password.
_EXAMPLE = (
    "DATABASE_URL should look like postgres://USER:PASSWORD@HOST:5432/DATABASE, with any of “/?#@” in the password "
    "percent-encoded. Without it, Tourney keeps the club in its data folder."
)


def database_at(url: str, *, lock_seconds: float) -> dict[str, Any]:
    try:
        given = dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True)
    except ValueError:
        raise TourneyError(_EXAMPLE) from None
    if given["ENGINE"] != "django.db.backends.postgresql" or not given["NAME"]:
        raise TourneyError(_EXAMPLE)
    if not find_spec("psycopg"):
        raise TourneyError('DATABASE_URL needs the PostgreSQL driver. In Tourney’s folder: pip install ".[postgres]"')
    options = {"connect_timeout": 5, **given.get("OPTIONS", {})}
    return {**given, "ENGINE": ENGINE, "OPTIONS": options, "LOCK_SECONDS": lock_seconds}
