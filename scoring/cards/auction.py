"""Whether an auction is legal, and the contract that it reaches (Laws 17 to 22)."""

from typing import NamedTuple

from scoring.boards import Seat, Side
from scoring.cards.calls import Action, Auction, Bid
from scoring.cards.deal import clockwise
from scoring.contracts import Contract, Strain
from scoring.errors import ScoringError

BIDS = tuple(Bid(level, strain) for level in range(1, 8) for strain in Strain)  # from the lowest


class Declared(NamedTuple):
    contract: Contract
    declarer: Seat

    @property
    def label(self) -> str:
        return f"{self.contract.label} by {self.declarer.label}"


def final_contract(auction: Auction) -> Declared | None:
    """None for a deal that was passed out. An illegal or unfinished auction is refused."""
    seats = clockwise(auction.dealer)
    first_to_name: dict[tuple[Side, Strain], Seat] = {}
    last: Bid | None = None
    holders, doubled, passes = Side.NS, 0, 0
    for at, call in enumerate(auction.calls):
        seat, action = seats[at % 4], call.action
        fault = ""
        if passes == (3 if last else 4):
            fault = "comes after the end of the auction"
        elif isinstance(action, Bid):
            if last and BIDS.index(action) <= BIDS.index(last):
                fault = "does not outrank the last bid"
            last, holders, doubled = action, seat.side, 0
            first_to_name.setdefault((holders, action.strain), seat)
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
        passes = passes + 1 if action is Action.PASS else 0
    if passes < (3 if last else 4):
        raise ScoringError("The auction is not finished.")
    if last is None:
        return None
    return Declared(Contract(last.level, last.strain, doubled), first_to_name[holders, last.strain])
