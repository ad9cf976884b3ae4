"""A scored game as PBN: a record for each board, with its deal and its score table. The first has the totals too."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from scoring import boards
from scoring.boards import Seat, Side
from scoring.cards.records import CELLS, HandRecord
from scoring.display import outcome_text
from scoring.exact import brief
from scoring.game import Game, Line, Method
from scoring.outcomes import NoScore
from scoring.scored import ScoredGame, ScoredLine, Standing
from tourney.formats import pbn_supplement
from tourney.formats.pbn import DIVISORS
from tourney.formats.pbn_syntax import table_lines, tag_line
from tourney.formats.usebio_hands import lin_of

_HEADER = ("% PBN 2.1", "% EXPORT", "%Content-type: text/x-pbn; charset=UTF-8", "%Creator: Tourney")
_ALWAYS = ("Contract", "Declarer", "Result", "Score_NS", "Score_EW")


def write(scored: ScoredGame) -> bytes:
    game = scored.game
    awards = {one.line: one for board in scored.boards for one in board.lines}
    travellers: dict[tuple[int, int], list[Line]] = defaultdict(list)
    for line in game.lines:
        travellers[line.session, line.board].append(line)
    first_session = min((session for session, _ in travellers), default=1)
    for number in game.deals.keys() - {number for _, number in travellers}:
        travellers[first_session, number] = []
    several = any(session != 1 for session, _ in travellers)
    deals = dict(game.deals)
    lines = list(_HEADER)
    for index, ((session, number), played) in enumerate(sorted(travellers.items()) or [((1, 1), [])]):
        record = deals.pop(number, None)  # a later session's board of that number is another deal
        lines += _identification(game, number, record)
        if several:
            lines.append(tag_line("Stage", f"Session {session}"))
        if record and (table := record.double_dummy):
            known = [(*cell, won) for cell, won in zip(CELLS, table.cells, strict=True) if won is not None]
            rows = [{"Declarer": seat, "Denomination": strain, "Result": str(won)} for seat, strain, won in known]
            lines += table_lines("OptimumResultTable", rows)
        lines += table_lines("ScoreTable", [_result(line, awards.get(line), game) for line in played], _ALWAYS)
        if index == 0 and game.entrants:
            lines += table_lines("TotalScoreTable", [_total(one, scored) for one in scored.standings])
            lines += pbn_supplement.lines_of(game)
        lines.append("")
    return "\r\n".join(lines).encode()


def cautions(scored: ScoredGame) -> list[str]:
    if any(line.result.play2 for line in scored.game.lines):
        return ["PBN has one contract to a result. Where there were two, the file has only their summed score."]
    return []


def _identification(game: Game, number: int, record: HandRecord | None) -> Iterator[str]:
    """The fifteen tags that the standard requires, in its order."""
    dealer = record.dealer if record else boards.dealer(number)
    tags = {
        "Event": game.title,
        "Site": game.club,
        "Date": game.date.isoformat().replace("-", ".") if game.date else "????.??.??",
        "Board": number,
        **dict.fromkeys(("West", "North", "East", "South"), ""),
        "Dealer": dealer,
        "Vulnerable": game.vulnerability(number).replace("Both", "All"),
        "Deal": record.deal.text(dealer) if record else "",
        "Scoring": _scoring(game) if game.entrants else "",
        **dict.fromkeys(("Declarer", "Contract", "Result"), ""),
    }
    if game.entrants:
        tags["Competition"] = "Teams" if game.method.for_teams else "Individuals" if game.individual else "Pairs"
    return (tag_line(name, value) for name, value in tags.items())


def _scoring(game: Game) -> str:
    rules = game.rules
    divisor = next((word for word, own in DIVISORS.items() if own == rules.cross_divisor), "cross2")
    return {
        Method.MATCHPOINTS: f"MatchPoints;{'MP1' if rules.win == 2 else 'MP2'}",
        Method.BUTLER: f"IMP;Butler{f'-{2 * rules.butler_drop}' if rules.butler_drop else ''};Mean",
        Method.CROSS_IMPS: f"IMP;{divisor.title()}",
        Method.IMPS: "IMP",
        Method.BOARD_A_MATCH: "BAM",
    }[game.method]


def _result(line: Line, scored: ScoredLine | None, game: Game) -> dict[str, str]:
    result, score = line.result, line.result.ns_score
    play = None if isinstance(result.ns, NoScore) else result.sole_play
    seats = [f"PlayerId_{seat.label}" for seat in Seat] if line.partners else ["PairId_NS", "PairId_EW"]
    row = {"Section": line.section, "Table": str(line.table or ""), "Round": str(line.round or "")}
    row |= dict(zip(seats, line.everyone, strict=True))
    row |= {
        "Contract": str(play.contract) if play else "Pass" if score == 0 and not result.play2 else "",
        "Declarer": play.declarer if play else "",
        "Result": str(play.tricks) if play else "",
        "Lead": result.lead,
    }
    if score is None:
        row |= {f"Score_{side}": outcome_text(result.of(side)) for side in Side}
    else:
        row |= {"Score_NS": str(score) if score >= 0 else "", "Score_EW": str(-score) if score < 0 else ""}
    awards = (scored.ns, scored.ew, *scored.partners) if scored else ()
    for column, award in zip(seats, awards, strict=False):
        seat = column.partition("_")[2]
        row[f"{'IMP' if game.method.in_imps else 'MP'}_{seat}"] = _figure(award.points if award else None)
        row[f"Percentage_{seat}"] = _figure(award.percent if award else None)
    absent = "".join(seat for seat, player in zip(Seat, line.everyone, strict=False) if player in line.absent)
    return row | {"Version": line.version, "Reason": line.reason, "Absent": absent, "Lin": lin_of(line)}


def _total(standing: Standing, scored: ScoredGame) -> dict[str, str]:
    game, entrant = scored.game, standing.entrant
    unit = "ScoreVP" if game.matches else "IMP" if game.method.in_imps else "MP"
    return {
        "Rank": str(standing.rank or ""),
        f"{game.noun.title()}Id": entrant.id,
        "Section": entrant.section,
        "Direction": Side(entrant.field).label if entrant.field in tuple(Side) else "",
        "TeamName": entrant.team_name or "",
        "Names": ";".join(name.replace(";", ",") for name in entrant.names),
        f"Total{unit}": _figure(standing.score),
        "TotalPercentage": _figure(standing.percent),
        "NrBoards": str(standing.boards),
        **{f"MemberID{at}": number for at, number in enumerate(entrant.member_numbers, 1)},
    }


def _figure(value: Fraction | None) -> str:
    return "" if value is None else brief(value)
