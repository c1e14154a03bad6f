"""Scripts that keep the docs current, and the fuzzers."""
