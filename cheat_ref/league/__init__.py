"""Points, ratings, statistics, computer players and the audit."""
