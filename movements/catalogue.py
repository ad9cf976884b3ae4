"""Every movement that can be offered, and the best few for a director's request."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from movements import howell, mitchell
from movements.candidate import Candidate
from movements.family import Family, Size
from movements.movement import Movement, MovementError
from movements.phrases import counted, listed
from movements.preference import drawbacks
from movements.wishes import check_length, words

FAMILIES: tuple[Family, ...] = (
    mitchell.STANDARD,
    mitchell.SKIP,
    mitchell.RELAY,
    mitchell.SWITCHED,
    mitchell.SWITCHED_SKIP,
    mitchell.SWITCHED_RELAY,
    howell.FULL,
    howell.REDUCED,
)
PAIRS = range(3, 101)
MOST_BOARDS_PER_ROUND = 14
MOST_BOARDS_PLAYED = 60
MOST_BOARDS_IN_PLAY = 100
MOST_OPTIONS = 8
MOST_OF_A_KIND = 2
NOT_WORTH_SHOWING = 10  # this many points behind the best


def options(
    pairs: int,
    *,
    boards: int | None = None,
    rounds: int | None = None,
    winners: int | None = None,
    kind: str | None = None,
) -> list[Movement]:
    """Best first, and never empty.

    `boards` is roughly how many each pair should play; the other wishes are exact. `kind` is any words from a
    movement's name, so "mitchell" takes in every Mitchell and "skip" only those with a skip.
    """
    _check(pairs, boards, rounds, winners)
    families = _called(kind) if kind else FAMILIES
    everything = sorted(candidates(pairs), key=lambda one: (drawbacks(one, boards), -one.size.rounds))
    suitable = [one for one in everything if one.family in families and winners in (None, one.family.winners)]
    fitting = [one for one in suitable if rounds in (None, one.size.rounds) and _near(one.size, boards)]
    if not fitting:
        raise MovementError(_refusal(suitable or everything, pairs, boards, rounds, winners, kind))

    chosen = []
    shown: Counter[str] = Counter()
    for one in fitting:
        shown[one.family.kind] += 1
        close = drawbacks(one, boards) <= drawbacks(fitting[0], boards) + NOT_WORTH_SHOWING
        if close and (kind or shown[one.family.kind] <= MOST_OF_A_KIND):
            chosen.append(one)
    return [one.movement() for one in chosen[:MOST_OPTIONS]]


def by_key(key: str) -> Movement:
    """The key may be anything that a browser sent."""
    match = re.fullmatch(r"[a-z-]{1,60}-([0-9]{1,3})p-[0-9]{1,2}x[0-9]{1,2}", key)
    for candidate in candidates(int(match[1])) if match else ():
        if candidate.key == key:
            return candidate.movement()
    raise MovementError("There is no such movement. Choose one from the list.")


def candidates(pairs: int) -> Iterator[Candidate]:
    """All that `options` and `by_key` can ever return for this many pairs."""
    for family in FAMILIES:
        for outline in family.outlines(pairs):
            most = min(MOST_BOARDS_PER_ROUND, MOST_BOARDS_PLAYED // outline.rounds, MOST_BOARDS_IN_PLAY // outline.sets)
            # Tables that share a set need a board each.
            for each in range(outline.sharing, most + 1):
                yield Candidate(family, outline, Size(pairs, outline.rounds, each))


def _check(pairs: int, boards: int | None, rounds: int | None, winners: int | None) -> None:
    if pairs < PAIRS[0]:
        raise MovementError(f"A movement needs at least {PAIRS[0]} pairs.")
    if pairs > PAIRS[-1]:
        raise MovementError(f"One section holds at most {PAIRS[-1]} pairs. Divide the field into sections.")
    check_length(boards, rounds)
    if winners not in (None, 1, 2):
        raise MovementError("A movement has 1 winner or 2.")


def _called(kind: str) -> list[Family]:
    wanted = words(kind)
    found = [one for one in FAMILIES if wanted and wanted <= words(f"{one.kind} {one.name} {one.also_called}")]
    if not found:
        raise MovementError(f"No movement is called “{kind}”. Try {listed((one.kind for one in FAMILIES), 'or')}.")
    return found


def _near(size: Size, boards: int | None) -> bool:
    """Neither much longer nor much shorter than was asked."""
    return boards is None or abs(size.played - boards) <= max(2, boards // 6)


def _refusal(
    among: Sequence[Candidate],
    pairs: int,
    boards: int | None,
    rounds: int | None,
    winners: int | None,
    kind: str | None,
) -> str:
    wishes = [counted(count, noun) for count, noun in ((rounds, "round"), (winners, "winner")) if count]
    if boards:
        wishes.append(f"about {counted(boards, 'board')}")
    asked = f"{f'“{kind}” ' if kind else ''}movement for {pairs} pairs{f' with {listed(wishes)}' if wishes else ''}"

    def distance(one: Candidate) -> tuple[int, int]:
        return abs(one.size.rounds - rounds) if rounds else 0, abs(one.size.played - boards) if boards else 0

    nearest: dict[tuple[str, int], str] = {}
    for one in sorted(among, key=distance):
        size = f"{one.size.rounds} rounds of {counted(one.size.boards_per_round, 'board')}"
        nearest.setdefault((one.family.kind, one.size.rounds), f"{one.family.name}, {size}")
    return f"There is no {asked}. The nearest: {'; '.join(list(nearest.values())[:3])}."
