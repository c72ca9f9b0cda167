"""The editor with which a GM replaces a game’s tables for one campaign."""
