"""A real server with tables in mid-fight, and clients that play at them over loopback."""

import json
import resource
import socket
import sqlite3
import threading
import uuid
from contextlib import closing, contextmanager, suppress

import httpx
import psutil
import psycopg
import pytest

from tests.instances import python
from tests.servers import ServerProcess, wait_until

CSRF_TOKEN = "t" * 32


class Site(ServerProcess):
    def __init__(self, data, *options, tables, **variables):
        quick = {"PARAVENT_COLLECTED_STATIC": "0", "PARAVENT_ACTIONS_PER_SECOND": "100000"}
        super().__init__(data, *options, env=quick | variables)
        seeding = f"from tests.faults.seed import seed; seed({tables})"
        self._unused = json.loads(python(seeding, data=data, env=variables))

    def new_table(self):
        return Table(self, **self._unused.pop())

    def query(self, sql):
        url = self.env.get("DATABASE_URL")
        link = psycopg.connect(url) if url else sqlite3.connect(self.data / "paravent.sqlite3")
        with closing(link):
            return link.execute(sql).fetchall()

    @contextmanager
    def disk_full(self):
        """The system refuses the server's every write, as it would on a full disk."""
        process = psutil.Process(self.process.pid)
        if not hasattr(process, "rlimit"):
            pytest.skip("this system cannot limit another process's files")
        usual = process.rlimit(resource.RLIMIT_FSIZE)
        process.rlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
        try:
            yield
        finally:
            process.rlimit(resource.RLIMIT_FSIZE, usual)


class Table:
    def __init__(self, site, **seeded):
        self.site, self.id, self.sessions = site, seeded["id"], seeded["sessions"]
        self.hero, self.luck_offer = seeded["hero"], seeded["luck_offer"]
        self.path = f"/c/{self.id}/"

    def cookies(self, role):
        return {"sessionid": self.sessions[role], "csrftoken": CSRF_TOKEN}

    def client(self, role="gm", **options):
        defaults = {"base_url": self.site.url + self.path, "headers": {"HX-Request": "true"}}
        client = self.site.client(**defaults | options)
        for name, value in self.cookies(role).items():
            client.cookies.set(name, value, domain="127.0.0.1")
        return closing(client)

    def post(self, path, role="gm", **form):
        with self.client(role) as client:
            return client.post(path, data={"_key": new_key()} | form)

    def hurt(self, key=None):
        """Take one hit point."""
        path = f"characters/{self.hero}/do/adjust/"
        return self.post(path, gauge="hp", amount="-1", _key=key or new_key())

    def _json(self, sql):
        [(value,)] = self.site.query(sql)
        return json.loads(value) if isinstance(value, str) else value

    @property
    def sheet(self):
        return self._json(f"SELECT sheet FROM characters_character WHERE id = {self.hero}")

    @property
    def fight(self):
        return self._json(f"SELECT fight FROM campaigns_campaign WHERE id = {self.id}")

    @property
    def last_seq(self):
        return self._json(f"SELECT last_seq FROM campaigns_campaign WHERE id = {self.id}")

    @property
    def keys(self):
        """Each entry's submission key, by sequence number."""
        sql = f"SELECT seq, key FROM campaigns_entry WHERE campaign_id = {self.id} ORDER BY seq"
        return dict(self.site.query(sql))

    def open_socket(self, method, path, *headers):
        """A request whose body is never finished, or whose answer is never read."""
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies("owner").items())
        lines = [f"{method} {self.path}{path} HTTP/1.1", "Host: localhost", f"Cookie: {cookies}"]
        link = socket.socket()
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        link.settimeout(60)
        link.connect(("127.0.0.1", self.site.port))
        link.sendall("\r\n".join([*lines, *headers, "", ""]).encode())
        return link


def new_key():
    return uuid.uuid4().hex


class Screen:
    """Follows a table's stream as a browser does, reconnecting from its cursor."""

    def __init__(self, table, role="owner", **options):
        self._client = lambda: table.client(role, **options)
        self.cursor = table.last_seq
        self.cards, self.topics = [], []
        self.connections = 0
        self._closed, self._socket = threading.Event(), None
        self._thread = threading.Thread(target=self._follow, daemon=True)

    def __enter__(self):
        self._thread.start()
        wait_until(lambda: self.connections)
        return self

    def __exit__(self, *exception):
        self._closed.set()
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._thread.join(10)

    def wait_for(self, seq):
        wait_until(lambda: self.cursor >= seq)

    def _follow(self):
        while not self._closed.wait(0.05):
            with (
                suppress(httpx.TransportError),
                self._client() as client,
                client.stream("GET", f"stream?after={self.cursor}") as response,
            ):
                self._socket = response.extensions["network_stream"].get_extra_info("socket")
                self.connections += response.is_success
                self._read(response.iter_lines())

    def _read(self, lines):
        fields = {}
        for line in lines:
            if line:
                name, _, fields[name] = line.partition(": ")
                continue
            message = json.loads(fields.get("data", "{}"))
            self.cards += [card["seq"] for card in message.get("cards", [])]
            self.topics += message.get("topics", [])
            self.cursor = int(fields.get("id", self.cursor))
            fields = {}
