"""Which boards the matches of a round play. Numbers start again when a club's case of boards runs out."""

from itertools import accumulate, pairwise

CASE = 36


def of_round(round: int, boards: int) -> list[int]:
    first = (round - 1) % _sets(boards) * boards + 1
    return list(range(first, first + boards))


def of_three_way(round: int, boards: int, *, span: int, rounds: int) -> list[list[int]]:
    """Each team is in two of the three matches, so all three differ.

    The third has the boards after the last round's. If the case has none left it borrows a set that is not in play,
    which must be dealt again.
    """
    own = of_round(round, boards)
    each = boards if span > 1 else max(1, boards // 2)
    used = max(min(rounds, _sets(boards)), span) * boards
    if used + each > CASE and _sets(boards) > span:
        used = of_round(round - 1, boards)[0] - 1
    spare = list(range(used + 1, used + each + 1))
    if span > 1:
        following = of_round(round + 1, boards)
        return [own, [board + boards for board in own] if following == own else following, spare]
    return [own[:each], own[-each:], spare]


def of_segments(boards: int, segments: int) -> list[list[int]]:
    """As equal as they can be, with any longer ones first."""
    each, over = divmod(boards, segments)
    ends = accumulate((each + (segment < over) for segment in range(segments)), initial=1)
    return [list(range(first, stop)) for first, stop in pairwise(ends)]


def _sets(boards: int) -> int:
    return max(1, CASE // boards)
