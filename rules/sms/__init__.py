"""SMS (Système Modulaire de Storytelling): modules, a ladder of dice and described wounds."""
