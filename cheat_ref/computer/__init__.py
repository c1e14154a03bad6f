"""Computer players, and the trials and made-up games that they play."""
