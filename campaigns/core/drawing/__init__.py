"""Small pictures that pages hold by the dozen, built as strings because templates are slower."""
