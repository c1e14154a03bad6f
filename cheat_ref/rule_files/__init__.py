"""Finding, loading and editing house-rule files."""
