"""A scored game as PBN: a record for each board, with its deal and its score table. The first has the totals too.

A record holds only one auction and one play, so each further table that has them gets a record of its own.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from scoring import boards
from scoring.boards import Seat, Side
from scoring.cards.auction import Declared
from scoring.cards.records import CELLS, HandRecord
from scoring.contracts import Play
from scoring.entry.display import outcome_text
from scoring.exact import brief
from scoring.game import Entrant, Game, Line, Method
from scoring.match import Match
from scoring.outcomes import NoScore
from scoring.scored import ScoredGame, ScoredLine, Standing
from scoring.teams.eights import in_order_of_halves
from scoring.teams.matches import lines_by_match
from tourney.formats.pbn import sections, supplement
from tourney.formats.pbn.lines import LongTexts, columns_of, fits_header, table_lines, tag_line
from tourney.formats.pbn.reader import DIVISORS

_HEADER = ("% PBN 2.1", "% EXPORT", "%Content-type: text/x-pbn; charset=UTF-8", "%Creator: Tourney")
_REQUIRED = (
    *("Event", "Site", "Date", "Board", "West", "North", "East", "South"),
    *("Dealer", "Vulnerable", "Deal", "Scoring", "Declarer", "Contract", "Result"),
)
# By how many players an entrant seats.
_COMPETITIONS = {1: "Individuals", 2: "Pairs", 4: "Teams"}
_ID_COLUMNS = {1: "PlayerId", 2: "PairId", 4: "TeamId"}
_ALWAYS = ("Contract", "Declarer", "Result", "Score_NS", "Score_EW")


def write(scored: ScoredGame) -> bytes:
    game = in_order_of_halves(scored.game)
    awards = {line.line: line for board in scored.boards for line in board.lines}
    travellers: dict[tuple[int, int], list[Line]] = defaultdict(list)
    for line in game.lines:
        travellers[line.session, line.board].append(line)
    first_session = min((session for session, _ in travellers), default=1)
    unplayed = game.deals.keys() - {number for _, number in travellers}
    dealt = {session: set(own) for session, own in game.session_deals.items()} or {first_session: unplayed}
    for session, numbers in dealt.items():
        for number in numbers:
            travellers.setdefault((session, number), [])
    several = any(session != 1 for session, _ in travellers)
    deals = dict(game.deals)
    texts, matches = LongTexts(), _matches(game)
    entrants = {entrant.id: entrant for entrant in game.entrants}
    records = []
    for (session, number), played in sorted(travellers.items()) or [((1, 1), [])]:
        hands = deals.pop(number, None)  # a later session's board of that number is another deal
        if game.session_deals:
            hands = game.session_deals.get(session, {}).get(number)
        tags = _board_tags(game, number, hands) | ({"Stage": f"Session {session}"} if several else {})
        tables = list(_table_records(tags, hands, played, entrants, matches, texts))
        first = tables.pop(0) if tables and (not hands or tag_line("Deal", tags["Deal"]) in tables[0]) else None
        rows = [_result(line, awards.get(line), game) for line in played]
        records += [[*(first or _tag_lines(tags)), *_double_dummy(hands, texts), *_score_table(rows, texts)], *tables]
    if game.entrants:
        records[0] += _total_table([_total(standing, scored) for standing in scored.standings], texts)
        records[0] += supplement.lines_of(game, texts)
    return "\r\n".join([*_HEADER, *(line for record in records for line in (*record, ""))]).encode()


def cautions(scored: ScoredGame) -> list[str]:
    if any(line.result.play2 for line in scored.game.lines):
        return ["PBN has one contract to a result. Where there were two, the file has only their summed score."]
    return []


def _tag_lines(tags: Mapping[str, object]) -> list[str]:
    """The standard's order: the tags that it requires, then any others by name."""
    others = sorted(name for name, value in tags.items() if value and name not in _REQUIRED)
    return [tag_line(name, tags.get(name, "")) for name in (*_REQUIRED, *others)]


