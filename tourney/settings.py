"""Django settings. docs/hosting.md lists the environment variables that they read."""

import os
from datetime import timedelta

from tourney import error_log, paths
from tourney.hosting import proxy_address, public_host
from tourney.postgresql.address import database_at
from tourney.secret import secret_key
from tourney.time_zone import local_zone_name

# The ratings' matrices are small, and NumPy's spare threads would spin on the cores that pages need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

DATA_FOLDER = paths.data_folder()
SECRET_KEY = secret_key(DATA_FOLDER)
DEBUG = False
# The laptop's own addresses are added while phones are allowed.
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ROOM_ORIGINS: list[str] = []  # those addresses as a phone opens them, the likeliest first

PUBLIC_ORIGIN = TRUSTED_PROXY = ""  # both are set only behind a TLS proxy
if _host := os.environ.get("TOURNEY_HOST"):
    _name, PUBLIC_ORIGIN = public_host(_host)
    TRUSTED_PROXY = proxy_address(os.environ.get("TOURNEY_PROXY") or "127.0.0.1")
    ALLOWED_HOSTS = [_name]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_ORIGIN]
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    # Only this one name is Tourney's. The club's other sites may have no HTTPS, and preloading is hard to take back.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600

FOLDERS_ROOT = os.environ.get("TOURNEY_FOLDERS", "")  # the only folder that a hosted Tourney offers a director
BRIDGEWEBS_ADDRESS = os.environ.get("TOURNEY_BRIDGEWEBS", "https://www.bridgewebs.com/cgi-bin/bwx/api.cgi")

INSTALLED_APPS = [
    "tourney",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_tables2",
    "axes",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "tourney.views.middleware.every_page.content_security_policy",
    "tourney.views.middleware.every_page.refuse_null_characters",
    "tourney.views.middleware.every_page.hide_players",
    "tourney.views.middleware.every_page.playing_directors",
    "tourney.views.middleware.staying_signed_in.renew_sign_in",
    "tourney.views.middleware.repeated_requests.DoEachFormOnce",
    "tourney.views.middleware.ratings_first.rate_before_saving",
    "tourney.views.middleware.stale_forms.check_and_save_together",
    "tourney.views.middleware.storage_trouble.ExplainStorageTrouble",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "tourney.urls"
FORM_RENDERER = "tourney.forms.fields.Renderer"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [paths.TEMPLATES],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["tourney.views.filters"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "tourney.views.middleware.every_page.club",
                "tourney.views.access.running_copy",
            ],
        },
    }
]

LOCK_SECONDS = 8  # less than a browser waits for a result, so that it hears why
SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_FOLDER / "tourney.sqlite3",
    "CONN_MAX_AGE": None,
    # IMMEDIATE makes writers queue instead of failing; FULL puts a result on the disk before it is acknowledged.
    # On macOS that takes fullfsync too.
    "OPTIONS": {
        "transaction_mode": "IMMEDIATE",
        "timeout": LOCK_SECONDS,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    },
}
_url = os.environ.get("DATABASE_URL")
DATABASES = {"default": database_at(_url, lock_seconds=LOCK_SECONDS) if _url else SQLITE}
BACK_UP_IN_BACKGROUND = True
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
# By name and address together, and briefly, so that a phone in the room cannot lock the director out of the laptop.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 6
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_TEMPLATE = "access/locked.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "director-home"
LOGOUT_REDIRECT_URL = "events"
# Cookies ignore the port, so another Django program on this laptop would overwrite the default names.
SESSION_COOKIE_NAME = "tourney_session"
CSRF_COOKIE_NAME = "tourney_csrf"
CSRF_FAILURE_VIEW = "tourney.views.errors.stale_form"
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000
# Hundreds of heats come at once, and macOS lets a program keep only 256 files open.
DATA_UPLOAD_MAX_NUMBER_FILES = 1_000
FILE_UPLOAD_MAX_MEMORY_SIZE = 64 * 2**20

USE_I18N = False
USE_TZ = True
TIME_ZONE = local_zone_name()

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {
        "terminal": {"class": "logging.StreamHandler", "level": "ERROR"},
        "full": {"()": error_log.full_log, "folder": DATA_FOLDER},
        "safe": {"()": error_log.safe_log, "folder": DATA_FOLDER},
    },
    "root": {"handlers": ["terminal", "full", "safe"]},
}
