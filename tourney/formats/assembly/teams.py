"""From a file's matches to a game of teams or Swiss pairs: rounds, boards, line-ups, three-ways and the scale."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from scoring.boards import Side
from scoring.game import Entrant, Game, Line, Method
from scoring.match import LineUp, Match
from scoring.places.ranking import natural
from scoring.teams.matches import has_published_scales, scale_for
from scoring.teams.victory_points import LONGEST_MATCH, NO_VPS, SCALES
from tourney.formats.assembly.draft import DraftMatch
from tourney.formats.assembly.team_checks import check_length, check_tables, warn_of_odd_lengths
from tourney.formats.errors import Diagnostics
from tourney.formats.limits import MAX_PAIRS
from tourney.formats.messages import Message, Option
from tourney.formats.options import ReadOptions

_LONG_SCALE = "wbf-continuous"


def team_game(game: Game, drafts: Sequence[DraftMatch], options: ReadOptions, diagnostics: Diagnostics) -> Game:
    """`game` has the heading, the method, the rules and the teams that the file describes."""
    if options.boards is not None and not 1 <= options.boards <= LONGEST_MATCH:
        raise diagnostics.refusal(Message(Option("boards"), f" must be from 1 to {LONGEST_MATCH}."))
    if options.eights and game.type.is_teams:
        game = replace(game, rules=replace(game.rules, eights=options.eights))
    if options.vp and game.method is Method.BOARD_A_MATCH:
        diagnostics.warn(Message("Board-a-match has no victory points, so ", Option("vp"), " is not used."))
    elif options.vp and game.method is Method.MATCHPOINTS:
        diagnostics.warn(Message("Swiss pairs at matchpoints have their own scale, so ", Option("vp"), " is not used."))
    elif options.vp:
        named = NO_VPS if options.vp.strip().lower() == NO_VPS else options.vp
        game = replace(game, rules=replace(game.rules, vp_scale=named))
        if named.strip().lower() in SCALES and not has_published_scales(game.method, game.rules):
            cause = f"The {named} scale is not made for this way of scoring. Type your own bands, or omit "
            raise diagnostics.refusal(Message(cause, Option("vp"), "."))
    for draft in drafts if game.type.is_teams else ():
        check_tables(draft, diagnostics, eights=bool(game.rules.eights))
    diagnostics.raise_errors()
    if not any(draft.match.away for draft in drafts):
        raise diagnostics.refusal("The file holds no results.")
    matches = [_filled(draft, round) for draft, round in zip(drafts, _rounds(drafts), strict=True)]
    matches = list(_sized(matches, options.boards))
    with diagnostics.refusing():
        if game.rules.eights and not options.vp:
            game = _with_scale_that_reaches(game, max(match.size for match in matches), diagnostics)
        scale = scale_for(replace(game, matches=tuple(matches)))
    for draft, match in zip(drafts, matches, strict=True):
        with diagnostics.refusing(draft.place):
            check_length(match, game.method, scale)
    _check_repeats(drafts, matches, diagnostics)
    warn_of_odd_lengths(drafts, matches, options.boards, "teams" if game.type.is_teams else "pairs", diagnostics)
    unnamed = "" if game.type.is_teams else None
    teams = {team: Entrant(team, team_name=unnamed) for match in matches for team in match.teams}
    teams |= {team.id: team for team in game.entrants}
    diagnostics.check_limit(len(teams), MAX_PAIRS, "teams")
    return replace(
        game,
        entrants=tuple(teams[key] for key in sorted(teams, key=natural)),
        lines=tuple(line for draft, match in zip(drafts, matches, strict=True) for line in _lines(draft, match)),
        matches=tuple(sorted(matches, key=lambda match: match.round)),
    )


def _with_scale_that_reaches(game: Game, boards: int, diagnostics: Diagnostics) -> Game:
    """Twice the boards of a usual match are more than the ACBL's scales have."""
    scale = scale_for(game)
    if not scale or boards * scale.halves <= scale.longest:
        return game
    cause = f"The {scale.name} scale does not reach twice {boards} boards, so {_LONG_SCALE} is used. "
    diagnostics.warn(Message(cause, Option("vp"), " chooses another."))
    return replace(game, rules=replace(game.rules, vp_scale=_LONG_SCALE))


