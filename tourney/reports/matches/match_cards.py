"""Results match by match: each round's, one match in full, and each team's record."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product

from scoring.boards import Side
from scoring.entry.display import number_ranges, plays_label
from scoring.exact import brief
from scoring.game import Both, Line
from scoring.match import Match
from scoring.outcomes import Result, Weighted
from scoring.places.ranking import natural
from scoring.scored import Meeting, Standing
from scoring.scored_match import MatchBoard, ScoredMatch, Tally
from scoring.teams.match_notes import result_notes
from tourney.reports.description import Cell, Column, Kind, Layout, Linked, Part, Table, linked, trimmed
from tourney.reports.matches.match_play import MatchPlay, day, has_score, score_of, seats
from tourney.reports.matches.match_standings import remarks
from tourney.reports.pairs.figures import phrases
from tourney.reports.pairs.travellers import score_cell, scorecard


def results(play: MatchPlay) -> Part:
    columns = [
        Column(_sides(play)[0], Kind.NAME),
        Column("Score" if play.by_percentage else play.unit, Kind.CENTRED, strong=True),
        Column(_sides(play)[1], Kind.NAME),
        Column("VPs", Kind.CENTRED, strong=True, optional=True),
        Column("Note", Kind.NAME, optional=True, wide_only=not play.game.type.is_knockout),
    ]
    tables = []
    for number, matches in play.rounds.items():
        dates = {match.match.date for match in matches}
        rows: list[list[Cell]] = [
            [
                play.numbered(match.match.home),
                _score(play, match, match.home, match.away),
                play.numbered(match.match.away) if match.match.away else "Bye",
                _both_vps(play, match),
                _notes(play, match.match, dated=len(dates) > 1),
            ]
            for match in matches
        ]
        tables.append(Table(columns, rows, play.round_title(number), day(dates.pop()) if len(dates) == 1 else ""))
    return Part("Matches", trimmed(tables))


def results_sheet(play: MatchPlay) -> Part:
    """One table with a number in each cell, so that a spreadsheet can sort and add it."""
    columns = [
        Column("Round", Kind.NUMBER),
        *(Column(side) for side in _sides(play)),
        *(Column(f"{side} {play.unit}", Kind.NUMBER) for side in _sides(play)),
        *(Column(f"{side} VPs", play.total_kind, optional=True) for side in _sides(play)),
        Column("Note", optional=True),
    ]
    rows: list[list[Cell]] = [
        [
            *(number, play.numbered(match.match.home), play.numbered(match.match.away) if match.match.away else "Bye"),
            *((match.home.won, match.away.won) if has_score(match) else (None, None)),
            *_vps(play, match),
            _notes(play, match.match, dated=True),
        ]
        for number, matches in play.rounds.items()
        for match in matches
    ]
    return Part("Matches", trimmed([Table(columns, rows)] if rows else []))


def _sides(play: MatchPlay) -> tuple[str, str]:
    return ("Home", "Away") if play.game.type.is_teams else ("Pair", "Against")


def _both_vps(play: MatchPlay, scored: ScoredMatch) -> Cell:
    text = "–".join(Column("", play.total_kind).text(vps) for vps in _vps(play, scored) if vps is not None)
    return Linked(text, play.working(scored.match)) if text else None


def _explained(play: MatchPlay, scored: ScoredMatch, tally: Tally) -> Cell:
    return None if tally.vps is None else Linked(tally.vps, play.working(scored.match))


def _vps(play: MatchPlay, scored: ScoredMatch) -> tuple[Fraction | None, Fraction | None]:
    return (scored.home.vps, scored.away.vps) if play.has_vps else (None, None)


def _score(play: MatchPlay, scored: ScoredMatch, own: Tally, other: Tally) -> Cell:
    if scored.match.away is None:
        return None
    if not scored.needed or any(scored.match.conceded):
        return Linked("walkover" if scored.needed else "not counted", play.link(scored.match))
    if not scored.complete:
        return Linked("in play" if scored.boards else "to play", play.link(scored.match))
    return Linked(score_of(own, other) if has_score(scored) else "awarded", play.link(scored.match))


def _notes(play: MatchPlay, match: Match, *, dated: bool) -> str:
    notes = [day(match.date) if dated else "", "Extra boards" if match.extra else play.stage(match)]
    for name, both in (("Carry-over", match.carry_over), ("Penalty", match.penalty)):
        given = zip(match.teams, both, strict=False)
        notes += [f"{name} {brief(points)} to {play.label(key)}" for key, points in given if points]
    return ". ".join(filter(None, notes))


def cards(play: MatchPlay, chosen: ScoredMatch | None = None) -> Part:
    """Every match that has something to show, or the one chosen."""
    matches = [chosen] if chosen else [match for match in play.scored.matches if match.boards or has_score(match)]
    tables = [trimmed([_card(play, match)])[0] for match in matches]
    return Part("Match card" if chosen else "Match cards", tables, Layout.LIST if chosen else Layout.CARDS)


def _card(play: MatchPlay, scored: ScoredMatch) -> Table:
    match = scored.match
    teams = play.game.type.is_teams
    names = [play.label(key) if teams else f"Pair {key}" for key in match.teams]
    columns = [Column("Board" if scored.boards else "", strong=True)]
    if play.game.rules.eights:  # four contracts would crowd out the swings, and the travellers have them
        rooms = product(play.game.rules.halves, range(len(names)))
        columns += [Column(_room(match, at, half, eights=True), Kind.NUMBER, optional=True) for half, at in rooms]
    else:
        for name in names:
            columns += [
                Column("Contract", Kind.CENTRED, optional=True, wide_only=True),
                Column(f"{name} N-S", Kind.NUMBER, optional=True),
            ]
    blanks = [None] * (len(columns) - 1)  # under each table's contract and score
    columns += [Column(f"{name} {play.unit}" if scored.boards else name, Kind.NUMBER, strong=True) for name in names]
    rows: list[list[Cell]] = [
        [board.number, *_tables(play, board), *_swings(play, match, board)] for board in scored.boards
    ]
    sums: list[list[Cell]] = [[heading, *blanks, *both[: len(names)]] for heading, both in _sums(play, scored)]
    sides = " v ".join(str(play.numbered(key).value) for key in match.teams)
    stage = "Extra boards" if match.extra else play.stage(match)
    facts = (play.round_title(match.round), stage if match.away else "Bye", day(match.date))
    seating = list(_seating(play, match))
    above, below = ([], seating) if match.breaks and match.lineups else (seating, [])
    notes = (" · ".join(filter(None, facts)), *above)
    said = (*_rulings(scored), *result_notes(scored, play.scored), _caveat(scored), *below)
    footnote = "\n".join(filter(None, said))
    return Table(columns, rows + sums, sides, "\n".join(filter(None, notes)), footnote, totals=len(sums))


def _room(match: Match, at: int, half: int, *, eights: bool) -> str:
    """Names the table where that side is North-South."""
    if match.tables[at]:
        return f"Table {match.tables[at] + half - 1}"
    return ("Home table", "Away table")[at] + (f" {half}" if eights else "")


def _tables(play: MatchPlay, board: MatchBoard) -> list[Cell]:
    if not play.game.rules.eights:
        return [*_table(board.home_table), *_table(board.away_table)]
    lines = board.tables if board.second_half else [None] * 4  # it is hidden
    return [_table_score(line.result) if line else None for line in lines]


def _table(line: Line | None) -> list[Cell]:
    return [plays_label(line.result) or None, _table_score(line.result)] if line else [None, None]


def _swings(play: MatchPlay, match: Match, board: MatchBoard) -> Sequence[Cell]:
    """A team's IMPs stand under the side that won them, unless an adjusted score left the two unbalanced."""
    if not board.swings:
        return None, None
    balanced = play.game.type.is_teams and play.game.method.by_margin and not sum(board.swings)
    return [
        linked(None if balanced and swing <= 0 else swing, "board-working", board.number, key)
        for swing, key in zip(board.swings, match.teams, strict=True)
    ]


