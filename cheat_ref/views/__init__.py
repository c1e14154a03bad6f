"""What replies and reports look like, as blocks of text. Nothing here prints."""