def _rounds(drafts: Sequence[DraftMatch]) -> list[int]:
    """Rounds run on through the sessions. A match without one takes the first that both its teams have free."""
    rounds = [0] * len(drafts)
    last = 0
    for session in sorted({draft.session for draft in drafts}):
        own = {at: draft.match for at, draft in enumerate(drafts) if draft.session == session}
        offset = last if any(0 < match.round <= last for match in own.values()) else 0
        busy: set[tuple[int, str]] = set()
        for at, match in sorted(own.items(), key=lambda item: not item[1].round):
            round = match.round + offset if match.round else last + 1
            while not match.round and any((round, team) in busy for team in match.teams):
                round += 1
            busy.update((round, team) for team in match.teams)
            rounds[at] = round
        last = max(*rounds, *(line.round + offset for at in own for line in drafts[at].lines), last)
    return rounds


def _filled(draft: DraftMatch, round: int) -> Match:
    """A new stanza starts at each board where a seat changes hands."""
    seated: dict[int, dict[tuple[str, Side, int], tuple[str, ...]]] = defaultdict(dict)
    halves: Counter[tuple[int, str]] = Counter()
    for line in draft.lines:
        halves[line.board, line.ns] += 1
        for team, side, names in zip((line.ns, line.ew), Side, line.names, strict=True):
            if len(names) == 2:
                seated[line.board][team, side, halves[line.board, line.ns]] = tuple(sorted(names))
    boards = tuple(sorted({line.board for line in draft.lines}))
    breaks: list[int] = []
    stanzas: list[dict[tuple[str, Side, int], tuple[str, ...]]] = [{}]
    for board in boards:
        pairs = {(team, names): (side, half) for (team, side, half), names in stanzas[-1].items()}
        if any(
            stanzas[-1].get(seat, names) != names or pairs.get((seat[0], names), seat[1:]) != seat[1:]
            for seat, names in seated[board].items()
            if stanzas[-1].get(seat) != names
        ):
            breaks.append(board)
            stanzas.append({})
        stanzas[-1] |= seated[board]
    lineups = tuple(
        LineUp(team, side, names, stanza, half)
        for stanza, seats in enumerate(stanzas, 1)
        for (team, side, half), names in seats.items()
    )
    return replace(draft.match, round=round, boards=boards, lineups=lineups, breaks=tuple(breaks))


def _lines(draft: DraftMatch, match: Match) -> Iterator[Line]:
    """Each keeps its own round, which differs between the two tables in multiple teams."""
    shift = match.round - draft.match.round
    for line in draft.lines:
        yield line.between(line.ns, line.ew)._replace(round=line.round + shift if line.round else match.round)


def _sized(matches: Sequence[Match], stated: int | None) -> Iterator[Match]:
    """Three-ways are told by their length beside a full match: in multiple teams, everyone has two matches a round."""
    met: dict[tuple[int, str | None], set[str | None]] = defaultdict(set)
    for match in matches:
        met[match.round, match.home].add(match.away)
        met[match.round, match.away].add(match.home)
    ends = ((met[match.round, match.home], met[match.round, match.away]) for match in matches)
    doubled = [len(home) == len(away) == 2 and bool(home & away) for home, away in ends]
    longest: dict[int, int] = defaultdict(int)
    for match, twice in zip(matches, doubled, strict=True):
        longest[match.round] = max(longest[match.round], 0 if twice else match.size)
    usual, most = max(longest.values()), max(match.size for match in matches)
    for match, twice in zip(matches, doubled, strict=True):
        full = longest[match.round] or stated or usual
        if twice and match.size < full and 2 * match.size <= full + 1:
            length = match.length if match.size else full // 2
            yield replace(match, length=length, share=Fraction(1, 2), three_way=True)
        else:
            yield match if match.size else replace(match, length=stated or full or most)


def _check_repeats(drafts: Sequence[DraftMatch], matches: Sequence[Match], diagnostics: Diagnostics) -> None:
    seen: dict[object, DraftMatch] = {}
    for draft, match in zip(drafts, matches, strict=True):
        for board in match.boards or (0,):
            if (first := seen.setdefault((match.round, frozenset(match.teams), board), draft)) is not draft:
                diagnostics.error(f"This match is already in the file ({first.place}).", draft.place)
                break
    diagnostics.raise_errors()
