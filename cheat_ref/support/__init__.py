"""Small tools that know nothing of the game: errors, text, dates, files and folders."""
