"""The results that groups already keep: rows, then columns with roles, then logged games."""
