"""Sixteen clients do the same thing at the same moment."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.faults.seed import FAILED_ROLL, HIT_POINTS, LUCK, SPOT_HIDDEN
from tests.faults.sites import Screen, new_key

CLIENTS = 16


def together(act, times=1):
    start = threading.Barrier(CLIENTS)

    def client(_):
        start.wait()
        return [act().status_code for _ in range(times)]

    with ThreadPoolExecutor(CLIENTS) as pool:
        return Counter(status for found in pool.map(client, range(CLIENTS)) for status in found)


def test_every_blow_lands_and_is_seen_once_in_order(table):
    first = table.last_seq + 1
    with Screen(table) as screen:
        assert together(table.hurt, times=4) == {204: 64}
        screen.wait_for(table.last_seq)
    assert table.sheet["hit_points"] == HIT_POINTS - 64
    assert screen.cards == list(range(first, first + 64))


def test_one_submission_sent_by_all_acts_once(table):
    key = new_key()
    assert together(lambda: table.hurt(key)) == {204: CLIENTS}
    assert table.sheet["hit_points"] == HIT_POINTS - 1


def test_a_turn_ends_once(table):
    turn = table.fight["turn"]
    assert together(lambda: table.post("do/next_turn/", turn=turn)) == {204: 1, 422: CLIENTS - 1}
    assert table.fight["turn"] == turn + 1


def test_luck_is_spent_once(table):
    def spend():
        return table.post(f"questions/{table.luck_offer}/", "owner", choice="regular")

    assert together(spend) == {204: 1, 422: CLIENTS - 1}
    assert table.sheet["luck"] == LUCK - (FAILED_ROLL - SPOT_HIDDEN)
