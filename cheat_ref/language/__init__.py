"""Lines and transcripts, read and written."""
