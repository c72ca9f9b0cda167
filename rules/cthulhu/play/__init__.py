"""Call of Cthulhu in play: tests, combat, wounds, sanity and development."""
