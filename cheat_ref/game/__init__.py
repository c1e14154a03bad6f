"""The game itself. Pure: no input or output, no clock and no randomness."""
