"""Scoring's values as our own files spell them out, checked: somebody may have edited the file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from scoring.boards import HIGHEST_BOARD
from scoring.errors import ScoringError
from scoring.game import FIELD_LABELS, Entrant, Game
from scoring.match import Match
from scoring.pairs.cross_imps import DIVISORS, EBU_IF_SWISS
from scoring.places.masterpoints import SCHEMES, TYPED
from scoring.places.typed_awards import typed_scale
from scoring.rules import RULE_SETS, Eights, Rules
from tourney.formats import limits, text
from tourney.formats.own_data.rows import value_of


@dataclass(frozen=True, slots=True)
class Section:
    name: str
    pool: str | None = None
    ranking: str | None = None


def sections_of(game: Game) -> list[Section]:
    names = sorted({*game.pools, *game.rankings})
    return [Section(name, game.pools.get(name), game.rankings.get(name)) for name in names]


def with_rankings(game: Game, sections: Sequence[Section]) -> Game:
    pools = {section.name: section.pool for section in sections if section.pool is not None}
    rankings = {section.name: section.ranking for section in sections if section.ranking is not None}
    return replace(game, pools=pools, rankings=rankings)


def rules_in(cells: Mapping[str, str]) -> Rules:
    rules = value_of(Rules, cells)
    sound = {
        "Name": rules.name in RULE_SETS,
        "Win": rules.win in (1, 2),
        "Paper": rules.paper in {rule_set.paper for rule_set in RULE_SETS.values()},
        "SmallGroups": rules.small_groups in {rule_set.small_groups for rule_set in RULE_SETS.values()},
        "CrossDivisor": rules.cross_divisor in (EBU_IF_SWISS, *DIVISORS),
        "Masterpoints": rules.masterpoints in ("", TYPED, *SCHEMES),
        "Eights": rules.eights in ("", *Eights),
        "ByePercent": rules.bye_percent <= 100,
    }
    for column, is_sound in sound.items():
        if not is_sound:
            raise ScoringError(f"{column} cannot be {text.quoted(cells.get(column.lower(), ''))}.")
    typed_scale(rules)
    return rules


def entrant_in(cells: Mapping[str, str]) -> Entrant:
    entrant = value_of(Entrant, cells, published=None)
    if entrant.field not in FIELD_LABELS:
        raise ScoringError(f"Field cannot be {text.quoted(entrant.field)}.")
    text.identifier(entrant.id, "id")
    for what, words, longest in (
        ("section or stratum", (entrant.section, entrant.stratum), limits.LONGEST_ID),
        ("name", (*entrant.names, entrant.team_name or ""), limits.LONGEST_NAME),
        ("member number", entrant.member_numbers, limits.LONGEST_MEMBER_NUMBER),
    ):
        text.limited(max(words, key=len, default=""), what, longest)
    return entrant


def match_in(cells: Mapping[str, str]) -> Match:
    match = value_of(Match, cells, lineups=())
    if not 1 <= match.round <= limits.HIGHEST_ROUND or not all(1 <= board <= HIGHEST_BOARD for board in match.boards):
        raise ScoringError(f"Rounds and boards are numbered from 1 to {HIGHEST_BOARD}.")
    if not 1 <= match.session <= limits.HIGHEST_SESSION:
        raise ScoringError("The match’s Session is out of range.")
    if not 0 < match.share <= 1 or match.span not in (1, 2) or match.position > limits.MAX_PAIRS:
        raise ScoringError("The match’s Share, Span or Position is out of range.")
    if list(match.breaks) != sorted(set(match.breaks) & set(match.boards)):
        raise ScoringError("The match’s Breaks must be among its boards, in order.")
    return match


def check_bracket(matches: Sequence[Match]) -> None:
    knockout_matches = {(match.round, match.position): set(match.teams) for match in matches}
    first = {position for round, position in knockout_matches if round == 1}
    whole = first == set(range(len(first))) and len(first).bit_count() == 1
    inside = all(position < len(first) >> (round - 1) for round, position in knockout_matches)
    same_teams = all(set(match.teams) == knockout_matches[match.round, match.position] for match in matches)
    if not (whole and inside and same_teams):
        raise ScoringError("The matches do not make a knockout’s bracket.")
