"""A scored pad: a We/They card for each rubber, or for each four deals of Chicago."""

from collections.abc import Iterable
from dataclasses import dataclass

from scoring.boards import Seat, Side, Vulnerability
from scoring.social.steps import Played


@dataclass(frozen=True, slots=True)
class Entry:
    """One figure on the card."""

    side: Side
    points: int
    reason: str
    below: bool = False  # the line


def total(entries: Iterable[Entry], side: Side) -> int:
    return sum(entry.points for entry in entries if entry.side is side)


@dataclass(frozen=True, slots=True)
class ScoredDeal:
    number: int  # on its card. A redeal has the number of the deal that was passed out
    played: Played
    dealer: Seat
    vulnerability: Vulnerability
    entries: tuple[Entry, ...]
    game: Side | None = None  # who won a game with it


@dataclass(frozen=True, slots=True)
class Card:
    deals: tuple[ScoredDeal, ...] = ()
    complete: bool = False  # played to its end
    stopped: bool = False  # given up before that
    closing: tuple[Entry, ...] = ()  # the bonuses of an unfinished rubber

    @property
    def over(self) -> bool:
        return self.complete or self.stopped

    @property
    def entries(self) -> list[Entry]:
        return [*(entry for deal in self.deals for entry in deal.entries), *self.closing]

    def total(self, side: Side) -> int:
        return total(self.entries, side)

    def games(self, side: Side) -> int:
        return sum(deal.game is side for deal in self.deals)

    @property
    def below(self) -> list[list[Entry]]:
        """The trick scores, game by game. The last game is the one that nobody has won."""
        games: list[list[Entry]] = [[]]
        for deal in self.deals:
            games[-1] += [entry for entry in deal.entries if entry.below]
            if deal.game:
                games.append([])
        return games

    def part_score(self, side: Side) -> int:
        return total(self.below[-1], side)


@dataclass(frozen=True, slots=True)
class Pad:
    cards: tuple[Card, ...]
    dealer: Seat  # of the next deal, as are the next two
    vulnerability: Vulnerability
    number: int

    @property
    def in_play(self) -> Card | None:
        return self.cards[-1] if self.cards and not self.cards[-1].over else None

    def total(self, side: Side) -> int:
        return sum(card.total(side) for card in self.cards)
