"""Keeping hidden players' names from the public. `queries.privacy.audience` says when.

`scored_session` and `entrants_of` pass what they return through `current_hidden_players`, so no page, PDF or
workbook has to know about hiding. `games.game_of` does not: what an action stores never depends on who is looking.
A name that is read any other way is caught on its way out, by `views.middleware.hidden_names`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cache, cached_property

from scoring.game import Entrant, Game
from scoring.match import Match
from tourney.formats.names.name_keys import other_spellings
from tourney.models import Player
from tourney.queries.privacy.name_spotting import HIDDEN, NameSpotter, words_of


@dataclass(frozen=True)
class HiddenPlayers:
    names: frozenset[str] = frozenset()  # with their earlier spellings
    others: frozenset[str] = frozenset()  # of players who are not hidden, but share a first name or a surname

    @cached_property
    def spotter(self) -> NameSpotter:
        return NameSpotter(self.names, self.others)

    def name(self, name: str) -> str:
        return HIDDEN if name in self.names else name

    def text(self, text: str) -> str:
        """For what a director typed about people, such as the reason for a ruling. Any part of a name goes."""
        return self.spotter.without_any_part(text) if self.names and text else text

    def label(self, text: str) -> str:
        """For any other text, where a word such as West or May is no name unless the rest of the name is with it."""
        return self.spotter.without_whole_names(text) if self.names and text else text

    def entrant(self, entrant: Entrant) -> Entrant:
        if not self.names:
            return entrant
        aliases, team = self._aliases(entrant), entrant.team_name
        # Teams are often called after their captain.
        if team and (self.text(team) if aliases else self.label(team)) != team:
            team = f"Team {entrant.id}"
        names = tuple(aliases.get(name, name) for name in entrant.names)
        return replace(entrant, names=names, team_name=team, note=self.text(entrant.note))

    def game(self, game: Game) -> Game:
        aliases = {entrant.id: self._aliases(entrant) for entrant in game.entrants}
        return replace(
            game,
            title=self.label(game.title),
            entrants=tuple(map(self.entrant, game.entrants)),
            lines=tuple(line._replace(reason=self.text(line.reason)) if line.reason else line for line in game.lines),
            adjustments=tuple(
                replace(adjustment, reason=self.text(adjustment.reason)) for adjustment in game.adjustments
            ),
            matches=tuple(self._match(match, aliases) for match in game.matches),
            earlier=tuple(played._replace(match=self._match(played.match, aliases)) for played in game.earlier),
        )

    def _aliases(self, entrant: Entrant) -> dict[str, str]:
        """Two in one team must differ, because its partnerships are told apart by their names."""
        hidden = [name for name in entrant.names if name in self.names]
        return {name: f"{HIDDEN} {at}" if len(hidden) > 1 else HIDDEN for at, name in enumerate(hidden, 1)}

    def _match(self, match: Match, aliases: dict[str, dict[str, str]]) -> Match:
        lineups = (
            replace(lineup, names=tuple(aliases[lineup.team].get(name) or self.name(name) for name in lineup.names))
            for lineup in match.lineups
        )
        return replace(match, lineups=tuple(lineups))


NO_HIDDEN_PLAYERS = HiddenPlayers()
_current: ContextVar[Callable[[], HiddenPlayers]] = ContextVar("hidden_players", default=lambda: NO_HIDDEN_PLAYERS)


def current_hidden_players() -> HiddenPlayers:
    return _current.get()()


@contextmanager
def hiding_players(when: Callable[[], bool] = lambda: True) -> Iterator[None]:
    """Also a decorator. Nothing is asked of `when`, or of the database, until a name is wanted."""
    token = _current.set(cache(lambda: _of_hidden_players() if when() else NO_HIDDEN_PLAYERS))
    try:
        yield
    finally:
        _current.reset(token)


def _of_hidden_players() -> HiddenPlayers:
    hidden = Player.objects.filter(hidden=True).values_list("name", "former_names")
    names = frozenset(name for current, former in hidden for name in (current, *former) if name.strip())
    if not names:
        return NO_HIDDEN_PLAYERS
    words = {word for name in names for word in words_of(name)}
    shown = list(Player.objects.filter(hidden=False).order_by().values_list("name", flat=True))
    # The roster may have a hidden player twice, under two spellings.
    names |= other_spellings(names, among=shown)
    return HiddenPlayers(names, frozenset(name for name in shown if not words.isdisjoint(words_of(name))) - names)
