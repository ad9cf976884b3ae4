"""Results board by board, and pair by pair."""

from collections.abc import Iterable

from scoring.display import lead_label, outcome_text, score_columns, score_text
from scoring.exact import fixed
from scoring.outcomes import Result, TableScore
from scoring.scored import ScoredBoard, ScoredGame, ScoredLine, Standing
from tourney.reports.description import Cell, Column, Kind, Layout, Part, Table, trimmed
from tourney.reports.match_play import MatchPlay
from tourney.reports.standings import board_name

PLAY_COLUMNS = (
    Column("Contract", optional=True),
    Column("By", optional=True),
    Column("Lead", optional=True),
    Column("Tricks", Kind.NUMBER, optional=True),
)
_PAIRS = Column("N-S"), Column("E-W")
_POINTS = Column("N-S points", Kind.NUMBER, strong=True), Column("E-W points", Kind.NUMBER, strong=True)


def play_cells(result: Result) -> list[Cell]:
    play = result.play
    return [play.contract.label, play.declarer.value, lead_label(result.lead), play.tricks] if play else [None] * 4


def score_cell(result: Result) -> Cell:
    """From North-South's side, and a real number wherever it is one."""
    return result.ns_score or score_text(result)


def _points(scored: ScoredLine) -> list[Cell]:
    return [award.points if award else None for award in (scored.ns, scored.ew)]


def travellers(scored: ScoredGame) -> Part:
    columns = [*_PAIRS, *PLAY_COLUMNS, Column("N-S score", Kind.NUMBER), Column("E-W score", Kind.NUMBER), *_POINTS]
    tables = (
        Table(
            columns,
            [
                [one.line.ns, one.line.ew, *play_cells(one.line.result), *score_columns(one.line.result), *_points(one)]
                for one in board.lines
            ],
            f"Board {board_name(scored, board)}",
            _marking(board),
        )
        for board in scored.boards
    )
    return Part("Travellers", trimmed(tables), Layout.CARDS)


def travellers_sheet(scored: ScoredGame) -> Part:
    several = len({board.session for board in scored.boards}) > 1
    columns = [Column("Session", Kind.NUMBER, optional=True), Column("Board", Kind.CENTRED), *_PAIRS, *PLAY_COLUMNS]
    rows: list[list[Cell]] = [
        [
            *(board.session if several else None, board.number, one.line.ns, one.line.ew),
            *(*play_cells(one.line.result), score_cell(one.line.result), *_points(one)),
        ]
        for board in scored.boards
        for one in board.lines
    ]
    return Part("Travellers", trimmed([Table([*columns, Column("Score", Kind.NUMBER), *_POINTS], rows)]))


def scorecards(scored: ScoredGame, standings: Iterable[Standing] | None = None) -> Part:
    chosen = list(standings or scored.standings)
    tables = (_scorecard(scored, standing, named=len(chosen) == 1) for standing in chosen)
    return Part("Scorecards", trimmed(tables), Layout.LIST if len(chosen) == 1 else Layout.CARDS)


def _scorecard(scored: ScoredGame, standing: Standing, *, named: bool) -> Table:
    columns = [
        Column("Board", Kind.CENTRED, strong=True),
        Column("Sat"),
        Column("Against", Kind.NAME if named else Kind.TEXT),
        Column("Contract", optional=True),
        Column("Score", Kind.NUMBER),
        Column("Points", Kind.NUMBER),
        Column("%", Kind.NUMBER, strong=True, optional=True),
    ]
    rows: list[list[Cell]] = [
        [
            board_name(scored, one.board),
            one.side.label,
            f"{one.opponent.id} {' & '.join(one.opponent.names) if named else ''}".strip(),
            one.line.result.play.label if one.line.result.play else None,
            (isinstance(one.outcome, TableScore) and one.outcome.points) or outcome_text(one.outcome),
            one.award.points if one.award else None,
            None if not one.award or one.award.percent is None else fixed(one.award.percent, 0),
        ]
        for one in scored.cards[standing.entrant.id]
    ]
    entrant = standing.entrant
    figures = [f"Rank {standing.place} of {len(scored.fields[entrant.field])}", f"score {fixed(standing.score)}"]
    if standing.percent is not None:
        figures.append(f"{fixed(standing.percent)}%")
    title = f"{entrant.id}: {entrant.label}" if entrant.names else entrant.label
    return Table(columns, rows, title, ", ".join(figures) if standing.rank else "No result yet")


def match_travellers(play: MatchPlay, number: int | None = None) -> Part:
    """Every board, or each deal that had one number. Where matches deal their own, the match cards say it all."""
    columns = [
        Column("N-S", Kind.NAME),
        Column("E-W", Kind.NAME, wide_only=True),
        Column("Contract", optional=True),
        Column("Lead", optional=True, wide_only=True),
        Column("N-S score", Kind.NUMBER),
        Column(f"N-S {play.unit}", Kind.NUMBER, strong=True),
        Column(f"E-W {play.unit}", Kind.NUMBER, strong=True, wide_only=True),
    ]
    tables = (
        Table(
            columns,
            [
                [
                    *(play.name(one.line.ns), play.name(one.line.ew)),
                    one.line.result.play.label if one.line.result.play else None,
                    *(lead_label(one.line.result.lead), score_cell(one.line.result), *_points(one)),
                ]
                for one in board.lines
            ],
            f"Board {board.number}" + (f", {play.round_title(board.round).lower()}" if board.round else ""),
            _marking(board),
        )
        for board in play.scored.boards
        if play.game.same_deals and number in (None, board.number)
    )
    return Part("Travellers", trimmed(tables), Layout.CARDS if number is None else Layout.LIST)


def _marking(board: ScoredBoard) -> str:
    return f"Dealer {board.dealer.label}. {board.vulnerability.label} vulnerable."
