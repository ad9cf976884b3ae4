"""A Bridgemate database (.bws): the movement that the tables were given, and the results that they have sent."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from scoring.boards import Side
from scoring.game import ALL, Entrant, Game, Line, Method, Seating
from scoring.outcomes import NoScore
from scoring.places.ranking import natural
from tourney.formats import limits
from tourney.formats.assembly import team_rows
from tourney.formats.assembly.directions import looks_like_teams
from tourney.formats.assembly.draft import Draft
from tourney.formats.assembly.games import assemble
from tourney.formats.assembly.numbering import Numbering
from tourney.formats.assembly.teams import team_game
from tourney.formats.bridgemate.hands import deals_in
from tourney.formats.bridgemate.players import LONGEST_NAME, Player, Seated, players_of, team_players
from tourney.formats.bridgemate.rows import BridgemateSession, Tables
from tourney.formats.errors import Diagnostics, FormatError
from tourney.formats.messages import Code, Message, Option
from tourney.formats.options import ReadOptions


def read(data: bytes, options: ReadOptions, diagnostics: Diagnostics) -> Game:
    from tourney.formats.bridgemate.access import Database  # its library loads slowly

    database = Database(data, diagnostics)
    tables = {name: rows for name in ("Section", "RoundData", "ReceivedData") if (rows := database.rows(name))}
    if database.rows("RoundData") is None:
        raise diagnostics.refusal("This is an Access database, but not Bridgemate’s: it has no RoundData table.")
    try:
        tables |= {name: database.rows(name) or [] for name in ("PlayerNumbers", "PlayerNames")}
    except FormatError:
        diagnostics.warn("The players’ names and numbers are damaged, and are left out.")
    try:
        tables["HandRecord"] = database.rows("HandRecord") or []
    except FormatError:
        diagnostics.warn("The hand records are damaged, and are left out.")
    return read_tables(tables, options, diagnostics)


def last_logged(data: bytes) -> datetime.datetime | None:
    """When the latest result came, by the clock on the wall. For a file that `read` has taken."""
    from tourney.formats.bridgemate.access import Database

    rows = Database(data, Diagnostics("")).rows("ReceivedData") or []
    logged = [
        datetime.datetime.combine(day, time.time())
        for day, time in ((row.get("datelog"), row.get("timelog")) for row in rows)
        if isinstance(day, datetime.datetime) and isinstance(time, datetime.datetime) and day.year >= 1900
    ]
    return max(logged, default=None)


def read_tables(tables: Tables, options: ReadOptions, diagnostics: Diagnostics) -> Game:
    """The game so far. Pairs and their ids come from the movement, so they stay the same as the results come in."""
    diagnostics.in_play = options.in_play
    session = BridgemateSession(tables, diagnostics)
    method = options.method or Method.MATCHPOINTS
    rules, deals = options.rules or options.default_rules, deals_in(tables.get("HandRecord", ()), diagnostics)
    game = Game((), (), date=_date(tables), method=method, rules=rules, deals=deals)
    draft = Draft(session.lines)
    if method.for_teams:
        if not draft.lines:
            raise diagnostics.refusal("The file holds no results yet.")
        teams, matches = team_rows.matches_of(draft, options, diagnostics)
        game = team_game(replace(game, entrants=teams), matches, options, diagnostics)
        return _with_players(game, team_players(tables, session, _seated(game, session)))
    if options.swiss:
        game = assemble(game, draft, options, diagnostics)
        return _with_players(game, players_of(tables, session, _seated(game, session), diagnostics))
    if not options.method and looks_like_teams(draft.lines):
        cause = "The results come in twos with the sides swapped. If this is teams, score it with "
        diagnostics.warn(Message(cause, Option("method", "imps"), ".", code=Code.METHOD_ASSUMED))
    return _pairs_game(game, session, tables, options, diagnostics)


def _date(tables: Tables) -> datetime.date | None:
    """The day of most of the results. One in 1899 is how Access stores a time with no date."""
    logged = (row.get("datelog") for row in tables.get("ReceivedData", ()))
    days = Counter(day.toordinal() for day in logged if isinstance(day, datetime.date) and day.year >= 1900)
    return datetime.date.fromordinal(days.most_common(1)[0][0]) if days else None


def _pairs_game(
    game: Game, session: BridgemateSession, tables: Tables, options: ReadOptions, diagnostics: Diagnostics
) -> Game:
    several = len({section for section, _, _ in session.plan} | {line.section for line in session.lines}) > 1
    numberings = {apart: Numbering(several, apart) for apart in (False, True)}
    seats: dict[str, Counter[Side]] = defaultdict(Counter)
    sections: dict[str, str] = {}

    def named(number: str, section: str, side: Side) -> str:
        key = numberings[section in session.apart].id(number, section, side)
        sections[key] = section if several else ""
        return key

    seatings, starts = [], {}
    for where, planned in sorted(session.plan.items()):
        section, round, table = where
        numbers = {Side.NS: planned.ns, Side.EW: planned.ew}
        pairs = {side: named(number, section, side) for side, number in numbers.items() if number}
        for side, key in pairs.items():
            seats[key][side] += 1
            starts[section, round, table, side] = key
        if len(pairs) == 2 and planned.boards:
            if pairs[Side.NS] == pairs[Side.EW]:
                diagnostics.error(f"Pair {planned.ns} cannot play against itself.", f"table {table}, round {round}")
            erased, letter = tuple(sorted(session.erased[where])), section if several else ""
            seatings.append(Seating(round, table, pairs[Side.NS], pairs[Side.EW], planned.boards, letter, erased))
    lines: list[Line] = []
    plays: Counter[tuple[int, str]] = Counter()
    for sent in session.lines:
        turned = ((sent.section, sent.round, sent.table), sent.board) in session.turned
        homes = (Side.EW, Side.NS) if turned else (Side.NS, Side.EW)
        line = sent.between(named(sent.ns, sent.section, homes[0]), named(sent.ew, sent.section, homes[1]))
        if line.ns == line.ew:
            diagnostics.error(f"Pair {sent.ns} cannot play against itself.", sent.place)
        for side, key in zip(homes, line.everyone, strict=True):
            seats[key][side] += not seats[key]  # the movement decides, for a pair that it knows
            plays[line.board, key] += not isinstance(line.result.ns, NoScore)
            if plays[line.board, key] > 1:
                cause = f"Pair {key} already has a result on this board. Only one counts in its total."
                diagnostics.warn(cause, sent.place)
        lines.append(line if several else line._replace(section=""))
    diagnostics.raise_errors()
    if not seatings and not lines:
        raise diagnostics.refusal("The file holds no movement and no results.")
    diagnostics.check_limit(len(seats), limits.MAX_PAIRS, "pairs")
    _tell_missing(seatings, lines, diagnostics)
    two_winners = options.winners == 2 if options.winners else all(len(+sides) == 1 for sides in seats.values())
    entrants = (
        Entrant(key, (), seats[key].most_common(1)[0][0].value if two_winners else ALL, sections[key])
        for key in sorted(seats, key=natural)
    )
    game = replace(game, entrants=tuple(entrants), lines=tuple(lines), seatings=tuple(seatings))
    return _with_players(game, players_of(tables, session, starts, diagnostics))


def _seated(game: Game, session: BridgemateSession) -> Seated:
    """For matches. The movement knows those with no result yet, but only a line has an id that names its section."""
    known = {entrant.id for entrant in game.entrants}
    seated = {
        (*where, side): number
        for where, table in session.plan.items()
        for side, number in zip(Side, (table.ns, table.ew), strict=True)
        if number in known
    }
    for line in session.lines:
        if (where := (line.section, line.round, line.table), line.board) not in session.turned:
            seated |= {(*where, Side.NS): line.ns, (*where, Side.EW): line.ew}
    return seated


def _with_players(game: Game, players: Mapping[str, Sequence[Player]]) -> Game:
    def named(entrant: Entrant) -> Entrant:
        # Numbers stand beside names, so those who gave only a number come last.
        its = sorted(players.get(entrant.id, ()), key=lambda player: not player.name)
        names, numbers = tuple(name for name, _ in its if name), tuple(number for _, number in its)
        return replace(entrant, names=names, member_numbers=numbers, names_cut_at=LONGEST_NAME)

    return replace(game, entrants=tuple(map(named, game.entrants)))


def _tell_missing(seatings: Sequence[Seating], lines: Sequence[Line], diagnostics: Diagnostics) -> None:
    planned = {
        (seating.section, seating.round, seating.table, board) for seating in seatings for board in seating.boards
    }
    if missing := planned - {(line.section, line.round, line.table, line.board) for line in lines}:
        diagnostics.warn(f"Results still to come: {len(missing)} of {len(planned)}.")
