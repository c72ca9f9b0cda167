from tests.sweeps.fixtures import make_world

__all__ = ["make_world"]
