"""An open stream costs a socket: no thread, and no database connection."""

from contextlib import ExitStack

import psutil

STREAMS = 60
READERS = 2


def _holdings(site):
    """The threads and the database connections of all of the server's processes."""
    server = psutil.Process(site.process.pid)
    processes = [server, *server.children(recursive=True)]
    threads = sum(process.num_threads() for process in processes)
    if "DATABASE_URL" in site.env:
        sql = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
        return threads, site.query(sql)[0][0]
    return threads, sum(file.path.endswith("-wal") for file in server.open_files())


def _wait_for(link, text):
    received = b""
    while text not in received:
        chunk = link.recv(4096)
        assert chunk, received
        received += chunk


def test_streams_share_a_few_threads_and_connections(site, table):
    assert table.hurt().status_code == 204
    before = _holdings(site)
    assert all(before)
    with ExitStack() as links:
        streams = [links.enter_context(table.open_socket("GET", "stream")) for _ in range(STREAMS)]
        for stream in streams:
            _wait_for(stream, b"event: ping")
        assert table.hurt().status_code == 204
        for stream in streams:
            _wait_for(stream, b"id: %d\n" % table.last_seq)
        during = _holdings(site)
    # Each of up to two workers may have started its readers, and a thread for the request.
    assert all(now - then <= 2 * (READERS + 1) for now, then in zip(during, before, strict=True))
