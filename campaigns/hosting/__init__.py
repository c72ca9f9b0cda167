"""Running an instance: the server, its commands, static files, errors and backups."""
