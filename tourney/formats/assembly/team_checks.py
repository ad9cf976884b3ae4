"""What can be wrong with a match as a file gives it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from movements.phrases import counted
from scoring.entry.display import number_ranges
from scoring.errors import ScoringError
from scoring.game import Method
from scoring.match import Match
from scoring.outcomes import Compared, NoScore
from scoring.rules import Eights
from scoring.teams import percentage_vps
from scoring.teams.victory_points import LONGEST_MATCH, Scale
from tourney.formats.assembly.draft import DraftLine, DraftMatch
from tourney.formats.errors import Diagnostics
from tourney.formats.messages import Message, Option


def check_tables(draft: DraftMatch, diagnostics: Diagnostics, *, eights: bool) -> None:
    match = draft.match
    if match.home == match.away:
        diagnostics.error(f"Team {match.home} cannot play against itself.", draft.place)
        return
    if len(draft.lines) > 1 and len({line.ns for line in draft.lines}) == 1 and not diagnostics.in_play:
        first = draft.lines[0]
        diagnostics.error(
            f"The match between teams {first.ns} and {first.ew} has one table missing: "
            f"no result has team {first.ew} North-South.",
            first.place,
        )
        return
    if draft.lines and all(line.result.ns is NoScore.NOT_PLAYED for line in draft.lines):
        cause = f"Teams {match.home} and {match.away} played no board. Their match counts as a draw."
        diagnostics.warn(cause, draft.place)
    boards = defaultdict(list)
    for line in draft.lines:
        boards[line.board].append(line)
    if not eights and boards and all(_has_four_tables(lines) for lines in boards.values()):
        cause = f"Teams {match.home} and {match.away} have four results on each board. For teams of eight, choose "
        diagnostics.error(Message(cause, Option("eights", *Eights), "."), draft.place)
        return
    for lines in boards.values():
        (_check_four_tables if eights else _check_board)(lines, diagnostics)
    if fouled := sorted(board for board, lines in boards.items() if _awaits_award(lines)):
        which = f"{'boards' if len(fouled) > 1 else 'board'} {number_ranges(fouled)}"
        diagnostics.warn(
            f"Teams {match.home} and {match.away} have {which} fouled between their tables, awaiting an award.",
            boards[fouled[0]][0].place,
        )


def _has_four_tables(lines: Sequence[DraftLine]) -> bool:
    return list(Counter(line.ns for line in lines).values()) == [2, 2]


def _check_four_tables(lines: Sequence[DraftLine], diagnostics: Diagnostics) -> None:
    first = lines[0]
    if not _has_four_tables(lines) and any(line.result.ns is not NoScore.NOT_PLAYED for line in lines):
        count = sum(line.ns == first.ns for line in lines)
        diagnostics.error(
            f"Board {first.board} has {counted(count, 'result')} with team {first.ns} North-South and "
            f"{len(lines) - count} with team {first.ew}. Teams of eight need two of each, as NP if one was not played.",
            first.place,
        )
    elif late := next((line for line in lines if line.result.ns is NoScore.PENDING), None):
        diagnostics.warn(f"Teams {late.ns} and {late.ew} have a late play. Their match does not count yet.", late.place)


def _awaits_award(lines: Sequence[DraftLine]) -> bool:
    played = all(isinstance(line.result.ns, Compared) and isinstance(line.result.ew, Compared) for line in lines)
    return played and len({line.version for line in lines}) > 1


def _check_board(lines: Sequence[DraftLine], diagnostics: Diagnostics) -> None:
    seen: dict[str, DraftLine] = {}
    for line in lines:
        if (first := seen.setdefault(line.ns, line)) is not line:
            cause = f"Team {line.ns} already sat North-South against team {line.ew} on board {line.board}"
            diagnostics.error(f"{cause} ({first.place}).", line.place)
        elif len(lines) == 1 and line.result.ns is not NoScore.NOT_PLAYED and not diagnostics.in_play:
            diagnostics.error(
                f"Board {line.board} has one table missing: no result has team {line.ew} North-South against team "
                f"{line.ns}. Add it, as NP if it was not played.",
                line.place,
            )
        elif line.result.ns is NoScore.PENDING:
            diagnostics.warn(
                f"Teams {line.ns} and {line.ew} have a late play. Their match does not count yet.", line.place
            )


def check_length(match: Match, method: Method, scale: Scale | None) -> None:
    if match.size > LONGEST_MATCH:
        raise ScoringError(f"A match has at most {LONGEST_MATCH} boards.")
    if method is Method.MATCHPOINTS:
        percentage_vps.check_length(match.size)
    if match.awarded:
        return
    if not match.size and (scale or method is Method.BOARD_A_MATCH):
        raise ScoringError(Message("The file does not say how many boards the match has. Give ", Option("boards"), "."))
    if scale:
        scale.bands(match.size)


def warn_of_odd_lengths(
    drafts: Sequence[DraftMatch], matches: Sequence[Match], stated: int | None, entrants: str, diagnostics: Diagnostics
) -> None:
    """A board left out at both tables shows in no other way, and nor does a three-way whose rows have no round."""
    full = [
        (draft, match) for draft, match in zip(drafts, matches, strict=True) if match.boards and not match.three_way
    ]
    sizes = Counter(match.size for _, match in full)
    usual = stated or max(sizes, key=lambda size: (sizes[size], size), default=0)
    for draft, match in full:
        if match.size != usual:
            diagnostics.warn(
                f"The match between {entrants} {match.home} and {match.away} has {counted(match.size, 'board')}, "
                f"not {usual}. It is scored as a whole match of that length.",
                draft.place,
            )