def _board_tags(game: Game, number: int, record: HandRecord | None) -> dict[str, object]:
    dealer = record.dealer if record else boards.dealer(number)
    tags: dict[str, object] = {
        "Event": game.title,
        "Site": game.club,
        "Date": game.date.isoformat().replace("-", ".") if game.date else "????.??.??",
        "Board": number,
        "Dealer": dealer,
        "Vulnerable": game.vulnerability(number).replace("Both", "All"),
        "Deal": record.deal.text(dealer) if record else "",
        "Scoring": _scoring(game) if game.entrants else "",
    }
    if game.entrants:
        tags["Competition"] = _COMPETITIONS[game.type.players_seated]
    return tags


def _matches(game: Game) -> dict[Line, Match]:
    """The match of each line, for teams that have an auction or a play to write."""
    if not game.type.is_teams or not any(line.auction or line.cards for line in game.lines):
        return {}
    by_match = zip(game.matches, lines_by_match(game.matches, game.lines), strict=True)
    return {line: match for match, lines in by_match for line in lines}


def _table_records(
    board: Mapping[str, object],
    hands: HandRecord | None,
    played: Sequence[Line],
    entrants: Mapping[str, Entrant],
    matches: Mapping[Line, Match],
    texts: LongTexts,
) -> Iterator[list[str]]:
    """For each table that has an auction or a play, and for the other room of its match."""
    recorded = [line for line in played if line.auction or line.cards]
    shown = {matches[line] for line in recorded if line in matches}
    for row, line in enumerate(played, 1):
        match, play = matches.get(line), _play(line)
        if not (line.auction or line.cards or match in shown):
            continue
        as_scored = Declared(play.contract, play.declarer) if play else None
        declared = sections.contract_bid(line) or as_scored
        tags = {**board, **_table_tags(line, match, entrants), **sections.own_tags(line, declared, row)}
        if declared and declared != as_scored:  # after a ruling. The cards were played in the contract that was bid
            tags |= {"Contract": declared.contract, "Declarer": declared.declarer, "Result": "?"}
        if line.auction and not hands:
            tags["Dealer"] = line.auction.dealer
        if line.cards and declared and not (hands and sections.was_played_from(hands.deal, line.cards, declared)):
            tags["Deal"] = f"{tags['Dealer']}:- - - -"  # four unknown hands: a play must have a deal
        yield [*_tag_lines(tags), *sections.section_lines(line, declared, texts)]


def _table_tags(line: Line, match: Match | None, entrants: Mapping[str, Entrant]) -> dict[str, object]:
    tags: dict[str, object] = {"Round": line.round, "Section": line.section, "Table": line.table}
    tags |= {name: cell or "?" for name, cell in _contract(line).items()}
    if tags["Contract"] == "Pass":
        tags |= {"Declarer": "", "Result": ""}
    if (score := line.result.ns_score) is not None:
        tags["Score"] = f"NS {score}"
    for side, seats in ((Side.NS, ("North", "South")), (Side.EW, ("East", "West"))):
        if match:
            names = list(match.seated(line, side))
        elif line.partners:
            names = [entrants[key].label for key in line.members(side)]
        else:
            names = list(entrants[line.entrant(side)].names)
        tags |= dict(zip(seats, [*names, "?", "?"], strict=False))
    if match and match.away:
        tags |= {"HomeTeam": entrants[match.home].label, "VisitTeam": entrants[match.away].label}
        tags["Room"] = "Open" if line.ns == match.home else "Closed"
    return tags


def _double_dummy(record: HandRecord | None, texts: LongTexts) -> list[str]:
    if not record or not record.double_dummy:
        return []
    known = [(*cell, won) for cell, won in zip(CELLS, record.double_dummy.cells, strict=True) if won is not None]
    rows = [{"Declarer": seat, "Denomination": strain, "Result": str(won)} for seat, strain, won in known]
    return table_lines("OptimumResultTable", rows, texts)


def _score_table(rows: Sequence[Mapping[str, str]], texts: LongTexts) -> list[str]:
    columns = columns_of(rows, _ALWAYS)
    if not fits_header("ScoreTable", columns):  # in an individual, where partners nearly always share a percentage
        columns = [column for column in columns if column not in ("Percentage_South", "Percentage_West")]
    return table_lines("ScoreTable", rows, texts, columns)


