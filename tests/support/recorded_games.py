"""Small games with auctions and play."""

from dataclasses import replace
from fractions import Fraction

from scoring.boards import Seat
from scoring.cards.calls import Auction, parse_call
from scoring.cards.deal import parse_card, parse_deal
from scoring.cards.records import HandRecord
from scoring.game import Adjustment, Entrant, Game, Method
from scoring.match import Match
from tests.support.games import line

DEAL = "N:Q953.85.J532.T42 2.Q7642.A8.AK763 AKJ4.KT9.K76.J98 T876.AJ3.QT94.Q5"
CALLS = "Pass 1H X 2H 2S Pass Pass Pass"
CARDS = "CA C8 C5 C2 H2 H9 HJ H5 CQ C4"  # East wins the first trick and West the second
NOTE = 'take-out; 12+ | "or" 100% \\ strong'


def recorded(typed="2SN=", ns="1", ew="2", note=NOTE, **more):
    calls = [parse_call(call) for call in CALLS.split()]
    calls[1] = replace(calls[1], note="five cards")
    calls[2] = replace(calls[2], alerted=True, note=note)
    calls[3] = replace(calls[3], alerted=True)
    cards = tuple(map(parse_card, CARDS.split()))
    return line(1, ns, ew, typed, auction=Auction(Seat.NORTH, tuple(calls)), cards=cards, **more)


def pairs():
    names = [("Åsa Ash", 'Bo "B" Birch'), ("Cy; Cork", "Di 100%"), ("Ed Elm", "Flo Fern"), ("Gus", "Hal")]
    return Game(
        tuple(Entrant(str(at), pair) for at, pair in enumerate(names, 1)),
        (
            recorded(),
            recorded("2SN+1", "3", "4"),
            line(2, "1", "4", "-100/-110", reason="Law 12"),
            line(2, "3", "2", "A+/A-"),
        ),
        title="Monday \\ pairs",
        adjustments=(Adjustment("2", Fraction(-1, 2), "Late; twice"),),
        deals={1: HandRecord(parse_deal(1, DEAL), Seat.NORTH)},
    )


def match():
    return Game(
        (Entrant("1", team_name="Oaks"), Entrant("2", team_name="Pines")),
        (recorded(round=1), line(1, "2", "1", "3SN-1", round=1)),
        method=Method.IMPS,
        matches=(Match(1, "1", "2", (1,)),),
        knockout=True,
        deals={1: HandRecord(parse_deal(1, DEAL), Seat.NORTH)},
    )
