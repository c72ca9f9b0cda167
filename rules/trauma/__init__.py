"""Trauma, a French game of contemporary adventure."""
