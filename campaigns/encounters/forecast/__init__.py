"""How does this fight go? Plays an encounter many times, away from the web server."""
