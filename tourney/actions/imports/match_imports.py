"""Storing the matches of a game that was read from a file."""

from collections.abc import Mapping
from dataclasses import replace

from scoring import game as values
from scoring.engine import score
from scoring.match import Match as MatchValue
from scoring.teams.knockout import is_level
from scoring.teams.matches import lines_by_match, margins
from tourney.actions.events.plan import put_in_play
from tourney.actions.imports.entrant_imports import FilePlayers
from tourney.actions.imports.line_imports import NewLines
from tourney.models import LineUp, Match, Member, Round, Schedule, Section, Session
from tourney.queries.games import game_of
from tourney.queries.matches.matches import FIGURES, matches_of
from tourney.queries.stored import decimal_of


def store_matches(section: Section, game: values.Game, entrants: Mapping[str, int], in_file: FilePlayers) -> None:
    boards = max(match.size for match in game.matches)
    Schedule.objects.create(session=section.session, boards=boards, same_deals=game.same_deals)
    numbers = sorted({match.round for match in game.matches})
    rounds = {number: section.rounds.create(number=number) for number in numbers}
    extra = _extra_boards(game)
    stored = Match.objects.bulk_create(
        _match(replace(match, extra=match in extra), rounds[match.round], entrants, game) for match in game.matches
    )
    travellers = put_in_play(section, (board for match in game.matches for board in match.boards))
    members = Member.objects.filter(entrant__event=section.session.event)
    players = {
        (entrant, name.casefold()): key
        for entrant, name, key in members.values_list("entrant", "player__name", "player")
    }
    lines, lineups = NewLines(), []
    for row, match, played in zip(stored, game.matches, lines_by_match(game.matches, game.lines), strict=True):
        for line in played:
            home = line.ns == match.home
            table = line.table or row.table(home=home, half=line.half)
            where = {"round": match.round, "table": table, "ns_id": entrants[line.ns], "ew_id": entrants[line.ew]}
            lines.add(line, travellers[line.board], row.slot(home=home, half=line.half), **where)
        lineups += [
            LineUp(
                match=row,
                entrant_id=entrants[lineup.team],
                side=lineup.side.value,
                player_id=player,
                stanza=lineup.stanza,
                half=lineup.half,
            )
            for lineup in match.lineups
            for name in lineup.names
            if (player := players.get((entrants[lineup.team], name.casefold())) or in_file.key_of(name))
        ]
    lines.save()
    LineUp.objects.bulk_create(lineups, ignore_conflicts=True)
    note_imported_margins(section.session)


def note_imported_margins(session: Session) -> None:
    """Keeps the margins that a file's VPs go with, so that a correction shows. Those already kept are left alone."""
    rows = list(matches_of(session))
    unnoted = [row for row in rows if row.imported and "margins" not in row.imported]
    if not unnoted:
        return
    scored = dict(zip(rows, score(game_of(session)).matches, strict=True))
    for row in unnoted:
        row.imported["margins"] = [str(margin) for margin in margins(scored[row])]
    Match.objects.bulk_update(unnoted, ["imported"])


def _extra_boards(game: values.Game) -> set[MatchValue]:
    """A file does not mark them: they are the short segments that follow a tie."""
    found = set()
    for knockout_match in score(game).knockout_matches if game.type.is_knockout else ():
        segments = knockout_match.segments
        for count, segment in enumerate(segments):
            short = 0 < 2 * segment.match.size <= segments[0].match.size
            if segment.match.extra or (count and short and is_level(segments[:count])):
                found.add(segment.match)
    return found


def _match(match: MatchValue, round: Round, entrants: Mapping[str, int], game: values.Game) -> Match:
    row = Match(
        round=round,
        home_id=entrants[match.home],
        away_id=entrants[match.away] if match.away else None,
        boards=list(match.boards),
        length=match.length,
        home_table=match.tables[0],
        away_table=match.tables[1],
        position=match.position,
        segment=match.segment,
        three_way=match.three_way,
        halved=match.share != 1,
        span=match.span,
        date=match.date,
        extra=match.extra,
        breaks=list(match.breaks),
        home_conceded=match.conceded[0],
        away_conceded=match.conceded[1],
    )
    if match.awarded and not match.awarded_by_director:
        row.imported = {"vps": [str(vps) for vps in match.awarded], "scale": game.rules.vp_scale}
        if match.awarded_for:
            row.imported["margins"] = [str(margin) for margin in match.awarded_for]
        match = replace(match, awarded=None)
    for name in FIGURES:
        both = getattr(match, name)
        if both and (any(both) or name in ("result", "awarded")):
            setattr(row, f"home_{name}", decimal_of(both[0]))
            setattr(row, f"away_{name}", decimal_of(both[1]))
    return row
