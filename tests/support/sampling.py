"""Fewer cases for the everyday run. A test that uses this needs the `crawl` marker, so that CI tries them all."""

from itertools import cycle, product

from tests.support.pages import CRAWL_ALL


def crossed(longer, shorter):
    """Every pairing, or in the everyday run just enough to have each value once."""
    return list(product(longer, shorter) if CRAWL_ALL else zip(longer, cycle(shorter)))
