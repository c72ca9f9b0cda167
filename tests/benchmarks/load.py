"""A club's evening: 200 tables of five viewers, and rolls that arrive at random."""

import asyncio
import random
import sqlite3
import time
import uuid
from contextlib import closing, suppress

import psutil

from tests.benchmarks.results import Row, percentile_95
from tests.benchmarks.tables import Table, serving

ACTIONS_PER_SECOND, SECONDS = 40, 60
OPEN_FILES = 4096


def _allow_many_sockets():
    """The server inherits this. Windows has no such limit."""
    with suppress(ImportError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(OPEN_FILES, hard)), hard))


def _processor_seconds(process):
    times = process.cpu_times()
    return times.user + times.system


async def _play(tables, process):
    """When each action was due, by its key, and the server's peak memory and processor time.

    Actions never wait for each other, and delays count from the schedule: a server that falls
    behind cannot slow its own load.
    """
    for table in tables:
        await table.watch()
    chance, start = random.Random(1), time.perf_counter()
    moments = sorted(chance.uniform(0, SECONDS) for _ in range(ACTIONS_PER_SECOND * SECONDS))
    due, memory, before = {}, 0, _processor_seconds(process)
    async with asyncio.TaskGroup() as rolls:
        for moment in moments:
            await asyncio.sleep(start + moment - time.perf_counter())
            key = uuid.uuid4().hex
            due[key] = start + moment
            rolls.create_task(chance.choice(tables).roll(key))
            memory = max(memory, process.memory_info().rss)
    busy = _processor_seconds(process) - before
    # Long enough for a last message, or a doubled one.
    await asyncio.sleep(2)
    screens = {table.id: table.screens for table in tables}
    for table in tables:
        await table.leave()
    return due, screens, memory, busy


def _stored(server):
    """Each campaign's submission keys, by sequence number."""
    keys = {}
    with closing(sqlite3.connect(server.data / "paravent.sqlite3")) as database:
        query = "SELECT campaign_id, seq, key FROM campaigns_entry ORDER BY seq"
        for campaign_id, seq, key in database.execute(query):
            keys.setdefault(campaign_id, {})[seq] = key
    return keys


def _audit(due, screens, stored):
    """Compare what was sent with what was stored, then with what each viewer received."""
    written = [key for keys in stored.values() for key in keys.values()]
    lost, doubled = len(due.keys() - set(written)), len(written) - len(set(written))
    disordered, delays = 0, []
    for campaign_id, viewers in screens.items():
        keys = stored.get(campaign_id, {})
        for screen in viewers:
            seen = [(seq, message.at) for message in screen.messages for seq in message.cards]
            order = [seq for seq, _ in seen]
            lost += len(keys.keys() - set(order))
            doubled += len(order) - len(set(order))
            disordered += sum(map(int.__gt__, order, order[1:]))
            delays += [at - due[keys[seq]] for seq, at in seen]
    return (lost, doubled, disordered), delays


def measure():
    _allow_many_sockets()
    with serving("club") as (server, club):
        process = psutil.Process(server.process.pid)
        tables = [Table(server.port, seeded) for seeded in club]
        due, screens, memory, busy = asyncio.run(_play(tables, process))
        faults, delays = _audit(due, screens, _stored(server))
    name = f"{len(tables)} tables of 5, {ACTIONS_PER_SECOND} rolls a second for {SECONDS} s"
    counts = f"{', '.join(map(str, faults))} of {len(delays):,} cards"
    delay, megabytes = 1000 * percentile_95(delays), memory / 1e6
    return [
        Row(f"{name}: lost, doubled, out of order", counts, "none", not any(faults)),
        Row(f"{name}: delivery, 95th percentile", f"{delay:.0f} ms", "250 ms", delay <= 250),
        Row(f"{name}: peak memory", f"{megabytes:.0f} MB", "200 MB", megabytes < 200),
        Row(f"{name}: processor time", f"{1000 * busy / len(due):.1f} ms a roll"),
    ]
