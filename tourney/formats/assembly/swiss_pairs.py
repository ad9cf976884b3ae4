"""Swiss pairs from a file: the lines that two pairs play in one round are their match."""

from collections.abc import Sequence
from dataclasses import replace

from scoring.game import Game
from scoring.match import Match
from tourney.formats.assembly.draft import DraftLine, DraftMatch
from tourney.formats.assembly.teams import team_game
from tourney.formats.errors import Diagnostics
from tourney.formats.options import ReadOptions


def swiss_game(
    game: Game,
    lines: Sequence[DraftLine],
    boardless: Sequence[DraftMatch],
    options: ReadOptions,
    diagnostics: Diagnostics,
) -> Game:
    """`boardless` are the byes, and the matches that are known only by their VPs."""
    matches: dict[object, DraftMatch] = {}
    for line in lines:
        if not line.round:
            raise diagnostics.refusal("The round is missing. Swiss pairs need it for every result.", line.place)
        key = line.session, line.round, frozenset((line.ns, line.ew))
        if key not in matches:
            matches[key] = DraftMatch(line.place, Match(line.round, line.ns, line.ew, published=line.vps), line.session)
        matches[key].lines.append(line)
    busy = {(line.session, line.round, pair) for line in lines for pair in (line.ns, line.ew)}
    drafts = list(matches.values())
    for draft in boardless:
        if not draft.match.round:
            diagnostics.warn("A bye or a match without boards scores only where it has a round.", draft.place)
        elif (slot := (draft.session, draft.match.round, draft.match.home)) not in busy or draft.match.away:
            busy.add(slot)
            drafts.append(draft)
    # Every pair is in one field, wherever it sits.
    entrants = tuple(replace(entrant, section="") for entrant in game.entrants)
    return team_game(replace(game, entrants=entrants), drafts, options, diagnostics)
