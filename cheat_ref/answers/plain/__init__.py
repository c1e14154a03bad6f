"""What someone says, put into a basic English of a few hundred words, and cut into clauses."""
