"""A scored game as USEBIO 1.2, shaped as EBUScore or Compscore writes it. The rest goes in `own_data.notes`."""

from collections.abc import Sequence
from dataclasses import replace
from xml.etree.ElementTree import Element, ProcessingInstruction, SubElement, indent, tostring

from scoring.engine import score
from scoring.event_types import EventType
from scoring.game import Game
from scoring.outcomes import NoScore
from scoring.places.masterpoints import TYPED
from scoring.places.player_awards import player_awards
from scoring.scored import ScoredGame
from scoring.series import running, sessions_of
from scoring.teams.sessions import alone
from tourney.errors import TourneyError
from tourney.formats.filing import PLAIN, WITHOUT_MASTERPOINTS, Filing, with_scheme
from tourney.formats.names.name_keys import looks_mistyped
from tourney.formats.own_data.sessions import opening_notes
from tourney.formats.own_data.stages import stage_notes
from tourney.formats.usebio.events import EventWriter, nearest, scored_alone
from tourney.formats.usebio.hands import write_deals
from tourney.formats.usebio.participants import Shares, add_even_empty, players_of
from tourney.formats.usebio.xml_tree import NOTE

_PROLOG = """\
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE USEBIO SYSTEM "http://www.ebu.co.uk/usebio/usebio_v1_2.dtd">
"""


def write(scored: ScoredGame, filing: Filing = PLAIN) -> bytes:
    # Before the earlier sessions' matches are set aside, because an award was earned in those too.
    shares = player_awards(scored) if scored.game.type.is_teams and filing.gives_masterpoints else {}
    root = Element("USEBIO", Version="1.2")
    club, number = scored.game.club or "Unnamed club", scored.game.club_number
    add_even_empty(SubElement(root, "CLUB"), CLUB_NAME=club, CLUB_ID_NUMBER=number)
    if scored.game.sessions and filing.session is None and not filing.is_flat:
        notes = _write_sessions(root, scored, filing, shares)
    else:
        notes = _write_game(root, _as_filed(scored, filing), filing, shares)
    link = scored.game.stage if filing.session is None else None
    root.extend(ProcessingInstruction(NOTE, note) for note in (*notes, *stage_notes(link)))
    indent(root, " ")
    return f"{_PROLOG}{tostring(root, encoding='unicode')}\n".encode()


def _write_game(root: Element, scored: ScoredGame, filing: Filing, shares: Shares) -> list[str]:
    """Returns its notes."""
    _require_results(scored)
    writer = EventWriter(scored, filing, shares)
    (writer.flat_event if filing.is_flat else writer.event)(root)
    if not scored.game.session_deals:
        write_deals(root, scored.game.deals)
    return list(writer.notes())


def _write_sessions(root: Element, scored: ScoredGame, filing: Filing, shares: Shares) -> list[str]:
    """Each has its own numbers, hands and notes. The awards are the last one's, so that none is given twice."""
    _require_results(scored)
    sessions, in_matches = sessions_of(scored.game), bool(scored.game.matches)
    whole = EventWriter(scored, filing, shares)
    event = whole.heading(root, len(sessions))
    if not in_matches:
        whole.overall(event, {})
    notes: list[str] = []
    for number, (session, so_far) in enumerate(zip(sessions, running(sessions), strict=True), 1):
        shown = score(so_far) if in_matches else scored_alone(session.game, number)
        writer = EventWriter(shown, filing, shares, first=number)
        awards = whole.awards(scored) if number == len(sessions) else {}
        write_deals(writer.session(event, number, shown, awards), session.game.deals)
        notes += [*opening_notes(session), *writer.notes(session.game)]
    return notes


def _require_results(scored: ScoredGame) -> None:
    has_scores = any(line.ns or line.ew for board in scored.boards for line in board.lines)
    if not has_scores and not any(match.complete for match in scored.matches):
        raise TourneyError("There are no results to write yet.")


