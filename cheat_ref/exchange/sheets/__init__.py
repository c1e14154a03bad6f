"""The results sheets that groups already keep, in whatever layout they chose."""

from cheat_ref.exchange.sheets.sources import read_text, read_workbook

__all__ = ["read_text", "read_workbook"]
