"""Several heats as one game, and each pair's result in its own heat beside the overall one."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from scoring.boards import Vulnerability
from scoring.cards.records import HandRecord
from scoring.engine import score
from scoring.game import ALL, Adjustment, Entrant, Game, Line, Method
from scoring.pairs.penalties import Tops
from scoring.rules import Rules
from scoring.scored import HeatResult, ScoredGame
from scoring.wording import counted


class Heat(NamedTuple):
    number: int
    name: str  # for the results, such as its club
    source: str  # for messages, such as its file
    game: Game

    def key(self, own: str) -> str:
        """What one of its pairs, sections or fouled versions is called in the whole field."""
        return f"H{self.number}-{own}" if own else f"H{self.number}"


def score_heats(heats: Sequence[Heat], heading: Game, *, one_winner: bool = False) -> ScoredGame:
    """`heading` has no results, and gives the title, the method and the rules. The heats have passed `HeatChecks`."""
    carries = _carries(heats, heading.method)
    own = {key: result for heat in heats for key, result in _own_results(heat, heading.method, carries)}
    scored = score(_joined(heats, heading, one_winner))
    standings = tuple(standing._replace(heat=own[standing.entrant.id]) for standing in scored.standings)
    return replace(scored, standings=standings, method_note=f"{counted(len(heats), 'heat')}. {scored.method_note}")


def cautions(heats: Sequence[Heat], heading: Game) -> Iterator[str]:
    """What a heat has that does not pass into the whole field as it stands."""
    carries = _carries(heats, heading.method)
    for heat in heats:
        game = heat.game
        penalties = penalties_of(game)
        alike = same_units(game.method, heading.method)
        if game.method is not heading.method:
            lost = ", without its carry-over" if game.adjustments and not alike else ""
            yield f"{heat.source}: It was scored by {game.method}, and is now scored by {heading.method}{lost}."
        if not alike:
            continue
        if len(penalties) < len(game.adjustments) and not carries:
            yield f"{heat.source}: Its carry-over is left out, because not every heat has one."
        if not game.method.in_imps and any(not given.of_top for given in penalties):
            yield (
                f"{heat.source}: A penalty in matchpoints stays that many matchpoints, though the top is now higher. "
                "One that is given as a share of a top, such as 25%, grows with the field."
            )


def penalties_of(game: Game) -> list[Adjustment]:
    """With any points that were awarded, but no carry-over."""
    return [given for given in game.adjustments if not given.carry_over]


def same_units(own: Method, joined: Method) -> bool:
    """Butler and cross-IMPs both count IMPs. The Laws give no rate between IMPs and matchpoints."""
    return own is joined or (own.in_imps and joined.in_imps)


def _carries(heats: Sequence[Heat], method: Method) -> bool:
    return all(any(given.carry_over for given in _adjustments(heat.game, method, True)) for heat in heats)


def _adjustments(game: Game, method: Method, carries: bool) -> tuple[Adjustment, ...]:
    kept = game.adjustments if same_units(game.method, method) else ()
    return tuple(given for given in kept if carries or not given.carry_over)


def _own_results(heat: Heat, method: Method, carries: bool) -> Iterator[tuple[str, HeatResult]]:
    """Under its own rules, so that they are the figures that its club saw."""
    alone = replace(heat.game, method=method, adjustments=_adjustments(heat.game, method, carries))
    for standing in score(alone).standings:
        key = standing.entrant.id
        figures = standing.score, standing.percent, standing.rank, standing.tied
        yield heat.key(key), HeatResult(heat.number, heat.name, key, *figures)


def _joined(heats: Sequence[Heat], heading: Game, one_winner: bool) -> Game:
    games = [heat.game for heat in heats]
    directions = not one_winner and all(entrant.field != ALL for game in games for entrant in game.entrants)
    # Strata and handicaps mean something only if every heat has them.
    strata = games[0].strata if len({tuple(stratum.name for stratum in game.strata) for game in games}) == 1 else ()
    handicaps = all(any(entrant.handicap is not None for entrant in game.entrants) for game in games)

    def entered(heat: Heat, entrant: Entrant) -> Entrant:
        return replace(
            entrant,
            id=heat.key(entrant.id),
            section=heat.key(entrant.section),
            field=entrant.field if directions else ALL,
            stratum=entrant.stratum if strata else "",
            handicap=entrant.handicap if handicaps else None,
            published=None,
        )

    markings = _markings(games)
    game = replace(
        heading,
        entrants=tuple(entered(heat, entrant) for heat in heats for entrant in heat.game.entrants),
        lines=tuple(line for heat in heats for line in _lines(heat, markings)),
        markings=markings,
        strata=strata,
        rankings={heat.key(own): heat.key(linked) for heat in heats for own, linked in heat.game.rankings.items()},
        deals=dict(sorted({board: deal for game in games for board, deal in played_deals(game).items()}.items())),
    )
    return replace(game, adjustments=tuple(_joined_adjustments(heats, game)))


def played_deals(game: Game) -> dict[int, HandRecord]:
    """A set of deals often has more boards than were used. Until play starts, any of them may be."""
    played = {line.board for line in game.lines}
    return {board: record for board, record in game.deals.items() if board in played or not played}


def _markings(games: Sequence[Game]) -> dict[int, Vulnerability]:
    """A board that is marked against Law 2 stays so only if it was in every heat that played it."""
    marked = {board for game in games for board in game.markings}
    found = defaultdict(set)
    for game in games if marked else ():
        for board in marked & {line.board for line in game.lines}:
            found[board].add(game.vulnerability(board))
    return {board: ways.pop() for board, ways in found.items() if len(ways) == 1}


def _sessions(game: Game) -> dict[int, int]:
    """An event's second session may be the only one that is a heat."""
    return {own: number for number, own in enumerate(sorted({line.session for line in game.lines}), 1)}


