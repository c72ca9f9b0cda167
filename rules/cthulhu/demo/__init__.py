"""The demo campaign: “Errata”, an adventure for one evening."""
