"""An event of heats may have no session of its own, and is still something to lose."""

from datetime import timedelta

from django.utils import timezone

from tests.support.nights import MONDAY
from tourney.actions.heats.events import save_event
from tourney.backups import background, storage
from tourney.backups.reminder import backup_notice
from tourney.models.heats import HeatChange

DETAILS = {"title": "County Sims", "date": MONDAY, "method": "matchpoints", "rule_set": "acbl", "who": "Pat"}


def test_a_change_to_heats_brings_the_reminder(db):
    save_event(event=None, **DETAILS)
    assert not backup_notice()
    HeatChange.objects.update(at=timezone.now() - timedelta(days=31))
    assert backup_notice()


def test_final_heats_are_backed_up(db, settings, monkeypatch, django_capture_on_commit_callbacks):
    monkeypatch.setattr(background, "_put_off", (due := []).append)
    settings.BACK_UP_IN_BACKGROUND = True
    with django_capture_on_commit_callbacks(execute=True):
        event = save_event(event=None, **DETAILS)
    assert due == []
    with django_capture_on_commit_callbacks(execute=True):
        save_event(event=event, state="final", more_to_play=False, **DETAILS)
    assert due == [storage.Reason.FINAL]
