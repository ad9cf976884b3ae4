"""Random events, run through the real actions and checked at each step against a model of what happened.

For a long run, give the number of events of each kind and any seed:

    TOURNEY_EVENTS=1000 TOURNEY_SEED=7 python start.py test tests/simulation
"""

import os

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.simulation.bridgemate_machine import BridgemateMachine
from tests.simulation.card_machine import CardMachine
from tests.simulation.entry_machine import EntryMachine
from tests.simulation.heat_machine import HeatMachine
from tests.simulation.import_machine import ImportMachine
from tests.simulation.match_machine import MatchMachine
from tests.simulation.pairs_machine import PairsMachine
from tests.simulation.prize_machine import PrizeMachine
from tests.simulation.stage_machine import StageMachine
from tests.simulation.watch_machine import WatchMachine
from tests.support.pages import CRAWL_ALL

EVENTS = int(os.environ.get("TOURNEY_EVENTS", "8" if CRAWL_ALL else "3"))
SEED = int(os.environ.get("TOURNEY_SEED", "1"))


@pytest.mark.crawl
@pytest.mark.parametrize(
    ("machine", "events", "steps"),
    [
        (PairsMachine, EVENTS, 16),
        (MatchMachine, EVENTS, 16),
        (ImportMachine, EVENTS // 3 + 1, 6),
        (HeatMachine, EVENTS // 5 + 1, 10),
        (BridgemateMachine, EVENTS // 8 + 1, 10),
        (CardMachine, EVENTS // 8 + 1, 6),
        (WatchMachine, EVENTS // 8 + 1, 10),
        (EntryMachine, EVENTS // 3 + 1, 8),
        (PrizeMachine, EVENTS // 8 + 1, 10),
        (StageMachine, EVENTS // 8 + 1, 8),
    ],
)
def test_random_events_stay_right(machine, events, steps, transactional_db):
    # Shrinking a failure takes minutes, and sixteen steps can be read as they are.
    run = settings(
        max_examples=events,
        stateful_step_count=steps,
        derandomize=False,
        phases=[Phase.generate],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(SEED)(machine), settings=run)
