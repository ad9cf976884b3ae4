"""Who plays whom in a round, and where each pair sits."""

from collections import Counter, defaultdict

from scoring.entry.display import number_ranges
from scoring.match import Match
from scoring.places.ranking import natural
from scoring.teams.fixtures import round_reached
from tourney.reports.description import Cell, Column, Kind, Layout, Part, Table, trimmed
from tourney.reports.matches.match_play import MatchPlay, day, seats

THREE_WAY = "Three-way: North-South stay put, and East-West visit the other two tables in turn."


def rounds(play: MatchPlay) -> list[int]:
    return sorted({seating.round for seating in play.plan.seatings} or play.rounds)


def has_round(play: MatchPlay, number: int) -> bool:
    """A round may hold nothing but the second half of a three-way."""
    return number in rounds(play) or bool(_in_play(play, number))


def current_round(play: MatchPlay) -> int | None:
    """A Swiss round is drawn just before it is played. Other events may be laid out in advance."""
    if play.plan.seatings:
        begun = {line.round for line in play.game.lines}
        waiting = [number for number in rounds(play) if number not in begun]
    elif not (play.plan.swiss or play.game.type.is_knockout):
        return round_reached(play.scored.matches)
    else:
        waiting = [number for number, matches in play.rounds.items() if not all(match.complete for match in matches)]
    return waiting[0] if waiting and not play.plan.swiss else max(rounds(play), default=None)


def assignments(play: MatchPlay, number: int | None = None, *, narrow: bool = False) -> Part:
    """If `narrow`, opponents go by their numbers, and a table's heading is only its direction."""
    number = current_round(play) if number is None else number
    table = _moving if play.plan.seatings else _head_to_head
    return Part("Assignments", [] if number is None else trimmed([table(play, number, narrow=narrow)]), Layout.NOTICE)


def _head_to_head(play: MatchPlay, number: int, *, narrow: bool) -> Table:
    matches = _in_play(play, number)
    played = [match for match in matches if match.away]
    dates, boards = {match.date for match in played}, {match.boards for match in played}
    teams = play.game.type.is_teams
    places = [side if narrow else f"{side} table" for side in ("N-S", "E-W")] if teams else ["Table", "Sit"]
    columns = [
        Column(play.noun, strong=True, optional=True, wide_only=True),
        Column("Name", Kind.NAME, strong=True),
        Column("v", Kind.CENTRED) if narrow else Column("Against", Kind.NAME, wide_only=not teams),
        *(Column(heading, Kind.CENTRED, strong=True, optional=True) for heading in places),
        Column("Boards", Kind.CENTRED, optional=True),
        Column("Date", Kind.NAME, optional=True),
    ]
    sides = [(key, side, match) for match in matches for side, key in enumerate(match.teams)]
    sides.sort(key=lambda entry: _order_of_visits(*entry))
    rows: list[list[Cell]] = []
    halves: Counter[str] = Counter()
    for key, side, match in sides:
        if match.away is None:
            rows.append([play.number(key), play.name(key), "Bye", None if teams else "Bye", None, None, None])
            continue
        against, stage = play.numbered(match.teams[1 - side]), play.stage(match).lower()
        where = (play.tables(match.tables[side]), play.tables(match.tables[1 - side])) if teams else _seat(match, key)
        if match.three_way:
            ordinal = "2nd" if halves[key] else "1st"
            turn = f"round {match.round + halves[key]}" if match.span > 1 else ordinal
            where, stage = (where[0], f"{where[1]} ({turn})" if where[1] else turn), ""
            halves[key] += 1
        against = against._replace(value=f"{against.value}, {stage}") if stage else against
        opponent = match.teams[1 - side] if narrow else against
        own_boards = number_ranges(match.boards) if len(boards) > 1 else None
        own_date = day(match.date) if len(dates) > 1 else None
        rows.append([play.number(key), play.name(key), opponent, *where, own_boards, own_date])
    shared = [
        day(played[0].date) if len(dates) == 1 else "",
        f"Boards {number_ranges(played[0].boards)}" if len(boards) == 1 and played[0].boards else "",
    ]
    notes = [" · ".join(filter(None, shared)), THREE_WAY if halves else ""]
    playing = {key for key, _, _ in sides}
    resting = [entrant.label for entrant in play.game.entrants if entrant.id not in playing]
    notes += [f"No match in this round: {', '.join(resting)}."] if resting and not play.game.type.is_knockout else []
    return Table(columns, rows, play.round_title(number), "\n".join(filter(None, notes)))


def _seat(match: Match, key: str) -> tuple[Cell, Cell]:
    return max(match.tables) or None, "N-S" if seats(match)[0] == key else "E-W"


def _order_of_visits(key: str, side: int, match: Match) -> tuple[object, ...]:
    """In a three-way, every East-West starts at the next table up, so that no two arrive at the same one."""
    own, other = match.tables[side], match.tables[1 - side]
    return natural(key), other < own, other


def _in_play(play: MatchPlay, number: int) -> list[Match]:
    """Of a knockout match, only the segment that is being played, or else its last."""
    knockout = [match for match in play.scored.knockout_matches if match.round == number and match.segments]
    if not knockout:
        return [match for match in play.game.matches if match.round <= number < match.round + match.span]
    return [
        next((part for part in match.segments if not part.complete), match.segments[-1]).match for match in knockout
    ]


def _moving(play: MatchPlay, number: int, *, narrow: bool) -> Table:
    """In a multiple teams movement, a team's two pairs face different opponents."""
    columns = [Column(play.noun, strong=True, optional=True), Column("Name", Kind.NAME, strong=True)]
    places: dict[str, list[Cell]] = defaultdict(lambda: [None] * 6)
    for side in ("N-S", "E-W"):
        columns += [
            Column(side if narrow else f"{side} table", Kind.CENTRED, strong=True),
            Column("v team", Kind.CENTRED),
            Column("Boards", Kind.CENTRED, wide_only=True),
        ]
    line = max(seating.table for seating in play.plan.seatings)  # the second four of eight have a line of their own
    for seating in play.plan.seatings:
        if seating.round == number:
            table = f"{seating.table} & {seating.table + line}" if play.game.rules.eights else seating.table
            places[seating.ns][:3] = table, seating.ew, number_ranges(seating.boards)
            places[seating.ew][3:] = table, seating.ns, number_ranges(seating.boards)
    rows: list[list[Cell]] = [[play.number(key), play.name(key), *places[key]] for key in sorted(places, key=natural)]
    return Table(columns, rows, play.round_title(number))
