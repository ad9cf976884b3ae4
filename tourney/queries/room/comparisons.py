"""A match's two tables side by side, for the teams' phones. A deal that anybody has yet to play is left out."""

from dataclasses import dataclass, field
from enum import StrEnum

from scoring.boards import Side
from scoring.entry.display import plays_label, side_text
from scoring.exact import brief
from scoring.game import Line, Method
from scoring.scored_match import MatchBoard
from tourney.models import PhoneEntry
from tourney.queries.events.plan import Table
from tourney.queries.matches.match_sheets import MatchSheet, match_sheets, units_of
from tourney.queries.privacy.still_to_play import yet_to_be_played
from tourney.queries.room.table_progress import TableProgress
from tourney.queries.room.team_seats import is_played_at


class Readiness(StrEnum):
    READY = "ready"
    WAITING = "waiting"
    PRIVATE = "private"  # this phone entered nothing in the match


@dataclass(frozen=True)
class ComparedBoard:
    number: int
    withheld: bool = False
    tables: list[tuple[str, str]] = field(default_factory=list)  # the contract and score of its N-S, then of its E-W
    swing: str = ""


@dataclass(frozen=True)
class TeamCard:
    title: str
    boards: list[ComparedBoard]
    total: tuple[str, str] | None  # its own first. None while a board is withheld, which it would give away


@dataclass(frozen=True)
class Comparison:
    status: Readiness
    unit: str = ""
    teams: list[TeamCard] = field(default_factory=list)  # this table's North-South first


def comparison_at(progress: TableProgress, sitting: Table, phone: str) -> Comparison:
    section = progress.link.section
    if not progress.match_is_over(sitting):
        return Comparison(Readiness.WAITING)
    slots = [table.slot for table in progress.tables_of_match(sitting)]
    if not PhoneEntry.objects.filter(link__section=section, slot__in=slots, phone=phone).exists():
        return Comparison(Readiness.PRIVATE)
    sheet = next(sheet for sheet in match_sheets(section.session) if is_played_at(sheet.match, sitting, section))
    secret, round = yet_to_be_played(section.session), sheet.scored.match.round
    withheld = {board.number for board in sheet.scored.boards if board.waiting or secret.covers(board.number, round)}
    signed = section.session.event.method != Method.BOARD_A_MATCH
    cards = [
        _card(sheet, withheld, home=team == sheet.match.home_id, signed=signed, half=sitting.half)
        for team in sitting.everyone
    ]
    return Comparison(Readiness.READY, units_of(section.session).match, cards)


def _card(sheet: MatchSheet, withheld: set[int], *, home: bool, signed: bool, half: int) -> TeamCard:
    """A team of eight sees its own half's two tables, beside the swing on the whole board."""

    def compared(board: MatchBoard) -> ComparedBoard:
        if board.number in withheld:
            return ComparedBoard(board.number, withheld=True)
        both = board.tables[2 * half - 2 : 2 * half]
        lines = both if home else both[::-1]
        swing = board.swings[0 if home else 1] if board.swings else None
        text = "" if swing is None else f"{'+' if signed and swing > 0 else ''}{brief(swing)}"
        return ComparedBoard(board.number, tables=list(map(_result, lines, Side)), swing=text)

    scored = sheet.scored
    own, other = (scored.home, scored.away) if home else (scored.away, scored.home)
    total = None if withheld else (brief(own.won), brief(other.won))
    return TeamCard(f"Team {scored.match.teams[0 if home else 1]}", list(map(compared, scored.boards)), total)


def _result(line: Line | None, side: Side) -> tuple[str, str]:
    return (plays_label(line.result), side_text(line.result, side)) if line else ("", "")
