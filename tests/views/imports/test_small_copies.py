"""Two files of one day that have the same few results."""

import pytest

from tests.support.importing import WAYS
from tourney.models import Event

pytestmark = pytest.mark.django_db


def sheet(session, surname):
    rows = ["session,board,ns,ew,score,ns_names"]
    for table, score in enumerate((420, 450, 170, -50), 1):
        names = f"Ann {surname}{table} & Bo {surname}{table}" if surname else ""
        rows.append(f"{session},1,{table},{table + 4},{score},{names}")
    return "\n".join(rows).encode()


@WAYS
@pytest.mark.parametrize(("surnames", "events"), [(("Oak", "Oak"), 1), (("", ""), 1), (("Oak", "Elm"), 2)])
def test_they_are_one_game_whatever_its_session_is_called_unless_others_played(desk, tmp_path, way, surnames, events):
    way(desk, tmp_path, {f"{at} 2020-03-02.csv": sheet(at, surname) for at, surname in enumerate(surnames, 1)})
    assert Event.objects.filter(removed=False).count() == events
