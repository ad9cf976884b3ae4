"""The main pages cost a known number of queries, whatever the size of the field."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks import fields
from tests.support.nights import MONDAY, PAT, row_at
from tourney.actions.imports import import_game
from tourney.formats.reading import read_game
from tourney.queries import games

# With nothing cached, so each includes whatever scoring the page needs.
PUBLIC = {"/": 3, "{results}": 16, "{results}boards/1/": 14, "{results}pairs/1/": 15, "{results}recap/": 14}
DIRECTORS = {
    "/director/": 9,
    "{session}": 26,
    "{session}names/": 13,
    "{session}missing/": 30,
    "{section}enter/": 17,
    "{section}mishaps/ruling/?board=1&slot=file-0&what=lost&fault=ns&request_id=a": 69,
}
TO_SAVE_AND_PUBLISH = 42


@pytest.fixture(params=[4, 16])
def section(director, request):
    game = read_game(fields.sheet(request.param), name="night.csv").game
    return import_game(game=game, title="Monday Pairs", date=MONDAY, source="night.csv", author=PAT).sections.get()


def queries(client, address, form=None):
    games._memory.cache_clear()
    with CaptureQueriesContext(connection) as asked:
        assert (client.post(address, form) if form else client.get(address)).status_code == 200
    return len(asked)


def test_the_queries_do_not_grow_with_the_field(client, desk, section):
    places = {
        "results": f"/results/{section.session_id}/",
        "session": f"/director/sessions/{section.session_id}/",
        "section": f"/director/sections/{section.pk}/",
    }
    row = row_at(section, 1, 1)
    line = {name: getattr(row, name) for name in ("board", "slot", "round", "table", "ns", "ew")}
    correction = line | {"text": "7NTN=", "seen": row.version, "request_id": "b"}
    assert (
        {page: queries(client, page.format(**places)) for page in PUBLIC},
        {page: queries(desk, page.format(**places)) for page in DIRECTORS},
        queries(desk, places["section"] + "lines/", correction),
    ) == (PUBLIC, DIRECTORS, TO_SAVE_AND_PUBLISH)