def cautions(scored: ScoredGame, filing: Filing = PLAIN) -> list[str]:
    game = scored.game
    beyond = {
        "split, weighted or fixed scores": any(
            not isinstance(line.result.ns, NoScore) and nearest(line.result, ()) != line.result for line in game.lines
        ),
        "fouled boards": any(line.version for line in game.lines),
        "carry-over": (filing.session is None and any(adjustment.carry_over for adjustment in game.adjustments))
        or any(any(match.carry_over) for match in game.matches),
        "penalties in a match": any(any(match.penalty) for match in game.matches),
        "sections scored apart": len(set(game.pools.values())) > 1,
        "the way that teams of eight are compared": bool(game.rules.eights),
        "strata": len(game.strata) > 1,
    }
    said = []
    if listed := "; ".join(what for what, has in beyond.items() if has):
        said.append(
            f"USEBIO 1.2 has no place for these: {listed}. The file’s totals and places allow for them, and Tourney "
            "reads them back from its own notes, but a program that scores the file again may differ."
        )
    if any(line.result.play2 for line in game.lines):
        said.append("USEBIO has one contract to a result. Where there were two, the file has only their summed score.")
    if any(line.auction or line.cards for line in game.lines):
        said.append("Auctions and play are left out of the USEBIO file. PBN keeps them.")
    return said + (_lacking(scored, filing) if filing.charge_code or filing.is_flat else [])


def _lacking(scored: ScoredGame, filing: Filing) -> list[str]:
    """What a federation will miss."""
    game = scored.game
    unnumbered = [name for entrant in game.entrants for name, number in players_of(entrant) if not number]
    players = (player for entrant in game.entrants for player in players_of(entrant))
    mistyped = [f"{name} ({number})" for name, number in players if looks_mistyped(number)]
    unnamed = [entrant.id for entrant in game.entrants if len(entrant.names) < game.type.players_seated]
    said = []
    if not game.club_number:
        said.append("The file has no club number, which a federation needs.")
    if not game.date:
        said.append("The file has no date, which a federation needs.")
    if game.rules.masterpoints and filing.charge_code in WITHOUT_MASTERPOINTS:
        said.append(f"Charge code {filing.charge_code} gives no masterpoints, so the file has no awards.")
    if unnamed:
        said.append(f"Names are missing for {game.type.noun} {_some(unnamed)}.")
    if unnumbered:
        said.append(f"There is no member number for {_some(unnumbered)}.")
    if mistyped:
        said.append(f"The member number looks mistyped for {_some(mistyped)}. Is there a letter in place of a digit?")
    return said


def _some(names: Sequence[str], most: int = 10) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")


def _as_filed(scored: ScoredGame, filing: Filing) -> ScoredGame:
    if not filing.gives_masterpoints:
        scored = with_scheme(scored, "")
    game = scored.game
    numbers = sorted({line.session for line in game.lines} | set(range(1, len(game.sessions) + 1)))
    if filing.is_flat and game.type is not EventType.PAIRS:
        raise TourneyError("The flat dialect holds only pairs that are not played as matches. Use the standard one.")
    if game.earlier:
        return _with_awards_of(scored, score(_those_concerned(scored, alone(game))))
    if filing.session is None or not numbers:
        if filing.is_flat and len(numbers) > 1:
            raise TourneyError(f"The flat dialect holds one session, and this has {len(numbers)}. Choose one.")
        return scored
    if filing.session not in numbers:
        raise TourneyError(f"There is no session {filing.session}. The last is {numbers[-1]}.")
    if game.matches:
        if len(numbers) > 1:
            raise TourneyError("An event that is played as matches is written whole, not by session.")
        return scored
    own = scored_alone(sessions_of(game)[filing.session - 1].game if game.sessions else game, filing.session)
    if filing.session != numbers[-1] and game.rules.masterpoints != TYPED:
        return own
    # The awards stay those that players were shown, which a typed scale gives for the totals.
    return _with_awards_of(scored if filing.session == numbers[-1] else None, own)


def _those_concerned(scored: ScoredGame, own: Game) -> Game:
    """One that left after an earlier session is not charged for this one, and is listed only if it has an award."""
    keys = {team for match in own.matches for team in match.teams} | {extra.entrant for extra in own.adjustments}
    keys |= {standing.entrant.id for standing in scored.standings if standing.masterpoints}
    return replace(own, entrants=tuple(entrant for entrant in own.entrants if entrant.id in keys))


def _with_awards_of(shown: ScoredGame | None, own: ScoredGame) -> ScoredGame:
    awards = {standing.entrant.id: standing.masterpoints for standing in shown.standings} if shown else {}
    return replace(own, standings=tuple(row._replace(masterpoints=awards.get(row.entrant.id)) for row in own.standings))
