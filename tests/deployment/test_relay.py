"""Two processes' relays, side by side, on a real PostgreSQL."""

from types import SimpleNamespace

import psycopg
import pytest

from campaigns.core.live import postgres as live
from tests.servers import wait_until


@pytest.fixture
def start_relay(postgres, monkeypatch):
    url, relays = postgres.new_database(), []
    database = SimpleNamespace(vendor="postgresql", get_connection_params=lambda: {"conninfo": url})
    monkeypatch.setattr(live, "connection", database)

    def start():
        news, moves = [], []
        relay = live.Relay(on_news=news.append, on_presence=moves.append)
        relay.news, relay.moves, relay.url = news, moves, url
        relay.start()
        relays.append(relay)
        return relay

    yield start
    for relay in relays:
        relay.stop()


def test_presence_reaches_newcomers_and_ends_with_its_process(start_relay):
    first, second = start_relay(), start_relay()
    first.publish(7, frozenset({1, 2}))
    second.publish(7, frozenset({3}))
    wait_until(lambda: second.elsewhere(7) == {1, 2})
    newcomer = start_relay()
    wait_until(lambda: newcomer.elsewhere(7) == {1, 2, 3})
    first.publish(7, frozenset({2}))
    second.stop()
    wait_until(lambda: newcomer.elsewhere(7) == {2})
    assert set(newcomer.moves) == {7}


def test_a_killed_process_is_forgotten_and_a_living_one_is_not(start_relay, monkeypatch):
    monkeypatch.setattr(live, "REPEAT_SECONDS", 0)
    monkeypatch.setattr(live, "FORGET_SECONDS", 1)
    watcher, living = start_relay(), start_relay()
    living.publish(7, frozenset({1}))
    wait_until(lambda: watcher.elsewhere(7))
    with psycopg.connect(watcher.url, autocommit=True) as link:
        for payload in ("nonsense", '["killed", "seats", 7, [9]]'):
            link.execute("SELECT pg_notify(%s, %s)", [live.CHANNEL, payload])
    wait_until(lambda: 9 in watcher.elsewhere(7))
    wait_until(lambda: watcher.elsewhere(7) == {1})


def test_open_campaigns_are_woken_when_the_database_returns(start_relay, postgres):
    relay, other = start_relay(), start_relay()
    relay.publish(7, frozenset({1}))
    wait_until(lambda: other.elsewhere(7))
    postgres.stop()
    relay.news.clear()
    postgres.start()
    assert wait_until(lambda: relay.news) == [7]
