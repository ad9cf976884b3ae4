"""Rule sets: named bundles of defaults. An event keeps its own copy, so it can override any of them.

A field's own default is how Tourney scored before the field existed, and it never changes. Stored events and our own
files that do not mention a field get that default, so they keep their results. Today's defaults are in `RULE_SETS`.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from scoring.exact import rounded


class Eights(StrEnum):
    """How the four tables of a match between teams of eight are compared."""

    HALVES = "halves"
    CROSS_IMPS = "cross-imps"
    ADD = "add"


EIGHTS_LABELS: dict[str, str] = {
    Eights.HALVES: "as two teams of four",
    Eights.CROSS_IMPS: "by cross-IMPs",
    Eights.ADD: "with the four scores added",
}


@dataclass(frozen=True, slots=True)
class Rules:
    """Every choice on which rule sets, clubs and programs differ."""

    name: str
    win: int  # matchpoints for each score beaten; a tie gets half
    round_boards: bool  # round each board, the total and the percentage to 0.01, instead of for display only
    raise_average_plus: bool  # to the pair's own percentage, if that is higher
    lower_average_minus: bool  # to the pair's own percentage, if that is lower
    lone_score_percent: int | None  # for a board's only real score; None leaves it to Neuberg
    paper: str
    vp_scale: str = "acbl-20"  # for `victory_points.scale_of`, or "imps" to rank teams by net IMPs
    bye_percent: int = 60  # of the VPs
    break_ties: bool = True  # between teams
    small_groups: str = "acbl"  # or "ebu": whose rule scores two or three results on a version of a fouled board
    butler_drop: int = 1  # scores left out of the datum at each end
    cross_divisor: str = "comparisons"  # a key of `cross_imps.DIVISORS`, or `cross_imps.EBU_IF_SWISS`
    masterpoints: str = ""  # or a key of `masterpoints.SCHEMES`, or `masterpoints.TYPED`
    butler_factored: bool = False  # a short board's scores are multiplied up to a full board's before any is dropped
    double_trouble: bool = False  # a board is two decks, and its score is the sum of their contracts
    cancel_early_withdrawals: bool = False  # scores against a pair that leaves before half-way do not count
    fouled_boards_count: bool = False  # a teams match keeps its full length while a fouled board awaits an award
    lost_boards_count: bool = False  # the same for boards not played, while at least half can be scored
    net_imps_factored: bool = False  # where net IMPs rank, they are scaled up for those who sat out
    cross_factored: bool = False  # a short board's cross-IMPs are multiplied up to a full board's
    half_boards: bool = False  # an entrant with fewer than half of the most boards played has no place
    # The director's own scale of awards: see `typed_awards`.
    award_name: str = ""
    award_places: str = ""
    award_per_win: str = ""
    eights: str = ""  # or one of `Eights`, where each team has eight players at the tables

    @property
    def halves(self) -> range:
        """A half is two tables of a teams match."""
        return range(1, 3 if self.eights else 2)

    def kept(self, value: Fraction) -> Fraction:
        """A board's score, a total or a percentage, as it goes into the next step."""
        return rounded(value) if self.round_boards else value


_ACBL = Rules(
    name="acbl",
    win=1,
    round_boards=True,
    raise_average_plus=True,
    lower_average_minus=False,
    lone_score_percent=60,
    paper="letter",
    half_boards=True,
    fouled_boards_count=True,
    net_imps_factored=True,
)
_WBF = replace(
    _ACBL,
    name="wbf",
    win=2,
    round_boards=False,
    lower_average_minus=True,
    lone_score_percent=None,
    paper="a4",
    vp_scale="wbf-continuous",
    small_groups="ebu",
)
_EBU = replace(
    _WBF,
    name="ebu",
    vp_scale="wbf-discrete",
    cancel_early_withdrawals=True,
    lost_boards_count=True,
    butler_factored=True,
    cross_factored=True,
    cross_divisor="ebu-if-swiss",
)
RULE_SETS = {rules.name: rules for rules in (_ACBL, _EBU, _WBF)}
# No page offers these, so a new event has its rule set's own, even one that is modelled on an older event.
FIXED_BY_RULE_SET = (
    "half_boards",
    "cancel_early_withdrawals",
    "fouled_boards_count",
    "lost_boards_count",
    "net_imps_factored",
)
DEFAULT_RULES = RULE_SETS["acbl"]
