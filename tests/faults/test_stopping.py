from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.faults.seed import HIT_POINTS
from tests.faults.sites import Screen, new_key
from tests.servers import wait_until

CLIENTS, MOST_BLOWS_EACH = 8, 30


def test_killed_in_mid_fight_under_load(site, table):
    first, acknowledged, unanswered = table.last_seq + 1, [], []

    def fight():
        for _ in range(MOST_BLOWS_EACH):
            key = new_key()
            try:
                table.hurt(key).raise_for_status()
            except httpx.TransportError:
                unanswered.append(key)
                return
            acknowledged.append(key)

    with Screen(table) as screen:
        with ThreadPoolExecutor(CLIENTS) as pool:
            fighters = [pool.submit(fight) for _ in range(CLIENTS)]
            wait_until(lambda: len(acknowledged) >= 40)
            site.kill()
        site.start()
        assert [fighter.exception() for fighter in fighters] == [None] * CLIENTS
        assert unanswered

        keys = table.keys
        blows = [key for seq, key in keys.items() if seq >= first]
        assert set(acknowledged) <= set(blows) <= {*acknowledged, *unanswered}
        assert table.sheet["hit_points"] == HIT_POINTS - len(blows)
        assert list(keys) == list(range(1, table.last_seq + 1))

        # Whether or not an unanswered blow had landed, sending it again makes it land once.
        assert {table.hurt(key).status_code for key in unanswered} == {204}
        total = len(acknowledged) + len(unanswered)
        assert table.sheet["hit_points"] == HIT_POINTS - total
        screen.wait_for(table.last_seq)
    assert screen.cards == list(range(first, first + total))


def test_ctrl_c_ends_open_streams_itself(site, table):
    with table.client() as client, client.stream("GET", "stream") as response:
        chunks = response.iter_bytes()
        next(chunks)
        printed = len(site.output)
        try:
            assert site.stop() == 0
            # A stream that the server had to cut would raise here, and be reported in its output.
            list(chunks)
            assert site.output[printed:] == ""
        finally:
            site.start()
