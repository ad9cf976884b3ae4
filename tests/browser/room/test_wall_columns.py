import pytest

from tests.support.match_nights import draw, fresh, new_matches, play
from tourney.models import Entrant

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.slow
def test_sixty_teams_see_their_tables_without_a_scroll(window):
    session = new_matches("swiss", 60, rounds=4, boards=10, scale="wbf-continuous")
    Entrant.objects.update(name="Weston-super-Mare B")
    draw(session)
    play(fresh(session))
    draw(fresh(session))
    for size in ((1920, 1080), (1366, 768)):
        page = window(*size)
        page.goto(f"/results/{session.pk}/wall/")
        page.wait_for_selector(".long[style]")
        rows = page.locator("tbody tr").evaluate_all("rows => rows.map((row) => row.getBoundingClientRect().toJSON())")
        assert len(rows) == 60
        assert all(row["bottom"] <= size[1] and row["right"] <= size[0] for row in rows)
        assert min(row["height"] for row in rows) > size[1] / 40
