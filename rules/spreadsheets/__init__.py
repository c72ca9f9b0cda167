"""Text as spreadsheets save it, in and out."""

from rules.spreadsheets.decoding import decode
from rules.spreadsheets.grids import write_csv

__all__ = ["decode", "write_csv"]
