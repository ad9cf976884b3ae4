"""The geometry of the charts that templates draw as SVG."""

from collections.abc import Sequence
from dataclasses import dataclass

from scoring.exact import brief
from scoring.scored import CardLine

WIDTH, LEFT, MIDDLE, REACH = 600, 64, 112, 100
MOST_LABELS = 14


@dataclass(frozen=True)
class Bar:
    board: int
    title: str
    x: float
    y: float
    width: float
    height: float
    good: bool
    labelled: bool

    @property
    def centre(self) -> float:
        return round(self.x + self.width / 2, 1)


def board_chart(card: Sequence[CardLine]) -> list[Bar]:
    """A bar for each board, rising or falling from average."""
    played = [(one.board.number, one.award.percent) for one in card if one.award and one.award.percent is not None]
    step = min((WIDTH - LEFT) / max(len(played), 1), 48)
    every = -(-len(played) // MOST_LABELS)
    bars = []
    for index, (board, percent) in enumerate(played):
        rise = float(percent - 50) / 50 * REACH
        bars.append(
            Bar(
                board=board,
                title=f"Board {board}: {brief(percent, 0)}%",
                x=round(LEFT + (index + 0.1) * step, 1),
                y=round(MIDDLE - max(rise, 1.5), 1) if rise >= 0 else MIDDLE,
                width=round(step * 0.8, 1),
                height=round(max(abs(rise), 3), 1),
                good=rise >= 0,
                labelled=index % every == 0,
            )
        )
    return bars
