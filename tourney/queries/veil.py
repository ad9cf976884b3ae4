"""Keeping hidden players' names from the public.

`games.scored_session` and `games.entrants_of` pass what they return through `current_veil`, so no page, PDF or
workbook has to know about hiding. `games.game_of` does not: what an action stores never depends on who is looking.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cache, cached_property

from scoring.game import Entrant, Game, Match
from tourney.models import Player
from tourney.queries.roster import search_key

HIDDEN = "Hidden player"


@dataclass(frozen=True)
class Veil:
    names: frozenset[str] = frozenset()

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        spellings = sorted(self.names | set(map(search_key, self.names)), key=len, reverse=True)
        either = "|".join(r"\s+".join(map(re.escape, name.split())) for name in spellings)
        return re.compile(rf"(?<!\w)(?:{either})(?!\w)", re.IGNORECASE)

    def name(self, name: str) -> str:
        return HIDDEN if name in self.names else name

    def text(self, text: str) -> str:
        """For what a director typed, such as the reason for a ruling."""
        return self._pattern.sub(HIDDEN, text) if self.names and text else text

    def entrant(self, entrant: Entrant) -> Entrant:
        if not self.names:
            return entrant
        aliases, team = self._aliases(entrant), entrant.team_name
        # Teams are often called after their captain.
        own = {word for name in aliases for word in _words(name)}
        if team and (self.text(team) != team or own & _words(team)):
            team = f"Team {entrant.id}"
        names = tuple(aliases.get(name, name) for name in entrant.names)
        return replace(entrant, names=names, team_name=team, note=self.text(entrant.note))

    def game(self, game: Game) -> Game:
        aliases = {one.id: self._aliases(one) for one in game.entrants}
        return replace(
            game,
            entrants=tuple(map(self.entrant, game.entrants)),
            lines=tuple(one._replace(reason=self.text(one.reason)) if one.reason else one for one in game.lines),
            adjustments=tuple(replace(one, reason=self.text(one.reason)) for one in game.adjustments),
            matches=tuple(self._match(one, aliases) for one in game.matches),
        )

    def _aliases(self, entrant: Entrant) -> dict[str, str]:
        """Two in one team must differ, because its partnerships are told apart by their names."""
        hidden = [name for name in entrant.names if name in self.names]
        return {name: f"{HIDDEN} {at}" if len(hidden) > 1 else HIDDEN for at, name in enumerate(hidden, 1)}

    def _match(self, match: Match, aliases: dict[str, dict[str, str]]) -> Match:
        lineups = (
            replace(one, names=tuple(aliases[one.team].get(name) or self.name(name) for name in one.names))
            for one in match.lineups
        )
        return replace(match, lineups=tuple(lineups))


def _words(name: str) -> set[str]:
    return set(re.findall(r"\w{2,}", search_key(name)))


NO_VEIL = Veil()
_current: ContextVar[Callable[[], Veil]] = ContextVar("veil", default=lambda: NO_VEIL)


def current_veil() -> Veil:
    return _current.get()()


@contextmanager
def veiled(when: Callable[[], bool] = lambda: True) -> Iterator[None]:
    """Also a decorator. Nothing is asked of `when`, or of the database, until a name is wanted."""
    token = _current.set(cache(lambda: _of_hidden_players() if when() else NO_VEIL))
    try:
        yield
    finally:
        _current.reset(token)


def _of_hidden_players() -> Veil:
    hidden = Player.objects.filter(hidden=True).values_list("name", "former_names")
    return Veil(frozenset(one for name, former in hidden for one in (name, *former) if one.strip()))
