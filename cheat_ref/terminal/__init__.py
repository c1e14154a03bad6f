"""What is shown in a terminal, and the live table."""
