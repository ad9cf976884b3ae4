"""Teams from PBN: match results alone, score tables of boards, or a record for each room."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from scoring.errors import ScoringError
from scoring.game import Entrant, Game, Method
from scoring.match import Match
from scoring.outcomes import NOT_PLAYED
from tourney.formats import limits, text
from tourney.formats.assembly.choices import warn_of_assumed_scale
from tourney.formats.assembly.draft import DraftLine, DraftMatch
from tourney.formats.assembly.teams import team_game
from tourney.formats.errors import Diagnostics
from tourney.formats.messages import Message, Option
from tourney.formats.options import ReadOptions
from tourney.formats.pbn.boards import NOBODY, Board, count, line_of
from tourney.formats.pbn.rooms import is_closed, tables_of
from tourney.formats.pbn.syntax import Row
from tourney.formats.pbn.tables import with_record
from tourney.formats.pbn.totals import members_in, names_in, published_in
from tourney.formats.text import published_figure


def tables_game(
    game: Game, boards: Sequence[Board], totals: list[Row], options: ReadOptions, diagnostics: Diagnostics
) -> Game:
    """A file that has both boards and match results is scored from the results, which include any penalties."""
    teams, lines = {}, []
    results: dict[Match, DraftMatch] = {}  # a program may repeat them on every board
    for row in totals:
        with diagnostics.refusing(row.place):
            if row.get("teamid"):
                team = _team(row)
                teams[team.id] = team
    for board, row in ((listed, row) for listed in boards for row in listed.rows):
        with diagnostics.refusing(row.place):
            if row.cells.keys().isdisjoint(("contract", "score_ns", "score_ew")):
                results |= {draft.match: draft for draft in _result(row, game.method, options)}
            elif not any(seat.lower() in NOBODY for seat in _seats(row)):
                lines.append(line_of(row, board, _seats(row), diagnostics))
    matches = list(results.values()) or _matches(lines, diagnostics)
    if any(match.match.result and match.match.awarded for match in matches):
        cause = "The file does not say how long its matches are, so its own VPs are used. "
        diagnostics.warn(Message(cause, Option("boards"), " rescores them."))
    elif not all(match.match.awarded for match in matches):
        warn_of_assumed_scale(game, options, diagnostics)
    return team_game(replace(game, entrants=tuple(teams.values())), matches, options, diagnostics)


def rooms_game(game: Game, boards: Sequence[Board], options: ReadOptions, diagnostics: Diagnostics) -> Game:
    """The home team sits North-South in the open room."""
    ids: dict[str, str] = {}
    players: dict[str, dict[str, None]] = {}
    rounds: dict[str, int] = {}
    seen: Counter[object] = Counter()
    lines = []
    for board, table in zip(boards, tables_of(boards), strict=True):
        record, row = board.record, board.rows[0]
        if table.home == table.away:
            raise diagnostics.refusal(f"Both teams are called {text.quoted(table.home)}.", record.place)
        seats = [ids.setdefault(name, str(len(ids) + 1)) for name in (table.home, table.away)]
        round = rounds.setdefault(table.round, len(rounds) + 1)
        deal = round, table.home, table.away, board.number
        if table.closed:
            seats.reverse()
        with diagnostics.collecting(record.place):
            names = _players(row.get("names_ns")), _players(row.get("names_ew"))
            line = replace(line_of(row, board, seats, diagnostics), names=names, round=round)
            seen[deal, line.ns] += 1
            line.session = min(seen[deal, line.ns], limits.HIGHEST_SESSION)  # a later segment deals the same numbers
            lines.append(with_record(line, board, diagnostics))
            for team, pair in zip(seats, names, strict=True):
                players.setdefault(team, {}).update(dict.fromkeys(pair))
    teams = (
        Entrant(key, tuple(players.get(key, ())), team_name=name[: limits.LONGEST_NAME]) for name, key in ids.items()
    )
    warn_of_assumed_scale(game, options, diagnostics)
    return team_game(replace(game, entrants=tuple(teams)), _matches(lines, diagnostics), options, diagnostics)


def _players(cell: str) -> tuple[str, ...]:
    """One name in both seats is a team's or a program's, not a player's."""
    names = names_in(cell)
    return () if len(names) == 2 and names[0] == names[1] else names


def _team(row: Row) -> Entrant:
    names = names_in(row.get("roster", "names"), seats=6)
    return Entrant(
        text.identifier(row.get("teamid"), "team number"),
        names,
        member_numbers=members_in(row, names),
        team_name=text.limited(row.get("teamname", "name"), "team name", limits.LONGEST_NAME),
        published=published_in(row),
    )


def _seats(row: Row) -> list[str]:
    if "teamid_ns" in row.cells or "teamid_home" not in row.cells:
        return [row.get("teamid_ns", "pairid_ns"), row.get("teamid_ew", "pairid_ew")]
    if not row.get("room"):
        raise ScoringError("The row does not say which team sat North-South.")
    home, away = row.get("teamid_home"), row.get("teamid_away")
    return [away, home] if is_closed(row.get("room")) else [home, away]


def _result(row: Row, method: Method, options: ReadOptions) -> Iterator[DraftMatch]:
    """Nothing for a match that is still to be played. The last group of MatchDetails ends with each side's IMPs."""
    sides = [side for side in ("home", "away") if row.get(f"teamid_{side}").lower() not in NOBODY]
    teams = [text.identifier(row.get(f"teamid_{side}"), "team number") for side in sides]
    vps = [published_figure(row.get(f"vp_{side}")) for side in sides]
    round = count(row.get("round"), limits.HIGHEST_ROUND)
    if len(teams) == 1:
        awarded = None if vps[0] is None else (vps[0], Fraction(0))
        yield DraftMatch(row.place, Match(round, teams[0], None, awarded=awarded))
    elif teams:
        details = row.get("matchdetails").rstrip("|").rpartition("|")[2].split(",")[1:][-2:]
        imps = _both([published_figure(cell) for cell in details or (row.get("imp_home"), row.get("imp_away"))])
        if imps and min(imps) < 0:  # a net figure
            imps = max(imps[0], Fraction(0)), max(imps[1], Fraction(0))
        rescored = imps and (options.boards or options.vp or method is not Method.IMPS)
        if imps or _both(vps):
            match = Match(round, teams[0], teams[1], result=imps, awarded=None if rescored else _both(vps))
            yield DraftMatch(row.place, match)


def _both(figures: Sequence[Fraction | None]) -> tuple[Fraction, Fraction] | None:
    known = [figure for figure in figures if figure is not None]
    return (known[0], known[1]) if len(known) == 2 else None


def _matches(lines: Sequence[DraftLine], diagnostics: Diagnostics) -> list[DraftMatch]:
    """Two teams' lines in one round. The second table of a board joins the first, whenever it was played."""
    matches: dict[object, DraftMatch] = {}
    waiting: dict[object, tuple[DraftLine, DraftMatch]] = {}
    for line in lines:
        if other := waiting.pop((line.session, line.board, line.ew, line.ns), None):
            other[1].lines.append(line)
            continue
        key = line.session, line.round, frozenset(line.everyone)
        match = matches.setdefault(key, DraftMatch(line.place, Match(line.round, line.ns, line.ew), line.session))
        match.lines.append(line)
        waiting[line.session, line.board, line.ns, line.ew] = line, match
    for line, match in waiting.values():
        diagnostics.warn(f"Board {line.board} has a result from only one room, so it is not scored.", line.place)
        match.lines.append(
            DraftLine(line.place, line.board, line.ew, line.ns, NOT_PLAYED, "", line.session, line.round)
        )
    return list(matches.values())
