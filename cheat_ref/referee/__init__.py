"""Everything that a table can do, whatever it is typed or tapped on. Nothing here prints."""
