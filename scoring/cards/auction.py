"""Whether an auction is legal, and the contract that it reaches (Laws 17 to 22)."""

from typing import NamedTuple

from scoring.boards import Seat, Side
from scoring.cards.calls import Action, Auction, Bid, Colour
from scoring.cards.deal import clockwise
from scoring.contracts import Contract, Strain
from scoring.errors import ScoringError

BIDS = tuple(Bid(level, strain) for level in range(1, 8) for strain in Strain)  # from the lowest


class UnfinishedAuctionError(ScoringError):
    """Every call so far is legal."""


class Declared(NamedTuple):
    contract: Contract
    declarer: Seat

    @property
    def label(self) -> str:
        return f"{self.contract.label} by {self.declarer.label}"


def final_contract(auction: Auction) -> Declared | None:
    """None for a deal that was passed out. An illegal or unfinished auction is refused."""
    return contracts_reached(auction, closing=3).get(None)


def contracts_reached(auction: Auction, *, closing: int) -> dict[Colour | None, Declared]:
    """The last bid in each colour, where an ordinary bid has none. `closing` passes after a bid end the auction."""
    seats = clockwise(auction.dealer)
    first_to_name: dict[tuple[Side, Colour | None, Strain], Seat] = {}
    reached: dict[Colour | None, Declared] = {}
    colour: Colour | None = None
    last: Bid | None = None
    holders, doubled, passes = Side.NS, 0, 0
    for at, call in enumerate(auction.calls):
        seat, action = seats[at % 4], call.action
        fault = ""
        if passes == (closing if last else 4):
            fault = "comes after the end of the auction"
        elif isinstance(action, Bid):
            if last and BIDS.index(action) <= BIDS.index(last):
                fault = "does not outrank the last bid"
            last, colour, holders, doubled = action, call.colour, seat.side, 0
            first_to_name.setdefault((holders, colour, action.strain), seat)
        elif action is Action.DOUBLE:
            if not last or doubled or holders is seat.side:
                fault = "has no undoubled bid of the opponents’ to double"
            doubled = 1
        elif action is Action.REDOUBLE:
            if doubled != 1 or holders is not seat.side:
                fault = "has no double of the opponents’ to redouble"
            doubled = 2
        if fault:
            raise ScoringError(f"Call {at + 1}, {seat.label}’s {call.label}, {fault}.")
        if last:
            contract = Contract(last.level, last.strain, doubled)
            reached[colour] = Declared(contract, first_to_name[holders, colour, last.strain])
        passes = passes + 1 if action is Action.PASS else 0
    if passes < (closing if last else 4):
        raise UnfinishedAuctionError("The auction is not finished.")
    return reached
