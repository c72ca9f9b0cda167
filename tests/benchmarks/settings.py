"""The product's settings, with the floor's address added."""

from campaigns.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.floor"
