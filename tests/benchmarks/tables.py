"""A real server with seeded campaigns, and their members at play over loopback."""

import asyncio
import json
import time
import uuid
from contextlib import contextmanager
from itertools import cycle
from tempfile import TemporaryDirectory

from tests.benchmarks.wire import Connection, Screen
from tests.instances import python
from tests.servers import ServerProcess

SKILLS = ["spot_hidden", "listen", "library_use", "psychology", "stealth", "persuade", "first_aid"]
ENVIRONMENT = {
    "DJANGO_SETTINGS_MODULE": "tests.benchmarks.settings",
    "PARAVENT_ACTIONS_PER_SECOND": "1000",
}


@contextmanager
def serving(*recipes):
    """Yields a new server, then what each recipe of `seed` has made on it."""
    with TemporaryDirectory() as data:
        seeding = f"from tests.benchmarks.seed import seed; seed(*{recipes})"
        seeded = json.loads(python(seeding, data=data))
        with ServerProcess(data, env=ENVIRONMENT) as server:
            yield server, *seeded.values()


class Table:
    """Seat 0 is the GM's. Each thing that a member can do returns how many seconds it took."""

    def __init__(self, port, seeded):
        self.port, self.id, self.path = port, seeded["id"], f"/c/{seeded['id']}/"
        self.sessions, self.characters = zip(*seeded["seats"], strict=True)
        self.last_seq = seeded["last_seq"]
        self.screens = []
        self._idle = [[] for _ in self.sessions]
        self._players, self._skills = cycle(range(1, len(self.sessions))), cycle(SKILLS)

    async def request(self, seat, method, path, body="", **options):
        idle = self._idle[seat]
        link = idle.pop() if idle else await Connection.open(self.port, self.sessions[seat])
        reply = await link.request(method, path, body, **options)
        idle.append(link)
        return reply

    async def get(self, seat, path="", **options):
        return (await self.request(seat, "GET", self.path + path, **options)).seconds

    async def post(self, seat, path, key=None):
        self.last_seq += 1
        body = f"_key={key or uuid.uuid4().hex}"
        return (await self.request(seat, "POST", path, body, htmx=True)).seconds

    async def floor(self):
        return await self.post(next(self._players), f"/floor/{self.id}/")

    async def roll(self, key=None):
        seat = next(self._players)
        move = f"characters/{self.characters[seat]}/do/test/?skill={next(self._skills)}"
        return await self.post(seat, self.path + move, key)

    async def end_turn(self):
        return await self.post(0, f"{self.path}do/next_turn/")

    async def watch(self):
        for session in self.sessions:
            self.screens.append(await Screen.open(self.port, session))
            await self.screens[-1].watch(self.id)

    async def to_last_screen(self, act):
        start = time.perf_counter()
        await act()
        arrivals = [await screen.arrival(self.last_seq) for screen in self.screens]
        return max(arrivals) - start

    async def leave(self):
        for link in (*self.screens, *(link for idle in self._idle for link in idle)):
            link.close()
        self.screens, self._idle = [], [[] for _ in self.sessions]
        await asyncio.sleep(0)
