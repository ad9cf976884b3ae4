"""How a match's result was arrived at, where it is not plainly the sum of its boards."""

from dataclasses import replace

from scoring.entry.display import number_ranges
from scoring.exact import brief
from scoring.game import Both
from scoring.scored import ScoredGame
from scoring.scored_match import ScoredMatch
from scoring.teams.knockout import beaten_in
from scoring.teams.team_boards import awaiting_award
from scoring.teams.teams_game import score_match


def result_notes(scored: ScoredMatch, game: ScoredGame) -> list[str]:
    """Whole sentences, for the director and the players alike."""
    match = scored.match
    if not scored.needed:
        if match.extra:
            return ["These extra boards do not count, because the match is not level without them."]
        return ["This segment does not count, because the match was conceded."]
    notes = [
        f"{game.entrants[team].label} lost in the round before, but is in this round’s draw."
        for knockout_match in game.knockout_matches
        if (knockout_match.round, knockout_match.position) == (match.round, match.position)
        for team in beaten_in(knockout_match, game.knockout_matches)
    ]
    if any(match.conceded):
        absent = (game.entrants[key].label for key, gave in zip(match.teams, match.conceded, strict=True) if gave)
        notes.append(f"Walkover: {' and '.join(absent)} conceded.")
    if match.awarded and match.awarded_by_director:
        notes.append("The score was set by the director.")
    elif match.awarded and not game.game.type.is_knockout:
        notes.append("The score is the imported file’s.")
    elif match.awarded_for and match.published and not any(match.conceded):
        notes.append(f"Scored afresh after a correction. The imported file gave {_both(match.published)}.")
    if made := disagreeing_boards(scored, game):
        notes.append(f"The boards make it {_both(made)}, which differs from the typed total. The typed total counts.")
    elif match.result and any(board.waiting for board in scored.boards):
        notes.append("The typed total counts, not the boards.")
    if fouled := awaiting_award(scored, game.game):
        boards = "Boards" if len(fouled) > 1 else "Board"
        notes.append(f"{boards} {number_ranges(fouled)}: fouled, and awaiting an award. Flat until then.")
    return notes


def disagreeing_boards(scored: ScoredMatch, game: ScoredGame) -> Both | None:
    """What each side won on the boards, once all are in, if a typed total gives another margin."""
    match = scored.match
    if not (match.result and scored.boards and scored.needed) or any(board.waiting for board in scored.boards):
        return None
    lines = [line for board in scored.boards for line in board.lines]
    by_boards = score_match(replace(match, result=None, awarded=None, conceded=(False, False)), lines, game.game)
    made = by_boards.home.won, by_boards.away.won
    # A margin alone is typed against 0.
    margin_only = not all(match.result) and match.result[0] - match.result[1] == made[0] - made[1]
    return None if made == match.result or margin_only else made


def _both(figures: Both) -> str:
    return "–".join(map(brief, figures))
