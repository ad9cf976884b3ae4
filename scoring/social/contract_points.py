"""What one deal of contract bridge puts on the card. The figures are those of duplicate."""

from collections.abc import Iterator

from scoring import contracts
from scoring.contracts import Play, Strain
from scoring.social.card import Entry
from scoring.social.steps import Holding


def entries(play: Play, vulnerable: bool) -> Iterator[Entry]:
    contract, side = play.contract, play.declarer.side
    over = play.tricks - contract.target
    if over < 0:
        yield Entry(side.other, contracts.penalty(-over, contract.doubled, vulnerable), f"{-over} down")
        return
    yield Entry(side, contracts.trick_score(contract), contract.label, below=True)
    yield Entry(side, over * contracts.overtrick_value(contract, vulnerable), f"{over} over")
    yield Entry(side, contracts.doubled_bonus(contract), "redoubled" if contract.doubled == 2 else "doubled")
    yield Entry(side, contracts.slam_bonus(contract, vulnerable), "grand slam" if contract.level == 7 else "slam")


def honours(strain: Strain, holding: Holding) -> int:
    """They count only in one hand."""
    return ({4: 150} if strain is Strain.NOTRUMP else {4: 100, 5: 150}).get(holding[0], 0)
