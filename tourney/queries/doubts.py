"""Which of a traveller's lines deserve a second look, and why."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from scoring.boards import Vulnerability
from scoring.cards.records import HandRecord
from scoring.cards.review import doubtful_lead, doubtful_tricks
from scoring.checks import doubtful_declarer, impossibility, oddity
from scoring.contracts import Play
from scoring.outcomes import NoScore
from tourney.models import TravellerLine
from tourney.queries.stored import result_of

CLASH = "Twice"


def doubts_on(
    lines: list[TravellerLine],
    vulnerability: Vulnerability,
    numbers: Mapping[int, str],
    *,
    may_repeat: bool,
    double_trouble: bool,
) -> dict[int, tuple[str, str]]:
    """By line: the kind of doubt, and a sentence. A score that a director has ruled on is never odd."""
    results = {line: result for line in lines if (result := result_of(line))}
    counted = {
        line: [
            key
            for key, outcome in zip(line.everyone, (result.ns, result.ew) * 2, strict=False)
            if outcome is not NoScore.NOT_PLAYED and key not in line.absent
        ]
        for line, result in results.items()
    }
    appearances = Counter(key for keys in counted.values() for key in keys)
    scores: dict[str | None, list[int]] = defaultdict(list)
    plays: dict[str | None, list[Play]] = defaultdict(list)
    for line, result in results.items():
        deal = line.traveller.versions.get(line.slot)
        scores[deal] += [] if result.ns_score is None else [result.ns_score]
        plays[deal] += [result.play] if result.play else []

    doubts = {}
    for line, result in results.items():
        deal = line.traveller.versions.get(line.slot)
        if twice := [key for key in counted[line] if appearances[key] > 1 and not may_repeat]:
            noun = "player" if line.south_id else "pair"
            doubts[line.pk] = (
                CLASH,
                f"{noun.title()} {numbers[twice[0]]} is on this board twice. Check the {noun} numbers.",
            )
        elif reason := impossibility(result, vulnerability, double_trouble=double_trouble):
            doubts[line.pk] = "Impossible", reason
        elif (score := result.ns_score) is not None and not line.reason:
            others = scores[deal].copy()
            others.remove(score)
            # With two decks, each side may well have a fit in the same suit.
            if not double_trouble and (reason := doubtful_declarer(result.play, plays[deal])):
                doubts[line.pk] = "Declarer", reason
            elif reason := oddity(score, others, vulnerability, double_trouble=double_trouble):
                doubts[line.pk] = "Odd score", reason
    return doubts


def doubts_from_deal(lines: list[TravellerLine], record: HandRecord) -> dict[int, tuple[str, str]]:
    """The same, from the cards. These give cards away, so they are for the director alone."""
    doubts = {}
    for line in lines:
        if (result := result_of(line)) and not line.reason and not line.traveller.versions.get(line.slot):
            if reason := doubtful_lead(result, record.deal):
                doubts[line.pk] = "Lead", reason
            elif reason := doubtful_tricks(result.play, record):
                doubts[line.pk] = "Tricks", reason
    return doubts
