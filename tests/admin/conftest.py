import pytest


@pytest.fixture
def gm(cast):
    return cast.client(cast.gm)


@pytest.fixture
def _no_context_copies():
    """These tests read the contexts of Django's own admin views."""
