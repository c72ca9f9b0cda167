import pytest

from tests.faults.sites import Site


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def site(request, tmp_path_factory):
    """One process on SQLite, then two workers on PostgreSQL."""
    data = tmp_path_factory.mktemp("site")
    if request.param == "sqlite":
        site = Site(data, tables=15)
    else:
        url = request.getfixturevalue("postgres").new_database()
        site = Site(data, "--workers", "2", tables=13, DATABASE_URL=url)
    with site:
        yield site


@pytest.fixture
def table(site):
    return site.new_table()