def _rulings(scored: ScoredMatch) -> Iterator[str]:
    for board in scored.boards:
        reasons = [line.reason for line in board.lines if line.reason]
        fouled = ["Fouled: the tables played different deals."] if board.fouled else []
        if said := [*fouled, *dict.fromkeys(reasons)]:
            yield f"Board {board.number}: {' '.join(said)}"


def _sums(play: MatchPlay, scored: ScoredMatch) -> Iterator[tuple[str, Sequence[Cell]]]:
    def shown(both: Both, sign: int) -> list[Cell]:
        return [sign * points or None for points in both]

    match = scored.match
    if has_score(scored) or scored.boards:
        yield play.unit if scored.complete else "So far", (scored.home.won, scored.away.won)
    if scored.home.percent is not None:
        yield "%", (scored.home.percent, scored.away.percent)
    if any(match.carry_over):
        yield "Carry-over", shown(match.carry_over, 1)
    if any(match.penalty):
        yield "Penalty", shown(match.penalty, -1)
    differs = not play.adds_points or any(match.penalty) or match.awarded or any(match.conceded)
    if scored.complete and not play.game.type.is_knockout and differs:
        totals = [_explained(play, scored, tally) for tally in (scored.home, scored.away)]
        yield "Total" if play.adds_points else play.total, totals


