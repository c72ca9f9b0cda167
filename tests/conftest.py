import pytest

from campaigns.core import throttle
from tests.cast import Cast


@pytest.fixture(autouse=True)
def _unthrottled(settings):
    settings.ACTIONS_PER_SECOND = 10_000
    throttle._rested_at.clear()


@pytest.fixture
def make_cast(db):
    """`make_cast("sms", **options)`: a campaign of that game with the fixed cast."""
    return Cast


@pytest.fixture
def cast(make_cast):
    return make_cast("cthulhu")