def _total_table(rows: Sequence[Mapping[str, str]], texts: LongTexts) -> list[str]:
    columns = columns_of(rows)
    while not fits_header("TotalScoreTable", columns):  # a large squad's last member numbers
        columns.pop()
    return table_lines("TotalScoreTable", rows, texts, columns)


def _play(line: Line) -> Play | None:
    return None if isinstance(line.result.ns, NoScore) else line.result.sole_play


def _contract(line: Line) -> dict[str, str]:
    if play := _play(line):
        return {"Contract": str(play.contract), "Declarer": play.declarer, "Result": str(play.tricks)}
    passed_out = line.result.ns_score == 0 and not line.result.play2
    return {"Contract": "Pass" if passed_out else "", "Declarer": "", "Result": ""}


def _scoring(game: Game) -> str:
    rules = game.rules
    divisor = next((word for word, own in DIVISORS.items() if own == rules.cross_divisor), "cross2")
    return {
        Method.MATCHPOINTS: f"MatchPoints;{'MP1' if rules.win == 2 else 'MP2'}",
        Method.BUTLER: f"IMP;Butler{f'-{2 * rules.butler_drop}' if rules.butler_drop else ''};Mean",
        Method.CROSS_IMPS: f"IMP;{divisor.title()}",
        Method.IMPS: "IMP",
        Method.BOARD_A_MATCH: "BAM",
        Method.AGGREGATE: "Aggregate",
    }[game.method]


def _result(line: Line, scored: ScoredLine | None, game: Game) -> dict[str, str]:
    result, score = line.result, line.result.ns_score
    seats = [f"PlayerId_{seat.name.title()}" for seat in Seat] if line.partners else ["PairId_NS", "PairId_EW"]
    row = {"Section": line.section, "Table": str(line.table or ""), "Round": str(line.round or "")}
    row |= dict(zip(seats, line.everyone, strict=True))
    row |= {**_contract(line), "Lead": result.lead}
    if score is None:
        row |= {f"Score_{side}": _assigned(outcome_text(result.of(side))) for side in Side}
    else:
        row |= {"Score_NS": str(score) if score >= 0 else "", "Score_EW": str(-score) if score < 0 else ""}
    awards = (scored.ns, scored.ew, *scored.partners) if scored else ()
    for column, award in zip(seats, awards, strict=False):
        seat = column.partition("_")[2]
        if game.method is not Method.AGGREGATE:  # there the scores say it all
            row[f"{'IMP' if game.method.in_imps else 'MP'}_{seat}"] = _figure(award.points if award else None)
        row[f"Percentage_{seat}"] = _figure(award.percent if award else None)
    absent = "".join(seat for seat, player in zip(Seat, line.everyone, strict=False) if player in line.absent)
    return row | {"Version": line.version, "Reason": line.reason, "Absent": absent}


def _assigned(score: str) -> str:
    """The standard marks a figure that the director gave with a caret."""
    return f"^{score}" if score.lstrip("-").isdigit() else score


def _total(standing: Standing, scored: ScoredGame) -> dict[str, str]:
    game, entrant = scored.game, standing.entrant
    unit = "IMP" if game.method.in_imps else "MP"
    return {
        "Rank": str(standing.rank or ""),
        _ID_COLUMNS[game.type.players_seated]: entrant.id,
        "Section": entrant.section,
        "Direction": Side(entrant.field).label if entrant.field in tuple(Side) else "",
        "TeamName": entrant.team_name or "",
        "Names": ";".join(name.replace(";", ",") for name in entrant.names),
        "TotalScoreVP" if game.matches else f"Total{unit}": _figure(standing.score),
        "TotalPercentage": _figure(standing.percent),
        "NrBoards": str(standing.boards),
        **{f"MemberID{at}": number for at, number in enumerate(entrant.member_numbers, 1)},
    }


def _figure(value: Fraction | None) -> str:
    return "" if value is None else brief(value)
