"""Points, ratings, statistics and recaps."""
