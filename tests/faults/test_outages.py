"""The disk fills up, or the database goes away, and then all is well again."""

import pytest

from tests.faults.seed import HIT_POINTS
from tests.faults.sites import Screen, new_key
from tests.servers import wait_until

on_sqlite = pytest.mark.parametrize("site", ["sqlite"], indirect=True)
on_postgresql = pytest.mark.parametrize("site", ["postgresql"], indirect=True)


def retried_twice_acts_once(table, key):
    assert table.sheet["hit_points"] == HIT_POINTS
    assert [table.hurt(key).status_code for _ in range(2)] == [204, 204]
    assert table.sheet["hit_points"] == HIT_POINTS - 1


@on_sqlite
def test_disk_full(site, table):
    key = new_key()
    assert table.post("chat/", text="Before").status_code == 204
    with site.disk_full(), table.client() as client:
        refusals = [table.hurt(key), client.post("chat/", files={"file": bytes(2**20)})]
        assert client.get("").status_code == 200
    assert [(one.status_code, "disk is full" in one.text) for one in refusals] == [(503, True)] * 2
    retried_twice_acts_once(table, key)


@on_postgresql
def test_database_away(site, table, postgres):
    key, first = new_key(), table.last_seq + 1
    with Screen(table) as screen, table.client() as client:
        postgres.stop()
        try:
            refusal, health = table.hurt(key), client.get(f"{site.url}/healthz")
        finally:
            postgres.start()
        assert (refusal.status_code, health.status_code) == (503, 503)
        assert "database is not answering" in refusal.text
        retried_twice_acts_once(table, key)
        # One at a time, so that both workers take some and each must cross on its own.
        for _ in range(12):
            table.hurt().raise_for_status()
            screen.wait_for(table.last_seq)
        wait_until(lambda: client.get(f"{site.url}/healthz").is_success)
    assert screen.cards == list(range(first, first + 13))
