"""Results, names and calls between Tourney and the stand-in Bridgemates, with and without trouble."""

import shutil
from unittest.mock import patch

import pytest
from bridgemate_dataconnector.dto import ScoringProgramDataConnectorCommands as Command
from django.contrib.auth.models import User
from django.db import OperationalError
from django.urls import reverse

from scoring.entry.display import typed_text
from tests.support.bridgemate_nights import CONTRACTS, held, start_units
from tests.support.data_connector import CLUB, KEY
from tests.support.mishaps import do
from tests.support.nights import PAT, enter, new_section, row_at
from tests.support.pages import text_of
from tests.support.sampling import crossed
from tourney.actions.bridgemates.exchange import exchange
from tourney.actions.bridgemates.setup import open_link
from tourney.actions.players.roster import new_player
from tourney.actions.room.calls import answer_call
from tourney.actions.room.phone_results import settle_dispute
from tourney.actions.rulings.apply import ChangeSummary
from tourney.actions.rulings.replanning import stop_early
from tourney.backups.restoring import restore
from tourney.backups.writing import write_backup
from tourney.connections.bridgemates.link import Queue
from tourney.models import BridgemateItem, BridgemateRun, Club, DirectorCall, Dispute, Member, Session
from tourney.models.history import Happened
from tourney.queries.room.calls import open_calls, open_disputes

GAME, DOWN = CONTRACTS["4SN="], CONTRACTS["3NTW-1"]


@pytest.fixture
def section(units):
    """A three-table Mitchell. Table 1 plays boards 1 and 2, then 3 and 4."""
    section = new_section()
    start_units(units, section.session)
    return section


def stands(section, board=1, north=1):
    result = row_at(section, board, north).result
    return result and result.ns_score


def settle(section, *, accept, board=1):
    dispute = open_disputes(section.session).get()
    settle_dispute(dispute=dispute, accept=accept, seen=row_at(section, board, 1).version, author=PAT)


def light(desk, section):
    return text_of(desk.get(reverse("bridgemate-light", args=[section.session_id])))


def test_the_guides_codes_are_read_and_written(units, section):
    units.enter(1, 1, 1, 4, 3, 2, 8, stake=1, lead_card_suit=2, lead_card_rank=10)
    units.enter(1, 1, 2, -3)
    units.enter(2, 1, 3, 0)
    units.enter(2, 1, 4, -10)
    enter(section, 5, 3, "A+/A")
    enter(section, 6, 3, "6NTXXW-1 SQ")
    exchange()
    assert (stands(section), row_at(section, 1, 1).result.lead, stands(section, 3, 2)) == (300, "DT", 0)
    assert [typed_text(row_at(section, *at).result) for at in ((2, 1), (4, 2))] == ["A-/A+", "NP"]
    slam = units.results["A", 3, 1, 6]
    assert held(units, 3, 1, 5)[0] == -8 and held(units, 3, 1, 6) == (6, 5, 4, 11)
    assert (slam.stake, slam.lead_card_suit, slam.lead_card_rank) == (2, 4, 12)


def test_a_correction_goes_back_once_and_a_table_cannot_undo_it(units, section):
    units.echoes = True
    units.enter(1, 1, 1, *GAME)
    exchange()
    assert Command.PutResults not in units.commands
    enter(section, 1, 1, "3NTW-1")
    for _ in range(3):
        exchange(thorough=True)
    assert held(units, 1, 1, 1) == DOWN and units.commands.count(Command.PutResults) == 1
    units.enter(1, 1, 1, *GAME)
    exchange()
    assert (stands(section), held(units, 1, 1, 1)) == (50, GAME)
    settle(section, accept=False)
    exchange()
    assert held(units, 1, 1, 1) == DOWN
    enter(section, 1, 1, "")
    exchange()
    assert held(units, 1, 1, 1) is None
    units.enter(1, 1, 1, *GAME)  # word for word what it sent before
    exchange()
    assert stands(section) == 420


def test_the_first_result_of_the_night_can_be_entered_again(units, section):
    units.enter(1, 1, 1, *GAME)
    exchange()
    enter(section, 1, 1, "")
    exchange()
    units.enter(1, 1, 1, *GAME)
    units.enter(1, 1, 2, *DOWN)
    exchange()
    assert (stands(section), stands(section, 2)) == (420, 50)


