import sys
from dataclasses import replace

import pytest
from defusedxml.ElementTree import fromstring

from scoring.boards import Side
from scoring.engine import score
from scoring.match import LineUp
from tests.support.published_files import pairs_file, teams_file
from tourney import cli
from tourney.formats.filing import Filing
from tourney.formats.reading import read_game
from tourney.formats.usebio.writer import write


@pytest.mark.parametrize(("code", "flag", "awards"), [("10", "Y", ["20", "10"]), ("22", "N", [])])
def test_score_writes_a_file_for_a_federation(code, flag, awards, tmp_path, monkeypatch):
    source, out = tmp_path / "in.xml", tmp_path / "out.xml"
    source.write_bytes(pairs_file([[100, 110, 120, 130, 140]] * 18, None))
    options = f"--club-number 42 --charge-code {code} --masterpoints ebu-club --dialect flat --winners 2".split()
    monkeypatch.setattr(sys, "argv", ["tourney", "score", str(source), "--usebio", str(out), *options])
    assert not cli.main()
    root = fromstring(out.read_bytes())
    tags = ("CLUB/CLUB_ID_NUMBER", "EVENT/P2P_CHARGE_RATE", "EVENT/MPS_AWARDED_FLAG")
    assert [root.findtext(tag) for tag in tags] == ["42", code, flag]
    written = root.iterfind("EVENT/PARTICIPANTS/PAIR[DIRECTION='NS']/MASTER_POINTS_AWARDED")
    assert [award.text for award in written if award.text != "0"] == awards


def test_a_reserve_comes_before_the_pairs_and_is_not_billed():
    game = read_game(teams_file(15, 5), name="teams.xml").game
    home = replace(game.entrants[0], names=("Al", "Bo", "Cy", "Di", "Ed"))
    lineups = (LineUp(home.id, Side.NS, ("Al", "Bo")), LineUp(home.id, Side.EW, ("Cy", "Di")))
    scored = score(
        replace(game, entrants=(home, game.entrants[1]), matches=(replace(game.matches[0], lineups=lineups),))
    )

    def listed(filing):
        team = fromstring(write(scored, filing)).find(".//PARTICIPANTS/TEAM[@TEAM_ID='1']")
        return [name.text for name in team.iter("PLAYER_NAME")]

    assert listed(Filing()) == ["Ed", "Al", "Bo", "Cy", "Di"]
    assert listed(Filing("10")) == ["Al", "Bo", "Cy", "Di"]
