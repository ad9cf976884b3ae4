"""Compare every board's IMPs with those that TeamsScorer published. The argument is the folder of real results."""

import sys
from pathlib import Path

from defusedxml.ElementTree import fromstring

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from scoring.engine import score
from tourney.formats.reading import read_game

FILE = "usebio/teamsscorer-multiple-teams-vp.xml"
BOARDS = 120


def main() -> int:
    data = (Path(sys.argv[1]) / FILE).read_bytes()
    published = {
        (match.findtext("TEAM"), match.findtext("OPPOSING_TEAM"), int(board.findtext("BOARD_NUMBER", ""))): int(
            board.findtext("IMPS", "")
        )
        for match in fromstring(data).iter("MATCH")
        for board in match.findall("BOARD")
    }
    ours = {
        (scored.match.home, scored.match.away, board.number): board.swings[0]
        for scored in score(read_game(data, name=FILE).game).matches
        for board in scored.boards
        if board.swings
    }
    wrong = [key for key, imps in published.items() if ours.get(key) != imps]
    for key in wrong:
        print(f"teams {key[0]} and {key[1]}, board {key[2]}: published {published[key]}, got {ours.get(key)}")
    print(f"{len(published) - len(wrong)} of {BOARDS} published board IMPs reproduced")
    return 1 if wrong or len(published) != BOARDS else 0


if __name__ == "__main__":
    sys.exit(main())
