import gc

import pytest
from django.contrib.auth.models import User
from django.contrib.contenttypes.management import create_contenttypes
from django.core.cache import cache
from django.db import connection
from django.db.models.signals import post_migrate
from django.test import Client
from hypothesis import settings

from tests.support.nights import PASSWORD
from tests.support.pages import CRAWL_ALL
from tourney.cli import GC_THRESHOLDS
from tourney.models import Club
from tourney.queries import games

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
gc.set_threshold(*GC_THRESHOLDS)  # the product's pace

# A new club has no rows of permissions or content types. Django would make hundreds after each test that commits.
post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")
post_migrate.disconnect(create_contenttypes)


def delete_every_row(operations, style, tables, **options):
    return [f"DELETE FROM {operations.quote_name(table)}" for table in tables]


if connection.vendor == "postgresql":
    # After such a test Django would use TRUNCATE, which makes a new file for each table and index.
    type(connection.ops).sql_flush = delete_every_row


def pytest_collection_finish():
    """The modules that are loaded by now need never be searched for garbage."""
    gc.freeze()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """`-m database` picks the tests to run again on PostgreSQL, and `-m crawl` those of the wide run."""
    for item in items:
        if item.get_closest_marker("slow"):
            item.add_marker("crawl")
            item.add_marker(pytest.mark.skipif(not CRAWL_ALL, reason="It is slow: set TOURNEY_CRAWL_ALL=1."))
        if item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames):
            item.add_marker("database")


def pytest_runtest_protocol(item, nextitem):
    """Runs a test as pytest would, under one large frame, which takes a seventh off the time of Django's tests.

    CPython keeps its frames in blocks of 16 KB, and maps and unmaps a block each time a call crosses the end of one.
    Django's deep calls do that thousands of times a second. The large frame's block has room for all of them.
    """
    return item.config.pluginmanager.get_plugin("runner").pytest_runtest_protocol(item, nextitem)


pytest_runtest_protocol.__code__ = pytest_runtest_protocol.__code__.replace(co_stacksize=2**17)


@pytest.fixture(autouse=True)
def fresh_scores():
    """Row ids repeat from test to test."""
    games._memory.cache_clear()
    cache.clear()


@pytest.fixture
def director(db):
    Club.objects.create(name="Elm Club")
    return User.objects.create_user("Pat Lee", password=PASSWORD, is_staff=True)


@pytest.fixture
def desk(director):
    """A client signed in as the director. Plain `client` is a player."""
    client = Client()
    client.force_login(director)
    return client
