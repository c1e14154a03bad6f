"""The SQLite ledger: an append-only log of events, and summaries rebuilt from it."""
