from datetime import timedelta

from django.db import OperationalError, connection
from django.utils import timezone

from apps.turns.outages import note_sweep


def test_health_follows_the_sweeps(db, client, time_machine):
    assert client.get("/healthz").status_code == 503
    note_sweep(timezone.now())
    assert client.get("/healthz").status_code == 200
    time_machine.move_to(timezone.now() + timedelta(minutes=2))
    assert client.get("/healthz").status_code == 503


def test_health_reports_a_database_that_is_down(db, client):
    def down(*query):
        raise OperationalError

    with connection.execute_wrapper(down):
        response = client.get("/healthz")
    assert (response.status_code, response.content) == (503, b"the database is down\n")


def test_health_fails_if_sweeps_stop_once_the_clock_is_set_back(db, client, time_machine):
    note_sweep(timezone.now())
    time_machine.move_to(timezone.now() - timedelta(hours=1))
    assert client.get("/healthz").status_code == 503
    note_sweep(timezone.now())
    assert client.get("/healthz").status_code == 200
