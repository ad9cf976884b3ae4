"""Which searched movements to build for a request, given that a search may take a second or two."""

from collections.abc import Sequence

from movements.candidate import Candidate
from movements.fair import family, reswitched
from movements.fair.plans import catalogued
from movements.preference import drawbacks

FAMILIES = (family.FAMILY, *reswitched.FAMILIES)
NEARLY_AS_GOOD = 2  # points behind the family's best length and pace
OUT_OF_THE_QUESTION = 8  # points behind the best of any family


def shortlist(fitting: Sequence[Candidate], boards: int | None) -> list[Candidate]:
    """Those of convenient length that are in the catalogue, or failing that one from each family."""
    limit = min((drawbacks(one, boards) for one in fitting), default=0) + OUT_OF_THE_QUESTION
    playable = [one for one in fitting if drawbacks(one, boards) <= limit]
    lengths = [_convenient([one for one in playable if one.family is kind], boards) for kind in FAMILIES]
    ready = [one for one in lengths[0] if catalogued(one.size.pairs, one.size.rounds)]
    # A field outside the catalogue is short of rounds, so the more the fairer.
    return ready or [max(some, key=lambda one: one.size.rounds) for some in lengths if some]


def _convenient(among: Sequence[Candidate], boards: int | None) -> list[Candidate]:
    """No more than one for each number of rounds."""
    ranked = sorted(among, key=lambda one: drawbacks(one, boards))
    best: dict[int, Candidate] = {}
    for one in ranked:
        if drawbacks(one, boards) <= drawbacks(ranked[0], boards) + NEARLY_AS_GOOD:
            best.setdefault(one.size.rounds, one)
    return list(best.values())
