"""A tiny game, written by following docs/adding-a-game.md. The app's own tests play it too."""
