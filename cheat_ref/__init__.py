"""A referee and record-keeper for the card game Cheat."""

__version__ = "1.0.0"
