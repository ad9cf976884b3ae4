import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tourney.cli import main


@pytest.fixture
def movement(monkeypatch, capsys):
    def run(arguments):
        monkeypatch.setattr(sys, "argv", ["tourney", "movement", *arguments.split()])
        return main(), *capsys.readouterr()

    return run


def test_json_has_the_public_keys(movement):
    status, out, err = movement("--pairs 14 --rounds 7 --boards 21 --winners 1 --kind mitchell --json")
    data = json.loads(out)
    assert (status, err) == (0, "")
    assert (data["name"], data["winners"], data["balance"]) == ("Arrow-switched Mitchell", 1, 92)
    assert data["seatings"][0] == {"round": 1, "table": 1, "ns": "1", "ew": "8", "boards": [1, 2, 3]}
    assert len(data["seatings"]) == 49


def test_the_schedule_shows_notes_rounds_and_sit_outs(movement):
    lines = movement("--pairs 17")[1].splitlines()
    assert lines[0] == "Mitchell for 17 pairs: 9 rounds of 3 boards, 2 winners"
    assert any(line.startswith("- Table 9 has no North-South pair.") for line in lines)
    start = lines.index("Round 2 (pair 8EW sits out)")
    assert lines[start + 1 : start + 3] == ["Table  N-S  E-W  Boards", "1      1NS  9EW  4–6"]


def test_the_list_is_the_same_as_text_and_as_json(movement):
    _, *rows = movement("--pairs 14 --list")[1].splitlines()
    listed = json.loads(movement("--pairs 14 --list --json")[1])
    assert rows[0].split() == ["Mitchell", "7", "x", "4", "28", "28", "2", "none", "100.0"]
    assert [row.split("  ")[0] for row in rows] == [one["name"] for one in listed]


def test_an_impossible_request_is_one_line_on_standard_error(movement):
    status, out, err = movement("--pairs 8 --rounds 9")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert err.startswith("tourney: There is no movement for 8 pairs with 9 rounds. The nearest: Howell, 7 rounds")


def test_it_loads_no_django_and_creates_nothing(tmp_path):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", Path(__file__).parents[2] / "manage.py", "movement", "--pairs", "9"],
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "TOURNEY_DATA": str(tmp_path / "data")},
        cwd=tmp_path,
        check=True,
    )
    assert done.stdout.startswith("Howell for 9 pairs")
    assert "django" not in done.stderr
    assert list(tmp_path.iterdir()) == []
