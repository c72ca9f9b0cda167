"""The GM admin: a Django admin site whose every change goes through the actions of play."""