def _caveat(scored: ScoredMatch) -> str:
    if not scored.complete:
        return "Some boards are still to come." if scored.boards else "There is no result yet."
    return "A half-length match, for half the VPs." if scored.match.share != 1 else ""


def _seating(play: MatchPlay, match: Match) -> Iterator[str]:
    players = {(own.team, own.side, own.stanza, own.half): " & ".join(own.names) for own in match.lineups}

    def pair(key: str, side: Side, stanza: int = 1, half: int = 1) -> str:
        names = players.get((key, side, stanza, half))
        return f"{side.label} {play.label(key)}{f' ({names})' if names else ''}"

    if match.away and not play.game.type.is_teams:
        if any(match.tables):
            north, east = seats(match)
            yield f"Table {max(match.tables)}: {pair(north, Side.NS)}, {pair(east, Side.EW)}"
    elif match.away and (players or any(match.tables) or play.game.rules.eights):
        halves, stanzas = play.game.rules.halves, match.stanzas if players else [match.boards]
        for stanza, boards in enumerate(stanzas, 1):
            if len(stanzas) > 1:
                yield f"Stanza {stanza}, boards {number_ranges(boards)}"
            for half, at in product(halves, (0, 1)):
                where = _room(match, at, half, eights=len(halves) > 1)
                north, east = match.teams[at], match.teams[1 - at]
                yield f"{where}: {pair(north, Side.NS, stanza, half)}, {pair(east, Side.EW, stanza, half)}"


def records(play: MatchPlay, key: str | None = None) -> Part:
    """Every entrant's matches, or those of one."""
    chosen = [standing for standing in play.scored.standings if key in (None, standing.entrant.id)]
    return Part("Record" if key else "Records", trimmed(_record(play, standing) for standing in chosen))


def scorecards(play: MatchPlay, key: str | None = None) -> Part:
    """Swiss pairs' own boards. A team's are on its match cards."""
    pairs = [] if play.game.type.is_teams else sorted(play.scored.entrants, key=natural)
    tables = (
        table._replace(title="" if key else str(play.numbered(pair).value))
        for pair in pairs
        if key in (None, pair) and (table := scorecard(play.scored, pair, named=bool(key))).rows
    )
    return Part("Scorecard" if key else "Scorecards", trimmed(tables), Layout.LIST if key else Layout.CARDS)


def _record(play: MatchPlay, standing: Standing) -> Table:
    knockout, entrant = play.game.type.is_knockout, standing.entrant
    columns = [
        Column("Round", Kind.NAME if knockout else Kind.TEXT, optional=True),
        Column("Against", Kind.NAME),
        Column("Score" if play.by_percentage else play.unit, Kind.CENTRED),
        Column("Total" if play.adds_points else play.total, play.total_kind, strong=True, optional=True),
        Column("Note", Kind.NAME, optional=True, wide_only=not knockout),
    ]
    meetings = sorted(play.scored.meetings[entrant.id], key=lambda meeting: meeting.scored.match.round)
    notes = (
        ", ".join(entrant.names) if play.game.type.is_teams else "",
        _summary(play, standing),
        " · ".join(phrases(play.places, standing)),
    )
    return Table(
        columns,
        [_meeting(play, meeting) for meeting in meetings],
        str(play.numbered(entrant.id).value),
        "\n".join(filter(None, notes)),
        "\n".join(remarks(play, [standing])),
        page=play.name(entrant.id).link,
    )


def _meeting(play: MatchPlay, meeting: Meeting) -> list[Cell]:
    match, knockout = meeting.scored.match, play.game.type.is_knockout
    return [
        play.round_title(match.round) if knockout else str(match.round or ""),
        play.numbered(meeting.opponent) if meeting.opponent else "Bye",
        _score(play, meeting.scored, meeting.own, meeting.other),
        None if knockout else _explained(play, meeting.scored, meeting.own),
        _notes(play, match, dated=True),
    ]


def _summary(play: MatchPlay, standing: Standing) -> str:
    record = standing.record
    if not record or not standing.rank:
        return standing.note or "No result yet"
    column, own = Column("", play.total_kind), standing.session_score
    in_session = "" if own is None else f", with {column.text(own)} in this session"
    return (
        f"Rank {standing.place} of {len(play.scored.standings)}. "
        f"{play.total}: {column.text(standing.score)}{in_session}. "
        f"Won {record.won}, drew {record.drawn}, lost {record.lost}."
    )


def _table_score(result: Result) -> Cell:
    return "weighted" if isinstance(result.ns, Weighted) else score_cell(result)
