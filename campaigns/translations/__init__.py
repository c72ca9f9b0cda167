"""Extracts, fills, checks and compiles the catalogues, without the gettext programs."""
