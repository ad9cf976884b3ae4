"""Storing the matches of a game that was read from a file."""

from collections.abc import Mapping

from scoring import game as values
from scoring.matches import lines_by_match
from tourney.actions.line_imports import NewLines
from tourney.actions.plan import put_in_play
from tourney.models import LineUp, Match, Member, Round, Schedule, Section
from tourney.queries.matches import FIGURES
from tourney.queries.stored import decimal_of


def store_matches(section: Section, game: values.Game, entrants: Mapping[str, int]) -> None:
    Schedule.objects.create(
        session=section.session,
        format=Schedule.Format.KNOCKOUT if game.knockout else Schedule.Format.IMPORTED,
        boards=max(match.size for match in game.matches),
        same_deals=game.same_deals,
    )
    rounds = {number: section.rounds.create(number=number) for number in sorted({one.round for one in game.matches})}
    stored = Match.objects.bulk_create(_match(match, rounds[match.round], entrants) for match in game.matches)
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
            lines.add(
                line,
                travellers[line.board],
                row.slot(home=home),
                round=match.round,
                table=line.table or match.tables[not home],
                ns_id=entrants[line.ns],
                ew_id=entrants[line.ew],
            )
        lineups += [
            LineUp(match=row, entrant_id=entrants[one.team], side=one.side.value, player_id=player)
            for one in match.lineups
            for name in one.names
            if (player := players.get((entrants[one.team], name.casefold())))
        ]
    lines.save()
    LineUp.objects.bulk_create(lineups, ignore_conflicts=True)


def _match(match: values.Match, round: Round, entrants: Mapping[str, int]) -> Match:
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
    )
    for name in FIGURES:
        both = getattr(match, name)
        if both and (any(both) or name in ("result", "awarded")):
            setattr(row, f"home_{name}", decimal_of(both[0]))
            setattr(row, f"away_{name}", decimal_of(both[1]))
    return row
