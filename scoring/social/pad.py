"""Scoring a pad, step by step. When a card is over, the next deal starts another."""

from collections.abc import Iterable
from dataclasses import replace

from scoring.boards import Seat
from scoring.errors import ScoringError
from scoring.social.card import Card, Entry, Pad, ScoredDeal, total
from scoring.social.laws import Laws
from scoring.social.steps import End, FirstDealer, Played, Step

_NEXT_DEALER = dict(zip(Seat, (Seat.EAST, Seat.SOUTH, Seat.WEST, Seat.NORTH), strict=True))


def score_pad(laws: Laws, steps: Iterable[Step]) -> Pad:
    cards: list[Card] = []
    card, dealer, number = Card(), Seat.NORTH, 1
    for step in steps:
        match step:
            case FirstDealer(seat):
                if card.deals:
                    raise ScoringError(f"The first dealer can be chosen only before a {laws.noun} starts.")
                dealer = seat
            case End():
                if not card.deals:
                    raise ScoringError(f"There is no unfinished {laws.noun} to end.")
                card = _stopped(laws, card)
            case Played(play):
                deal = _scored(laws, card, step, number, dealer)
                card = Card((*card.deals, deal), complete=laws.completes(card, deal))
                if play or not laws.redeals:
                    dealer, number = _NEXT_DEALER[dealer], number + 1
        if card.over:
            cards.append(card)
            card, number = Card(), 1
    return Pad((*cards, card) if card.deals else (*cards,), dealer, laws.vulnerability(card, number, dealer), number)


def settled(laws: Laws, pad: Pad) -> Pad:
    """The pad if play stops here."""
    return replace(pad, cards=(*pad.cards[:-1], _stopped(laws, pad.in_play))) if pad.in_play else pad


def _stopped(laws: Laws, card: Card) -> Card:
    return replace(card, stopped=True, closing=tuple(laws.unfinished(card)))


def _scored(laws: Laws, card: Card, played: Played, number: int, dealer: Seat) -> ScoredDeal:
    deal = ScoredDeal(number, played, dealer, laws.vulnerability(card, number, dealer), ())
    if not (play := played.play):
        return deal
    side = play.declarer.side
    entries = list(laws.entries(play, deal.vulnerability.covers(side)))
    if honours := played.honours:
        entries.append(Entry(honours.side, laws.honours(play.contract.strain, honours.holding), "honours"))
    if trick_score := total((entry for entry in entries if entry.below), side):
        if laws.game and card.part_score(side) + trick_score >= laws.game:
            deal = replace(deal, game=side)
        entries += laws.bonuses(card, deal, play)
    return replace(deal, entries=tuple(entry for entry in entries if entry.points))
