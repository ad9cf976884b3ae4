"""The product's settings, on a scratch data folder so that no test can touch a club's data."""

import atexit
import os
import shutil
import tempfile

os.environ["TOURNEY_DATA"] = tempfile.mkdtemp(prefix="tourney-tests-")
atexit.register(shutil.rmtree, os.environ["TOURNEY_DATA"], ignore_errors=True)
os.environ.pop("TOURNEY_HOST", None)
os.environ["TOURNEY_BRIDGEWEBS"] = "nowhere"  # so that no process that a test starts has the real address either
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process that a test starts compiles the product again
# Playwright keeps an event loop running in the thread that the tests use the database from.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from tourney.settings import *  # noqa: E402, F403
from tourney.settings import DATA_FOLDER, DATABASES, SQLITE  # noqa: E402

# A file, as in use: the in-memory database shares one connection between the live server's threads.
SQLITE["TEST"] = {"NAME": DATA_FOLDER / "test.sqlite3"}
DATABASES["default"]["CONN_MAX_AGE"] = 0
SQLITE["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
BACK_UP_IN_BACKGROUND = False  # its thread would outlive the test
