"""One request at a time: against the floor, against a shorter log, against a smaller fight."""

import asyncio
from functools import partial

from tests.benchmarks.results import interleaved, percentile_95, ratio
from tests.benchmarks.tables import Table, serving

GM, PLAYER = 0, 1
# What the GM's screen fetches again when a turn ends.
FIGHT_PANES = ["party", "fight", "dock", "screen"]


def _measure(scenario, *recipes):
    async def play(port, seeded):
        tables = [Table(port, one) for one in seeded]
        try:
            return await scenario(*tables)
        finally:
            for table in tables:
                await table.leave()

    with serving(*recipes) as (server, *seeded):
        return asyncio.run(play(server.port, seeded))


async def _page_after_a_roll(table, seat):
    """There is always something new to draw."""
    await table.roll()
    return await table.get(seat)


async def _page_from_nothing(table):
    await table.request(PLAYER, "GET", "/forget/")
    return await table.get(PLAYER)


async def _against_the_floor(bare, table):
    floor, roll = await interleaved(300, bare.floor, table.roll)
    rows = [ratio("A skill roll, median, against the floor", roll, floor, 2)]
    pages = [partial(_page_after_a_roll, table, seat) for seat in (PLAYER, GM)]
    floor, player, gm = await interleaved(60, bare.floor, *pages)
    rows.append(ratio("A player’s table page, median, against the floor", player, floor, 8))
    rows.append(ratio("The GM’s table page, median, against the floor", gm, floor, 8))
    floor, cold = await interleaved(20, bare.floor, partial(_page_from_nothing, table))
    rows.append(ratio("A player’s table page, with none of its HTML remembered", cold, floor))
    await bare.watch()
    await table.watch()
    floor, roll = await interleaved(
        400, partial(bare.to_last_screen, bare.floor), partial(table.to_last_screen, table.roll)
    )
    assert all(message.cards for screen in table.screens for message in screen.messages)
    label = "From tap to the last of six screens, 95th percentile, against the floor"
    return [*rows, ratio(label, roll, floor, 2, percentile_95)]


async def _log_page(table):
    return await table.get(PLAYER, f"log/?before={table.last_seq // 2}", htmx=True)


async def _against_a_short_log(short, long):
    steps = {
        "The table page": partial(_page_after_a_roll, seat=PLAYER),
        "A roll": Table.roll,
        "A log page": _log_page,
    }
    rows = []
    for name, step in steps.items():
        timings = await interleaved(80, partial(step, long), partial(step, short))
        rows.append(ratio(f"{name} with 100,000 entries, against 1,000", *timings, 1.2))
    return rows


async def _turn_and_panes(table):
    seconds = await table.end_turn()
    for name in FIGHT_PANES:
        seconds += await table.get(GM, f"parts/{name}/", htmx=True)
    return seconds


async def _against_a_small_fight(small, large):
    label = "A turn with 100 combatants, against 10"
    alone = await interleaved(100, large.end_turn, small.end_turn)
    drawn = await interleaved(30, partial(_turn_and_panes, large), partial(_turn_and_panes, small))
    return [ratio(label, *alone, 5), ratio(f"{label}, with the GM’s panes redrawn", *drawn, 5)]


def play():
    return _measure(_against_the_floor, "floor", "short_log")


def history():
    return _measure(_against_a_short_log, "short_log", "long_log")


def crowd():
    return _measure(_against_a_small_fight, "skirmish", "battle")
