from collections import Counter

import pytest

from movements.catalogue import options
from movements.late import rooms_in


@pytest.mark.parametrize("pairs", range(5, 32, 2))
def test_a_late_pair_fills_every_sit_out_and_nobody_else_moves(pairs):
    for movement in options(pairs):
        full = rooms_in(movement)[0].movement
        assert set(movement.seatings) < set(full.seatings)
        seats = [(pair, one) for one in full.seatings for pair in (one.ns, one.ew)]
        assert set(Counter(pair for pair, _ in seats).values()) == {movement.rounds}
        assert len({(pair, one.boards) for pair, one in seats}) == len(seats)
        assert len({(pair, one.round) for pair, one in seats}) == len(seats)
        assert len({(one.round, one.table) for one in full.seatings}) == len(full.seatings)
