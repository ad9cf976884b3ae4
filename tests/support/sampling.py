"""Fewer cases for the everyday run. A test that uses this needs the `crawl` marker, so that CI tries them all."""

from itertools import cycle, product

import pytest

from tests.support.pages import CRAWL_ALL

wide_run_only = pytest.mark.skipif(not CRAWL_ALL, reason="It is slow: set TOURNEY_CRAWL_ALL=1.")


def crossed(longer, shorter):
    """Every pairing, or in the everyday run just enough to have each value once."""
    return list(product(longer, shorter) if CRAWL_ALL else zip(longer, cycle(shorter)))
