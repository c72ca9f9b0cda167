"""The mechanics of every game, as pure functions."""
