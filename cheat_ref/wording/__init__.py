"""The game in words: narration, explanations and the rulebook."""