def test_a_table_erases_its_own_result_until_the_round_is_over(units, section, desk):
    units.enter(1, 1, 1, *GAME)
    units.erase(1, 1, 1)
    exchange()
    assert stands(section) is None
    units.enter(1, 1, 1, *DOWN)
    units.enter(1, 2, 3, *GAME)
    units.erase(1, 1, 1)
    exchange()
    assert stands(section) == 50
    assert "Use the Bridgemate’s result" in text_of(desk.get(reverse("calls", args=[section.session_id])))
    assert "Behind: tables 1 (round 1), 2 (round 1), 3 (round 1)" in light(desk, section)
    settle(section, accept=True)
    assert stands(section) is None


def test_pairs_who_sat_the_wrong_way_wait_for_the_director(units, section):
    units.enter(1, 2, 3, *GAME, declaring_pair=3)
    exchange()
    settle(section, accept=True, board=3)
    exchange()
    line = section.travellers.get(board__number=3).lines.get()
    assert [entrant.entries.get().number for entrant in (line.ns, line.ew)] == ["3EW", "1NS"]
    assert Command.PutResults not in units.commands


@pytest.mark.crawl
@pytest.mark.parametrize(
    ("fault", "command"),
    crossed(["lose", "drop", "repeat"], [Command.AcceptResultQueueItems, Command.PollQueueForNewResults]),
)
def test_a_bad_link_loses_and_doubles_nothing(units, section, command, fault):
    for contracts in ([GAME, DOWN], [], [CONTRACTS["2HS+1"]]):
        units.faults[command].append(fault)
        for contract in contracts:
            units.enter(1, 1, 1, *contract)
        exchange()
        exchange()
    exchange()
    assert (stands(section), row_at(section, 1, 1).version, Dispute.objects.count()) == (140, 3, 0)


def test_a_reply_that_comes_too_late_is_asked_for_again(units, section, desk):
    units.enter(1, 1, 1, *GAME)
    units.faults[Command.PollQueueForNewResults], units.delay = ["delay"] * 5, 0.3
    with (
        patch("tourney.connections.bridgemates.link.TIMEOUT_SECONDS", 0.05),
        patch("bridgemate_dataconnector.client.time"),
    ):
        exchange()
    assert "does not answer" in light(desk, section)
    exchange()
    assert (stands(section), row_at(section, 1, 1).version) == (420, 1) and "are connected" in light(desk, section)


def test_nothing_is_accepted_until_it_is_stored(units, section):
    units.enter(1, 1, 1, *GAME)
    full = patch.object(BridgemateItem.objects, "bulk_create", side_effect=OperationalError("disk is full"))
    with full, pytest.raises(OperationalError):
        exchange()
    assert Command.AcceptResultQueueItems not in units.commands
    exchange()
    assert stands(section) == 420


def test_results_accepted_since_a_restored_backup_are_fetched_again(units, section):
    units.enter(1, 1, 1, *GAME)
    lost_copy = open_link()
    lost_copy.poll(units.guid, Queue.RESULTS)
    lost_copy.accept(units.guid, Queue.RESULTS)
    exchange()
    assert stands(section) is None
    exchange(thorough=True)
    assert stands(section) == 420


def test_a_restored_backup_drives_the_units_only_where_they_were_being_driven(
    transactional_db, units, section, desk, tmp_path
):
    write_backup(file := tmp_path / "club.tourney")
    restore(file, file.name)
    units.enter(1, 1, 1, *GAME)
    exchange()
    assert stands(section) == 420
    BridgemateRun.objects.all().delete()  # as on another computer
    restore(file, file.name)
    units.commands.clear()
    exchange(thorough=True)
    assert units.commands == [] and "has stopped reading" in light(desk, section)
    desk.post(reverse("bridgemate-action", args=[section.session_id]), {"action": "carry-on"})
    exchange()
    assert stands(section) == 420 and Command.InitializeEvent not in units.commands


def test_a_copy_of_the_data_folder_leaves_the_units_alone_until_it_is_told_to_carry_on(units, section, desk, settings):
    units.enter(1, 1, 1, *GAME)
    settings.DATA_FOLDER = shutil.copytree(settings.DATA_FOLDER, settings.DATA_FOLDER.with_suffix(".copy"))
    units.commands.clear()
    exchange(thorough=True)
    assert units.commands == [] and "has stopped reading" in light(desk, section)
    desk.post(reverse("bridgemate-action", args=[section.session_id]), {"action": "carry-on"})
    exchange()
    assert stands(section) == 420 and Command.InitializeEvent not in units.commands


def test_a_lost_reply_to_the_start_never_empties_units_that_have_begun(units):
    section = new_section()
    units.faults[Command.InitializeEvent].append("drop")
    start_units(units, section.session)
    units.enter(1, 1, 1, *GAME)
    exchange()
    assert (stands(section), held(units, 1, 1, 1), units.commands.count(Command.InitializeEvent)) == (420, GAME, 1)


