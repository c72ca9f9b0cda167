import pytest


@pytest.fixture
def gm(cast):
    return cast.client(cast.gm)
