"""History out and in."""