def test_results_that_a_new_movement_drops_from_the_units_stay_and_go_back(units, section):
    units.echoes = True
    units.enter(1, 2, 3, *GAME)
    exchange()
    do(section, lambda section: reseat(section, round=1, table=1, boards=[1]))
    units.faults[Command.UpdateMovement].append("drop")
    for _ in range(3):
        exchange()
    assert list(units.boards(1, 1)) == [1] and stands(section, 3) == 420
    for dispute in open_disputes(section.session):
        settle_dispute(dispute=dispute, accept=False, seen=1, author=PAT)
    exchange()
    assert held(units, 1, 2, 3) == GAME


def reseat(section, *, round, table, boards):
    section.seatings.filter(round=round, table=table).update(boards=boards)
    return ChangeSummary(Happened.SEATINGS_CHANGED, {"count": 1}, [])


def test_what_cannot_be_placed_is_kept_for_the_director(units, section, desk):
    units.enter(1, 3, 5, *GAME)
    do(section, stop_early, last_round=2)
    exchange()
    Session.objects.update(state="final")
    units.enter(1, 1, 1, *DOWN)
    exchange()
    page, act = (reverse(name, args=[section.session_id]) for name in ("bridgemates", "bridgemate-action"))
    assert "2 entries need the director" in light(desk, section)
    assert "Table A1, round 3, board 5" in text_of(desk.get(page)) and "results are final" in text_of(desk.get(page))
    Session.objects.update(state="playing")
    dropped, late = BridgemateItem.objects.all()
    desk.post(act, {"action": "retry", "item": late.pk})
    desk.post(act, {"action": "dismiss", "item": dropped.pk})
    assert stands(section) == 50 and "director" not in light(desk, section)


def test_names_hands_and_calls(units):
    section = new_section()
    for name, number, hidden in (("Ann Bell", "11", False), ("Bob Carr", "12", False), ("Shy One", "13", True)):
        player = new_player(name)
        player.member_number, player.hidden = number, hidden
        player.save()
    deal = "E:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
    section.session.hand_records.create(number=2, deal=deal, dealer="E")
    start_units(units, section.session)
    assert units.players == {"11": "Ann Bell", "12": "Bob Carr", "13": "Player"}
    assert (units.hands[2].east_spades, units.hands[2].north_clubs) == ("AKQJT98765432",) * 2
    units.sit(2, 4, "11")
    units.sit(2, 2, "12")
    units.sit(3, 1, "999")
    units.call(1)
    exchange()
    assert {member.player.name for member in Member.objects.filter(entrant__entries__number="2EW")} == {
        "Ann Bell",
        "Bob Carr",
    }
    assert units.seats["A", 2, 1, 4] == "11"
    unknown, call = open_calls(section.session)
    assert "999" in unknown.note and (call.link.table, units.calls) == (1, [])
    answer_call(session=section.session, call=call.pk)
    exchange()
    exchange()
    assert [(call.table_number, call.status) for call in units.calls] == [(1, 3)] and DirectorCall.objects.count() == 2


def test_set_up_start_and_move_on_from_the_pages(units, desk, client, caplog):
    first, second = new_section().session, new_section().session
    assert "Bridgemate" not in text_of(desk.get(reverse("overview", args=[first.pk])))
    settings, form = reverse("bridgemate-settings"), {"club_id": CLUB, "address": units.address}
    assert "has refused" in text_of(desk.post(settings, form | {"password": "wrong-key"}, follow=True))
    units.refused.clear()
    page = desk.post(settings, form | {"password": KEY}, follow=True)
    assert "answered" in text_of(page) and KEY not in f"{page.content} {Club.objects.values().get()} {caplog.text}"
    assert "Type the licence key" in text_of(desk.post(settings, form | {"address": "127.0.0.1:1"}))
    assert "Start the Bridgemates" in text_of(desk.get(reverse("overview", args=[first.pk])))
    for _ in range(2):  # the second is from a stale tab
        desk.post(reverse("bridgemate-action", args=[first.pk]), {"action": "start", "seen": 0})
        exchange()
    assert units.commands.count(Command.InitializeEvent) == 1
    client.force_login(User.objects.create_user("Sam"))
    assert "are connected" in light(client, first.sections.get())

    units.enter(1, 1, 1, *GAME)
    page = desk.get(reverse("bridgemates", args=[second.pk]))
    assert "which is not final" in text_of(page)
    desk.post(reverse("bridgemate-action", args=[second.pk]), {"action": "start", "seen": page.context["seen"]})
    exchange()
    assert (stands(first.sections.get()), stands(second.sections.get()), units.results) == (420, None, {})