def _lines(heat: Heat, markings: Mapping[int, Vulnerability]) -> Iterator[Line]:
    """Each heat has its own copy of a board, so one that is fouled there is compared with no other heat's."""
    game, usual = heat.game, Game((), (), markings=markings)
    keys = {entrant.id: heat.key(entrant.id) for entrant in game.entrants}
    sections = {section: heat.key(section) for section in {line.section for line in game.lines}}
    sessions, sound = _sessions(game), _sound_versions(game)
    mismarked = {board for board in game.markings if game.vulnerability(board) != usual.vulnerability(board)}
    for line in game.lines:
        result, version = line.result, ""
        if line.board in mismarked:
            # Its contracts would not give its scores at the vulnerability that the others had.
            result, version = result.with_plays(()), heat.key(line.version)
        elif line.version and line.version != sound.get((line.session, line.board)):
            version = heat.key(line.version)
        yield line._replace(
            ns=keys[line.ns],
            ew=keys[line.ew],
            result=result,
            section=sections[line.section],
            session=sessions[line.session],
            version=version,
            partners=line.partners and tuple(keys[key] for key in line.partners),
            absent=line.absent and tuple(keys[key] for key in line.absent),
        )


def _sound_versions(game: Game) -> dict[tuple[int, int], str]:
    """Where every one of a board's versions has a label, the most played is taken for the deal as it should be."""
    if not any(line.version for line in game.lines):
        return {}
    versions: dict[tuple[int, int], Counter[str]] = defaultdict(Counter)
    for line in game.lines:
        versions[line.session, line.board][line.version] += 1
    labelled = {key: counts for key, counts in versions.items() if len(counts) > 1 and "" not in counts}
    return {key: max(sorted(counts), key=counts.__getitem__) for key, counts in labelled.items()}


def _joined_adjustments(heats: Sequence[Heat], joined: Game) -> Iterator[Adjustment]:
    carries = _carries(heats, joined.method)
    kept = [(heat, given) for heat in heats for given in _adjustments(heat.game, joined.method, carries)]
    tops = Tops(joined) if any(given.of_top for _, given in kept) else None
    for heat, given in kept:
        entrant, session = heat.key(given.entrant), _sessions(heat.game).get(given.session, 1)
        worth = _worth(heat.game.rules, joined)
        points = tops.share(given.of_top, entrant, session) if tops and given.of_top else given.points * worth
        yield replace(given, entrant=entrant, session=session, points=points, out_of=given.out_of * worth)


def _worth(rules: Rules, joined: Game) -> Fraction:
    return Fraction(1) if joined.method.in_imps else Fraction(joined.rules.win, rules.win)
